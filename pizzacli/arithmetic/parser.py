"""Reads a calculation as people write it, and says whether it makes a pizza, or exactly why not.

It accepts `:`, `÷` and `/` to divide; `x`, `×`, `·`, `*` or a bracket straight after a number to multiply; any dash to
subtract; `^`, `**` or a raised digit for a power; `sqrt` or `√`; `log_2(8)`, `log2 8`, `2 log 8` or `log(2, 8)`; any
kind of bracket; `[5]` for a fantasy card named 5, or `x` where a number is due; words such as "plus"; and a result on
either side of `=`.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, final

from pizzacli import limits
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import Calculation, card
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import (
    ADD,
    BASIC,
    DIVIDE,
    FACTORIAL,
    LOG,
    MULTIPLY,
    POWER,
    PRODUCTS,
    SIGNS,
    SQRT,
    SUBTRACT,
    apply,
    number_text,
    why_undefined,
)
from pizzacli.arithmetic.recipes import BASSO, MOST_FANTASY, PRINTED, Recipe
from pizzacli.errors import InvalidMoveError, listing, plural, quote

ALL_OPERATORS_HINT = ". The option operators=all allows it"
DEEPEST: Final = 64
_COUNTS: Final = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1))
_SIGNS: Final = {
    **dict.fromkeys("-\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
    **dict.fromkeys("*x\u00d7\u00b7\u22c5\u2219\u2022\u2217\u2715", "*"),
    **dict.fromkeys("/:\u00f7\u2215\u2236", "/"),
    "**": "^",
    "\u221a": "sqrt",
}
_WORDS: Final = {"plus": "+", "minus": "-", "times": "*", "divided by": "/", "over": "/", "equals": "="}
_WORD: Final = re.compile(f"(?<![a-z])({'|'.join(_WORDS)})(?![a-z])", re.IGNORECASE | re.ASCII)
_CLOSING: Final = {"(": ")", "[": "]", "{": "}"}
_RAISED: Final = re.compile("[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+")
_LOWERED: Final = re.compile("[\u2080-\u2089]+")
_TOKEN: Final = re.compile(r"\[\s*[0-9]+\s*\]|[0-9]+(?:\.[0-9]+)?|sqrt|log|\*\*|\S")


class UnnamedCardError(InvalidMoveError):
    """Raised when an `x` stands for a fantasy card, but no value is given for it."""


@final
class ParsedCalculation:
    """A calculation as a user wrote it. If `fault` is set, it names a forbidden step, and the result is meaningless."""

    def __init__(self, calculation: Calculation, values: list[int], named: list[int], claim: str, fault: str) -> None:
        self.calculation = calculation
        self.values = values  # The values of its ordinary cards.
        self.named = named  # The values that its fantasy cards stand for.
        self.claim = claim  # The result written beside "=", or "".
        self.fault = fault


def parse(text: str, names: Sequence[int] = (), operators: int = BASIC) -> ParsedCalculation:
    """Parses a calculation, or raises InvalidMoveError. Each bare `x` is a fantasy card, valued from `names`.

    The `operators` are only those that an error suggests. Any may be used.
    """
    if len(text) > limits.MOVE_LENGTH:
        raise InvalidMoveError(f"a calculation may have at most {limits.MOVE_LENGTH:,} characters")
    text = _LOWERED.sub(r"_\g<0> ", _RAISED.sub(r"^\g<0> ", text))
    text = _WORD.sub(lambda word: _WORDS[word[1].lower()], text)
    sides = [side.strip() for side in unicodedata.normalize("NFKC", text).lower().split("=")]
    claim = ""
    if len(sides) == 2 and re.fullmatch("[0-9]*", sides[1]):
        claim = sides.pop()
    elif len(sides) == 2 and re.fullmatch("[0-9]*", sides[0]):
        claim = sides.pop(0)
    if len(sides) > 1:
        raise InvalidMoveError('write one calculation, with only its result on the other side of "="')
    parser = _Parser(_TOKEN.findall(sides[0]), names, operators)
    return ParsedCalculation(parser.read(), parser.values, parser.named, claim, parser.fault)


@final
class _Parser:
    def __init__(self, tokens: list[str], names: Sequence[int], operators: int) -> None:
        self.tokens = tokens
        self.operators = operators
        self.names = iter(names)
        self.place = 0
        self.depth = 0
        self.values: list[int] = []
        self.named: list[int] = []
        self.fault = ""

    def read(self) -> Calculation:
        calculation = self._sum()
        if self._peek():
            raise self._unexpected()
        return calculation

    def _peek(self) -> str:
        token = self.tokens[self.place] if self.place < len(self.tokens) else ""
        return _SIGNS.get(token, token)

    def _take(self, token: str) -> bool:
        found = self._peek() == token
        self.place += 1 if found else 0
        return found

    def _unexpected(self) -> InvalidMoveError:
        token = self._peek()
        if token in _CLOSING.values():
            return InvalidMoveError(f"the bracket {quote(token)} has no opening bracket to match it")
        if _is_card(token):
            return InvalidMoveError(f"put {_signs(self.operators & BASIC or self.operators, 'or')} before the {token}")
        return InvalidMoveError(f"{quote(self.tokens[self.place])} does not belong here")

    def _step(self, operator: int, left: Calculation, right: Calculation | None) -> Calculation:
        second = left.value if right is None else right.value
        value = apply(operator, left.value, second)
        if value[1] == 0:
            self.fault = self.fault or why_undefined(operator, left.value, second)
            value = (1, 1)
        return Calculation(value, operator, left, right)

    def _sum(self) -> Calculation:
        result = self._product()
        while self._peek() in ("+", "-"):
            operator = ADD if self._peek() == "+" else SUBTRACT
            self.place += 1
            result = self._step(operator, result, self._product())
        return result

    def _product(self) -> Calculation:
        result = self._power()
        divided = False
        while self._peek() in ("*", "/", "(", "sqrt"):
            if divided and self._peek() in ("(", "sqrt"):
                raise InvalidMoveError("this can be read in two ways. Put a * before the bracket, or add brackets")
            divided = self._take("/")
            if not divided:
                self._take("*")
            result = self._step(DIVIDE if divided else MULTIPLY, result, self._power())
        return result

    def _power(self) -> Calculation:
        operands = [self._factorial()]
        while self._take("^"):
            operands.append(self._factorial())
        result = operands.pop()
        while operands:
            result = self._step(POWER, operands.pop(), result)
        if self._take("log"):  # The base stands in front, as in "2 log 8".
            return self._step(LOG, result, self._factorial())
        return result

    def _factorial(self) -> Calculation:
        result = self._operand()
        while self._take("!"):
            result = self._step(FACTORIAL, result, None)
        return result

    def _operand(self) -> Calculation:
        self.depth += 1
        if self.depth > DEEPEST:
            raise InvalidMoveError(f"brackets may be nested at most {DEEPEST} deep")
        token = self._peek()
        if self._take("sqrt"):
            result = self._step(SQRT, self._operand(), None)
        elif self._take("log"):
            result = self._logarithm()
        elif token in _CLOSING:
            self.place += 1
            result = self._sum()
            self._close(token)
        else:
            result = self._card(token)
        self.depth -= 1
        return result

    def _close(self, opening: str) -> None:
        if not self._take(_CLOSING[opening]):
            raise (
                self._unexpected() if self._peek() else InvalidMoveError(f"the bracket {quote(opening)} is not closed")
            )

    def _logarithm(self) -> Calculation:
        if self._take("_") or not self._take("("):
            base = self._operand()
        else:
            base = self._sum()
            if self._take(","):
                # People write the base first or last. If both readings are whole numbers, they are equal.
                other = self._sum()
                self._close("(")
                is_whole = apply(LOG, base.value, other.value)[1] != 0
                return self._step(LOG, base, other) if is_whole else self._step(LOG, other, base)
            self._close("(")
        if not (_is_card(self._peek()) or self._peek() in _CLOSING):
            raise InvalidMoveError("log takes its base from cards, as in log_2(8)")
        return self._step(LOG, base, self._operand())

    def _card(self, token: str) -> Calculation:
        if not token:
            raise InvalidMoveError("a number is missing at the end" if self.tokens else "there is no calculation")
        if token == "-":
            raise InvalidMoveError("a minus must stand between two numbers")
        if self.tokens[self.place] == "x":
            if (name := next(self.names, None)) is None:
                raise UnnamedCardError("which number is the x? Write it in square brackets instead, as in [5]")
            token = f"[{name}]"
        if not _is_card(token):
            raise InvalidMoveError(f"a number must stand where the {quote(self.tokens[self.place])} is")
        digits = token.strip("[]").strip()
        if not digits.isdigit() or not 1 <= int(digits) <= cardset.HIGHEST:
            raise InvalidMoveError(
                f"there is no card {quote(digits)}. Cards run from 1 to 10, and two never join into one number"
            )
        self.place += 1
        (self.named if token[0] == "[" else self.values).append(int(digits))
        return card(int(digits))


def _signs(operators: int, last: str) -> str:
    """Lists the operators with the signs that children learn, such as "+, -, × or ÷"."""
    signs = [sign for operator, sign in SIGNS.items() if operator & operators]
    return listing([sign.replace("*", "×").replace("/", "÷") for sign in signs], last)


def _is_card(token: str) -> bool:
    return (len(token) > 1 and token[0] == "[") or "0" <= token[:1] <= "9"


def read(text: str, recipe: Recipe, target: int, toppings: int) -> ParsedCalculation:
    """Parses a calculation for a pizza, and gives each bare `x` a value that makes it right, if there is one."""
    for count in range(MOST_FANTASY + 1):
        with suppress(UnnamedCardError):
            readings = [
                parse(text, names, recipe.operators) for names in itertools.product(range(1, HIGHEST + 1), repeat=count)
            ]
            right = [each for each in readings if not each.fault and each.calculation.value == (target, 1)]
            if count and not right:
                readings[0].fault = f"no number from 1 to {HIGHEST} in place of x makes it {target}"
            return min(right or readings[:1], key=lambda each: bool(_other_fault(each, recipe, target, toppings)))
    raise InvalidMoveError(f"there are only {MOST_FANTASY} fantasy cards")


def cards_of(written: ParsedCalculation) -> list[int]:
    """Lists the cards that the calculation takes from a hand."""
    return [*written.values, *[FANTASY] * len(written.named)]


def missing_cards(written: ParsedCalculation, hand: int) -> str:
    """Says why the hand cannot supply the calculation's cards, or returns "" if it can."""
    cards = cards_of(written)
    for value in range(HIGHEST + 1):
        used, held = cards.count(value), int(cardset.count(hand, value))
        if used > held:
            name = "fantasy card" if value == FANTASY else str(value)
            times = "twice" if used == 2 else f"{_COUNTS.get(used, used)} times"
            problem = f"the hand has no {name}"
            if held:
                problem = f"it uses the {name} {times}, but the hand has only {_COUNTS.get(held, held)}"
            can_name = value != FANTASY and cardset.count(hand, FANTASY) > len(written.named)
            return f"{problem}. To use a fantasy card as {value}, write [{value}]" if can_name else problem
    return ""


def unknown_operator(written: ParsedCalculation, operators: int) -> str:
    """Says which of the calculation's operators is not in play, or returns "" if all are."""
    for operator, sign in SIGNS.items():
        if operator & written.calculation.operators & ~operators:
            return f"{sign} is not allowed here, only {_signs(operators, 'and')}"
    return ""


def fault(written: ParsedCalculation, recipe: Recipe, target: int, toppings: int, is_held: bool = True) -> str:
    """Says why the calculation does not make a pizza of this value and number of toppings, or returns "" if it does.

    It does not check the hand. `is_held` says that the player has the cards, so that allowing all operators would help.
    """
    other, unknown = _other_fault(written, recipe, target, toppings), unknown_operator(written, recipe.operators)
    if not unknown:
        return other
    if other:
        return f"{unknown}. Also, {other}"
    return unknown + ALL_OPERATORS_HINT if is_held else unknown


def _numbers(count: int) -> str:
    return "just one number" if count == 1 else f"{count} different numbers"


def _other_fault(written: ParsedCalculation, recipe: Recipe, target: int, toppings: int) -> str:
    calculation = written.calculation
    if written.fault:
        return written.fault
    result = number_text(calculation.value)
    if calculation.value != (target, 1):
        return f"it makes {result}, not {target}"
    if written.claim and written.claim.lstrip("0") != result.lstrip("0"):
        return f"it makes {result}, not the {written.claim} written beside it"
    values = [*written.values, *written.named]
    pizza = f"the pizza has {plural(toppings, 'topping')}"
    if recipe.way == BASSO and len(set(values)) != toppings:
        return f"{pizza}, so it takes {_numbers(toppings)}, and this uses {len(set(values))}"
    if recipe.way == PRINTED and len(values) != toppings:
        return f"{pizza}, so it takes {plural(toppings, 'card')}, and this uses {len(values)}"
    if recipe.must_multiply and not calculation.operators & PRODUCTS:
        return "it must multiply or divide at least once"
    return ""
