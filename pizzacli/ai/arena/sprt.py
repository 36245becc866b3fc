"""Wald's sequential probability ratio test (SPRT), which ends a match as soon as its result is significant."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pizzacli.errors import InputError

DEFAULT_GAIN = 3.0  # percentage points
MAX_GAIN = 30.0
MAX_GAMES = 20_000  # unless the user says otherwise
RISK = 0.05  # the probability of a false positive, and of a false negative
BOUND = math.log((1 - RISK) / RISK)
BETTER, NOT_BETTER, UNDECIDED = "better", "not better", "undecided"
_PRIOR_DEALS = 4.0  # pseudo-observations in the variance, so that a short streak proves nothing


def find_root(increasing: Callable[[float], float], tolerance: float) -> float:
    """Returns the positive root of an increasing function, by bisection. The function is never called at 0."""
    low, high = 0.0, 1.0
    while increasing(high) < 0:
        low, high = high, 2 * high
    while high - low > tolerance:
        middle = (low + high) / 2
        low, high = (middle, high) if increasing(middle) < 0 else (low, middle)
    return (low + high) / 2


@dataclass
class Sprt:
    """Tests H0, "the bots in `side` win their even share", against H1, "they win `gain` percentage points more".

    One observation is a deal in all its rotations, since those games are not independent. The mean of the observations
    is taken to be Gaussian, with their sample variance.
    """

    side: Sequence[int]  # the indexes of the bots under test
    players: int
    gain: float = DEFAULT_GAIN
    games: int = 0
    _deal: float = 0.0  # the side's share of the deal in progress
    _sum: float = 0.0
    _squares: float = 0.0

    @classmethod
    def of(cls, names: Sequence[str], gain: float = DEFAULT_GAIN) -> "Sprt":
        """Returns a test of the first named bot against the other. If all names are equal, it tests the first entry."""
        keys = [name.strip().lower() for name in names]
        if len(set(keys)) > 2:
            raise InputError(f"the test compares two bots, not {len(set(keys))}; repeat one to fill the table", "bots")
        side = [bot for bot, key in enumerate(keys) if key == keys[0]]
        test = cls(side if len(side) < len(keys) else [0], len(keys), gain)
        if test.even + gain / 100 >= 1:
            raise InputError(f"the first bot's seats cannot win {gain:g} points more than {test.even:.0%}", "gain")
        return test

    @property
    def even(self) -> float:
        return len(self.side) / self.players

    def add(self, shares: Sequence[float]) -> None:
        """Records the next game, given each bot's share of the win."""
        self._deal += sum(shares[bot] for bot in self.side) / self.players
        self.games += 1
        if self.games % self.players == 0:
            self._sum += self._deal
            self._squares += self._deal**2
            self._deal = 0.0

    @property
    def llr(self) -> float:
        """The log-likelihood ratio, from the whole deals so far. It rises if the first bot is better."""
        deals = self.games // self.players
        if not deals:
            return 0.0
        mean, gain = self._sum / deals, self.gain / 100
        squares = max(0.0, self._squares - deals * mean**2) + _PRIOR_DEALS * self.even * (1 - self.even)
        return deals * gain * (mean - self.even - gain / 2) / (squares / deals)

    @property
    def verdict(self) -> str:
        return BETTER if self.llr >= BOUND else NOT_BETTER if self.llr <= -BOUND else UNDECIDED
