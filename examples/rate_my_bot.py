"""Rates a bot of your own in a tournament against the built-in bots."""

import random

import pizzacli


class HighOrLow(pizzacli.Bot):
    """Master of Pizza: leads its highest card, and otherwise plays its lowest. It always scores its largest order."""

    def choose(self, position: pizzacli.Position, rng: random.Random) -> str:
        moves = position.legal_moves
        if "wait" in moves:
            return moves[-2]
        pick = min if position.to_json()["trick"] else max
        return pick(moves, key=lambda move: move[-1])


if __name__ == "__main__":
    result = pizzacli.tournament("master", [HighOrLow(), "random", "easy", "greedy"], games=40, seed=1)
    for bot in sorted(result["bots"], key=lambda bot: -bot["elo"]):
        print(f"{bot['bot']:10} Elo {bot['elo']:+4} ({bot['low']:+} to {bot['high']:+})")
