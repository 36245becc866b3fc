"""The board game's best towers and pizzas for this turn, and its best slice trade."""

import time
from dataclasses import dataclass

from pizzacli.core import bits, pizzas
from pizzacli.games.bellows.rules import codes, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET_RACE
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import ALL, FACES
from pizzacli.solver.cpsat import cp_model, solve

_VALUES = range(1, FACES + 1)
_RANK = 20  # more than any count, to put one aim before the next
Flags = dict[int, cp_model.IntVar]


@dataclass(frozen=True)
class Harvest:
    line: int  # after the move
    pizzas: list[int]
    proved: bool


def _chosen(solver: cp_model.CpSolver, flags: Flags) -> list[int]:
    return [key for key, flag in flags.items() if solver.value(flag)]


def can_make_now(state: BellowsState) -> bool:
    """Whether pizzas follow this step with no roll in between."""
    if state.step == codes.MAKING:
        return True
    has_moved = state.moved or len(towers.lines_after(state.line, state.die)) > 0
    return has_moved and turn.makes_after_roll(state) and not (state.second_roll and state.rolls == 1)


def _add_move(model: cp_model.CpModel, line: int, die: int) -> Flags:
    """Whether each tower moves. Several go one way and at most one the other; one equal to the die goes alone."""
    moves = {value: model.new_bool_var("") for value in _VALUES}
    source = line if towers.is_waste(line, die) else ALL ^ line
    model.add(sum((value if bits.has(source, value) else -value) * moves[value] for value in _VALUES) == die)
    model.add_at_most_one(moves[value] for value in bits.members(ALL ^ source))
    if die == 0:
        model.add(sum(moves.values()) == 0)
    elif bits.has(source, die):
        model.add(sum(moves.values()) == 1).only_enforce_if(moves[die])
    return moves


def best_harvest(state: BellowsState, seconds: float) -> Harvest:
    """The most slices, then the most pizzas, then the fewest towers moved. In the race, hidden pizzas come first."""
    model = cp_model.CpModel()
    line, box = state.line, state.owner(state.turn).box
    die = state.die if state.step == codes.MOVING else 0
    moves = _add_move(model, line, die)
    makes = {pizza: model.new_bool_var("") for pizza in bits.members(state.makeable(state.turn)) if can_make_now(state)}
    held = []
    for value in _VALUES:
        uses = sum(flag for pizza, flag in makes.items() if bits.has(pizzas.MASK[pizza], value))
        model.add(uses <= (1 - moves[value] if bits.has(line, value) else moves[value]))
        is_at_risk = towers.is_waste(line, die) and bits.has(line, value)
        held.append((1 - moves[value] if is_at_risk else 1) if bits.has(box, value) else uses)
    slices = model.new_int_var(0, FACES, "")
    model.add(slices <= sum(held) + sum(flag for pizza, flag in makes.items() if pizzas.is_heart(pizza)))
    is_race = state.options.variant == SECRET_RACE
    hidden = sum(flag for pizza, flag in makes.items() if is_race and not bits.has(state.face_up, pizza))
    model.maximize(((hidden * _RANK + slices) * _RANK + sum(makes.values())) * _RANK - sum(moves.values()))
    solver, proved = solve(model, time.monotonic() + seconds)
    if solver is None:
        return Harvest(next(iter(towers.lines_after(line, die)), line), [], proved=False)
    return Harvest(line ^ bits.mask_of(_chosen(solver, moves)), _chosen(solver, makes), proved)


def best_trade(box: int, seconds: float) -> tuple[int, bool]:
    """The slices to give up and to gain, as one set, for the most slices and then the fewest traded."""
    model = cp_model.CpModel()
    traded = {value: model.new_bool_var("") for value in _VALUES}
    signs = {value: -1 if bits.has(box, value) else 1 for value in _VALUES}
    model.add(sum(signs[value] * value * traded[value] for value in _VALUES) == 0)
    model.maximize(sum((_RANK * signs[value] - 1) * traded[value] for value in _VALUES))
    solver, proved = solve(model, time.monotonic() + seconds)
    return bits.mask_of(_chosen(solver, traded) if solver else []), proved
