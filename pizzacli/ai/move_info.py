"""Builds the `MoveInfo` of each root move from a search's results, and ranks the moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pizzacli.ai.estimates import Calibration, Evidence, WinEstimator
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.search.events import Event
from pizzacli.ai.search.exact import SolvedMove
from pizzacli.ai.search.ismcts import Branch
from pizzacli.ai.search.model import RootPolicy
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import FIRST_EVENT, SCORE_COUNT, SCORE_SUM, PairedStats
from pizzacli.core.state import State


class RolloutSummary(NamedTuple):
    """The number, mean result and mean score of some rollouts. The means are 0 if there are none."""

    size: int
    win: float
    score: float


class EventStats(NamedTuple):
    """A move's rollouts, split by whether an event happened in them."""

    event: Event
    happened: RolloutSummary
    otherwise: RolloutSummary

    @property
    def probability(self) -> float:
        return self.happened.size / (self.happened.size + self.otherwise.size)


@dataclass(frozen=True)
class MoveInfo:
    """What the search found for one root move. `estimates.py` defines the win probability and its 95 % margin."""

    move: int
    win: float
    margin: float
    gap_margin: float  # the 95 % margin of the difference from the best move
    score: float
    visits: int  # playouts; with none, an unsolved move's estimate rests on the evaluator alone
    exact: bool
    branch: Branch | None
    event_stats: tuple[EventStats, ...] = ()  # one for each tracked event, if the move had rollouts
    is_equivalent: bool = False  # whether it is equivalent to the move listed before it

    @property
    def surely_wins(self) -> bool:
        return self.exact and self.win == 1.0

    @property
    def surely_loses(self) -> bool:
        return self.exact and self.win == 0.0


def build_move_infos(
    root: Root,
    policy: RootPolicy,
    evidence: Evidence,
    calibration: Calibration,
    events: Sequence[Event],
    branches: list[Branch],
    solved: dict[int, SolvedMove],
    only_best: bool,
    preferred: MoveInfo | None = None,
) -> list[MoveInfo]:
    """Returns a `MoveInfo` for each root move and solved move, best first, or with `only_best` just the first.

    A `preferred` move, which was found equal to the best, comes first, and the other estimates are capped at its own.
    """
    view, by_move = root.view, {branch.move: branch for branch in branches}
    indexes = {move: index for index, move in enumerate(root.moves)}

    def info(move: int, win: float, margin: float, score: float | None) -> MoveInfo:
        index = indexes.get(move, len(indexes))
        rollouts, tree = evidence.rollouts, evidence.tree
        if score is None:
            scored = tree.total(index, SCORE_COUNT) + rollouts.total(index, SCORE_COUNT)
            scores = tree.total(index, SCORE_SUM) + rollouts.total(index, SCORE_SUM)
            score = scores / scored if scored else float(view.score(view.to_move))
        counts = _event_stats(rollouts, index, events) if rollouts.count(index, index) else ()
        visits = evidence.playouts(index)
        return MoveInfo(move, win, margin, 0.0, score, visits, move in solved, by_move.get(move), counts)

    infos = [info(move, end.win, 0.0, end.score) for move, end in solved.items()]
    if root.num_searched:
        stalling = {at for move, at in indexes.items() if policy.is_stalling(view, move)}
        estimator = WinEstimator(root, evidence, calibration, stalling)
        estimates = estimator.estimates([] if only_best else [at for move, at in indexes.items() if move not in solved])
        infos += [info(root.moves[at], it.mean, it.margin, None) for at, it in estimates.items()]
    if preferred:
        infos = [each if each.exact else replace(each, win=min(each.win, preferred.win)) for each in infos]
    wins = Counter(round(each.win, 9) for each in infos)

    def order(each: MoveInfo) -> tuple[float, ...]:
        """Sorts by proof and then by win probability. Ties go to the quickest win, then to progress, then to ease."""
        win = round(each.win, 9)
        return (
            preferred is not None and each.move == preferred.move,
            each.surely_wins - each.surely_loses,
            win,
            each.exact or indexes[each.move] in estimator.may_lead,
            -solved[each.move].moves if each.surely_wins else 0,
            not policy.is_stalling(view, each.move),
            -policy.difficulty(view, each.move) if wins[win] > 1 and win == max(wins) else 0,
            each.score * int(policy.evaluator.params.score_sign),
        )

    best, *others = sorted(infos, key=order, reverse=True)

    def gap_margin(other: MoveInfo) -> float:
        if other.exact or best.exact:
            return other.margin + best.margin
        return estimator.gap(indexes[other.move], indexes[best.move]).margin

    return [best, *(replace(other, gap_margin=gap_margin(other)) for other in others if not only_best)]


def _event_stats(stats: PairedStats, index: int, events: Sequence[Event]) -> tuple[EventStats, ...]:
    def sample(size: float, wins: float, scores: float) -> RolloutSummary:
        if not size:
            return RolloutSummary(0, 0.0, 0.0)
        return RolloutSummary(int(size), min(1.0, max(0.0, wins / size)), scores / size)

    size = stats.count(index, index)
    whole = (size, size * stats.mean(index, index), stats.total(index, SCORE_SUM))
    parts = [[stats.total(index, FIRST_EVENT + 3 * number + at) for at in range(3)] for number in range(len(events))]
    return tuple(
        EventStats(event, sample(*part), sample(*(total - some for total, some in zip(whole, part, strict=True))))
        for event, part in zip(events, parts, strict=True)
    )


def with_equivalents(view: State, evaluator: Evaluator, infos: list[MoveInfo], moves: list[int]) -> list[MoveInfo]:
    """Inserts after each move its equivalents among `moves`, such as the same card put on another empty slot."""
    equivalents = defaultdict(list)
    for move in moves:
        equivalents[evaluator.canonical_move(view, move)].append(move)
    return [
        info if move == info.move else replace(info, move=move, visits=0, branch=None, is_equivalent=True)
        for info in infos
        for move in dict.fromkeys([info.move, *equivalents[info.move]])
    ]
