"""Exact reasoning near the end of Master of Pizza: leads that cannot be lost, and all determinizations of a view."""

import math
from typing import cast, final

from mypy_extensions import i64

from pizzacli.ai.search.model import Endgame
from pizzacli.core import bits
from pizzacli.core.state import NO_MOVE, State, encode
from pizzacli.games.master.ai.features import ALL_KINDS, MOST_KINDS, has_yet_to_score
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import HIDDEN, KINDS, LARGE, SIZES, VALUES, tops_sum
from pizzacli.games.master.rules.state import SCORE, SCORING, SHOWING, MasterState

Deals = list[tuple[MasterState, float]]  # Determinizations, each with its relative probability.


@final
class MasterEndgame(Endgame):
    def may_win_soon(self, state: State, seat: i64) -> bool:
        is_scoring = cast(MasterState, state).step == SCORING and state.to_move == seat
        return (is_scoring and state.knows(seat)) or self.has_won(state, seat)

    def has_won(self, state: State, seat: i64) -> bool:
        """Returns whether no rival could catch up, even with the highest card on every stack."""
        table = cast(MasterState, state)
        for rival in range(table.players):
            if rival != seat and table.score(rival) + _most_to_gain(table, rival) >= table.score(seat):
                return False
        return True

    def dominant_move(self, state: State) -> i64:
        table = cast(MasterState, state)
        return best_final_order(table) if table.step == SCORING and table.is_last_round() else i64(NO_MOVE)

    def determinizations(self, view: State, limit: int) -> list[tuple[State, float]]:
        return [(deal, weight) for deal, weight in _all_deals(cast(MasterState, view), limit)]


def _most_to_gain(state: MasterState, seat: i64) -> i64:
    held = state.seats[seat].held_sizes()
    if not state.is_last_round() or state.step == SHOWING:
        return (VALUES - 1) * (ALL_KINDS[held] + (i64(KINDS) if state.step == SHOWING else i64(0)))
    if not has_yet_to_score(state, seat):
        return 0
    return tops_sum(state.seats[seat].tops) if state.step == SCORING else (VALUES - 1) * MOST_KINDS[held]


def best_final_order(state: MasterState) -> i64:
    """Returns the move that scores the most points. In the last round, no other move can be better."""
    own = state.seats[state.to_move]
    held = own.held_sizes()
    if held != 3:
        return encode(SCORE, bits.highest(held))
    is_medium = state.order_points(state.to_move, own.order(1)) > state.order_points(state.to_move, own.order(0))
    return encode(SCORE, 1 if is_medium else 0)


def _all_deals(view: MasterState, limit: int) -> Deals:
    """Returns every determinization, or none if there are more than `limit` or the game cannot end in this round."""
    if not view.is_last_round() and all(seat.orders_left > 1 for seat in view.seats):
        return []
    unknown: int = sum(seat.unknown for seat in view.seats)
    pool: int = bits.size(view.unseen)
    # Where unseen cards may lie in stacks as well as in hands, the deals are not all equally likely.
    if unknown and (math.perm(pool, unknown) > limit or view.unlisted or any(view.buried)):
        return []
    deals: Deals = []
    for layout in orders.scored_layouts(view.seats, view.used_orders):
        deal = view.copy()
        for seat, scored in zip(deal.seats, layout, strict=True):
            seat.settle_sizes(scored)
        deals.append((deal, 1.0))
    for index in _seats_that_matter(view):
        for _ in range(view.seats[index].unknown):
            deals = _with_card(deals, index)
        for size in range(SIZES - 1, -1, -1):
            if len(deals) > limit:
                return []
            deals = _with_order(deals, index, size)
    return deals if len(deals) <= limit else []


def _seats_that_matter(view: MasterState) -> list[int]:
    """Lists the seats that may still score in this round. In a last round, the others' orders change nothing."""
    seats: list[int] = [view.to_move]
    end = view.starter if view.step == SCORING else view.to_move
    while view.seat_after(seats[-1]) != end:
        seats.append(view.seat_after(seats[-1]))
    return seats


def _with_card(deals: Deals, index: int) -> Deals:
    """Splits each determinization into one for each card that an unknown card of seat `index` could be."""
    wider: Deals = []
    for deal, weight in deals:
        for card in bits.members(deal.unseen):
            clone = deal.copy()
            clone.unseen ^= bits.bit(card)
            clone.seats[index].unknown -= 1
            clone.seats[index].receive(card)
            wider.append((clone, weight))
    return wider


def _with_order(deals: Deals, index: int, size: int) -> Deals:
    """Splits each determinization into one for each order that the hidden order of this seat and size could be.

    It skips a seat's smaller orders while it holds the large one, which scores at least as much in a last round.
    """
    wider: Deals = []
    for deal, weight in deals:
        seat = deal.seats[index]
        if seat.order(size) != HIDDEN or (size != LARGE and bits.has(seat.held_sizes(), LARGE)):
            wider.append((deal, weight))
            continue
        seen = deal.seen_orders()
        possible = orders.possible(deal.options, seen, size)
        copies = [float(orders.copies_left(deal.options, seen, order)) for order in possible]
        for order, count in zip(possible, copies, strict=True):
            clone = deal.copy()
            clone.seats[index].set_order(size, order)
            wider.append((clone, weight * count / sum(copies)))
    return wider
