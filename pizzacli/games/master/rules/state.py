"""The state of a game of Master of Pizza, with its legal moves and their effects."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import CHANCE, OVER, State, copy_into, detail_of, encode, kind_of
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import (
    ALL_CARDS,
    CARDS,
    HIDDEN,
    KINDS,
    ORDERS,
    SCORED,
    SIZE_NAMES,
    SIZES,
    UNKNOWN_CARD,
    Options,
    Seat,
    card_kind,
    card_value,
    cards_of_kind,
    order_points,
    order_size,
    pushed,
    top_in,
    with_top,
)

# The kinds of move.
PLAY: Final = 0  # Its detail is a card.
SCORE: Final = 1  # Its detail is a size of order.
WAIT: Final = 2
DRAW: Final = 3  # A chance outcome. Its detail is a card, or UNKNOWN_CARD.
SHOW: Final = 4  # A chance outcome that reveals a hidden order as it is scored. Its detail is the order.

# The steps of a round.
DEALING: Final = 0
TRICKS: Final = 1
SCORING: Final = 2
SHOWING: Final = 3

ROUND_TICKS: Final = 16  # How far `clock` advances in a round.
_CARD_BITS: Final = 6


@final
class MasterState(State):
    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players)
        self.options = options
        self.step: i64 = DEALING
        self.seats = [Seat() for _ in range(players)]
        self.stacks = vec[i64]([0] * (players * KINDS))  # The index is `seat * KINDS + kind`.
        self.trick: i64 = 0  # The cards played to this trick, packed in order; see `trick_card`.
        self.trick_size: i64 = 0
        self.taker: i64 = 0  # The seat that is winning the trick so far.
        self.high_card: i64 = 0  # The card with which it is winning.
        self.showing: i64 = 0  # The size of the order that is being revealed.
        self.used_orders: i64 = 0  # The tally (see `orders.py`) of the orders that were scored and shown.
        self.played: i64 = 0  # The cards known to have been played in this round.
        self.unseen: i64 = ALL_CARDS
        # A position file may leave covered cards unnamed. These count the unseen cards that lie in stacks.
        self.buried = vec[i64]([0] * KINDS)  # Those given as a "?" in a stack, by kind.
        self.unlisted: i64 = 0  # Those left out altogether, whose kind is unknown too.
        self.plays = vec[i64]([0] * CARDS)  # The latest cards played in this round, in order.
        self.remembered: i64 = 0  # How many entries of `plays` are filled.

    def game_options(self) -> object:
        return self.options

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        source = cast(MasterState, other)
        self.step = source.step
        for seat in range(self.players):
            self.seats[seat].copy_from(source.seats[seat])
        copy_into(self.stacks, source.stacks)
        self.trick = source.trick
        self.trick_size = source.trick_size
        self.taker = source.taker
        self.high_card = source.high_card
        self.showing = source.showing
        self.used_orders = source.used_orders
        self.played = source.played
        self.unseen = source.unseen
        copy_into(self.buried, source.buried)
        self.unlisted = source.unlisted
        self.remembered = source.remembered
        for index in range(self.remembered):
            self.plays[index] = source.plays[index]

    # What the table shows

    def score(self, seat: i64) -> i64:
        return self.seats[seat].score

    def clock(self) -> i64:
        """Returns a count that advances by one with each trick, and to a multiple of ROUND_TICKS with each round."""
        cards = self.seats[self.to_move].hand_size()
        return self.round * ROUND_TICKS + (i64(0) if self.step == DEALING else ROUND_TICKS - 1 - cards)

    def top(self, seat: i64, kind: i64) -> i64:
        return top_in(self.seats[seat].tops, kind)

    def trick_card(self, index: i64) -> i64:
        return (self.trick >> index * _CARD_BITS) & 63

    def beats(self, card: i64) -> bool:
        """Returns whether the card would be winning the trick if it were played now."""
        return self.trick_size == 0 or (card_kind(card) == card_kind(self.high_card) and card > self.high_card)

    def order_points(self, seat: i64, order: i64) -> i64:
        return order_points(self.seats[seat].tops, order)

    def is_last_round(self) -> bool:
        for seat in self.seats:
            if seat.orders_left == 0:
                return True
        return self.round == self.options.rounds

    def possible_cards(self, seat: i64) -> i64:
        """Returns the set of cards that the seat holds or could hold."""
        cards = self.seats[seat].hand
        if self.seats[seat].unknown:
            for kind in range(i64(KINDS)):
                if bits.size(self.unseen & cards_of_kind(kind)) > self.buried[kind]:
                    cards |= self.unseen & cards_of_kind(kind)
        return cards

    # Which moves are legal

    def current_player(self) -> i64:
        if self.over:
            return OVER
        return self.to_move if self.step == TRICKS or self.step == SCORING else i64(CHANCE)

    def legal_moves(self) -> Iterable[int]:
        seat = self.seats[self.to_move]
        if self.over:
            return []
        if self.step == TRICKS:
            return [encode(PLAY, card) for card in bits.members(self.possible_cards(self.to_move))]
        if self.step == SCORING:
            return [*[encode(SCORE, size) for size in bits.members(seat.held_sizes())], WAIT]
        if self.step == SHOWING:
            return [encode(SHOW, order) for order in orders.possible(self.options, self.seen_orders(), self.showing)]
        if seat.secret:
            return [encode(DRAW, UNKNOWN_CARD)]
        return [encode(DRAW, card) for card in bits.members(self.unseen)]

    def why_illegal(self, move: i64) -> str:
        kind = kind_of(move)
        detail = detail_of(move)
        who = f"seat {self.to_move + 1}"
        if self.over:
            return "the game is over"
        if self.step == TRICKS:
            if kind != PLAY:
                return f"{who} must play a card"
            if not bits.has(self.possible_cards(self.to_move), detail):
                verb = "cannot" if self.seats[self.to_move].unknown else "does not"
                return f"{who} {verb} hold {self.options.card_name(detail)}"
        elif self.step == SCORING:
            if kind != SCORE and kind != WAIT:
                return f"the tricks are over: {who} must score an order or wait"
            if kind == SCORE and self.seats[self.to_move].order(detail) == SCORED:
                return f"{who} has no {SIZE_NAMES[detail]} order left"
        elif self.step == SHOWING:
            if kind != SHOW or order_size(detail) != self.showing:
                return f"{who} must show a {SIZE_NAMES[self.showing]} order"
        elif kind != DRAW:
            return f"{who} is being dealt a card"
        elif detail != UNKNOWN_CARD and not bits.has(self.unseen, detail):
            return f"{self.options.card_name(detail)} is already dealt"
        return ""

    def sample_chance(self, rng: Random) -> i64:
        if self.step == SHOWING:
            return encode(SHOW, orders.draw(self.options, self.seen_orders(), self.showing, rng))
        return encode(DRAW, UNKNOWN_CARD if self.seats[self.to_move].secret else bits.pick(self.unseen, rng))

    def chance_weight(self, outcome: i64) -> float:
        if self.step != SHOWING:
            return 1.0
        return real(orders.copies_left(self.options, self.seen_orders(), detail_of(outcome)))

    # What a move does

    def apply(self, move: i64) -> None:
        kind = kind_of(move)
        if kind == PLAY:
            self._play(detail_of(move))
        elif kind == SCORE:
            self._score(detail_of(move))
        elif kind == WAIT:
            self._next_scorer()
        elif kind == DRAW:
            self._deal(detail_of(move))
        else:
            self._score_order(detail_of(move))

    def _deal(self, card: i64) -> None:
        self.seats[self.to_move].receive(card)
        self.unseen &= ~bits.bit(card)
        self.to_move = self.seat_after(self.to_move)
        if self.seats[self.to_move].hand_size() == self.options.hand_size:
            self.step = TRICKS

    def _play(self, card: i64) -> None:
        seat = self.seats[self.to_move]
        if bits.has(seat.hand, card):
            seat.hand ^= bits.bit(card)
        else:
            self.unseen ^= bits.bit(card)
            seat.unknown -= 1
            seat.secret = seat.unknown > 0 or seat.hand == 0
        self.remember(card)
        self.add_to_trick(self.to_move, card)
        if self.trick_size < self.players:
            self.to_move = self.seat_after(self.to_move)
        else:
            self._take_trick()

    def remember(self, card: i64) -> None:
        self.plays[self.remembered] = card
        self.remembered += 1

    def add_to_trick(self, seat: i64, card: i64) -> None:
        if self.beats(card):
            self.taker = seat
            self.high_card = card
        self.played |= bits.bit(card)
        self.trick |= card << self.trick_size * _CARD_BITS
        self.trick_size += 1

    def add_to_stack(self, seat: i64, card: i64) -> None:
        place = seat * KINDS + card_kind(card)
        self.stacks[place] = pushed(self.stacks[place], card_value(card))
        self.seats[seat].tops = with_top(self.seats[seat].tops, card)

    def _take_trick(self) -> None:
        for index in range(self.players):
            self.add_to_stack(self.taker, self.trick_card(index))
        self.trick = 0
        self.trick_size = 0
        self.to_move = self.taker
        if self.seats[self.taker].hand == 0 and self.seats[self.taker].unknown == 0:
            self.step = SCORING
            self.to_move = self.starter

    def _score(self, size: i64) -> None:
        order = self.seats[self.to_move].order(size)
        if order < ORDERS:
            self._score_order(order)
        else:
            self.seats[self.to_move].set_order(size, HIDDEN)
            self.seats[self.to_move].deduce_sizes()
            self.step = SHOWING
            self.showing = size

    def _score_order(self, order: i64) -> None:
        seat = self.seats[self.to_move]
        seat.score += self.order_points(self.to_move, order)
        seat.set_order(order_size(order), SCORED)
        seat.orders_left -= 1
        self.used_orders += orders.one(order)
        self.step = SCORING
        self._next_scorer()

    def _next_scorer(self) -> None:
        self.to_move = self.seat_after(self.to_move)
        if self.to_move != self.starter:
            return
        if self.is_last_round():
            self.finish(self.leaders(1))
            return
        self.round += 1
        self.starter = self.seat_after(self.starter)
        self.to_move = self.starter
        self.step = DEALING
        self.played = 0
        self.remembered = 0
        self.unseen = ALL_CARDS
        self.unlisted = 0
        for seat in self.seats:
            seat.tops = 0
        for place in range(len(self.stacks)):
            self.stacks[place] = 0
        for kind in range(i64(KINDS)):
            self.buried[kind] = 0

    # Hidden information

    def observed_move(self, move: i64, seat: i64) -> i64:
        return encode(DRAW, UNKNOWN_CARD) if kind_of(move) == DRAW and seat != self.to_move else move

    def knows(self, seat: i64) -> bool:
        return self.seats[seat].unknown == 0 and orders.all_known(self.seats[seat])

    def seen_orders(self) -> i64:
        """Returns the tally of the orders that have been shown or are known to be held."""
        return self.used_orders + orders.known(self.seats)

    def hide(self, seat: i64) -> None:
        for index in range(self.players):
            if index != seat:
                other = self.seats[index]
                self.unseen |= other.hand
                other.unknown = other.hand_size()
                other.hand = 0
                other.secret = True
                for size in range(i64(SIZES)):
                    if other.order(size) < ORDERS:
                        other.set_order(size, HIDDEN)

    def determinize(self, rng: Random) -> None:
        self._determinize_stacks(rng)
        for seat in self.seats:
            for _step in range(seat.unknown):
                seat.hand |= self._take_unseen(ALL_CARDS, rng)
            seat.unknown = 0
            seat.secret = False
        orders.determinize(self.options, self.seats, self.used_orders, rng)
        if self.step == SHOWING:  # The chance event that is due will draw this order.
            self.seats[self.to_move].set_order(self.showing, HIDDEN)

    def _determinize_stacks(self, rng: Random) -> None:
        """Picks the unseen cards that lie in stacks, and sets them aside. It does not matter which stack has which."""
        for kind in range(i64(KINDS)):
            for _step in range(self.buried[kind]):
                self._take_unseen(cards_of_kind(kind), rng)
            self.buried[kind] = 0
        if self.unlisted:
            stacked: i64 = 0
            for place in range(len(self.stacks)):
                if self.stacks[place]:
                    stacked |= cards_of_kind(place % KINDS)
            for _step in range(self.unlisted):
                self._take_unseen(stacked if stacked & self.unseen else ALL_CARDS, rng)
            self.unlisted = 0

    def _take_unseen(self, among: i64, rng: Random) -> i64:
        card = bits.bit(bits.pick(self.unseen & among, rng))
        self.unseen ^= card
        return card
