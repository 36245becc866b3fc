"""What a seat of the board game has, and the pizza deck."""

from __future__ import annotations

from typing import final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.games import bits


@final
class Hidden:
    """Some face-down pizzas, as far as they are known."""

    def __init__(self) -> None:
        self.known: i64 = 0
        self.unknown: i64 = 0

    def copy_from(self, other: Hidden) -> None:
        self.known = other.known
        self.unknown = other.unknown

    def size(self) -> i64:
        return bits.size(self.known) + self.unknown

    def clear(self) -> None:
        self.known = 0
        self.unknown = 0


@final
class Seat:
    def __init__(self) -> None:
        self.box: i64 = 0
        self.kept: i64 = 0  # a set of monkey cards
        self.skips: i64 = 0
        self.secret = Hidden()
        self.masked = True  # whether the pizzas that it draws stay unknown
        # While a monkey card is followed:
        self.due: i64 = 0  # slices still to gain or, below zero, to lose; for card 31, 1 until it has picked
        self.takes: i64 = 0  # the value picked for card 31

    def copy_from(self, other: Seat) -> None:
        self.box = other.box
        self.kept = other.kept
        self.skips = other.skips
        self.secret.copy_from(other.secret)
        self.masked = other.masked
        self.due = other.due
        self.takes = other.takes


@final
class PizzaDeck:
    """`size` of the unseen pizzas, and below them those that were put `under` it."""

    def __init__(self, pizzas: i64 = 0) -> None:
        self.unseen = pizzas
        self.size = bits.size(pizzas)
        self.under = Hidden()
        self.used: i64 = 0
        self.returns = True  # whether the used pizzas refill it
        self.has_hidden = False  # whether unseen pizzas beyond its size may be hidden, rather than out of play

    def copy_from(self, other: PizzaDeck) -> None:
        self.unseen = other.unseen
        self.size = other.size
        self.under.copy_from(other.under)
        self.used = other.used

    def refill_below(self, fewest: i64) -> None:
        """Shuffles the used pizzas in if the deck has fewer than so many."""
        if self.size + self.under.size() < fewest and self.returns:
            self.unseen = self.used | (self.unseen if self.has_hidden else i64(0))
            self.size += bits.size(self.used)
            self.used = 0

    def prepare(self) -> bool:
        """Gets ready for a pizza to be drawn, and says whether there is one."""
        if self.size == 0:
            self.refill_below(1)
        if self.size == 0:
            self.unseen |= self.under.known
            self.size = self.under.size()
            self.under.clear()
        return self.size > 0

    def hide(self, pizzas: Hidden) -> None:
        self.unseen |= pizzas.known
        pizzas.unknown = pizzas.size()
        pizzas.known = 0

    def fill(self, pizzas: Hidden, rng: Random) -> None:
        for _pizza in range(pizzas.unknown):
            drawn = bits.bit(bits.pick(self.unseen, rng))
            self.unseen ^= drawn
            pizzas.known |= drawn
        pizzas.unknown = 0
