"""The events that the board game's rollouts count: who wins, gains or loses slices, and in which turn."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.events import EventTracker, ThresholdEvents, seat_thresholds
from pizzacli.core import bits
from pizzacli.core.state import State
from pizzacli.games.bellows.rules.codes import SECRET_RACE
from pizzacli.games.bellows.rules.state import BellowsState

_SPARE_TURNS: Final = 2  # allows for extra and skipped turns; a seat's turn after these counts as no gain


@final
class BellowsEventTracker(EventTracker):
    """Tracks about one round of turns. A gain is a net gain in slices or, in the race, in hidden pizzas made."""

    def __init__(self, view: BellowsState) -> None:
        super().__init__()
        seat, events, is_coop = view.to_move, self.events, view.is_cooperative()
        self.seat, self.first = seat, view.turns
        self.end = view.turns + 1 + view.players + _SPARE_TURNS
        self.sign = i64(-1) if view.options.variant == SECRET_RACE else i64(1)
        self.wins_now = ThresholdEvents(events, "wins_this_turn", seat_thresholds(view, view.turn))
        self.wins_next = ThresholdEvents(events, "wins_next_turn", seat_thresholds(view, seat, (1,), (1,)))
        self.starves = ThresholdEvents(events, "starves", seat_thresholds(view, seat, [1] if is_coop else []))
        self.gains_now = ThresholdEvents(events, "gains_this_turn", seat_thresholds(view, view.turn, (1, 2, 3, 4, 5)))
        self.loses_now = ThresholdEvents(
            events, "loses_this_turn", seat_thresholds(view, seat, (1, 2), [] if is_coop else [1])
        )
        self.goes_again = ThresholdEvents(
            events, "goes_again", seat_thresholds(view, view.turn, [] if is_coop else [1])
        )
        self.gains_next = ThresholdEvents(events, "gains_next_turn", seat_thresholds(view, seat, (1, 2, 3), (1, 2, 3)))
        self.wins_soon = ThresholdEvents(events, "wins_soon", seat_thresholds(view, seat, (1,), [] if is_coop else [1]))
        lead_changes = [] if is_coop else [1, 2, 3]
        self.gains = ThresholdEvents(events, "gains_ground", seat_thresholds(view, seat, lead_changes))
        self.loses = ThresholdEvents(events, "loses_ground", seat_thresholds(view, seat, lead_changes))
        self.scores = vec[i64]([self._score(view, other) for other in range(int(view.players))])
        self.lead = self._lead(view)
        self.before: i64 = 0  # the score with which the turn in progress began
        self.have_played: i64 = 0  # the seats whose next turn is over

    def start(self) -> None:
        self.happened = 0
        self.have_played = 0

    def play(self, state: State, move: i64) -> None:
        table = cast(BellowsState, state)
        seat, number = table.turn, table.turns
        table.apply(move)
        if number >= self.end or (table.turns == number and not table.over):
            return
        has_won = _outright_win(table, seat)
        if number == self.first:
            self._note_first_turn(table, seat, has_won)
        elif not bits.has(self.have_played, seat):
            self.have_played |= bits.bit(seat)
            self.happened |= self.wins_next.reached(seat, has_won)
            self.happened |= self.gains_next.reached(seat, self._score(table, seat) - self.before)
        self.before = self._score(table, table.turn)
        if table.over or table.turns == self.end:
            self._note_end(table, number)

    def _note_first_turn(self, table: BellowsState, seat: i64, has_won: i64) -> None:
        self.happened |= self.wins_now.reached(seat, has_won)
        self.happened |= self.gains_now.reached(seat, self._score(table, seat) - self.scores[seat])
        for other in range(table.players):
            self.happened |= self.loses_now.reached(other, self.scores[other] - self._score(table, other))
        if table.turn == seat and not table.over:
            self.happened |= self.goes_again.reached(seat, 1)

    def _note_end(self, table: BellowsState, number: i64) -> None:
        change = self._lead(table) - self.lead
        self.happened |= self.gains.reached(self.seat, change) | self.loses.reached(self.seat, -change)
        for seat in range(table.players):
            self.happened |= self.wins_soon.reached(seat, _outright_win(table, seat))
        if table.over and table.winners == 0 and number <= self.first + 1:
            self.happened |= self.starves.reached(self.seat, 1)

    def _score(self, table: BellowsState, seat: i64) -> i64:
        return self.sign * table.score(seat)

    def _lead(self, table: BellowsState) -> i64:
        best = self._score(table, table.seat_after(self.seat))
        for rival in range(table.players):
            if rival != self.seat:
                best = max(best, self._score(table, rival))
        return self._score(table, self.seat) - best


def _outright_win(table: BellowsState, seat: i64) -> i64:
    """Returns 1 if the game is over and the seat has won it without a tie, and otherwise 0."""
    return i64(1) if table.over and table.returns(seat) == 1.0 else i64(0)
