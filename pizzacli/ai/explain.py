"""Finds the event that best explains why a move is worse than the best move.

The part of their gap that an event explains is the difference in its probability after the two moves, times its effect
on winning. The effect is pooled over the rollouts of all moves, so that it is known even where each move makes the
event certain or impossible.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pizzacli.ai.analysis import MIN_VISITS
from pizzacli.ai.move_info import EventStats, MoveInfo, RolloutSummary
from pizzacli.ai.search.events import Event

REASON_FRACTION = 1 / 3  # an event must explain this fraction of a gap to be called its reason
_LARGE_FRACTION = 1 / 2  # an earlier event that explains this fraction is chosen even if a later one explains more
_Z_SIGNIFICANT = 2.5  # standard errors; more than the usual 2, since many events are tested
_MIN_DIFFERENCE = 0.04  # in an event's probability; a player would not notice a smaller one


class Explanation(NamedTuple):
    """One event's statistics after a move and after the best move."""

    own: EventStats
    best: EventStats
    pooled: EventStats  # over all moves
    share: float  # the fraction of the gap that the event explains


def name_and_threshold(event: Event) -> tuple[str, int]:
    """Splits the name that `ThresholdEvents` gave an event into the family's name and the threshold."""
    name, _, step = event.name.rpartition("_")
    return (name, int(step)) if step.isdigit() else (event.name, 1)


def rollout_count(stats: EventStats) -> int:
    return stats.happened.size + stats.otherwise.size


def differ(a: EventStats, b: EventStats) -> bool:
    """Returns whether an event's frequency differs significantly, and noticeably, between two moves."""
    both = (a.happened.size + b.happened.size) / (rollout_count(a) + rollout_count(b))
    inverse_sizes = 1 / rollout_count(a) + 1 / rollout_count(b)
    noise = (
        _Z_SIGNIFICANT * math.sqrt(both * (1 - both) * inverse_sizes) + inverse_sizes / 2
    )  # Yates's correction, for few rollouts
    return abs(a.probability - b.probability) >= max(_MIN_DIFFERENCE, noise)


def effect(stats: EventStats) -> float:
    """Returns P(win | event) - P(win | no event), or 0 if the event always or never happened."""
    return stats.happened.win - stats.otherwise.win if stats.happened.size and stats.otherwise.size else 0.0


def _pooled(samples: Sequence[RolloutSummary]) -> RolloutSummary:
    size = sum(sample.size for sample in samples)
    win, score = sum(each.size * each.win for each in samples), sum(each.size * each.score for each in samples)
    return RolloutSummary(size, win / (size or 1), score / (size or 1))


def pool_events(infos: Sequence[MoveInfo]) -> list[EventStats]:
    """Returns each event's statistics, pooled over the rollouts of all moves."""
    rolled = [info.event_stats for info in infos if info.event_stats and not info.is_equivalent]
    by_event: list[Sequence[EventStats]] = list(zip(*rolled, strict=True))
    return [
        EventStats(same[0].event, _pooled([it.happened for it in same]), _pooled([it.otherwise for it in same]))
        for same in by_event
    ]


def explanations(info: MoveInfo, best: MoveInfo, pooled: Sequence[EventStats]) -> list[Explanation]:
    """Returns the events that explain a notable part of the move's gap to the best move, the earliest first."""
    gap = best.win - info.win
    if gap <= 0 or not all(
        each.event_stats and rollout_count(each.event_stats[0]) >= MIN_VISITS for each in (info, best)
    ):
        return []
    found = [
        Explanation(own, other, both, (other.probability - own.probability) * effect(both) / gap)
        for own, other, both in zip(info.event_stats, best.event_stats, pooled, strict=True)
    ]
    return [each for each in found if each.share >= REASON_FRACTION and differ(each.own, each.best)]


def choose(found: Sequence[Explanation]) -> Explanation | None:
    """Picks the earliest event that explains much, at the threshold that explains most."""
    for least in (_LARGE_FRACTION, REASON_FRACTION):
        if nearest := next((each for each in found if each.share >= least), None):
            name, seat = name_and_threshold(nearest.own.event)[0], nearest.own.event.seat
            family = [it for it in found if (name_and_threshold(it.own.event)[0], it.own.event.seat) == (name, seat)]
            return max(family, key=lambda each: each.share)
    return None
