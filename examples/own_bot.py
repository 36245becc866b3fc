"""Enters a bot of your own. From this folder, also: pizzacli match basso own_bot:Longest greedy"""

import itertools
import random

import pizzacli


class Longest(pizzacli.Bot):
    """Plays the move with the longest text, which in Pizza Basso sheds many cards."""

    def choose(self, position: pizzacli.Position, rng: random.Random) -> str:
        return max(itertools.islice(position.moves(), 200), key=len)


if __name__ == "__main__":
    result = pizzacli.match("basso", [Longest(), "random"], games=40, options={"target": 30}, seed=1)
    for bot in result["bots"]:
        print(f"{bot['bot']:8} wins {bot['win']:.0%} ({bot['low']:.0%} to {bot['high']:.0%})")
