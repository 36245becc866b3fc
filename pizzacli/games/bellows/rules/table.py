"""The data of a board game state: the seats, the pizza deck, the options, and the progress of the turn."""

from __future__ import annotations

from typing import Final, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.core.state import CHANCE, OVER, State
from pizzacli.games.bellows.rules.codes import DEALING, HUNGRY, MOVING, REACTING, ROLLING, SECRET, SECRET_RACE
from pizzacli.games.bellows.rules.towers import COUNT

ALL_CARDS: Final = (1 << 34) - 2  # the bit set of the monkey cards 1 to 33


@final
class FaceDown:
    """A group of face-down pizzas: a bit set of the known ones, and a count of the unknown ones."""

    def __init__(self) -> None:
        self.known: i64 = 0
        self.unknown: i64 = 0

    def copy_from(self, other: FaceDown) -> None:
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
        self.secret = FaceDown()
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
    """The pizza deck, which holds `size` of the `unseen` pizzas, and below them those that were put `under` it."""

    def __init__(self, pizzas: i64 = 0) -> None:
        self.unseen = pizzas
        self.size = bits.size(pizzas)
        self.under = FaceDown()
        self.used: i64 = 0
        self.recycles = True  # whether the used pizzas refill it
        self.has_hidden = False  # whether unseen pizzas beyond its size may be hidden, rather than out of play

    def copy_from(self, other: PizzaDeck) -> None:
        self.unseen = other.unseen
        self.size = other.size
        self.under.copy_from(other.under)
        self.used = other.used

    def refill_below(self, fewest: i64) -> None:
        """Shuffles the used pizzas back in if the deck has fewer than `fewest` and the variant allows it."""
        if self.size + self.under.size() < fewest and self.recycles:
            self.unseen = self.used | (self.unseen if self.has_hidden else i64(0))
            self.size += bits.size(self.used)
            self.used = 0

    def prepare(self) -> bool:
        """Refills an empty deck before a draw, and returns whether there is a pizza to draw."""
        if self.size == 0:
            self.refill_below(1)
        if self.size == 0:
            self.unseen |= self.under.known
            self.size = self.under.size()
            self.under.clear()
        return self.size > 0

    def hide(self, pizzas: FaceDown) -> None:
        """Makes a group's known pizzas unknown, and counts them among the unseen ones."""
        self.unseen |= pizzas.known
        pizzas.unknown = pizzas.size()
        pizzas.known = 0

    def determinize(self, pizzas: FaceDown, rng: Random) -> None:
        """Replaces a group's unknown pizzas with random unseen ones."""
        for _pizza in range(pizzas.unknown):
            drawn = bits.bit(bits.pick(self.unseen, rng))
            self.unseen ^= drawn
            pizzas.known |= drawn
        pizzas.unknown = 0


@final
class Options:
    def __init__(self, variant: i64, monkeys: i64, slice_trade: bool, max_turns: i64, pizzas: i64) -> None:
        self.variant = variant
        self.monkeys = monkeys  # the set of monkey cards in play
        self.monkey_cards = monkeys != 0
        self.slice_trade = slice_trade
        self.max_turns = max_turns
        self.secrets: i64 = 2 if variant == SECRET else 7 if variant == SECRET_RACE else 0  # hidden pizzas a seat
        self.pizzas = pizzas

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (self.variant, self.monkeys, self.slice_trade, self.max_turns, self.pizzas)


class BellowsTable(State):
    """The data of a `BellowsState`. It is a separate class so that the rules' modules can import it."""

    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players)
        self.options = options
        self.step: i64 = DEALING
        self.seats = [Seat() for _ in range(players)]
        self.line: i64 = 0
        self.face_up: i64 = 0  # a set of pizzas
        self.deck = PizzaDeck(options.pizzas)
        self.deck.recycles = options.variant != HUNGRY
        self.deck.has_hidden = options.secrets > 0
        self.monkeys: i64 = options.monkeys  # the monkey deck
        self.used_monkeys: i64 = 0
        self.direction: i64 = 1  # -1 is anticlockwise
        self.turns: i64 = 0  # how many turns have ended
        self.started = False  # whether any pizza has been made
        # The turn in progress:
        self.turn: i64 = 0  # whose it is
        self.extra_turns: i64 = 0
        self.die: i64 = 0
        self.may_play = False  # the roller may still play kept cards, though the others have declined
        self.rolls: i64 = 0  # how many rolls were made
        self.second_roll = False  # card 5 was played
        self.moved = False  # a tower has moved for a roll
        self.rolled = False  # the rolling is over
        self.early = False  # card 30 was played
        self.made = False  # a pizza was made, and its monkey card is not drawn yet
        self.traded = False  # slices were traded
        self.changed = False  # a hidden pizza was changed
        self.monkey: i64 = 0  # the card being followed
        self.replacement_step: i64 = 0  # the step that replaces the pizza just made, or MAKING if none does
        self.offered = FaceDown()  # the pizzas drawn for a change of a hidden pizza

    def game_options(self) -> object:
        return self.options

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        source = cast(BellowsTable, other)
        self.step = source.step
        for seat in range(self.players):
            self.seats[seat].copy_from(source.seats[seat])
        self.line = source.line
        self.face_up = source.face_up
        self.deck.copy_from(source.deck)
        self.monkeys = source.monkeys
        self.used_monkeys = source.used_monkeys
        self.direction = source.direction
        self.turns = source.turns
        self.started = source.started
        self.turn = source.turn
        self.extra_turns = source.extra_turns
        self.die = source.die
        self.may_play = source.may_play
        self.rolls = source.rolls
        self.second_roll = source.second_roll
        self.moved = source.moved
        self.rolled = source.rolled
        self.early = source.early
        self.made = source.made
        self.traded = source.traded
        self.changed = source.changed
        self.monkey = source.monkey
        self.replacement_step = source.replacement_step
        self.offered.copy_from(source.offered)

    def box_owner(self, seat: i64) -> Seat:
        """Returns the `Seat` that holds this seat's box. In `hungry`, the first seat holds the shared box."""
        return self.seats[0] if self.options.variant == HUNGRY else self.seats[seat]

    def seat_from(self, seat: i64, steps: i64) -> i64:
        """Returns the seat `steps` places later in turn order. `steps` may be negative, down to a full circle."""
        return (seat + steps * self.direction + self.players) % self.players

    def makeable(self, seat: i64) -> i64:
        """Returns the bit set of known pizzas that the seat may make once their towers are on the line."""
        return self.face_up | self.seats[seat].secret.known

    def has_die(self) -> bool:
        """Returns whether the die has been rolled, and the towers are still to be moved for it."""
        return self.step == MOVING or (self.step == REACTING and not self.monkey)

    def has_monkeys_left(self) -> bool:
        """Returns whether a monkey card can be drawn. In a game with few cards, players may be keeping them all."""
        return self.monkeys | self.used_monkeys != 0

    def discard_monkey(self) -> None:
        """Moves the monkey card that was being followed, if there is one, to the used cards."""
        if self.monkey:
            self.used_monkeys |= bits.bit(self.monkey)
            self.monkey = 0
            for seat in self.seats:
                seat.due = 0
                seat.takes = 0

    def score(self, seat: i64) -> i64:
        """Returns the number of slices in the seat's box or, in the race, of its hidden pizzas left."""
        if self.options.variant != SECRET_RACE:
            return COUNT[self.box_owner(seat).box]
        return self.seats[seat].secret.size()

    def is_dealing(self) -> bool:
        return self.step == DEALING

    def is_cooperative(self) -> bool:
        return self.options.variant == HUNGRY

    def clock(self) -> i64:
        return self.turns

    def current_player(self) -> i64:
        if self.over:
            return OVER
        return i64(CHANCE) if self.step >= ROLLING else self.to_move
