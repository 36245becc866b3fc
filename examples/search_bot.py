"""A small search bot: it deals the unknown cards a few times, and plays each move out in every deal."""

import itertools
import random
import sys

import pizzacli

DEALS = 12
MOST_MOVES = 6
greedy = pizzacli.bot("greedy")


def play_out(position: pizzacli.Position, seat: int, rng: random.Random) -> float:
    """Returns the seat's share of the win when everybody plays on like greedy."""
    while not position.is_over:
        position = position.apply(greedy.choose(position, rng), rng=rng)
    return (seat in position.winners) / max(1, len(position.winners))


class Sampler(pizzacli.Bot):
    def choose(self, position: pizzacli.Position, rng: random.Random) -> str:
        assert position.seat is not None  # A bot is only asked when a seat is to move.
        # Greedy's move comes first, so that it wins a tie.
        wins = dict.fromkeys([greedy.choose(position, rng), *itertools.islice(position.moves(), MOST_MOVES)], 0.0)
        for _ in range(DEALS if len(wins) > 1 else 0):
            # Never play on from `position` itself: there a hidden hand can play any card that is not seen.
            deal, seed = position.sample(rng=rng), rng.random()
            for move in wins:
                chance = random.Random(seed)  # the same for every move, so that they are compared fairly
                wins[move] += play_out(deal.apply(move, rng=chance), position.seat, chance)
        return max(wins, key=lambda move: wins[move])


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    result = pizzacli.match("basso", [Sampler(), "greedy"], games=games, options={"rounds_to_win": 1}, seed=1)
    for bot in result["bots"]:
        print(f"{bot['bot']:8} wins {bot['win']:.0%} ({bot['low']:.0%} to {bot['high']:.0%})")
