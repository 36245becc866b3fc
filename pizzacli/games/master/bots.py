"""The `GameAI` of Master of Pizza, with its bot `greedy`.

`greedy` weighs what a card does to the stacks now against what it may be worth later, by hand-set rules of thumb. It
counts in whole 256ths of a point.
"""

from typing import Final

from librt.random import Random

from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import SearchModel
from pizzacli.core import bits
from pizzacli.core.state import encode
from pizzacli.games.master import WEIGHTS
from pizzacli.games.master.ai.evaluator import new_search_model
from pizzacli.games.master.ai.events import OrderEventTracker, TrickEventTracker
from pizzacli.games.master.ai.features import has_yet_to_score
from pizzacli.games.master.rules.cards import (
    KINDS,
    ORDER_KINDS,
    SMALLEST_ORDER,
    card_kind,
    card_value,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.rules.state import PLAY, SCORE, TRICKS, WAIT, MasterState

_ONE: Final = 256
_SPITE: Final = 102  # The cost of a point on a rival's stack.
_ANY_KIND: Final = 205  # The worth of a point on one of its own stacks.
_WANTED: Final = 102  # The extra worth if that kind is on its smallest order.
_JUNK: Final = 2 * _ONE  # The expected value of a card that a later seat throws on a trick that it cannot win.
_SAFE: Final = 0.7  # For each unseen higher card, the chance that a later seat does not play it.
_FAIR_TOP: Final = 3.5  # It scores an order if the top cards of its kinds average at least this.
_KEEP: Final[tuple[float, ...]] = (0.0, 0.1, 0.2, 0.4, 0.7, 1.1, 1.6, 2.2)  # The worth of keeping a card, by value.


def _greedy_play(state: MasterState) -> int:
    seat = state.seats[state.to_move]
    later: int = state.players - 1 - state.trick_size
    # Early in a round, the cards kept count double and the top cards that get covered count half.
    early = max(0, int(bits.size(seat.hand)) - 2) / 8
    covered = round((1.0 - 0.5 * early) * _ONE)
    wanted = ORDER_KINDS[seat.smallest_order()]

    def change(tops: int, card: int) -> int:
        return int(card_value(card)) * _ONE - covered * int(top_in(tops, card_kind(card)))

    def gain(tops: int, card: int) -> int:
        return (_ANY_KIND + (_WANTED if bits.has(wanted, card_kind(card)) else 0)) * change(tops, card) // _ONE

    # These become the tops of the mover, and of the seat that is winning, if each took the trick as it lies.
    mine: int = seat.tops
    theirs: int = state.seats[state.taker].tops
    taking = later * (_JUNK - covered * int(tops_sum(mine)) // KINDS)
    for index in range(state.trick_size):
        played = state.trick_card(index)
        taking += gain(mine, played) + _SPITE * change(theirs, played) // _ONE
        mine = with_top(mine, played)
        theirs = with_top(theirs, played)

    def value(card: int) -> int:
        value: int = card_value(card)
        gift = _SPITE * (change(theirs, card) if state.trick_size else value * _ONE - _JUNK) // _ONE
        total = -gift - round((_KEEP[value] + _KEEP[value] * early) * _ONE)
        if state.beats(card):
            higher: int = bits.size(values_in(~(state.played | seat.hand), card_kind(card)) >> value)
            total += round(_SAFE ** (higher * later) * _ONE) * (taking + gift + gain(mine, card)) // _ONE
        return total

    return encode(PLAY, max(bits.members(seat.hand), key=value))


def _score_to_beat(state: MasterState) -> float:
    """Returns the best score that a rival can expect if the mover ends the game with this round."""
    return max(
        int(seat.score) + (int(tops_sum(seat.tops) * kinds) / KINDS if has_yet_to_score(state, rival) else 0.0)
        for rival, seat in enumerate(state.seats)
        for kinds in [bits.highest(seat.held_sizes()) + SMALLEST_ORDER]
        if rival != state.to_move
    )


def _greedy_scoring(state: MasterState) -> int:
    seat = state.seats[state.to_move]

    def value(size: int) -> float:
        points: int = state.order_points(state.to_move, seat.order(size))
        if state.is_last_round():
            return points
        if seat.orders_left == 1:
            return int(seat.score) + points - _score_to_beat(state)
        can_wait = state.options.rounds - state.round >= seat.orders_left
        return points - _FAIR_TOP * (size + SMALLEST_ORDER) + (0 if can_wait else 99)

    best = max(bits.members(seat.held_sizes()), key=value)
    return encode(SCORE, best) if value(best) >= 0 else WAIT


class MasterAI(GameAI[MasterState]):
    weights_folder = WEIGHTS

    def search_model(self, view: MasterState) -> SearchModel:
        return new_search_model()

    def event_tracker(self, view: MasterState) -> EventTracker:
        return TrickEventTracker(view) if view.step == TRICKS else OrderEventTracker(view)

    def greedy_move(self, view: MasterState, rng: Random) -> int:
        return _greedy_play(view) if view.step == TRICKS else _greedy_scoring(view)
