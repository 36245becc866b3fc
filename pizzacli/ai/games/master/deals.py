"""Every deal that agrees with a view, for exact answers near the end of a game."""

import math

from pizzacli.games import bits
from pizzacli.games.master import orders
from pizzacli.games.master.cards import LARGE, SIZES
from pizzacli.games.master.seat import HIDDEN
from pizzacli.games.master.state import SCORING, MasterState

Deals = list[tuple[MasterState, float]]


def all_deals(view: MasterState, limit: int) -> Deals:
    """The deals with their weights, or none if there are over `limit` or the game cannot end this round."""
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
    """Those that may yet score: the orders of the others change nothing in a last round."""
    seats: list[int] = [view.to_move]
    end = view.starter if view.step == SCORING else view.to_move
    while view.after(seats[-1]) != end:
        seats.append(view.after(seats[-1]))
    return seats


def _with_card(deals: Deals, index: int) -> Deals:
    wider: Deals = []
    for deal, weight in deals:
        for card in bits.members(deal.unseen):
            twin = deal.copy()
            twin.unseen ^= bits.bit(card)
            twin.seats[index].unknown -= 1
            twin.seats[index].receive(card)
            wider.append((twin, weight))
    return wider


def _with_order(deals: Deals, index: int, size: int) -> Deals:
    """A large order shows every kind, so in a last round the other orders of its holder do not matter."""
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
            twin = deal.copy()
            twin.seats[index].set_order(size, order)
            wider.append((twin, weight * count / sum(copies)))
    return wider
