"""The model of a chance and its margin. Every chance that the search gives and has not proved comes from here.

A move's chance is the seat's mean share of the win if it makes the move, plays the rest of its turn as advised, and
all seats then play on equally well, by quick play. The hidden cards are as the game's `Dealer` deals them. The
margin is a 95 % interval for that chance. It assumes errors that are independent and about normal.

The chance is a level plus a gap. The level is the chance of the anchor, which is the most played move. The gap is how
much better the move is than the anchor, and is known more closely, since both played the same trials.

Rollouts measure both. They have sampling error, and where they stop before the game's end, the evaluator's, which is
taken to be the same for all moves. The race and the prior have less sampling error or none, but are off by more in ways
that no playout of theirs shows. Each source counts by its precision. `Calibration` holds the sizes of the errors that
are not sampling. They weigh the sources and widen the margins; none is added to a chance.
"""

import math
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import UNDECIDED, Tally, at_stake, weight_of

Z95 = 1.96
LEAST_MARGIN = 0.001  # so that only an exact answer shows as ±0.0
SMALL_PRICE = 0.003  # the most that is given up to get on with the game; over a game of Basso, more adds up to points
_FEW_RESULTS = 8  # too few to tell how much they vary
_HALF_NORMAL_MEAN = math.sqrt(2 / math.pi)


@dataclass(frozen=True)
class Calibration:
    """Standard deviations in an even game, which `benchmarks/fit_margins.py` fits. A new game has wide ones."""

    horizon: float = 0.05  # of the evaluator, on average over the positions at which rollouts stop
    race_level: float = 0.05  # of the race's level, against that of the rollouts
    race_gap: float = 0.02  # of a gap that the race has measured
    prior_gap: float = 0.05  # of a gap that rests on the prior alone, beyond the prior's own error
    gap_share: float = 0.3  # what either adds for a wide gap, as a share of that gap


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard deviation

    @property
    def margin(self) -> float:
        return min(1.0, max(LEAST_MARGIN, Z95 * self.error))

    def updated(self, measured: "Estimate") -> "Estimate":
        weight = weight_of(measured.mean - self.mean, self.error**2, measured.error)
        return Estimate(self.mean + weight * (measured.mean - self.mean), measured.error * math.sqrt(weight))


@dataclass(frozen=True)
class Evidence:
    """What the playouts of a search found."""

    race: Tally
    rollouts: Tally
    surprise: float  # the race's, from `Settings`

    def playouts(self, place: int) -> int:
        return int(self.race.count(place, place) + self.rollouts.count(place, place))


def measured(tally: Tally, a: int, b: int, surprise: float = 1.0) -> Estimate:
    return Estimate(tally.mean(a, b), tally.error(a, b, surprise))


def with_horizon(level: Estimate, rollouts: Tally, place: int, calibration: Calibration) -> Estimate:
    """Adds the evaluator's error, as far as the move's rollouts left the game to it."""
    count = rollouts.count(place, place)
    undecided = rollouts.total(place, UNDECIDED) / count if count else 1.0
    return Estimate(level.mean, math.hypot(level.error, calibration.horizon * undecided))


class Chances:
    """Of the root's moves that are not settled, by their place."""

    def __init__(
        self, root: Root, evidence: Evidence, calibration: Calibration, stalling: Set[int] = frozenset()
    ) -> None:
        """The `stalling` moves bring the game no nearer its end."""
        self.root, self.evidence, self.calibration = root, evidence, calibration
        playouts = {place: evidence.playouts(place) for place in range(root.racing) if place not in root.idle}
        free = [place for place, count in playouts.items() if count and place >= root.pinned]  # pinned ones may be bad
        self.anchor = anchor = max(free or playouts, key=playouts.__getitem__)
        # A move that was hardly played may have been lucky, so it cannot lead.
        self.may_lead = {place for place, count in playouts.items() if 2 * count >= playouts[anchor]}
        race, count = evidence.race, evidence.race.count(anchor, anchor)
        self.spread = math.sqrt(race.variance(anchor, anchor, 0.0 if count > _FEW_RESULTS else evidence.surprise))
        self.level = self._level() if count else Estimate(1 / int(root.view.players), 0.5)
        self.yielding = self._yielding(stalling)
        self.may_lead -= self.yielding

    def _yielding(self, stalling: Set[int]) -> set[int]:
        """The stalling moves that cannot be told from the best one that gets on with the game."""
        if not (brisk := self.may_lead - stalling):
            return set()
        best = max(sorted(brisk), key=lambda place: self.gap(place, self.anchor).mean)
        gaps = {place: self.gap(place, best) for place in self.may_lead & stalling}
        return {place for place, gap in gaps.items() if gap.mean < min(gap.error, SMALL_PRICE)}

    def _level(self) -> Estimate:
        evidence, anchor = self.evidence, self.anchor
        level = measured(evidence.race, anchor, anchor, evidence.surprise)
        level = Estimate(level.mean, math.hypot(level.error, self.calibration.race_level * at_stake(level.mean)))
        if evidence.rollouts.count(anchor, anchor):
            level = level.updated(measured(evidence.rollouts, anchor, anchor))
        return with_horizon(level, evidence.rollouts, anchor, self.calibration)

    def gap(self, a: int, b: int) -> Estimate:
        """How much better move `a` is than move `b`."""
        if a == b:
            return Estimate(0.0, 0.0)
        evidence, sizes = self.evidence, self.calibration
        expected = self.root.prior.chances[a] - self.root.prior.chances[b]
        gap, weight = Estimate(expected, math.sqrt(self.root.prior.variance(expected))), 0.0
        if evidence.race.count(a, b):
            raced = measured(evidence.race, a, b, self.spread)
            gap = gap.updated(raced)
            weight = (gap.error / raced.error) ** 2 if raced.error else 1.0
        unseen = at_stake(self.level.mean) * (weight * sizes.race_gap + (1 - weight) * sizes.prior_gap)
        gap = Estimate(gap.mean, math.hypot(gap.error, unseen, sizes.gap_share * gap.mean))
        return gap.updated(measured(evidence.rollouts, a, b)) if evidence.rollouts.count(a, b) else gap

    def estimates(self, places: Iterable[int]) -> dict[int, Estimate]:
        """A move that seems best but may not lead gets the mean of what is possible below the best.

        One that only yields is level with the best.
        """
        level, gaps = self.level, {place: self.gap(place, self.anchor) for place in [*places, *self.may_lead]}
        ceiling = max(gaps[place].mean for place in self.may_lead)

        def estimate(place: int, gap: Estimate) -> Estimate:
            is_held_back = gap.mean >= ceiling and place not in self.may_lead
            ahead = ceiling - _HALF_NORMAL_MEAN * gap.error if is_held_back else gap.mean
            ahead = min(ceiling, gap.mean) if place in self.yielding else ahead
            return Estimate(min(1.0, max(0.0, level.mean + ahead)), math.hypot(level.error, gap.error))

        return {place: estimate(place, gap) for place, gap in gaps.items()}
