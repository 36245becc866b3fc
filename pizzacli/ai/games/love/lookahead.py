"""Finds a good way through the rest of one turn of Pizza Love, by a beam search over the network's judgements.

A playout takes the best-looking move at each step, and so misses lines whose first steps look poor.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.games.learned import LearnedPolicy
from pizzacli.ai.games.love.keys import view_key
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.bits import real
from pizzacli.games.love.moves import PLACING
from pizzacli.games.love.state import LoveState
from pizzacli.games.state import State

_LONGEST: Final = 24  # decisions
_EXCHANGE_COST: Final = 0.004  # more than the network misjudges between near twins
_HOPE: Final = 0.12  # a line that looks further behind the best finished one is given up

Steps = list[tuple[State, int]]


def best_line(policy: LearnedPolicy, view: LoveState, width: i64) -> tuple[Steps, float]:
    """Up to the turn's end or a chance event, with the mover's chance there."""
    seat, ranking = view.to_move, Ranking()
    best: Steps = []
    best_worth = -1.0
    beam: list[tuple[LoveState, Steps]] = [(view, [])]
    seen = {_key(view)}
    for _depth in range(_LONGEST):
        if interrupts.is_due():
            break
        options: list[tuple[float, int, int]] = []
        for number, (state, _) in enumerate(beam):
            ranking.clear(width + 2)
            policy.rank(state, ranking)
            for place in range(ranking.size):
                options.append((_cost(view, state) - ranking.merits[place], number, ranking.moves[place]))
        earlier, beam = beam, []
        for loss, number, move in sorted(options):
            if -loss < best_worth - (0.0 if len(beam) == width else _HOPE):
                break
            state, line = earlier[number]
            after, line = state.copy(), [*line, (state, move)]
            after.apply(move)
            while after.step == PLACING and after.actor() == after.to_move != seat:
                line.append((after.copy(), policy.choose(after)))
                after.apply(line[-1][1])
            if after.over or after.actor() != seat or after.turns != view.turns:
                worth = policy.chance(after, seat) - _cost(view, state)
                if worth > best_worth:
                    best, best_worth = line, worth
            elif len(beam) < width and _key(after) not in seen:
                seen.add(_key(after))
                beam.append((after, line))
    return best, best_worth


def _cost(view: LoveState, state: LoveState) -> float:
    return _EXCHANGE_COST * real(state.exchanges - view.exchanges)


def _key(state: LoveState) -> int:
    """The same for a table that exchanges have only brought back."""
    exchanges, state.exchanges = state.exchanges, 0
    key = view_key(state)
    state.exchanges = exchanges
    return key
