"""Finds the outcome that explains why one move is worse than the best.

An outcome explains (the difference in how often it follows the two moves) x (the win when it happens - the win when it
does not) of their gap. The second factor is taken over the rollouts of all moves, so that it is known even where each
move makes the outcome certain or impossible.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pizzacli.ai.move_info import Count, Sample, Verdict
from pizzacli.ai.search.events import Outcome

ENOUGH = 1 / 3  # of a gap, for an outcome to be called its reason
_MUCH = 1 / 2  # a nearer outcome that explains this much is told, though a later one explains more
_LEAST = 1 / 6  # a smaller share is not worth telling
_SURE = 2.5  # standard errors; more than the usual 2, since many outcomes are tried
_LEAST_DIFFERENCE = 0.04  # in how often; a player would not feel a smaller one


class Explanation(NamedTuple):
    own: Count
    best: Count
    pooled: Count  # over all moves
    share: float  # of the gap


def name_and_step(outcome: Outcome) -> tuple[str, int]:
    """As `Ladder` joins them."""
    name, _, step = outcome.name.rpartition("_")
    return (name, int(step)) if step.isdigit() else (outcome.name, 1)


def size_of(count: Count) -> int:
    return count.happened.size + count.otherwise.size


def differ(a: Count, b: Count) -> bool:
    """Whether noise cannot explain the difference. That the moves played the same deals only makes it surer."""
    both = (a.happened.size + b.happened.size) / (size_of(a) + size_of(b))
    grain = 1 / size_of(a) + 1 / size_of(b)
    noise = _SURE * math.sqrt(both * (1 - both) * grain) + grain / 2  # Yates's correction, for few rollouts
    return abs(a.chance - b.chance) >= max(_LEAST_DIFFERENCE, noise)


def effect(count: Count) -> float:
    """On the chance of winning; 0 if the outcome always or never happened."""
    return count.happened.win - count.otherwise.win if count.happened.size and count.otherwise.size else 0.0


def has_sure_effect(count: Count) -> bool:
    """A result lies between 0 and 1, which bounds its variance."""
    if not effect(count):
        return False
    win = _joined([count.happened, count.otherwise]).win
    error = math.sqrt(win * (1 - win) * (1 / count.happened.size + 1 / count.otherwise.size))
    return abs(effect(count)) >= error


def _joined(samples: Sequence[Sample]) -> Sample:
    size = sum(sample.size for sample in samples)
    win, score = sum(each.size * each.win for each in samples), sum(each.size * each.score for each in samples)
    return Sample(size, win / (size or 1), score / (size or 1))


def pool(verdicts: Sequence[Verdict]) -> list[Count]:
    rolled = [verdict.counts for verdict in verdicts if verdict.counts and not verdict.is_twin]
    return [
        Count(same[0].outcome, _joined([each.happened for each in same]), _joined([each.otherwise for each in same]))
        for same in zip(*rolled, strict=True)
    ]


def explanations(verdict: Verdict, best: Verdict, pooled: Sequence[Count]) -> list[Explanation]:
    """All that are worth telling, the nearest first."""
    gap = best.win - verdict.win
    if gap <= 0 or not verdict.counts or not best.counts:
        return []
    found = [
        Explanation(own, other, both, (other.chance - own.chance) * effect(both) / gap)
        for own, other, both in zip(verdict.counts, best.counts, pooled, strict=True)
    ]
    return [each for each in found if each.share >= _LEAST and differ(each.own, each.best)]


def choose(found: Sequence[Explanation], told: Sequence[Outcome]) -> Explanation | None:
    """The nearest that explains much. Of its steps and seats it prefers one already `told`, so that rows compare."""
    for least in (_MUCH, ENOUGH, _LEAST):
        if nearest := next((each for each in found if each.share >= least), None):
            name = name_and_step(nearest.own.outcome)[0]
            steps = [each for each in found if name_and_step(each.own.outcome)[0] == name]
            return max(steps, key=lambda each: (each.share >= ENOUGH and each.own.outcome in told, each.share))
    return None
