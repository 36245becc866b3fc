"""Tracks the events of a Pizza Love rollout: who makes pizzas or wins, and how soon."""

from __future__ import annotations

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.events import EventTracker, ThresholdEvents, seat_thresholds
from pizzacli.core import bits
from pizzacli.core.state import State, kind_of
from pizzacli.games.love.rules.moves import MAKE
from pizzacli.games.love.rules.state import LoveState


@final
class LoveEventTracker(EventTracker):
    """Follows the turn in progress (lap 0) and then one lap of a turn for each seat, or two laps with two players."""

    def __init__(self, view: LoveState) -> None:
        super().__init__()
        seat, found, is_duel = view.to_move, self.events, view.players == 2
        self.seat, self.first = seat, view.turns
        self.end = view.turns + (5 if is_duel else view.players + 1)
        self.wins_now = ThresholdEvents(found, "wins_this_turn", seat_thresholds(view, view.turn))
        self.wins_next = ThresholdEvents(found, "wins_next_turn", seat_thresholds(view, seat, (1,), (1,)))
        self.makes_now = ThresholdEvents(found, "makes_this_turn", seat_thresholds(view, view.turn, (1, 2, 3)))
        self.makes_next = ThresholdEvents(found, "makes_next_turn", seat_thresholds(view, seat, (1, 2), (1, 2)))
        later = [1, 2, 3] if is_duel else []
        self.makes_soon = ThresholdEvents(found, "makes_in_two_turns", seat_thresholds(view, seat, later, later))
        self.wins_soon = ThresholdEvents(found, "wins_in_two_turns", seat_thresholds(view, seat, later[:1], later[:1]))
        self.gains = ThresholdEvents(found, "gains_ground", seat_thresholds(view, seat, (1, 2)))
        self.loses = ThresholdEvents(found, "loses_ground", seat_thresholds(view, seat, (1, 2)))
        self.lead = _lead(view, seat)
        self.made_now: i64 = 0
        self.made_later = vec[i64]([0] * view.players)
        self.is_done = False

    def start(self) -> None:
        self.happened = 0
        self.made_now = 0
        self.is_done = False
        for seat in range(len(self.made_later)):
            self.made_later[seat] = 0

    def play(self, state: State, move: i64) -> None:
        table = cast(LoveState, state)
        seat = table.turn
        lap = (table.turns - self.first + table.players - 1) // table.players
        table.apply(move)
        if self.is_done:
            return
        if kind_of(move) == MAKE:
            self._note_pizza(seat, lap)
        if table.over and table.winners == bits.bit(seat):
            if lap == 0:
                self.happened |= self.wins_now.reached(seat, 1)
            else:
                self.happened |= self.wins_soon.reached(seat, 1) | self.wins_next.reached(seat, 2 - lap)
        if table.over or table.turns >= self.end:
            self.is_done = True
            change = _lead(table, self.seat) - self.lead
            self.happened |= self.gains.reached(self.seat, change) | self.loses.reached(self.seat, -change)

    def _note_pizza(self, seat: i64, lap: i64) -> None:
        if lap == 0:
            self.made_now += 1
            self.happened |= self.makes_now.reached(seat, self.made_now)
            return
        self.made_later[seat] += 1
        self.happened |= self.makes_soon.reached(seat, self.made_later[seat])
        if lap == 1:
            self.happened |= self.makes_next.reached(seat, self.made_later[seat])


def _lead(state: LoveState, seat: i64) -> i64:
    """Returns how many fewer pizzas the seat has left than its best rival."""
    fewest = state.score(state.seat_after(seat))
    for rival in range(state.players):
        if rival != seat:
            fewest = min(fewest, state.score(rival))
    return fewest - state.score(seat)
