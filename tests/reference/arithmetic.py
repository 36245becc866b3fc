"""Every calculation of a few cards, tried one by one with Fraction."""

import functools
import itertools
import math
import re
from fractions import Fraction

MILLION = 10**6


def binary(a, b, operators):
    if "+" in operators:
        yield a + b, False
    if "-" in operators:
        yield a - b, False
    if "*" in operators:
        yield a * b, True
    if "/" in operators and b:
        yield a / b, True
    if "^" in operators and b.denominator == 1 and abs(b) <= 20 and (a or b > 0):
        power = a**b
        if abs(power.numerator) <= MILLION and power.denominator <= MILLION:
            yield power, False
    if "log" in operators and a > 0 and a != 1 and b > 0:
        guess = round(math.log(b) / math.log(a))
        if abs(guess) < 200 and a**guess == b:
            yield Fraction(guess), False


def unary(a, operators):
    if "sqrt" in operators and a >= 0:
        root = Fraction(math.isqrt(a.numerator), math.isqrt(a.denominator))
        if root * root == a:
            yield root
    if "!" in operators and a.denominator == 1 and 0 <= a <= 20 and math.factorial(int(a)) <= MILLION:
        yield Fraction(math.factorial(int(a)))


def card_sets(hand):
    """Each different non-empty choice of cards, as a sorted tuple."""
    hand = sorted(hand, key=str)
    return {cards for size in range(1, len(hand) + 1) for cards in itertools.combinations(hand, size)}


@functools.lru_cache(maxsize=5000)
def results(cards, operators):
    """Each (value, whether it multiplies or divides) that exactly these cards make."""
    found = {(Fraction(cards[0]), False)} if len(cards) == 1 else set()
    for left in card_sets(cards) - {tuple(sorted(cards, key=str))}:
        right = list(cards)
        for card in left:
            right.remove(card)
        for (a, in_a), (b, in_b) in itertools.product(results(left, operators), results(tuple(right), operators)):
            found |= {(value, in_a or in_b or here) for value, here in binary(a, b, operators)}
    new = found
    while new and ("sqrt" in operators or "!" in operators):
        new = {(value, multiplied) for a, multiplied in new for value in unary(a, operators)} - found
        found |= new
    return found


def makes(cards, target, toppings=1, way="any", operators="+-*/", must_multiply=False):
    plain = [card for card in cards if card != "x"]
    for named in itertools.combinations_with_replacement(range(1, 11), len(cards) - len(plain)):
        values = tuple(sorted([*plain, *named], key=str))
        if {"any": toppings, "basso": len(set(values)), "printed": len(values)}[way] == toppings:
            found = results(values, operators)
            if (target, True) in found or (not must_multiply and (target, False) in found):
                return True
    return False


def ways(hand, target, *rules, **options):
    return {cards for cards in card_sets(hand) if makes(cards, target, *rules, **options)}


def value_of(text):
    """A `+-*/` calculation as Python reads it."""
    assert re.fullmatch(r"[-+*/()\[\]0-9]+", text)
    return eval(re.sub(r"\[?(\d+)\]?", r"Fraction(\1)", text))
