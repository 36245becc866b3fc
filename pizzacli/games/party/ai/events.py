"""Tracks the events of a Pizza Party rollout, up to the end of the round. Advice cites them as reasons."""

from __future__ import annotations

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.events import EventTracker, ThresholdEvents, seat_thresholds
from pizzacli.core import bits
from pizzacli.core.state import State, kind_of
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.rules.state import MAKE, PASS


@final
class PartyEventTracker(EventTracker):
    def __init__(self, view: PartyState) -> None:
        super().__init__()
        seat, events = view.to_move, self.events
        self.view = view
        self.end = view.round + 1
        self.takes = ThresholdEvents(events, "takes_pizza", seat_thresholds(view, seat, (1,), (1,)))
        self.makes_next = ThresholdEvents(events, "makes_next_turn", seat_thresholds(view, seat))
        self.makes_late = ThresholdEvents(events, "makes_late", seat_thresholds(view, seat, (1, 2, 3), (1, 2, 3)))
        self.wins = ThresholdEvents(events, "wins_round", seat_thresholds(view, seat, (1,), (1,)))
        self.own_turns: i64 = 0  # The turns of the advised seat, including its root move.
        self.late_pizzas = vec[i64]([0] * view.players)  # How many pizzas each seat has made with the draw pile empty.

    def start(self) -> None:
        self.happened = 0
        self.own_turns = 0
        for seat in range(len(self.late_pizzas)):
            self.late_pizzas[seat] = 0

    def play(self, state: State, move: i64) -> None:
        table, kind = cast(PartyState, state), kind_of(move)
        if (kind != MAKE and kind != PASS) or table.round >= self.end:
            table.apply(move)
            return
        seat = table.to_move
        if seat == self.view.to_move:
            self.own_turns += 1
        if kind == MAKE:
            self._note_pizza(table, seat)
        table.apply(move)
        if table.over or table.round == self.end:
            for other in range(table.players):
                self.happened |= self.wins.reached(other, table.rounds_won[other] - self.view.rounds_won[other])

    def _note_pizza(self, table: PartyState, seat: i64) -> None:
        if self.own_turns == 2:
            self.happened |= self.makes_next.reached(seat, 1)
        if bits.has(table.under | bits.bit(table.pizza), self.view.pizza):
            self.happened |= self.takes.reached(seat, 1)
        if table.deck.pile == 0:
            self.late_pizzas[seat] += 1
            self.happened |= self.makes_late.reached(seat, self.late_pizzas[seat])
