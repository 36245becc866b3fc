"""Which card to play: what it does to the stacks now, against what it is worth later."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import (
    KINDS,
    ORDER_KINDS,
    ORDERS,
    SIZES,
    VALUES,
    card_kind,
    card_of,
    card_value,
    values_in,
)
from pizzacli.games.master.state import PLAY, MasterState
from pizzacli.games.state import MAX_PLAYERS, encode

# What a sensible person weighs, in points of their own stacks. `greedy` plays by these as they stand.
PLAIN: Final[tuple[float, ...]] = (
    0.4,  # a point on a rival's stack
    0.3,  # the chance that one higher card still out is played, for each seat yet to play
    2.0,  # the value of the cards that later seats throw on a trick that they cannot win
    0.2,  # a kind, for each of the mover's orders that shows it
    0.6,  # a kind in any case
    0.0,  # taking a trick, and with it the lead
    0.5,  # how far the tops that a trick covers count, with all tricks still to come
    *(0.0, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6, 2.2),  # keeping a 0, ..., a 7 for the last trick
    *(0.0, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6, 2.2),  # and how much more, with all tricks still to come
)
_KEEP: Final = 7  # where the values of keeping start
_MOST_CARDS: Final = 10


@final
class Tactics:
    def __init__(self, weights: list[float]) -> None:
        self.spite, risk, self.junk, self.wanted, self.any_kind, self.lead, covered = weights[:_KEEP]
        safe = 1.0 - min(1.0, max(0.0, risk))
        self.holds = vec[float]([safe ** (higher * later) for later in range(MAX_PLAYERS) for higher in range(VALUES)])
        early = [max(0, cards - 2) / (_MOST_CARDS - 2) for cards in range(_MOST_CARDS + 1)]
        last = weights[_KEEP : _KEEP + VALUES]
        more = weights[_KEEP + VALUES : _KEEP + 2 * VALUES]
        self.keep = vec[float]([last[value] + more[value] * share for share in early for value in range(VALUES)])
        self.covered = vec[float]([1.0 + (covered - 1.0) * share for share in early])
        self.worth = vec[float]([0.0] * KINDS)  # of a point of each kind, to the mover
        self.mine = vec[float]([0.0] * KINDS)  # the mover's tops, if they took the trick as it lies
        self.theirs = vec[float]([0.0] * KINDS)  # the same for the seat that is winning it

    def rank(self, state: MasterState, ranking: Ranking) -> None:
        """Offers every card, or where only one is wanted, the lowest and the highest of each kind."""
        mover = state.to_move
        seat = state.seats[mover]
        cards = bits.size(seat.hand)
        later = state.players - 1 - state.trick_size
        covered = self.covered[cards]

        # Lay the trick on both sets of stacks.
        exposure = 0.0
        for kind in range(i64(KINDS)):
            self.worth[kind] = self.any_kind
            self.mine[kind] = covered * float(state.top(mover, kind))
            self.theirs[kind] = covered * float(state.top(state.taker, kind)) if state.trick_size else self.junk
            exposure += self.mine[kind]
        for size in range(i64(SIZES)):
            if seat.order(size) < ORDERS:
                kinds = ORDER_KINDS[seat.order(size)]
                for kind in range(i64(KINDS)):
                    self.worth[kind] += self.wanted * float((kinds >> kind) & 1)
        taking = self.lead + float(later) * (self.junk - exposure / KINDS)
        for index in range(state.trick_size):
            kind = card_kind(state.trick_card(index))
            points = float(card_value(state.trick_card(index)))
            taking += self.worth[kind] * (points - self.mine[kind]) + self.spite * (points - self.theirs[kind])
            self.mine[kind] = points
            self.theirs[kind] = points

        out = state.unseen
        for other in state.seats:
            out |= other.hand
        out &= ~seat.hand

        for kind in range(i64(KINDS)):
            values = values_in(seat.hand, kind)
            if values and ranking.room == 1:
                values = values & -values | bits.bit(bits.highest(values))
            while values:
                value = bits.lowest(values)
                values &= values - 1
                card = card_of(kind, value)
                gift = self.spite * (float(value) - self.theirs[kind])
                merit = -gift - self.keep[cards * VALUES + value]
                if state.beats(card):
                    holds = self.holds[later * VALUES + bits.size(values_in(out, kind) >> value)]
                    merit += holds * (taking + gift + self.worth[kind] * (float(value) - self.mine[kind]))
                ranking.offer(encode(PLAY, card), merit)
