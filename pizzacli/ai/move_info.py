"""Builds the `MoveInfo` of each root move from a search's results, and ranks the moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pizzacli.ai.estimates import Calibration, Chances, Evidence
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.search.events import Outcome
from pizzacli.ai.search.exact import Settled
from pizzacli.ai.search.ismcts import Branch
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import OUTCOMES, SCORE, SCORED, Tally
from pizzacli.core.state import State


class Sample(NamedTuple):
    """The number, mean result and mean score of some rollouts. The means are 0 if there are none."""

    size: int
    win: float
    score: float


class Count(NamedTuple):
    """A move's rollouts, split by whether an event happened in them."""

    outcome: Outcome
    happened: Sample
    otherwise: Sample

    @property
    def chance(self) -> float:
        return self.happened.size / (self.happened.size + self.otherwise.size)


@dataclass(frozen=True)
class Verdict:
    """What the search found for one root move. `estimates.py` defines the win probability and its 95 % margin."""

    move: int
    win: float
    margin: float
    gap_margin: float  # the 95 % margin of the difference from the best move
    score: float
    visits: int  # playouts; with none, an unsolved move's estimate rests on the evaluator alone
    exact: bool
    branch: Branch | None
    counts: tuple[Count, ...] = ()  # one for each tracked event, if the move had rollouts
    is_twin: bool = False  # whether it is equivalent to the move listed before it

    @property
    def surely_wins(self) -> bool:
        return self.exact and self.win == 1.0

    @property
    def surely_loses(self) -> bool:
        return self.exact and self.win == 0.0


def judge(
    root: Root,
    evaluator: Evaluator,
    evidence: Evidence,
    calibration: Calibration,
    events: Sequence[Outcome],
    branches: list[Branch],
    solved: dict[int, Settled],
    only_best: bool,
) -> list[Verdict]:
    """Returns a `MoveInfo` for each root move and solved move, best first, or with `only_best` just the first."""
    view, by_move = root.view, {branch.move: branch for branch in branches}
    indexes = {move: index for index, move in enumerate(root.moves)}

    def info(move: int, win: float, margin: float, score: float | None) -> Verdict:
        index = indexes.get(move, len(indexes))
        rollouts, tree = evidence.rollouts, evidence.race
        if score is None:
            scored = tree.total(index, SCORED) + rollouts.total(index, SCORED)
            scores = tree.total(index, SCORE) + rollouts.total(index, SCORE)
            score = scores / scored if scored else float(view.score(view.to_move))
        counts = _event_stats(rollouts, index, events) if rollouts.count(index, index) else ()
        visits = evidence.playouts(index)
        return Verdict(move, win, margin, 0.0, score, visits, move in solved, by_move.get(move), counts)

    infos = [info(move, end.win, 0.0, end.score) for move, end in solved.items()]
    if root.racing:
        stalling = {at for move, at in indexes.items() if evaluator.stalls(view, move)}
        estimator = Chances(root, evidence, calibration, stalling)
        estimates = estimator.estimates([] if only_best else [at for move, at in indexes.items() if move not in solved])
        infos += [info(root.moves[at], it.mean, it.margin, None) for at, it in estimates.items()]
    wins = Counter(round(each.win, 9) for each in infos)

    def order(each: Verdict) -> tuple[float, ...]:
        """Sorts by proof and then by win probability. Ties go to the quickest win, then to progress, then to ease."""
        win = round(each.win, 9)
        return (
            each.surely_wins - each.surely_loses,
            win,
            each.exact or indexes[each.move] in estimator.may_lead,
            -solved[each.move].moves if each.surely_wins else 0,
            not evaluator.stalls(view, each.move),
            -evaluator.difficulty(view, each.move) if wins[win] > 1 and win == max(wins) else 0,
            each.score * int(evaluator.settings.score_sign),
        )

    best, *others = sorted(infos, key=order, reverse=True)

    def gap_margin(other: Verdict) -> float:
        if other.exact or best.exact:
            return other.margin + best.margin
        return estimator.gap(indexes[other.move], indexes[best.move]).margin

    return [best, *(replace(other, gap_margin=gap_margin(other)) for other in others if not only_best)]


def _event_stats(stats: Tally, index: int, events: Sequence[Outcome]) -> tuple[Count, ...]:
    def sample(size: float, wins: float, scores: float) -> Sample:
        if not size:
            return Sample(0, 0.0, 0.0)
        return Sample(int(size), min(1.0, max(0.0, wins / size)), scores / size)

    size = stats.count(index, index)
    whole = (size, size * stats.mean(index, index), stats.total(index, SCORE))
    parts = [[stats.total(index, OUTCOMES + 3 * number + at) for at in range(3)] for number in range(len(events))]
    return tuple(
        Count(event, sample(*part), sample(*(total - some for total, some in zip(whole, part, strict=True))))
        for event, part in zip(events, parts, strict=True)
    )


def with_twins(view: State, evaluator: Evaluator, infos: list[Verdict], moves: list[int]) -> list[Verdict]:
    """Inserts after each move its equivalents among `moves`, such as the same card put on another empty slot."""
    equivalents = defaultdict(list)
    for move in moves:
        equivalents[evaluator.canonical(view, move)].append(move)
    return [
        info if move == info.move else replace(info, move=move, visits=0, branch=None, is_twin=True)
        for info in infos
        for move in dict.fromkeys([info.move, *equivalents[info.move]])
    ]
