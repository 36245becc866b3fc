"""CP-SAT models for the board game: the best towers and pizzas for one roll, and the best slice trade.

A line of towers and a box of slices are bit sets of the values 1 to 10. A set of pizzas is a bit set too.
"""

import time
from dataclasses import dataclass

from pizzacli.core import bits, pizzas
from pizzacli.solver.cpsat import cp_model, solve

_VALUES = range(1, 11)
_ALL = bits.mask_of(list(_VALUES))
_RANK = 20  # exceeds any count, so that multiplying by it ranks one objective above the next
Flags = dict[int, cp_model.IntVar]


@dataclass(frozen=True)
class Harvest:
    """A move of the towers, and the pizzas to make after it."""

    line: int  # after the move
    pizzas: list[int]
    proved: bool


def _chosen(solver: cp_model.CpSolver, flags: Flags) -> list[int]:
    return [key for key, flag in flags.items() if solver.value(flag)]


def _add_move(model: cp_model.CpModel, line: int, die: int, is_waste: bool) -> Flags:
    """Adds the rules for moving towers by the die, and returns for each tower a variable that says if it moves."""
    moves = {value: model.new_bool_var("") for value in _VALUES}
    source = line if is_waste else _ALL ^ line
    model.add(sum((value if bits.has(source, value) else -value) * moves[value] for value in _VALUES) == die)
    model.add_at_most_one(moves[value] for value in bits.members(_ALL ^ source))
    if die == 0:
        model.add(sum(moves.values()) == 0)
    elif bits.has(source, die):
        model.add(sum(moves.values()) == 1).only_enforce_if(moves[die])
    return moves


def best_harvest(
    line: int, die: int, box: int, makeable: int, seconds: float, *, is_waste: bool, preferred: int
) -> Harvest | None:
    """Returns the best move of towers and the pizzas to make after it, or None if none is found in time.

    The best has the most `preferred` pizzas, then the most slices, then the most pizzas, then the fewest towers moved.
    A die of 0 moves nothing. With `is_waste`, the line shrinks, and the towers sent back cost their slices.
    """
    model = cp_model.CpModel()
    moves = _add_move(model, line, die, is_waste)
    makes = {pizza: model.new_bool_var("") for pizza in bits.members(makeable)}
    held = []
    for value in _VALUES:
        uses = sum(flag for pizza, flag in makes.items() if bits.has(pizzas.MASK[pizza], value))
        model.add(uses <= (1 - moves[value] if bits.has(line, value) else moves[value]))
        is_at_risk = is_waste and bits.has(line, value)
        held.append((1 - moves[value] if is_at_risk else 1) if bits.has(box, value) else uses)
    slices = model.new_int_var(0, len(_VALUES), "")
    model.add(slices <= sum(held) + sum(flag for pizza, flag in makes.items() if pizzas.is_heart(pizza)))
    first = sum(flag for pizza, flag in makes.items() if bits.has(preferred, pizza))
    model.maximize(((first * _RANK + slices) * _RANK + sum(makes.values())) * _RANK - sum(moves.values()))
    solver, proved = solve(model, time.monotonic() + seconds)
    if solver is None:
        return None
    return Harvest(line ^ bits.mask_of(_chosen(solver, moves)), _chosen(solver, makes), proved)


def best_trade(box: int, seconds: float) -> tuple[int, bool]:
    """Finds the trade that gains the most slices, and of those the smallest.

    Returns one bit set of the slices given up and gained, and whether the trade is proved optimal.
    """
    model = cp_model.CpModel()
    traded = {value: model.new_bool_var("") for value in _VALUES}
    signs = {value: -1 if bits.has(box, value) else 1 for value in _VALUES}
    model.add(sum(signs[value] * value * traded[value] for value in _VALUES) == 0)
    model.maximize(sum((_RANK * signs[value] - 1) * traded[value] for value in _VALUES))
    solver, proved = solve(model, time.monotonic() + seconds)
    return bits.mask_of(_chosen(solver, traded) if solver else []), proved
