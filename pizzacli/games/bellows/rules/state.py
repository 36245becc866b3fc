"""The board game's `State`. Its data is in `table`, its legal moves in `legal`, and their effects in `phases`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.core.state import MAX_PLAYERS, detail_of, encode, kind_of
from pizzacli.games.bellows.rules import codes, legal, phases, turn
from pizzacli.games.bellows.rules.codes import (
    CHANGE,
    DRAW,
    KEEP,
    MONKEY,
    ROLL,
    ROLLING,
    SHUFFLING,
    TURN,
    UNKNOWN_PIZZA,
    first_of,
    pair,
    second_of,
)
from pizzacli.games.bellows.rules.monkeys import CANCEL, MAKE_EARLY
from pizzacli.games.bellows.rules.table import BellowsTable
from pizzacli.games.bellows.rules.towers import FACES


@final
class BellowsState(BellowsTable):
    def legal_moves(self) -> Iterable[int]:
        return legal.legal_moves(self)

    def why_illegal(self, move: i64) -> str:
        return legal.why_illegal(self, move)

    def apply(self, move: i64) -> None:
        kind, detail = kind_of(move), detail_of(move)
        if kind == ROLL:
            phases.roll(self, detail)
        elif kind == codes.PLAY:
            self._play_kept(detail)
        elif kind == codes.DECLINE:
            self._decline()
        elif self.step == codes.FOLLOWING:
            phases.follow(self, move)
        elif kind == codes.MOVE or kind == codes.PASS:
            phases.move_towers(self, first_of(move), second_of(move))
        elif kind == codes.MAKE:
            phases.make(self, detail)
        elif kind == codes.STOP:
            turn.stop_making(self)
        elif kind == codes.SLICE:
            phases.pick_heart_slice(self, detail)
        elif kind == TURN or kind == DRAW:
            phases.draw_pizza(self, detail)
        elif kind == MONKEY:
            phases.draw_monkey(self, detail)
        elif kind == codes.TRADE:
            turn.trade_slices(self, first_of(move), second_of(move))
        elif kind == CHANGE:
            phases.change(self, first_of(move), second_of(move))
        else:
            phases.keep_pizza(self, detail)

    def _play_kept(self, card: i64) -> None:
        self.seats[self.to_move].kept ^= bits.bit(card)
        self.used_monkeys |= bits.bit(card)
        if card == MAKE_EARLY:
            turn.make_before_the_roll(self)
        elif card == CANCEL:
            turn.after_monkey_card(self)
        else:
            phases.play_roll_card(self, card)

    def _decline(self) -> None:
        if self.step == codes.STARTING:
            turn.take_first_step(self)
        elif self.step == codes.TRADING:
            self.step = ROLLING
        elif self.monkey:
            phases.take_effect(self)
        else:
            phases.decline_roll_card(self)

    def sample_chance(self, rng: Random) -> i64:
        if self.step == ROLLING:
            return encode(ROLL, rng.randrange(FACES) + 1)
        if self.step == SHUFFLING:
            return encode(MONKEY, bits.pick(self.monkeys, rng))
        if phases.turns_face_up(self):
            return encode(TURN, bits.pick(self.deck.unseen, rng))
        return encode(DRAW, UNKNOWN_PIZZA if self.seats[self.to_move].masked else bits.pick(self.deck.unseen, rng))

    def chance_stream(self) -> i64:
        if self.step == ROLLING or self.step == SHUFFLING:
            return self.turn if self.step == ROLLING else MAX_PLAYERS + self.turn
        return 2 * MAX_PLAYERS

    # Hidden information

    def observed_move(self, move: i64, seat: i64) -> i64:
        kind = kind_of(move)
        if seat == self.to_move or not (kind == DRAW or kind == KEEP or kind == CHANGE):
            return move
        return pair(kind, UNKNOWN_PIZZA, second_of(move))

    def knows(self, seat: i64) -> bool:
        return self.seats[seat].secret.unknown == 0 and (seat != self.turn or self.offered.unknown == 0)

    def hide(self, seat: i64) -> None:
        """Hides the other seats' pizzas, and those under the deck too, since nothing records who saw them."""
        self.deck.hide(self.deck.under)
        if seat != self.turn:
            self.deck.hide(self.offered)
        for other in range(self.players):
            if other != seat:
                self.deck.hide(self.seats[other].secret)
                self.seats[other].masked = True

    def determinize(self, rng: Random) -> None:
        self.deck.determinize(self.deck.under, rng)
        self.deck.determinize(self.offered, rng)
        for seat in self.seats:
            self.deck.determinize(seat.secret, rng)
            seat.masked = False
