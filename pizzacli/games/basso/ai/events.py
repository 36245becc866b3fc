"""Tracks the events of a Pizza Basso rollout, up to the end of the round. Advice cites them as reasons."""

from __future__ import annotations

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.events import EventTracker, ThresholdEvents, seat_thresholds
from pizzacli.arithmetic.operators import SUMS
from pizzacli.core.state import State, kind_of
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.rules.state import MAKE, PASS


@final
class BassoEventTracker(EventTracker):
    """Leaves out the round's result unless both + and - are allowed, since rollouts would stop before it."""

    def __init__(self, view: BassoState) -> None:
        super().__init__()
        seat, events = view.to_move, self.events
        self.view = view
        self.end = view.round + 1
        ending = [1] if view.recipe.operators & SUMS == SUMS else []
        points = [10, 15, 20, 25, 30, 40, 60] if ending and view.options.target else []
        self.out_now = ThresholdEvents(events, "goes_out_now", seat_thresholds(view, seat))
        self.out_next = ThresholdEvents(events, "goes_out_next_turn", seat_thresholds(view, seat, (1,), (1,)))
        self.out_soon = ThresholdEvents(events, "goes_out_in_three_turns", seat_thresholds(view, seat))
        self.passes_next = ThresholdEvents(events, "passes_next_turn", seat_thresholds(view, seat, (1,), (1,)))
        self.wins = ThresholdEvents(events, "wins_round", seat_thresholds(view, seat, ending))
        self.wins_game = ThresholdEvents(events, "wins_game_this_round", seat_thresholds(view, seat, ending, ending))
        self.scores = ThresholdEvents(events, "scores", seat_thresholds(view, seat, points, points))
        self.turns = vec[i64]([0] * view.players)  # How many turns each seat has taken since the root move.

    def start(self) -> None:
        self.happened = 0
        for seat in range(len(self.turns)):
            self.turns[seat] = 0
        self.turns[self.view.to_move] = -1

    def play(self, state: State, move: i64) -> None:
        table, kind = cast(BassoState, state), kind_of(move)
        if (kind != MAKE and kind != PASS) or table.round >= self.end:
            table.apply(move)
            return
        seat = table.to_move
        self.turns[seat] += 1
        if kind == PASS and self.turns[seat] == 1:
            self.happened |= self.passes_next.reached(seat, 1)
        table.apply(move)
        if table.over or table.round == self.end:
            if kind == MAKE:
                self._note_going_out(seat, self.turns[seat])
            self._note_end(table)

    def _note_going_out(self, seat: i64, turn: i64) -> None:
        if turn == 0:
            self.happened |= self.out_now.reached(seat, 1)
        if turn == 1:
            self.happened |= self.out_next.reached(seat, 1)
        if turn <= 3:
            self.happened |= self.out_soon.reached(seat, 1)

    def _note_end(self, table: BassoState) -> None:
        for seat in range(table.players):
            self.happened |= self.wins.reached(seat, table.rounds_won[seat] - self.view.rounds_won[seat])
            self.happened |= self.wins_game.reached(seat, (table.winners >> seat) & 1)
            self.happened |= self.scores.reached(seat, table.points[seat] - self.view.points[seat])
