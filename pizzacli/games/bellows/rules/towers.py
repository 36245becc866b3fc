"""The moves of the towers. The line, a box and a pizza's toppings are each a bit set of the values 1 to 10."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.core import bits, pizzas

ALL: Final = 0b11111111110
FACES: Final = 10
HIGHEST_DIE: Final = 11  # a 10, with monkey card 3
TOTAL: Final = vec[i64]([sum(bits.members(values)) for values in range(ALL + 1)])  # the sum of each bit set
COUNT: Final = vec[i64]([bits.size(values) for values in range(ALL + 1)])  # the size of each bit set


def storage(line: i64) -> i64:
    """Returns the towers in the storage, which are all that are not on the line."""
    return ALL ^ line


def is_waste(line: i64, die: i64) -> bool:
    """Returns whether the die exceeds the storage's sum, so that the line must shrink instead of growing."""
    return die > TOTAL[storage(line)]


def is_lined_up(pizza: i64, line: i64) -> bool:
    return pizzas.MASK[pizza] & ~line == 0


def _is_move(die: i64, forth: i64, back: i64) -> bool:
    """Returns whether the die allows the towers `forth` to move in its direction, and `back` against it."""
    goes_alone = forth == bits.bit(die) or not bits.has(forth, die)
    return TOTAL[forth] - TOTAL[back] == die and COUNT[back] <= 1 and goes_alone


def _lines_after(line: i64, die: i64) -> list[int]:
    source = line if is_waste(line, die) else storage(line)
    lines: list[int] = []
    forth = source if die else i64(0)
    while forth:
        too_much = TOTAL[forth] - die  # the tower that would have to go back
        back = bits.bit(too_much) & (ALL ^ source) if 0 < too_much <= FACES else i64(0)
        if _is_move(die, forth, back):
            lines.append(line ^ forth ^ back)
        forth = _next_subset(forth, source)
    return sorted(lines, key=lambda after: (int(COUNT[line ^ after]), line ^ after))


def _next_subset(subset: i64, whole: i64) -> i64:
    """Returns the next lower subset of `whole`, or 0 after the last one."""
    return (subset - 1) & whole


@final
class Reach:
    """The precomputed results of every die for one line of towers."""

    def __init__(self, line: i64) -> None:
        self.after = [vec[i64](_lines_after(line, die)) for die in range(HIGHEST_DIE + 1)]
        self.dice = vec[i64]([0] * pizzas.PIZZAS)  # for each pizza, the set of dice that can line it up
        for die in range(i64(HIGHEST_DIE + 1)):
            for after in self.after[die]:
                for pizza in range(i64(pizzas.PIZZAS)):
                    if is_lined_up(pizza, after):
                        self.dice[pizza] |= bits.bit(die)


_REACH_CACHE: Final[list[Reach | None]] = [None] * (ALL + 1)


def reach(line: i64) -> Reach:
    """Returns the `Reach` of a line, which is computed on first use."""
    known = _REACH_CACHE[line]
    if known is None:
        known = _REACH_CACHE[line] = Reach(line)
    return known


def lines_after(line: i64, die: i64) -> vec[i64]:
    """Returns the line that each legal move leaves. Moves of fewer towers come first."""
    return reach(line).after[die]


_BY_TOTAL: Final[list[list[int]]] = [[] for _ in range(TOTAL[ALL] + 1)]
for _values in range(0, ALL + 1, 2):
    _BY_TOTAL[TOTAL[_values]].append(_values)


def sets_with_total(total: i64) -> list[int]:
    """Returns every bit set of values that add up to `total`."""
    return _BY_TOTAL[total] if 0 <= total <= TOTAL[ALL] else []


def subsets(values: i64) -> list[int]:
    """Returns the non-empty subsets of a bit set, in ascending order."""
    found: list[int] = []
    part = values
    while part:
        found.append(part)
        part = _next_subset(part, values)
    return found[::-1]


def totals_within(values: i64) -> i64:
    """Returns the bit set of the sums that one or more of the values make."""
    totals: i64 = 1
    for value in range(i64(1), FACES + 1):
        if bits.has(values, value):
            totals |= totals << value
    return totals - 1
