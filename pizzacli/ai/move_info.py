"""What the search says of each move, and in which order."""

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
    """Some rollouts of one move. The means are 0 where there are none."""

    size: int
    win: float
    score: float


class Count(NamedTuple):
    """A move's rollouts, split by whether an outcome happened."""

    outcome: Outcome
    happened: Sample
    otherwise: Sample

    @property
    def chance(self) -> float:
        return self.happened.size / (self.happened.size + self.otherwise.size)


@dataclass(frozen=True)
class Verdict:
    """`chances.py` says what the chance and its margin mean."""

    move: int
    win: float
    margin: float
    gap_margin: float  # of the difference from the best move
    score: float
    visits: int  # its playouts; with none, a chance that is not exact rests on the evaluator alone
    exact: bool
    branch: Branch | None
    counts: tuple[Count, ...] = ()  # one for each of the observer's outcomes, if the move was rolled out
    is_twin: bool = False  # whether it is another name for the move listed before it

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
    outcomes: Sequence[Outcome],
    branches: list[Branch],
    settled: dict[int, Settled],
    only_best: bool,
) -> list[Verdict]:
    """The verdicts on the root's moves and on the settled ones, best first; or only the first."""
    view, by_move = root.view, {branch.move: branch for branch in branches}
    places = {move: place for place, move in enumerate(root.moves)}

    def verdict(move: int, win: float, margin: float, score: float | None) -> Verdict:
        place = places.get(move, len(places))
        rollouts, race = evidence.rollouts, evidence.race
        if score is None:
            scored, scores = (race.total(place, column) + rollouts.total(place, column) for column in (SCORED, SCORE))
            score = scores / scored if scored else float(view.score(view.to_move))
        counts = _counts(rollouts, place, outcomes) if rollouts.count(place, place) else ()
        visits = evidence.playouts(place)
        return Verdict(move, win, margin, 0.0, score, visits, move in settled, by_move.get(move), counts)

    verdicts = [verdict(move, end.win, 0.0, end.score) for move, end in settled.items()]
    if root.racing:
        stalling = {at for move, at in places.items() if evaluator.stalls(view, move)}
        chances = Chances(root, evidence, calibration, stalling)
        estimates = chances.estimates([] if only_best else [at for move, at in places.items() if move not in settled])
        verdicts += [verdict(root.moves[at], it.mean, it.margin, None) for at, it in estimates.items()]
    wins = Counter(round(each.win, 9) for each in verdicts)

    def order(each: Verdict) -> tuple[float, ...]:
        """A proof goes before any luck. Of equal moves, the quickest win goes first, then the briskest and easiest."""
        win = round(each.win, 9)
        return (
            each.surely_wins - each.surely_loses,
            win,
            each.exact or places[each.move] in chances.may_lead,
            -settled[each.move].moves if each.surely_wins else 0,
            not evaluator.stalls(view, each.move),
            -evaluator.difficulty(view, each.move) if wins[win] > 1 and win == max(wins) else 0,
            each.score * int(evaluator.settings.score_sign),
        )

    best, *others = sorted(verdicts, key=order, reverse=True)

    def gap_margin(other: Verdict) -> float:
        if other.exact or best.exact:
            return other.margin + best.margin
        return chances.gap(places[other.move], places[best.move]).margin

    return [best, *(replace(other, gap_margin=gap_margin(other)) for other in others if not only_best)]


def _counts(tally: Tally, place: int, outcomes: Sequence[Outcome]) -> tuple[Count, ...]:
    def sample(size: float, wins: float, scores: float) -> Sample:
        return Sample(int(size), min(1.0, max(0.0, wins / size)), scores / size) if size else Sample(0, 0.0, 0.0)

    size = tally.count(place, place)
    whole = (size, size * tally.mean(place, place), tally.total(place, SCORE))
    parts = [[tally.total(place, OUTCOMES + 3 * number + at) for at in range(3)] for number in range(len(outcomes))]
    return tuple(
        Count(outcome, sample(*part), sample(*(total - some for total, some in zip(whole, part, strict=True))))
        for outcome, part in zip(outcomes, parts, strict=True)
    )


def with_twins(view: State, evaluator: Evaluator, verdicts: list[Verdict], moves: list[int]) -> list[Verdict]:
    """Lists after each move its other names among `moves`, such as the same card put on another empty slot."""
    twins = defaultdict(list)
    for move in moves:
        twins[evaluator.canonical(view, move)].append(move)
    return [
        verdict if move == verdict.move else replace(verdict, move=move, visits=0, branch=None, is_twin=True)
        for verdict in verdicts
        for move in dict.fromkeys([verdict.move, *twins[verdict.move]])
    ]
