"""The operators, and exact arithmetic with them on fractions. A set of operators is a bit mask."""

import math
import operator as builtin
from typing import Final

ADD: Final = 1
SUBTRACT: Final = 2
MULTIPLY: Final = 4
DIVIDE: Final = 8
POWER: Final = 16
LOG: Final = 32  # Its operands are the base and then the number.
SQRT: Final = 64
FACTORIAL: Final = 128

SUMS: Final = ADD | SUBTRACT
PRODUCTS: Final = MULTIPLY | DIVIDE
BASIC: Final = SUMS | PRODUCTS
ALL: Final = 255
SIGNS: Final = {
    ADD: "+",
    SUBTRACT: "-",
    MULTIPLY: "*",
    DIVIDE: "/",
    POWER: "^",
    LOG: "log",
    SQRT: "sqrt",
    FACTORIAL: "!",
}

MAX_EXPONENT: Final = 20
MAX_RESULT: Final = 1_000_000  # The limit on the numerator and the denominator of a power or a factorial.
FACTORIALS: Final = [math.factorial(number) for number in range(10)]

_SHORT: Final = 1 << 30  # Python stores a smaller integer in one machine digit.

Number = tuple[int, int]  # A numerator and a positive denominator, in lowest terms.
UNDEFINED: Final[Number] = (0, 0)


def operators_text(operators: int) -> str:
    signs = [sign for operator, sign in SIGNS.items() if operator & operators]
    return "all" if operators == ALL else (" " if operators & (LOG | SQRT) else "").join(signs)


def number_text(number: Number) -> str:
    return str(number[0]) if number[1] == 1 else f"{number[0]}/{number[1]}"


def height(number: Number) -> int:
    """Returns the bit length of the numerator or the denominator, whichever is longer."""
    return max(abs(number[0]), number[1]).bit_length()


def times(a: int, b: int) -> int:
    """Returns `a * b`. Big numbers bypass mypyc's own `*`, which aborts the process if Ctrl-C interrupts it."""
    if abs(a) < _SHORT and abs(b) < _SHORT:
        return a * b
    product: int = builtin.mul(a, b)
    return product


def _floor_divide(a: int, b: int) -> int:
    if abs(a) < _SHORT:
        return a // b
    quotient: int = builtin.floordiv(a, b)
    return quotient


def _ratio(top: int, bottom: int) -> Number:
    if bottom == 1 or bottom == 0:
        return (top, 1) if bottom else UNDEFINED
    divisor = math.gcd(top, bottom) if bottom > 0 else -math.gcd(top, bottom)
    return _floor_divide(top, divisor), _floor_divide(bottom, divisor)


def raised(base: Number, exponent: int) -> Number:
    """Returns a power, ignoring the rules' limits on its size."""
    top: int = base[0] ** abs(exponent)
    bottom: int = base[1] ** abs(exponent)
    return (top, bottom) if exponent >= 0 else _ratio(bottom, top)


def root(number: Number, degree: int) -> Number:
    """Returns a root of a non-negative number, or UNDEFINED if it is irrational."""
    top, bottom = _whole_root(number[0], degree), _whole_root(number[1], degree)
    return (top, bottom) if raised((top, bottom), degree) == number else UNDEFINED


def _whole_root(number: int, degree: int) -> int:
    if degree <= 2:
        return math.isqrt(number) if degree == 2 else number
    found = 0
    for place in range(number.bit_length() // degree, -1, -1):
        if (found | 1 << place) ** degree <= number:
            found |= 1 << place
    return found


def logarithm(base: Number, number: Number) -> Number:
    """Returns the logarithm if it exists and is a whole number, and otherwise UNDEFINED."""
    if base[0] <= 0 or base[0] == base[1] or number[0] <= 0:
        return UNDEFINED
    exponent = round(math.log(max(number[0], number[1])) / math.log(max(base[0], base[1])))
    if raised(base, exponent) == number:
        return exponent, 1
    return (-exponent, 1) if raised(base, -exponent) == number else UNDEFINED


def apply(operator: int, a: Number, b: Number) -> Number:
    """Returns the result of one step, or UNDEFINED if the rules forbid it. SQRT and FACTORIAL ignore `b`."""
    if operator == ADD:
        return _ratio(times(a[0], b[1]) + times(b[0], a[1]), times(a[1], b[1]))
    if operator == SUBTRACT:
        return _ratio(times(a[0], b[1]) - times(b[0], a[1]), times(a[1], b[1]))
    if operator == MULTIPLY:
        return _ratio(times(a[0], b[0]), times(a[1], b[1]))
    if operator == DIVIDE:
        return _ratio(times(a[0], b[1]), times(a[1], b[0]))
    if operator == POWER:
        if b[1] != 1 or abs(b[0]) > MAX_EXPONENT or (a[0] == 0 and b[0] <= 0):
            return UNDEFINED
        power = raised(a, b[0])
        return power if abs(power[0]) <= MAX_RESULT and power[1] <= MAX_RESULT else UNDEFINED
    if operator == LOG:
        return logarithm(a, b)
    if operator == SQRT:
        return root(a, 2) if a[0] >= 0 else UNDEFINED
    return (FACTORIALS[a[0]], 1) if a[1] == 1 and 0 <= a[0] < len(FACTORIALS) else UNDEFINED


def why_undefined(operator: int, a: Number, b: Number) -> str:
    if operator == DIVIDE or (operator == POWER and a[0] == 0 and b[0] < 0):
        return "it divides by zero"
    if operator == POWER and (b[1] != 1 or abs(b[0]) > MAX_EXPONENT):
        return f"an exponent must be a whole number from -{MAX_EXPONENT} to {MAX_EXPONENT}"
    if operator == POWER and a[0] == 0:
        return "0^0 is not allowed"
    if operator == LOG:
        return "a log must come out as a whole number"
    if operator == SQRT:
        return "a square root must come out as a whole number or a fraction"
    if operator == FACTORIAL and (a[1] != 1 or a[0] < 0):
        return "! takes a whole number from 0 up"
    return f"the result of {SIGNS[operator]} may have a numerator and a denominator of at most {MAX_RESULT:,}"
