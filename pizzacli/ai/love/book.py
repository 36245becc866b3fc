"""Asks the planner for a line at the root, where it might make more pizzas than the playout policy does."""

import math
import sys
import time
from collections.abc import Callable
from typing import Final

from librt.random import Random

from pizzacli.ai.love.policy import turn_key
from pizzacli.ai.search.policy import Policy
from pizzacli.games import bits
from pizzacli.games.love.moves import GIVING
from pizzacli.games.love.state import LoveState
from pizzacli.games.state import settle_chance
from pizzacli.solver.love.supply import goals, may_supply

IMPORT_SECONDS: Final = 0.75  # about what loading CP-SAT takes; a shorter search does without
SHARE: Final = 0.25  # of the time left
EFFORT: Final = 0.3  # CP-SAT's deterministic time for each model, so that a seed's answer repeats


def planner(view: LoveState, policy: Policy, seconds: float) -> Callable[[float], dict[int, int]] | None:
    """A function from a deadline to the planner's move at each moment of this turn, by `turn_key`."""
    if view.to_move != view.turn or view.step == GIVING or (seconds < IMPORT_SECONDS and "ortools" not in sys.modules):
        return None
    most = max([len(goal) for goal in goals(view) if may_supply(view, goal, view.options.max_exchanges)], default=0)
    if most <= _made_by_policy(view, policy):
        return None
    from pizzacli.solver.love.planner import plan_turn

    def planned_line(deadline: float) -> dict[int, int]:
        if deadline != math.inf:
            deadline = time.monotonic() + SHARE * (deadline - time.monotonic())
        line = plan_turn(view, deadline, EFFORT).line
        return {turn_key(state): move for state, move in line if state.to_move == state.turn}

    return planned_line


def _made_by_policy(view: LoveState, policy: Policy) -> int:
    """How many of the two pizzas in view it makes this turn, in one deal."""
    state = view.copy()
    rng = Random(0)
    state.redeal(rng)
    while not state.over and state.turns == view.turns:
        state.apply(policy.choose(state))
        settle_chance(state, rng)
    in_view = bits.bit(view.pizza[view.turn]) | bits.bit(view.exchange_pizza)
    return 2 if state.over else int(bits.size(state.pizzas.used & in_view))
