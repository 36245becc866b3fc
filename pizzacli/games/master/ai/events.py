"""The events that rollouts count in Master of Pizza, so that advice can say why one move beats another."""

from __future__ import annotations

from typing import cast, final

from mypy_extensions import i64

from pizzacli.ai.search.events import EventTracker, ThresholdEvents, seat_thresholds
from pizzacli.core import bits
from pizzacli.core.state import State, detail_of, kind_of
from pizzacli.games.master.rules.cards import KINDS, ORDER_KINDS, ORDERS, SIZE_NAMES, SIZES, top_in, tops_sum
from pizzacli.games.master.rules.state import PLAY, ROUND_TICKS, SCORE, MasterState


@final
class TrickEventTracker(EventTracker):
    """Tracks what follows a card, to the end of the round.

    A trick gains or loses the change in the taker's top cards. For the advised seat, only kinds on its orders count.
    """

    def __init__(self, view: MasterState) -> None:
        super().__init__()
        seat, events = view.to_move, self.events
        self.view = view
        self.end = (view.round + 1) * ROUND_TICKS
        self.kinds: i64 = 0
        for size in range(i64(SIZES)):
            if view.seats[seat].order(size) < ORDERS:
                self.kinds |= ORDER_KINDS[view.seats[seat].order(size)]
        self.gains = ThresholdEvents(events, "gains_by_trick", seat_thresholds(view, seat, (1, 4, 8, 12), (3, 7, 11)))
        self.loses = ThresholdEvents(events, "loses_by_trick", seat_thresholds(view, seat, (1, 4), (1, 4)))
        self.takes = ThresholdEvents(events, "takes_trick", seat_thresholds(view, seat))
        self.gains_later = ThresholdEvents(events, "gains_later", seat_thresholds(view, seat, (3, 6, 10)))
        self.loses_later = ThresholdEvents(events, "loses_later", seat_thresholds(view, seat, (2, 5), (4,)))
        self.scores = ThresholdEvents(
            events, "scores", seat_thresholds(view, seat, (1, 10, 14, 18, 22, 26), (12, 17, 23))
        )
        self.leads = ThresholdEvents(events, "leads", seat_thresholds(view, seat))
        self.is_first = True  # Whether the trick of the root move is still being played.

    def start(self) -> None:
        self.happened = 0
        self.is_first = True

    def play(self, state: State, move: i64) -> None:
        table, view = cast(MasterState, state), self.view
        if table.round != view.round:
            table.apply(move)
        elif kind_of(move) != PLAY:
            table.apply(move)
            if table.over or table.round != view.round:
                for seat in range(table.players):
                    self.happened |= self.scores.reached(seat, table.score(seat) - view.score(seat))
                self.happened |= self.leads.reached(view.to_move, (table.leaders(1) >> view.to_move) & 1)
        elif table.trick_size + 1 < table.players:
            table.apply(move)
        else:
            taker = table.to_move if table.beats(detail_of(move)) else table.taker
            before = self._worth(table, taker)
            table.apply(move)
            self._note_trick(taker, self._worth(table, taker) - before)

    def _note_trick(self, taker: i64, change: i64) -> None:
        if self.is_first:
            self.is_first = False
            self.happened |= self.gains.reached(taker, change) | self.loses.reached(taker, -change)
            self.happened |= self.takes.reached(taker, 1)
        else:
            self.happened |= self.gains_later.reached(taker, change) | self.loses_later.reached(taker, -change)

    def _worth(self, table: MasterState, seat: i64) -> i64:
        tops = table.seats[seat].tops
        if seat != self.view.to_move:
            return tops_sum(tops)
        worth: i64 = 0
        for kind in range(i64(KINDS)):
            if bits.has(self.kinds, kind):
                worth += top_in(tops, kind)
        return worth


@final
class OrderEventTracker(EventTracker):
    """Tracks what follows a scoring move to the end of the game, such as what each order brings when it is scored."""

    def __init__(self, view: MasterState) -> None:
        super().__init__()
        seat, events = view.to_move, self.events
        own = view.seats[seat]
        self.view = view
        self.end = (view.options.rounds + 1) * ROUND_TICKS
        self.wins_now = ThresholdEvents(events, "wins_game_this_round", seat_thresholds(view, seat, (1,), (1,)))
        self.unscored = ThresholdEvents(events, "leaves_order", seat_thresholds(view, seat, (1, 2)))
        self.orders: list[ThresholdEvents] = []
        for size in range(SIZES):
            now: int = view.order_points(seat, own.order(size)) if own.order(size) < ORDERS else -1
            points = [each for each in (now, now + 1, now + 5) if each > 0 and now >= 0]
            self.orders.append(
                ThresholdEvents(events, f"{SIZE_NAMES[size]}_brings", seat_thresholds(view, seat, points))
            )
        self.rivals_finish = ThresholdEvents(events, "scores_all_orders", seat_thresholds(view, seat, (), (1,)))
        self.total = ThresholdEvents(
            events, "scores_in_all", seat_thresholds(view, seat, (10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65))
        )

    def play(self, state: State, move: i64) -> None:
        table, seat = cast(MasterState, state), self.view.to_move
        before, is_own = table.score(seat), table.to_move == seat
        table.apply(move)
        if is_own and kind_of(move) == SCORE:
            self.happened |= self.orders[detail_of(move)].reached(seat, table.score(seat) - before)
        if table.over:
            self.happened |= self.unscored.reached(seat, table.seats[seat].orders_left)
            self.happened |= self.total.reached(seat, table.score(seat) - self.view.score(seat))
            for other in range(table.players):
                self.happened |= self.rivals_finish.reached(other, 1 - table.seats[other].orders_left)
                if table.round == self.view.round:
                    self.happened |= self.wins_now.reached(other, (table.winners >> other) & 1)
