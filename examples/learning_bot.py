"""A bot that learns from its results: which of three ways to pick a move wins most in Pizza Basso?"""

import itertools
import random
from collections.abc import Callable

import pizzacli

STYLES: dict[str, Callable[[list[str]], str]] = {
    "longest": lambda moves: max(moves, key=len),
    "shortest": lambda moves: min(moves, key=len),
    "first make": lambda moves: moves[min(1, len(moves) - 1)],
}


class Bandit(pizzacli.Learner):
    """Plays one style for a whole game, and then picks the style whose results so far look best."""

    def __init__(self) -> None:
        self.results: dict[str, list[float]] = {style: [] for style in STYLES}
        self.style = "shortest"

    def choose(self, position: pizzacli.Position, rng: random.Random) -> str:
        return STYLES[self.style](list(itertools.islice(position.moves(), 200)))

    def learn(self, position: pizzacli.Position, seat: int, win: float) -> None:
        self.results[self.style].append(win)
        self.style = max(STYLES, key=lambda style: (sum(self.results[style]) + 2) / (len(self.results[style]) + 2))


if __name__ == "__main__":
    bandit = Bandit()
    pizzacli.match("basso", [bandit, "easy"], games=40, options={"rounds_to_win": 1}, seed=1)
    for style, wins in bandit.results.items():
        print(f"{style:10} won {sum(wins):g} of {len(wins)}")
