"""The parts of the search for Pizza Love, put together.

Finds a good way through the rest of one turn of Pizza Love, by a beam search over the network's judgements.

A playout takes the best-looking move at each step, and so misses lines whose first steps look poor.
"""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Agent, TurnPlanner
from pizzacli.ai.weights import calibrated
from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import NO_MOVE, Line, State, kind_of
from pizzacli.games.love.ai.determinizer import LoveDealer
from pizzacli.games.love.ai.evaluator import LoveEndgame, LoveEvaluator, new_evaluator, turn_key, view_key
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import EXCHANGE, PLACE, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS

_LONGEST: Final = 24  # decisions
_EXCHANGE_COST: Final = 0.004  # more than the network misjudges between near twins
_BEHIND_THE_LINE: Final = 0.004  # the least that the prior puts any other move behind the best line
_STEADY: Final = 8  # a search with a narrower beam would often undo an exchange of like for like, so it makes none
_HOPE: Final = 0.12  # a line that looks further behind the best finished one is given up

Steps = list[tuple[State, int]]


@final
class LovePlanner(TurnPlanner):
    def __init__(self, evaluator: LoveEvaluator) -> None:
        self.evaluator = evaluator

    def look_ahead(self, view: State, sims: int) -> Line:
        table, settings, values = cast(LoveState, view), self.evaluator.settings, self.evaluator.root_values
        width = min(settings.widest_beam, i64(settings.beam * math.sqrt(sims)))
        if table.to_move != table.turn or width < 2:
            return []
        line, worth = _best_line(self.evaluator, table, width)
        if line:
            # A move that looks better than the best line did not keep its promise. Such moves stay in their order.
            self.evaluator.root_moves(view, 0.0)
            for move, value in values.items():
                values[move] = min(value, worth - _BEHIND_THE_LINE + 0.01 * (value - worth))
            values[line[0][1]] = worth
        return line

    def expect(self, line: Line) -> None:
        self.evaluator.book = {turn_key(state): move for state, move in line if state.to_move == state.turn}

    def is_idle(self, view: State, move: i64) -> bool:
        """Where moving the cards about gains something, the look ahead finds it."""
        table = cast(LoveState, view)
        return _brings_nothing_new(table, move) or self.evaluator.goes_back(table, move)


def _brings_nothing_new(state: LoveState, move: i64) -> bool:
    """Whether it exchanges like for like, or takes earlier exchanges back."""
    if kind_of(move) != EXCHANGE:
        return False
    given = state.storage.group(state.to_move, moves.own_slots(move))
    return state.trail.has_held(state.storage.group(moves.partner_of(move), moves.their_slots(move)) - given)


def _best_line(evaluator: LoveEvaluator, view: LoveState, width: i64) -> tuple[Steps, float]:
    """Up to the turn's end or a chance event, with the mover's chance there. A stop gives the best line so far."""
    seat, ranking = view.to_move, Ranking()
    best: Steps = []
    best_worth = -1.0
    beam: list[tuple[LoveState, Steps]] = [(view, [])]
    seen = {_key(view)}
    for _depth in range(_LONGEST):
        options: list[tuple[float, int, int]] = []
        for number, (state, _) in enumerate(beam):
            if interrupts.is_due():
                return best, best_worth
            ranking.clear(width + 2)
            evaluator.rank(state, ranking)
            for place in range(ranking.size):
                options.append((_cost(view, state) - ranking.values[place], number, ranking.moves[place]))
        earlier, beam = beam, []
        for loss, number, move in sorted(options):
            if -loss < best_worth - (0.0 if len(beam) == width else _HOPE):
                break
            state, line = earlier[number]
            if evaluator.goes_back(state, move) or (width < _STEADY and _brings_nothing_new(state, move)):
                continue
            after, line = state.copy(), [*line, (state, move)]
            after.apply(move)
            while after.step == PLACING and after.actor() == after.to_move != seat:
                back = _putting_back(line, after)
                line.append((after.copy(), evaluator.choose(after) if back == NO_MOVE else back))
                after.apply(line[-1][1])
            if after.over or after.actor() != seat or after.turns != view.turns:
                worth = evaluator.chance(after, seat) - _cost(view, state)
                if worth > best_worth:
                    best, best_worth = line, worth
            elif len(beam) < width and _key(after) not in seen:
                seen.add(_key(after))
                beam.append((after, line))
    return best, best_worth


def _putting_back(line: Steps, state: LoveState) -> i64:
    """A partner who gets like for like can leave its storage as it was, so a line must not hope for anything else."""
    for earlier, move in reversed(line):
        if kind_of(move) == EXCHANGE:
            before, slots = cast(LoveState, earlier).storage, moves.their_slots(move)
            if before.group(earlier.to_move, moves.own_slots(move)) != before.group(state.to_move, slots):
                break
            for slot in bits.members(slots):
                stack = state.to_move * SLOTS + slot
                if state.storage.heights[stack] < before.heights[stack]:
                    return moves.putting(PLACE, before.tops[stack], slot)
            break
    return NO_MOVE


def _cost(view: LoveState, state: LoveState) -> float:
    return _EXCHANGE_COST * real(state.exchanges - view.exchanges)


def _key(state: LoveState) -> int:
    """The same for a table that exchanges have only brought back."""
    exchanges, state.exchanges = state.exchanges, 0
    key = view_key(state)
    state.exchanges = exchanges
    return key


def new_agent(state: State, weights: vec[i64] | None = None) -> Agent:
    evaluator = new_evaluator(state, weights)
    supply = evaluator.describer.supply
    dealer = LoveDealer(supply, calibrated("love")["hands"])
    return Agent(evaluator, dealer, LoveEndgame(supply), LovePlanner(evaluator))
