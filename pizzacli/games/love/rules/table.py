"""The data of a game of Pizza Love: the options, all that lies on the table, and where the turn stands."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic.exchange import ExchangeRules
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, PizzaPile
from pizzacli.core.state import CHANCE, OVER, State, copy_into
from pizzacli.core.toppings import Deck, Hand
from pizzacli.games.love.rules.moves import DEALING, GIVING
from pizzacli.games.love.rules.storage import SLOTS, Storage

HAND_SIZE: Final = 5
PIZZAS_EACH: Final = 8
_KEPT: Final = 8  # How many positions an `ExchangeHistory` remembers. It must be a power of two.


@final
class ExchangeHistory:
    """Remembers the mover's storage before each exchange in a series, so that bots can avoid going in circles.

    No rule needs it. It ignores the other storages, because a partner places its cards as it likes.
    """

    def __init__(self) -> None:
        self.size: i64 = 0
        self.traded: i64 = 0  # The sum of the card sets that the mover got, minus those that it gave.
        self.marks = vec[i64]([0] * (2 * _KEPT))  # A ring buffer of pairs: `traded` and the `_stacks_key`.

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.size, self.traded, list(self.marks))

    def copy_from(self, other: ExchangeHistory) -> None:
        self.size = other.size
        self.traded = other.traded
        for place in range(2 * min(i64(_KEPT), other.size)):
            self.marks[place] = other.marks[place]

    def clear(self) -> None:
        self.size = 0
        self.traded = 0

    def record(self, storage: Storage, seat: i64) -> None:
        """Records the seat's storage just before an exchange."""
        place = 2 * (self.size & (_KEPT - 1))
        self.marks[place] = self.traded
        self.marks[place + 1] = _stacks_key(storage, seat)
        self.size += 1

    def has_held(self, change: i64) -> bool:
        """Returns whether gaining `change`, a difference of card sets, would leave the mover with cards it had."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded + change:
                return True
        return change == 0

    def is_repeated(self, storage: Storage, seat: i64) -> bool:
        """Returns whether the seat's stacks equal recorded ones, in any order of the slots."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded and self.marks[2 * place + 1] == _stacks_key(storage, seat):
                return True
        return False


def _stacks_key(storage: Storage, seat: i64) -> i64:
    """Returns a hash of the seat's stacks that does not depend on the order of the slots."""
    total: i64 = 0
    for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
        key: i64 = 0
        for depth in range(storage.heights[stack]):
            key = bits.mix(key, storage.card(stack, depth) + 1)
        total += bits.mix(bits.mix(key, 0), 0) >> 2
    return total


def _unpickle(size: int, traded: int, marks: list[int]) -> ExchangeHistory:
    exchange_history = ExchangeHistory()
    exchange_history.size, exchange_history.traded, exchange_history.marks = size, traded, vec[i64](marks)
    return exchange_history


@final
class Options:
    def __init__(self, barter: ExchangeRules, dig: bool, max_exchanges: i64, pizzas: i64, pizzas_each: i64) -> None:
        self.barter = barter
        self.dig = dig  # Whether a card that is uncovered for a pizza may be used for it too.
        self.max_exchanges = max_exchanges
        self.pizzas = pizzas  # The set of pizzas in play.
        self.pizzas_each = pizzas_each

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (self.barter, self.dig, self.max_exchanges, self.pizzas, self.pizzas_each)

    def pizzas_dealt(self, players: i64) -> i64:
        """Returns how many pizzas a seat is dealt, which is fewer than `pizzas_each` if too few are in play."""
        return min(self.pizzas_each, (bits.size(self.pizzas) - 1) // players)


class LoveTable(State):
    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players)
        self.options = options
        self.step: i64 = DEALING
        self.deck = Deck()
        self.hands = [Hand() for _ in range(players)]
        self.storage = Storage(players)
        self.pizzas = PizzaPile(options.pizzas)  # The unseen pizzas are in the players' piles or out of the game.
        self.pizza = vec[i64]([NO_PIZZA] * players)  # Each seat's face-up pizza.
        self.pile = vec[i64]([options.pizzas_dealt(players)] * players)  # How many pizzas lie under it.
        self.exchange_pizza: i64 = NO_PIZZA
        self.turns: i64 = 0  # How many turns have ended since this state was built. Only the AI needs it.
        self.swapped_before = False  # Whether the last of those turns had a swap.
        self.idle: i64 = 0  # How many turns in a row have passed without a pizza made or a card stored.
        # The rest describes the turn in progress.
        self.turn: i64 = 0  # Whose turn it is. `to_move` differs while a partner places its cards.
        self.swapped = False
        self.made = False
        self.exchanges: i64 = 0
        self.to_place: i64 = 0  # The cards from an exchange that the seat to move has yet to place.
        self.partner: i64 = 0
        self.partner_gets: i64 = 0  # The cards that the partner will place after that.
        self.exchange_history = ExchangeHistory()

    def game_options(self) -> object:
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
        self.exchange_history.copy_from(source.exchange_history)

    def score(self, seat: i64) -> i64:
        """Returns how many pizzas the seat has left, so a lower score is better."""
        return self.pile[seat] if self.pizza[seat] == NO_PIZZA else self.pile[seat] + 1

    def clock(self) -> i64:
        return self.turns

    def current_player(self) -> i64:
        if self.over:
            return OVER
        return i64(CHANCE) if self.step > GIVING or self.storage.unknown_tops else self.to_move
