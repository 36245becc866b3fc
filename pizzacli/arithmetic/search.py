"""An exhaustive search for the simplest calculation of any number from a small set of cards, with any operators.

For a few cards, it lists every value that they make. For more, it splits the set in two, tries each value of the
smaller part, and works out what the larger part would have to make.
"""

from __future__ import annotations

from typing import Final, final

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import EASIEST_STEP, Calculation, card, combine, step_cost, value_cost
from pizzacli.arithmetic.operators import (
    ADD,
    DIVIDE,
    FACTORIAL,
    FACTORIALS,
    LOG,
    MAX_EXPONENT,
    MAX_RESULT,
    MULTIPLY,
    POWER,
    PRODUCTS,
    SQRT,
    SUBTRACT,
    Number,
    apply,
    height,
    logarithm,
    raised,
    root,
    times,
)

MOST_KEPT: Final = 200_000  # The cache is cleared when it holds more calculations than this.
_BINARY: Final = (ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, LOG)
_ZERO: Final[Number] = (0, 1)
_ONE: Final[Number] = (1, 1)
_NEITHER: Final = [(False, False)]
_EITHER: Final = [(True, False), (False, True)]

Values = dict[Number, Calculation]


@final
class Search:
    """Searches sets without fantasy cards. Wherever `multiplied` is true, a calculation must have a `*` or a `/`."""

    def __init__(self, operators: int, listed: int = 3, most_kept: int = MOST_KEPT) -> None:
        self.operators = operators
        self.binary = [operator for operator in _BINARY if operator & operators]
        self.unary = [operator for operator in (SQRT, FACTORIAL) if operator & operators]
        self.listed = listed  # For up to this many cards, `find` lists all values instead of splitting the set.
        self.most_kept = most_kept
        self._kept = 0
        self._values: dict[int, Values] = {}
        self._heights: dict[int, int] = {}
        self._halves: dict[int, list[int]] = {}

    def values(self, cards: int, multiplied: bool) -> Values:
        """Returns every number that exactly these cards make, each with its simplest calculation."""
        key = cards + cards + (1 if multiplied else 0)
        values = self._values.get(key)
        if values is None:
            values = self._list(cards, multiplied)
            self._kept += len(values)
            if self._kept > self.most_kept:
                self._values.clear()
                self._kept = len(values)
            self._values[key] = values
        return values

    def _list(self, cards: int, multiplied: bool) -> Values:
        values: Values = {}
        if cardset.size(cards) == 1 and not multiplied:
            _keep_if_simpler(values, card(cardset.nth(cards, 0)))
        for left in cardset.parts(cards)[1:-1]:
            for operator in self.binary:
                if operator & (ADD | MULTIPLY) and left > cards - left:
                    continue
                for needs_left, needs_right in _product_needs(operator, multiplied):
                    rights = list(self.values(cards - left, needs_right).values())
                    for a in self.values(left, needs_left).values():
                        if cardset.size(cards) > self.listed:
                            interrupts.checkpoint()
                        for b in rights:
                            _keep_if_simpler(values, combine(operator, a, b))
        waiting = list(values.values()) if self.unary else []
        while waiting:
            operand = waiting.pop()
            for operator in self.unary:
                wrapped = combine(operator, operand, None)
                if wrapped is not None and _keep_if_simpler(values, wrapped):
                    waiting.append(wrapped)
        return values

    def find(self, cards: int, target: Number, multiplied: bool, limit: int) -> Calculation | None:
        """Returns the simplest calculation of the target, or None if none costs less than `limit`."""
        size: int = cardset.size(cards)
        if size > 1 and value_cost(target) + EASIEST_STEP * (size - 1) >= limit:
            return None
        if size <= self.listed:
            listed = self.values(cards, multiplied).get(target)
            return listed if listed is not None and listed.cost < limit else None
        if height(target) > self._height(cards):
            return None
        interrupts.checkpoint()
        best: Calculation | None = None
        for operator in self.binary:
            for small in self._smaller_parts(cards):
                found = self._find_split(operator, small, cards - small, target, multiplied, limit)
                if found is not None:
                    best, limit = found, found.cost
        for operator in self.unary:
            for inner in _operands(operator, target):
                operand = self.find(cards, inner, multiplied, limit - step_cost(operator))
                found = None if operand is None else combine(operator, operand, None)
                if found is not None and found.cost < limit:
                    best, limit = found, found.cost
        return best

    def _find_split(
        self, operator: int, small: int, large: int, target: Number, multiplied: bool, limit: int
    ) -> Calculation | None:
        best: Calculation | None = None
        step = step_cost(operator) + value_cost(target)
        floor = step + EASIEST_STEP * (int(cardset.size(large)) - 1)
        for needs_small, needs_large in _product_needs(operator, multiplied):
            for a in self.values(small, needs_small).values():
                for side in range(1 if operator & (ADD | MULTIPLY) else 2):
                    if a.cost + floor >= limit:
                        break
                    for value in self._partners(operator, a.value, side == 0, target, large, needs_large):
                        b = self.find(large, value, needs_large, limit - a.cost - step)
                        if b is not None:
                            found = combine(operator, a, b) if side == 0 else combine(operator, b, a)
                            if found is not None and found.value == target and found.cost < limit:
                                best, limit = found, found.cost
        return best

    def _partners(
        self, operator: int, a: Number, a_first: bool, target: Number, cards: int, multiplied: bool
    ) -> list[Number]:
        """Returns candidates for b in `a op b = target`, or in `b op a = target` unless `a_first`.

        If the cards can make any b that solves the equation, they can make one of these.
        """
        if a == _ZERO and operator & PRODUCTS:
            return self._any_operands(cards, multiplied) if target == _ZERO and a_first else []
        if operator == ADD or operator == MULTIPLY:
            return [apply(SUBTRACT if operator == ADD else DIVIDE, target, a)]
        if operator == SUBTRACT:
            return [apply(SUBTRACT, a, target) if a_first else apply(ADD, target, a)]
        if operator == DIVIDE:
            if a_first:
                return [] if target == _ZERO else [apply(DIVIDE, a, target)]
            return [apply(MULTIPLY, target, a)]
        if operator == POWER:
            if abs(target[0]) > MAX_RESULT or target[1] > MAX_RESULT:
                return []
            if a_first:
                return _exponents(a, target)
            if a == _ZERO:
                return self._any_operands(cards, multiplied) if target == _ONE else []
            return _bases(a, target) if abs(a[0]) <= MAX_EXPONENT else []
        if target[1] != 1 or a[0] <= 0:
            return []
        if a_first:
            fits = a != _ONE and times(abs(target[0]), height(a) - 1) <= self._height(cards)
            return [raised(a, target[0])] if fits else []
        if target == _ZERO:
            return self._any_operands(cards, multiplied) if a == _ONE else []
        return _bases(target, a) if abs(target[0]) <= height(a) else []

    def _any_operands(self, cards: int, multiplied: bool) -> list[Number]:
        """Returns operands for a step such as `0*b`: one positive value other than 1, or else all the cards make."""
        values = cardset.unpack(cards)
        if self.operators & ADD and not multiplied and sum(values) > 1:
            return [(sum(values), 1)]
        chain = (values.pop(), 1)
        for value in values:
            chain = apply(MULTIPLY if self.operators & MULTIPLY else DIVIDE, chain, (value, 1))
        if self.operators & PRODUCTS and values and chain != _ONE:
            return [chain]
        return list(self.values(cards, multiplied))

    def _smaller_parts(self, cards: int) -> list[int]:
        """Returns the smaller side of every split of the cards in two."""
        halves = self._halves.get(cards)
        if halves is None:
            size = cardset.size(cards)
            halves = [
                part
                for part in cardset.parts(cards)[1:]
                if 2 * cardset.size(part) < size or (2 * cardset.size(part) == size and part <= cards - part)
            ]
            self._halves[cards] = halves
        return halves

    def _height(self, cards: int) -> int:
        """Returns an upper bound on the `height` of any value that the cards make."""
        bound = self._heights.get(cards)
        if bound is None:
            if cardset.size(cards) <= self.listed:
                bound = max([0, *[height(value) for value in self.values(cards, False)]])
            else:
                bound = max([self._height(p) + self._height(cards - p) + 1 for p in self._smaller_parts(cards)])
                bound = max(bound, height((MAX_RESULT, 1))) if self.operators & (POWER | FACTORIAL) else bound
            self._heights[cards] = bound
        return bound


def _keep_if_simpler(values: Values, calculation: Calculation | None) -> bool:
    """Stores a calculation if it is the simplest so far for its value, and returns whether it was."""
    if calculation is None:
        return False
    known = values.get(calculation.value)
    if known is not None and known.cost <= calculation.cost:
        return False
    values[calculation.value] = calculation
    return True


def _product_needs(operator: int, multiplied: bool) -> list[tuple[bool, bool]]:
    """Lists the alternatives for whether the left and the right operand must contain a `*` or a `/`."""
    return _EITHER if multiplied and not operator & PRODUCTS else _NEITHER


def _operands(operator: int, target: Number) -> list[Number]:
    """Returns the numbers, other than the target itself, whose square root or factorial is the target."""
    if operator == SQRT:
        return [raised(target, 2)] if target[0] > 0 and target != _ONE else []
    return [(number, 1) for number, result in enumerate(FACTORIALS) if (result, 1) == target and number != result]


def _exponents(base: Number, target: Number) -> list[Number]:
    if abs(base[0]) <= 1 and base[1] == 1:
        exponents = [(exponent, 1) for exponent in range(-MAX_EXPONENT, MAX_EXPONENT + 1)]
        return [exponent for exponent in exponents if apply(POWER, base, exponent) == target]
    exponent = logarithm((abs(base[0]), base[1]), (abs(target[0]), target[1]))
    return [exponent] if exponent[1] and apply(POWER, base, exponent) == target else []


def _bases(exponent: Number, target: Number) -> list[Number]:
    """Returns the numbers that give the target when raised to the exponent, which must not be 0."""
    if exponent[1] != 1 or (exponent[0] < 0 and target == _ZERO):
        return []
    power = target if exponent[0] > 0 else raised(target, -1)
    base = root((abs(power[0]), power[1]), abs(exponent[0]))
    bases = [base, (-base[0], base[1])] if base[1] else []
    return [base for base in bases if raised(base, exponent[0]) == target]
