"""Calculations as expression trees, with their text and a cost that says how hard they are for a child to follow."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import (
    ADD,
    DIVIDE,
    FACTORIAL,
    LOG,
    MULTIPLY,
    POWER,
    PRODUCTS,
    SIGNS,
    SQRT,
    SUBTRACT,
    SUMS,
    Number,
    apply,
    times,
)

# The parts of a calculation's cost. One negative or fractional step outweighs any choice of operators.
EASIEST_STEP: Final = 10
NEGATIVE: Final = 500
FRACTION: Final = 700
BRACKETS: Final = 15
NO_LIMIT: Final = 1 << 40


def step_cost(operator: int) -> int:
    if operator & SUMS:
        return EASIEST_STEP if operator == ADD else 12
    if operator & PRODUCTS:
        return 20 if operator == MULTIPLY else 26
    return 80 if operator == LOG else 60


def value_cost(value: Number) -> int:
    size = abs(value[0])
    bulk = 0 if size <= 20 else 4 if size <= 100 else 20
    return bulk + (NEGATIVE if value[0] < 0 else 0) + (FRACTION if value[1] != 1 else 0)


@final
class Calculation:
    """A node of an expression tree: either a card, or an operator with one or two operands."""

    def __init__(self, value: Number, operator: int, left: Calculation | None, right: Calculation | None) -> None:
        self.value = value
        self.operator = operator  # This is 0 for a card.
        self.left = left
        self.right = right
        self.operators = operator  # The set of all operators in the tree.
        self.size = 1  # The number of cards in the tree.
        self.cost = 0
        if left is not None:
            self.operators |= left.operators
            self.size = left.size
            self.cost = left.cost + step_cost(operator) + value_cost(value)
            self.cost += BRACKETS if _needs_brackets(operator, left.operator, False) else 0
        if right is not None:
            self.operators |= right.operators
            self.size += right.size
            self.cost += right.cost + (BRACKETS if _needs_brackets(operator, right.operator, True) else 0)

    def has_natural_steps(self) -> bool:
        """Returns whether no step has a negative or fractional result."""
        if self.value[0] < 0 or self.value[1] != 1:
            return False
        return (self.left is None or self.left.has_natural_steps()) and (
            self.right is None or self.right.has_natural_steps()
        )

    def text(self, fantasy: i64 = 0) -> str:
        """Returns text such as `[5]+2`, where the values in the card set `fantasy` get square brackets."""
        return _Writer(fantasy).write(self)


def card(value: int) -> Calculation:
    return CARDS[value]


def combine(operator: int, left: Calculation, right: Calculation | None) -> Calculation | None:
    """Applies an operator, or returns None if the rules forbid it. `+` and `*` put the longer or larger side first."""
    value = apply(operator, left.value, left.value if right is None else right.value)
    if value[1] == 0:
        return None
    if right is not None and operator & (ADD | MULTIPLY) and _goes_first(right, left):
        return Calculation(value, operator, right, left)
    return Calculation(value, operator, left, right)


def _goes_first(a: Calculation, b: Calculation) -> bool:
    return a.size > b.size if a.size != b.size else times(a.value[0], b.value[1]) > times(b.value[0], a.value[1])


def simpler(a: Calculation | None, b: Calculation | None) -> Calculation | None:
    return b if a is None or (b is not None and b.cost < a.cost) else a


def substitute(pattern: Calculation, terms: list[Calculation]) -> Calculation:
    """Returns the pattern with each card replaced by a term of the same value. It removes those from `terms`."""
    if pattern.left is None:
        return terms.pop([term.value for term in terms].index(pattern.value))
    left = substitute(pattern.left, terms)
    right = None if pattern.right is None else substitute(pattern.right, terms)
    return Calculation(pattern.value, pattern.operator, left, right)


def _needs_brackets(outer: int, inner: int, on_right: bool) -> bool:
    if inner == 0 or outer == SQRT or (outer == LOG and on_right):
        return False
    if outer == LOG:
        return True
    if outer == FACTORIAL or outer == POWER:
        return inner != SQRT and (outer == FACTORIAL or inner != FACTORIAL)
    if inner & SUMS:
        return outer & PRODUCTS != 0 or (outer == SUBTRACT and on_right)
    return inner & PRODUCTS != 0 and outer == DIVIDE and on_right


@final
class _Writer:
    def __init__(self, fantasy: i64) -> None:
        self.fantasy = fantasy  # The values that have yet to be put in square brackets.

    def write(self, node: Calculation) -> str:
        if node.left is None:
            value = node.value[0]
            if self.fantasy and cardset.count(self.fantasy, value):
                self.fantasy -= cardset.one(value)
                return f"[{value}]"
            return str(value)
        left = self._operand(node, node.left, False)
        if node.right is None:
            return f"sqrt({left})" if node.operator == SQRT else f"{left}!"
        right = self._operand(node, node.right, True)
        return f"log_{left}({right})" if node.operator == LOG else left + SIGNS[node.operator] + right

    def _operand(self, outer: Calculation, inner: Calculation, on_right: bool) -> str:
        text = self.write(inner)
        return f"({text})" if _needs_brackets(outer.operator, inner.operator, on_right) else text


CARDS: Final = [Calculation((value, 1), 0, None, None) for value in range(cardset.HIGHEST + 1)]
