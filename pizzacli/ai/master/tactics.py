"""Which card to play: what it does to the stacks now, against what it is worth later.

This is the search's innermost loop, so it counts in whole 256ths of a point.
"""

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
    VALUES,
    card_kind,
    card_of,
    card_value,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.state import PLAY, MasterState
from pizzacli.games.state import MAX_PLAYERS, encode

# What a sensible person weighs, in points of their own stacks. `greedy` plays by these as they stand.
PLAIN: Final[tuple[float, ...]] = (
    0.4,  # a point on a rival's stack
    0.3,  # the chance that one higher card still out is played, for each seat yet to play
    2.0,  # the value of the cards that later seats throw on a trick that they cannot win
    0.4,  # a point of a kind on the mover's smallest order, over and above
    0.8,  # a point of any kind
    0.0,  # taking a trick, and with it the lead
    0.5,  # how far the tops that a trick covers count, with all tricks still to come
    *(0.0, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6, 2.2),  # keeping a 0, ..., a 7 for the last trick
    *(0.0, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6, 2.2),  # and how much more, with all tricks still to come
)
_KEEP: Final = 7  # where the values of keeping start
_MOST_CARDS: Final = 10
_SHIFT: Final = 8
_ONE: Final = 1 << _SHIFT
_SIZES: Final = vec[i64]([bits.size(values) for values in range(1 << VALUES)])
_ENDS: Final = vec[i64]([values & -values | bits.bit(bits.highest(values | 1)) & values for values in range(256)])
_LOWEST: Final = vec[i64]([bits.lowest(values) for values in range(1 << VALUES)])


def _fixed(numbers: list[float]) -> vec[i64]:
    return vec[i64]([round(number * _ONE) for number in numbers])


@final
class Tactics:
    def __init__(self, weights: list[float]) -> None:
        fixed = _fixed(weights)
        self.spite = fixed[0]
        self.junk = fixed[2]
        self.wanted = fixed[3]
        self.any_kind = fixed[4]
        self.lead = fixed[5]
        safe = 1.0 - min(1.0, abs(weights[1]))
        self.holds = _fixed([safe ** (higher * later) for later in range(MAX_PLAYERS) for higher in range(VALUES)])
        early = [max(0, cards - 2) / (_MOST_CARDS - 2) for cards in range(_MOST_CARDS + 1)]
        self.covered = _fixed([1.0 + (weights[6] - 1.0) * share for share in early])
        self.keep = _fixed(
            [weights[at] + weights[at + VALUES] * share for share in early for at in range(_KEEP, _KEEP + VALUES)]
        )

    def best(self, state: MasterState, ranking: Ranking | None) -> i64:
        """The best play. With a ranking, offers it every card; without, tries only each kind's two ends."""
        seat = state.seats[state.to_move]
        hand = seat.hand
        cards = bits.size(hand)
        later = state.players - 1 - state.trick_size
        covered = self.covered[cards]
        smallest = seat.order(0) if seat.order(0) < ORDERS else seat.order(1)
        wanted = ORDER_KINDS[smallest] if smallest < ORDERS else i64(31)

        # The tops as they would be if the mover took the trick as it lies, and if its winner so far did.
        mine = seat.tops
        theirs = state.seats[state.taker].tops if state.trick_size else mine
        taking = self.lead + later * (self.junk - covered * tops_sum(mine) // KINDS)
        for index in range(state.trick_size):
            card = state.trick_card(index)
            kind = card_kind(card)
            points = card_value(card) << _SHIFT
            worth = self.any_kind + self.wanted * ((wanted >> kind) & 1)
            taking += (worth * (points - covered * top_in(mine, kind))) >> _SHIFT
            taking += (self.spite * (points - covered * top_in(theirs, kind))) >> _SHIFT
            mine = with_top(mine, card)
            theirs = with_top(theirs, card)

        out = ~(state.played | hand)
        to_beat = state.high_card if state.trick_size else i64(-1)
        best: i64 = 0
        best_merit: i64 = -(1 << 40)
        for kind in range(i64(KINDS)):
            values = values_in(hand, kind) if ranking is not None else _ENDS[values_in(hand, kind)]
            under = covered * top_in(theirs, kind) if to_beat >= 0 else self.junk
            can_win = to_beat < 0 or kind == card_kind(to_beat)
            while values:
                value = _LOWEST[values]
                values &= values - 1
                card = card_of(kind, value)
                gift = (self.spite * ((value << _SHIFT) - under)) >> _SHIFT
                merit = -gift - self.keep[cards * VALUES + value]
                if can_win and card > to_beat:
                    worth = self.any_kind + self.wanted * ((wanted >> kind) & 1)
                    gain = (worth * ((value << _SHIFT) - covered * top_in(mine, kind))) >> _SHIFT
                    holds = self.holds[later * VALUES + _SIZES[values_in(out, kind) >> value]]
                    merit += (holds * (taking + gift + gain)) >> _SHIFT
                if ranking is not None:
                    ranking.offer(encode(PLAY, card), bits.real(merit))
                best = card if merit > best_merit else best
                best_merit = max(merit, best_merit)
        return encode(PLAY, best)
