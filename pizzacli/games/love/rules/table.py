"""All that lies on a table of Pizza Love, and where the turn stands.

The tables that a run of exchanges has left. No rule needs them, but a bot that goes back to one is dithering.
"""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic.exchange import Barter
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, PizzaPile
from pizzacli.core.state import CHANCE, OVER, State, copy_into
from pizzacli.core.toppings import Deck, Hand
from pizzacli.games.love.rules.moves import DEALING, GIVING
from pizzacli.games.love.rules.storage import SLOTS, Storage

_KEPT: Final = 8  # tables


@final
class Trail:
    """A table is known by the mover's storage alone, since a partner arranges its own as it likes."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.traded: i64 = 0  # the card sets that the mover got, less those that it gave
        self.marks = vec[i64]([0] * (2 * _KEPT))  # for each table, `traded` and the key of the stacks

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.size, self.traded, list(self.marks))

    def copy_from(self, other: Trail) -> None:
        self.size = other.size
        self.traded = other.traded
        for place in range(2 * min(i64(_KEPT), other.size)):
            self.marks[place] = other.marks[place]

    def clear(self) -> None:
        self.size = 0
        self.traded = 0

    def leave(self, storage: Storage, seat: i64) -> None:
        place = 2 * (self.size & (_KEPT - 1))
        self.marks[place] = self.traded
        self.marks[place + 1] = _stacks_key(storage, seat)
        self.size += 1

    def has_held(self, change: i64) -> bool:
        """Whether the mover would hold the same cards as now or at a table that it left, if so many changed hands."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded + change:
                return True
        return change == 0

    def is_back(self, storage: Storage, seat: i64) -> bool:
        """Whether the mover's stacks are those of a table that it left, in any slots."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded and self.marks[2 * place + 1] == _stacks_key(storage, seat):
                return True
        return False


def _stacks_key(storage: Storage, seat: i64) -> i64:
    total: i64 = 0
    for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
        key: i64 = 0
        for depth in range(storage.heights[stack]):
            key = bits.mix(key, storage.card(stack, depth) + 1)
        total += bits.mix(bits.mix(key, 0), 0) >> 2
    return total


def _unpickle(size: int, traded: int, marks: list[int]) -> Trail:
    trail = Trail()
    trail.size, trail.traded, trail.marks = size, traded, vec[i64](marks)
    return trail


HAND_SIZE: Final = 5

PIZZAS_EACH: Final = 8


@final
class Options:
    def __init__(self, barter: Barter, dig: bool, max_exchanges: i64, pizzas: i64) -> None:
        self.barter = barter
        self.dig = dig
        self.max_exchanges = max_exchanges
        self.pizzas = pizzas

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (self.barter, self.dig, self.max_exchanges, self.pizzas)

    def pizzas_each(self, players: i64) -> i64:
        """How many pizzas a seat is dealt: fewer than usual if the deck has too few, beside the exchange pizza."""
        return min(i64(PIZZAS_EACH), (bits.size(self.pizzas) - 1) // players)


class LoveTable(State):
    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players)
        self.options = options
        self.step: i64 = DEALING
        self.deck = Deck()
        self.hands = [Hand() for _ in range(players)]
        self.storage = Storage(players)
        self.pizzas = PizzaPile(options.pizzas)  # the unseen ones: in the players' piles, or out of the game
        self.pizza = vec[i64]([NO_PIZZA] * players)
        self.pile = vec[i64]([options.pizzas_each(players)] * players)
        self.exchange_pizza: i64 = NO_PIZZA
        self.turns: i64 = 0  # ended since this state was built; only the search counts them
        self.swapped_before = False  # in the last of those turns
        self.idle: i64 = 0  # turns in a row without a pizza made or a card stored
        # The turn in progress:
        self.turn: i64 = 0  # whose it is
        self.swapped = False
        self.made = False
        self.exchanges: i64 = 0
        self.to_place: i64 = 0  # the cards that the seat to move got in an exchange
        self.partner: i64 = 0
        self.partner_gets: i64 = 0  # the cards that the partner places after that
        self.trail = Trail()

    def built_with(self) -> object:
        return self.options

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        source = cast(LoveTable, other)
        self.step = source.step
        self.deck.copy_from(source.deck)
        for seat in range(self.players):
            self.hands[seat].copy_from(source.hands[seat])
        self.storage.copy_from(source.storage)
        self.pizzas.copy_from(source.pizzas)
        copy_into(self.pizza, source.pizza)
        copy_into(self.pile, source.pile)
        self.exchange_pizza = source.exchange_pizza
        self.turns = source.turns
        self.swapped_before = source.swapped_before
        self.idle = source.idle
        self.turn = source.turn
        self.swapped = source.swapped
        self.made = source.made
        self.exchanges = source.exchanges
        self.to_place = source.to_place
        self.partner = source.partner
        self.partner_gets = source.partner_gets
        self.trail.copy_from(source.trail)

    def score(self, seat: i64) -> i64:
        """Pizzas left."""
        return self.pile[seat] if self.pizza[seat] == NO_PIZZA else self.pile[seat] + 1

    def clock(self) -> i64:
        return self.turns

    def actor(self) -> i64:
        if self.over:
            return OVER
        return i64(CHANCE) if self.step > GIVING or self.storage.unknown_tops else self.to_move
