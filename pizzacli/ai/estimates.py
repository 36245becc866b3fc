"""Turns a search's statistics into a win probability and a 95 % margin for each unsolved root move.

A move's win probability is the seat's mean share of the win if it makes the move and finishes its turn as advised, and
all seats then follow the playout policy. Hidden cards are distributed as the game's `Determinizer` samples them. Errors
are assumed to be independent and roughly Gaussian.

The estimate is a baseline plus a gap. The baseline is the win probability of the anchor, which is the most played move.
The gap is the move's advantage over the anchor, and is more precise because their samples are paired.

Three sources are combined by inverse-variance weighting. Rollouts have sampling error, plus the evaluator's error where
they are cut off, which is assumed to be the same for all moves. The tree search and the prior have less sampling error
or none, but more bias. `Calibration` holds the typical sizes of these systematic errors. They weight the sources and
widen the margins, but are never added to an estimate.
"""

import math
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import CUTOFF_VARIANCE, PairedStats, measurement_weight, relative_stdev

Z95 = 1.96
MIN_MARGIN = 0.001  # so that only an exact answer shows as ±0.0
MAX_PROGRESS_COST = 0.003  # the most win probability given up to avoid stalling; more would add up over a game
_CLEAR_GAP, _CLEAR_Z = 0.02, 1.5  # a move is clearly ahead if it leads by this much, and by so many standard errors
_MAX_PROMISING = 2
_FEW_SAMPLES = 8  # up to this many samples are too few to estimate a variance
_ENOUGH_ROLLOUTS = 200  # from so many on, the rollouts are more precise than the tree's baseline
_HALF_NORMAL_MEAN = math.sqrt(2 / math.pi)


@dataclass(frozen=True)
class Calibration:
    """Standard deviations of the systematic errors in an even game, as `benchmarks/fit_margins.py` fits them."""

    horizon: float = 0.05  # of the evaluator, averaged over the positions at which rollouts are cut off
    tree_baseline: float = 0.05  # of the tree search's baseline, compared with that of the rollouts
    tree_gap: float = 0.02  # of a gap that the tree search has measured
    prior_gap: float = 0.05  # of a gap that rests on the prior alone, beyond the prior's own error
    gap_share: float = 0.3  # the further error of either kind of gap, as a fraction of the gap
    is_heavy_tailed: ClassVar[bool] = False


class HeavyTailedCalibration(Calibration):
    """The calibration of a game whose tree search is far off in unusual positions, where its evaluator is.

    While there are too few rollouts to outweigh the tree, the difference between the two counts as a further error.
    """

    is_heavy_tailed = True


class Estimate(NamedTuple):
    """A Gaussian estimate of a win probability, or of a difference between two."""

    mean: float
    error: float  # the standard error

    @property
    def margin(self) -> float:
        return min(1.0, max(MIN_MARGIN, Z95 * self.error))

    @property
    def mean_positive_part(self) -> float:
        """The expected value of max(0, x), which for a gap is the expected gain from knowing it exactly."""
        z = self.mean / self.error
        return self.mean * math.erfc(-z / math.sqrt(2)) / 2 + self.error * _HALF_NORMAL_MEAN * math.exp(-z * z / 2) / 2

    def updated(self, measured: "Estimate") -> "Estimate":
        """Returns the posterior after a measurement, with this estimate as the prior."""
        weight = measurement_weight(measured.mean - self.mean, self.error**2, measured.error)
        return Estimate(self.mean + weight * (measured.mean - self.mean), measured.error * math.sqrt(weight))


@dataclass(frozen=True)
class Evidence:
    """The paired statistics of the tree search and of the rollouts."""

    tree: PairedStats
    rollouts: PairedStats
    prior_result_stdev: float  # the `SearchParams` value that the tree search used

    def playouts(self, index: int) -> int:
        return int(self.tree.count(index, index) + self.rollouts.count(index, index))


def sample_estimate(stats: PairedStats, a: int, b: int, prior_stdev: float = 1.0) -> Estimate:
    return Estimate(stats.mean(a, b), stats.standard_error(a, b, prior_stdev))


def with_cutoff_error(baseline: Estimate, rollouts: PairedStats, index: int, calibration: Calibration) -> Estimate:
    """Widens an estimate by the evaluator's error, in proportion to how undecided the move's rollouts ended."""
    count = rollouts.count(index, index)
    undecided = rollouts.total(index, CUTOFF_VARIANCE) / count if count else 1.0
    return Estimate(baseline.mean, math.hypot(baseline.error, calibration.horizon * undecided))


class WinEstimator:
    """Estimates the win probabilities of the unsolved root moves, which are identified by their index."""

    def __init__(
        self, root: Root, evidence: Evidence, calibration: Calibration, stalling: Set[int] = frozenset()
    ) -> None:
        self.root, self.evidence, self.calibration = root, evidence, calibration
        playouts = {at: evidence.playouts(at) for at in range(root.num_searched) if at not in root.reversible}
        unpinned = [at for at, count in playouts.items() if count and at >= root.num_pinned]  # pins may be poor moves
        self.anchor = anchor = max(unpinned or playouts, key=playouts.__getitem__)
        # A move with few playouts may just have been lucky, so it is ranked first only if it is clearly ahead.
        self.may_lead = {index for index, count in playouts.items() if 2 * count >= playouts[anchor]}
        count = evidence.tree.count(anchor, anchor)
        prior_stdev = 0.0 if count > _FEW_SAMPLES else evidence.prior_result_stdev
        self.result_stdev = math.sqrt(evidence.tree.variance(anchor, anchor, prior_stdev))
        self.baseline = self._baseline() if count else Estimate(1 / int(root.view.players), 0.5)
        self.demoted = self._find_demoted(stalling)
        self.may_lead -= self.demoted
        self.rolled_out = [index for index in range(root.num_searched) if evidence.rollouts.count(index, index)]
        self.may_lead |= self._find_clearly_ahead()

    def _best_of(self, indexes: Set[int]) -> int:
        return max(sorted(indexes), key=lambda index: self.gap(index, self.anchor).mean)

    def _find_clearly_ahead(self) -> set[int]:
        """Returns the moves with rollouts that are clearly better than all those in `may_lead`."""
        best = self._best_of(self.may_lead)
        gaps = {index: self.gap(index, best) for index in self.rolled_out if index not in self.demoted}
        return {index for index, gap in gaps.items() if gap.mean >= max(_CLEAR_GAP, _CLEAR_Z * gap.error)}

    def promising(self) -> list[int]:
        """Returns the few moves that most clearly beat the anchor in all playouts. The prior is ignored."""

        def z_score(index: int) -> float:
            tree = sample_estimate(self.evidence.tree, index, self.anchor, self.evidence.prior_result_stdev)
            gap = sample_estimate(self.evidence.rollouts, index, self.anchor)
            gap = gap.updated(tree) if self.evidence.tree.count(index, self.anchor) else gap
            return gap.mean / gap.error

        ahead = [index for index in self.rolled_out if index != self.anchor and z_score(index) > 0]
        return sorted(ahead, key=z_score, reverse=True)[:_MAX_PROMISING]

    def _find_demoted(self, stalling: Set[int]) -> set[int]:
        """Returns the stalling moves that are not clearly better than the best move that makes progress."""
        if not (progressing := self.may_lead - stalling):
            return set()
        best = self._best_of(progressing)
        gaps = {index: self.gap(index, best) for index in self.may_lead & stalling}
        return {index for index, gap in gaps.items() if gap.mean < min(gap.error, MAX_PROGRESS_COST)}

    def _baseline(self) -> Estimate:
        evidence, anchor = self.evidence, self.anchor
        baseline = sample_estimate(evidence.tree, anchor, anchor, evidence.prior_result_stdev)
        baseline = Estimate(
            baseline.mean, math.hypot(baseline.error, self.calibration.tree_baseline * relative_stdev(baseline.mean))
        )
        if evidence.rollouts.count(anchor, anchor):
            rolled_out = sample_estimate(evidence.rollouts, anchor, anchor)
            spread = abs(rolled_out.mean - baseline.mean)
            baseline = baseline.updated(rolled_out)
            if self.calibration.is_heavy_tailed and evidence.rollouts.count(anchor, anchor) < _ENOUGH_ROLLOUTS:
                baseline = Estimate(baseline.mean, math.hypot(baseline.error, spread))
        return with_cutoff_error(baseline, evidence.rollouts, anchor, self.calibration)

    def gap(self, a: int, b: int) -> Estimate:
        """Estimates win(a) - win(b), by updating the prior with the tree search and then with the rollouts."""
        if a == b:
            return Estimate(0.0, 0.0)
        evidence, calibration = self.evidence, self.calibration
        expected = self.root.prior.means[a] - self.root.prior.means[b]
        gap, weight = Estimate(expected, math.sqrt(self.root.prior.variance(expected))), 0.0
        if evidence.tree.count(a, b):
            searched = sample_estimate(evidence.tree, a, b, self.result_stdev)
            gap = gap.updated(searched)
            weight = (gap.error / searched.error) ** 2 if searched.error else 1.0
        bias = weight * calibration.tree_gap + (1 - weight) * calibration.prior_gap
        bias *= relative_stdev(self.baseline.mean)
        gap = Estimate(gap.mean, math.hypot(gap.error, bias, calibration.gap_share * gap.mean))
        return gap.updated(sample_estimate(evidence.rollouts, a, b)) if evidence.rollouts.count(a, b) else gap

    def estimates(self, indexes: Iterable[int]) -> dict[int, Estimate]:
        """Returns the estimates of these moves and of those in `may_lead`.

        A move that looks best but may not lead is put below the best, by the mean of a half-normal error. A demoted
        stalling move is only capped at the best.
        """
        baseline, gaps = self.baseline, {index: self.gap(index, self.anchor) for index in [*indexes, *self.may_lead]}
        ceiling = max(gaps[index].mean for index in self.may_lead)

        def estimate(index: int, gap: Estimate) -> Estimate:
            is_held_back = gap.mean >= ceiling and index not in self.may_lead
            offset = ceiling - _HALF_NORMAL_MEAN * gap.error if is_held_back else gap.mean
            offset = min(ceiling, gap.mean) if index in self.demoted else offset
            return Estimate(min(1.0, max(0.0, baseline.mean + offset)), math.hypot(baseline.error, gap.error))

        return {index: estimate(index, gap) for index, gap in gaps.items()}
