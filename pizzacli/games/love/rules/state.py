"""Applies the moves of Pizza Love to a table. The module `legal` says which moves are allowed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import MAX_PLAYERS, detail_of, encode, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.games.love.rules import legal, moves
from pizzacli.games.love.rules.moves import (
    ACTING,
    DEALING,
    DRAW,
    DRAWING,
    END,
    EXCHANGE,
    GIFT,
    GIVING,
    MAKE,
    PLACE,
    PLACING,
    SHOW,
    STORE,
    SWAP,
    TURN,
    TURNING,
)
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.love.rules.table import HAND_SIZE, LoveTable


@final
class LoveState(LoveTable):
    def legal_moves(self) -> Iterable[int]:
        return legal.legal_moves(self)

    def why_illegal(self, move: i64) -> str:
        return legal.why_illegal(self, move)

    def sample_chance(self, rng: Random) -> i64:
        if self.storage.unknown_tops:
            return encode(SHOW, self.deck.sample_hidden(rng))
        if self.step == DRAWING:
            return encode(DRAW, self.deck.sample(self.hands[self.to_move], rng))
        return encode(TURN, self.pizzas.sample(rng))

    def chance_weight(self, outcome: i64) -> float:
        if kind_of(outcome) == DRAW:
            return self.deck.draw_weight(detail_of(outcome))
        return self.deck.hidden_weight(detail_of(outcome)) if kind_of(outcome) == SHOW else 1.0

    def chance_stream(self) -> i64:
        return self.to_move if self.step == DRAWING else MAX_PLAYERS + self.to_move

    def apply(self, move: i64) -> None:
        kind = kind_of(move)
        if kind == DRAW:
            self.deck.draw(self.hands[self.to_move], detail_of(move))
            self._fill_hand()
        elif kind == STORE:
            self.deck.take(self.hands[self.to_move], cardset.one(moves.card_put(move)))
            self.storage.push(self.to_move * SLOTS + moves.slot_put(move), moves.card_put(move))
            self._end_turn(True)
        elif kind == END:
            self._end_turn(self.made)
        elif kind == MAKE:
            self._make(move)
        elif kind == GIFT:
            self.pile[self.to_move] -= 1
            self.pile[detail_of(move)] += 1
            self._next_pizza()
        elif kind == TURN:
            self._turn_pizza(detail_of(move))
        elif kind == SWAP:
            self.pizza[self.to_move], self.exchange_pizza = self.exchange_pizza, self.pizza[self.to_move]
            self.swapped = True
            self.exchange_history.clear()
        elif kind == EXCHANGE:
            self._exchange(move)
        elif kind == PLACE:
            self._place(moves.card_put(move), moves.slot_put(move))
        else:
            self._reveal(bits.lowest(self.storage.unknown_tops), 0, detail_of(move))

    def _fill_hand(self) -> None:
        """Goes to the step DRAWING if the hand is not full and there is a card to draw, and otherwise to ACTING."""
        self.step = ACTING
        if self.hands[self.to_move].size() < HAND_SIZE:
            self.deck.refill_if_empty()
            if self.deck.pile:
                self.step = DRAWING

    def _end_turn(self, was_active: bool) -> None:
        """Starts the next turn, or ends the game if no seat has made or stored anything for a whole round."""
        self.idle = i64(0) if was_active else self.idle + 1
        self.swapped_before = self.swapped
        self.swapped = False
        self.made = False
        self.exchanges = 0
        self.exchange_history.clear()
        if self.idle == self.players:
            self.finish(self.leaders(-1))
            return
        self.turns += 1
        self.turn = self.seat_after(self.turn)
        self.to_move = self.turn
        self._fill_hand()

    def _make(self, move: i64) -> None:
        seat = self.to_move
        cards = moves.from_hand(move)
        self.deck.take(self.hands[seat], cards)
        for slot in range(i64(SLOTS)):
            for _card in range(moves.from_slot(move, slot)):
                cards += cardset.one(self.storage.pop(seat * SLOTS + slot))
        self.deck.used += cards
        self.made = True
        self.exchange_history.clear()
        pizza = self.pizza[seat]
        self.pizzas.used |= bits.bit(pizza)
        self.pizza[seat] = NO_PIZZA
        if pizzas.is_heart(pizza) and self.pile[seat]:
            self.step = GIVING
        else:
            self._next_pizza()

    def _next_pizza(self) -> None:
        self.step = TURNING
        if self.pile[self.to_move] == 0:
            self.step = ACTING
            self.finish(bits.bit(self.to_move))

    def _turn_pizza(self, pizza: i64) -> None:
        """Turns a pizza face up for the mover, or as the exchange pizza once every seat has one."""
        self.pizzas.turn_over(pizza)
        seat = self.to_move
        if self.pizza[seat] != NO_PIZZA:
            self.exchange_pizza = pizza
            self._fill_hand()
            return
        self.pizza[seat] = pizza
        self.pile[seat] -= 1
        if self.step == DEALING:
            self.to_move = self.seat_after(seat)
        elif self.hands[seat].is_empty():
            self._fill_hand()
        else:
            self.step = ACTING

    def _exchange(self, move: i64) -> None:
        self.exchange_history.record(self.storage, self.to_move)
        self.partner = moves.partner_of(move)
        self.partner_gets = self.storage.lift(self.to_move, moves.own_slots(move))
        self.to_place = self.storage.lift(self.partner, moves.their_slots(move))
        self.exchange_history.traded += self.to_place - self.partner_gets
        self.exchanges += 1
        self.step = PLACING

    def _place(self, card: i64, slot: i64) -> None:
        self.storage.push(self.to_move * SLOTS + slot, card)
        self.to_place -= cardset.one(card)
        if self.to_place == 0 and self.partner_gets:
            self.to_move = self.partner
            self.to_place = self.partner_gets
            self.partner_gets = 0
        elif self.to_place == 0:
            self.to_move = self.turn
            self.step = ACTING

    def _reveal(self, stack: i64, depth: i64, card: i64) -> None:
        self.deck.reveal(cardset.one(card))
        self.storage.put(stack, depth, card)
        self.storage.unknown -= 1

    # Hidden information

    def observed_move(self, move: i64, seat: i64) -> i64:
        return encode(DRAW, UNKNOWN_CARD) if kind_of(move) == DRAW and seat != self.to_move else move

    def knows(self, seat: i64) -> bool:
        return self.hands[seat].unknown == 0

    def hide(self, seat: i64) -> None:
        self.deck.hide(self.hands, seat)

    def determinize(self, rng: Random) -> None:
        self.deck.determinize(self.hands, rng)
        for stack in range(self.players * SLOTS if self.storage.unknown else i64(0)):
            for depth in range(self.storage.heights[stack]):
                if self.storage.card(stack, depth) == UNKNOWN_CARD:
                    self._reveal(stack, depth, self.deck.sample_hidden(rng))
