"""How the towers move. The line, a box and a pizza's toppings are each a set of values: bits 1 to 10."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.games import bits, pizzas

ALL: Final = 0b11111111110
FACES: Final = 10
HIGHEST_DIE: Final = 11  # a 10, with monkey card 3
TOTAL: Final = vec[i64]([sum(bits.members(values)) for values in range(ALL + 1)])
COUNT: Final = vec[i64]([bits.size(values) for values in range(ALL + 1)])


def is_waste(line: i64, die: i64) -> bool:
    return die > TOTAL[ALL ^ line]


def _lines_after(line: i64, die: i64) -> list[int]:
    """Several towers go one way, and at most one the other. Waste is the same move in the other direction."""
    source = line if is_waste(line, die) else ALL ^ line
    found: list[int] = []
    group = source if die else i64(0)
    while group:
        excess = TOTAL[group] - die
        if excess == 0:
            found.append(line ^ group)
        elif 0 < excess <= FACES and bits.has(ALL ^ source, excess) and not bits.has(group, die):
            found.append(line ^ group ^ bits.bit(excess))
        group = (group - 1) & source
    return sorted(found, key=lambda after: (int(COUNT[line ^ after]), line ^ after))


@final
class Reach:
    """What one line allows, worked out when it is first needed."""

    def __init__(self, line: i64) -> None:
        self.after = [vec[i64](_lines_after(line, die)) for die in range(HIGHEST_DIE + 1)]
        self.faces = vec[i64]([0] * pizzas.PIZZAS)  # on how many faces of the die each pizza can be lined up
        for die in range(1, FACES + 1):
            for pizza in range(i64(pizzas.PIZZAS)):
                for after in self.after[die]:
                    if pizzas.MASK[pizza] & ~after == 0:
                        self.faces[pizza] += 1
                        break


_known: Final[list[Reach | None]] = [None] * (ALL + 1)


def reach(line: i64) -> Reach:
    known = _known[line]
    if known is None:
        known = _known[line] = Reach(line)
    return known


def lines_after(line: i64, die: i64) -> vec[i64]:
    """The line after each legal move, fewest towers moved first."""
    return reach(line).after[die]


_BY_TOTAL: Final[list[list[int]]] = [[] for _ in range(TOTAL[ALL] + 1)]
for _values in range(0, ALL + 1, 2):
    _BY_TOTAL[TOTAL[_values]].append(_values)


def sets_with_total(total: i64) -> list[int]:
    return _BY_TOTAL[total] if 0 <= total <= TOTAL[ALL] else []


def subsets(values: i64) -> list[int]:
    """Those that are not empty."""
    found: list[int] = []
    part = values
    while part:
        found.append(part)
        part = (part - 1) & values
    return found[::-1]
