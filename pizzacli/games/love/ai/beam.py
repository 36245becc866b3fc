"""Plans the rest of a turn by a beam search over the network's values, and assembles the search model.

The playout policy takes the best-looking move at each step, and so misses lines whose first steps look poor.
"""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.evaluators.network import NetworkRootPolicy
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel, TurnPlanner
from pizzacli.ai.weights import load_calibration
from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import NO_MOVE, Line, State, kind_of
from pizzacli.games.love import WEIGHTS
from pizzacli.games.love.ai.determinizer import LoveDeterminizer
from pizzacli.games.love.ai.evaluator import LoveEndgame, LoveEvaluator, new_evaluator, turn_key, view_key
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import EXCHANGE, PLACE, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS

_MAX_DEPTH: Final = 24  # A line has at most this many decisions.
_EXCHANGE_COST: Final = 0.004  # This exceeds the network's error between nearly equal positions.
_PRIOR_GAP: Final = 0.004  # The prior puts every other move at least this far behind the best line.
_WIDE_BEAM: Final = 8  # A narrower beam makes no exchange of equal cards, as it would often undo it.
_PRUNING_MARGIN: Final = 0.12  # A line is dropped if it is further than this behind the best finished one.

Steps = list[tuple[State, int]]


@final
class LoveRootPolicy(NetworkRootPolicy):
    def __init__(self, evaluator: LoveEvaluator) -> None:
        super().__init__(evaluator)
        self._love = evaluator

    def is_stalling(self, state: State, move: i64) -> bool:
        """Counts every exchange as stalling, unless it belongs to the planned line."""
        planned = self._love.planned_moves
        return kind_of(move) == EXCHANGE and planned.get(turn_key(cast(LoveState, state)), NO_MOVE) != move


@final
class LovePlanner(TurnPlanner):
    def __init__(self, evaluator: LoveEvaluator, root_policy: LoveRootPolicy) -> None:
        self.evaluator = evaluator
        self.root_policy = root_policy

    def plan_turn(self, view: State, sims: int) -> Line:
        table, params, values = cast(LoveState, view), self.evaluator.params, self.root_policy.values
        width = min(params.max_beam_width, i64(params.beam_width_factor * math.sqrt(sims)))
        if table.to_move != table.turn or width < 2:
            return []
        line, worth = _best_line(self.evaluator, table, width)
        if line:
            # A move valued above the best line led to nothing as good, so it is capped. The order is kept.
            self.root_policy.root_moves(view, 0.0)
            for move, value in values.items():
                values[move] = min(value, worth - _PRIOR_GAP + 0.01 * (value - worth))
            values[line[0][1]] = worth
        return line

    def follow(self, line: Line) -> None:
        self.evaluator.planned_moves = {turn_key(state): move for state, move in line if state.to_move == state.turn}

    def is_reversible(self, view: State, move: i64) -> bool:
        """Returns whether a move only shifts cards about. Where that gains something, the beam search finds it."""
        table = cast(LoveState, view)
        return _brings_nothing_new(table, move) or self.evaluator.repeats_position(table, move)


def _brings_nothing_new(state: LoveState, move: i64) -> bool:
    """Returns whether the move exchanges cards for equal ones, or takes earlier exchanges back."""
    if kind_of(move) != EXCHANGE:
        return False
    given = state.storage.group(state.to_move, moves.own_slots(move))
    return state.exchange_history.has_held(state.storage.group(moves.partner_of(move), moves.their_slots(move)) - given)


def _best_line(evaluator: LoveEvaluator, view: LoveState, width: i64) -> tuple[Steps, float]:
    """Returns the best line up to the end of the turn or a chance event, and the mover's value after it.

    If the search is interrupted, it returns the best line so far.
    """
    seat, ranking = view.to_move, Ranking()
    best: Steps = []
    best_worth = -1.0
    beam: list[tuple[LoveState, Steps]] = [(view, [])]
    seen = {_key(view)}
    for _depth in range(_MAX_DEPTH):
        candidates: list[tuple[float, int, int]] = []
        for number, (state, _) in enumerate(beam):
            if interrupts.is_due():
                return best, best_worth
            ranking.clear(width + 2)
            evaluator.rank_moves(state, ranking)
            for place in range(ranking.size):
                candidates.append((_cost(view, state) - ranking.values[place], number, ranking.moves[place]))
        earlier, beam = beam, []
        for loss, number, move in sorted(candidates):
            if -loss < best_worth - (0.0 if len(beam) == width else _PRUNING_MARGIN):
                break
            state, line = earlier[number]
            if evaluator.repeats_position(state, move) or (width < _WIDE_BEAM and _brings_nothing_new(state, move)):
                continue
            after, line = state.copy(), [*line, (state, move)]
            after.apply(move)
            while after.step == PLACING and after.current_player() == after.to_move != seat:
                back = _putting_back(line, after)
                line.append((after.copy(), evaluator.playout_move(after) if back == NO_MOVE else back))
                after.apply(line[-1][1])
            if after.over or after.current_player() != seat or after.turns != view.turns:
                worth = evaluator.win_probability(after, seat) - _cost(view, state)
                if worth > best_worth:
                    best, best_worth = line, worth
            elif len(beam) < width and _key(after) not in seen:
                seen.add(_key(after))
                beam.append((after, line))
    return best, best_worth


def _putting_back(line: Steps, state: LoveState) -> i64:
    """Returns the PLACE by which a partner who got equal cards restores its storage, or else NO_MOVE.

    A line must not count on the partner doing anything worse than that.
    """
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
    """Returns the `view_key` without the count of exchanges, so that a repeated position gets the same key."""
    exchanges, state.exchanges = state.exchanges, 0
    key = view_key(state)
    state.exchanges = exchanges
    return key


def new_search_model(state: State, weights: vec[i64] | None = None) -> SearchModel:
    """Returns the search model for a table, with the given weights or else the trained ones."""
    evaluator = new_evaluator(state, weights)
    estimator = evaluator.extractor.estimator
    determinizer = LoveDeterminizer(estimator, load_calibration(WEIGHTS)["hands"])
    root_policy = LoveRootPolicy(evaluator)
    planner = LovePlanner(evaluator, root_policy)
    return SearchModel(evaluator, determinizer, LoveEndgame(estimator), planner, root_policy)
