"""Works out which hidden orders the seats could hold.

A tally is a multiset of orders, packed into an integer with three bits for each order's count.
"""

import itertools

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.games.master.rules.cards import FIRST_ORDER, HIDDEN, ORDERS, SCORED, SIZES, UNSURE, Options, Seat


def one(order: i64) -> i64:
    """Returns the tally that holds just this order."""
    return 1 << 3 * order


def count(tally: i64, order: i64) -> i64:
    return (tally >> 3 * order) & 7


def listed(tally: i64) -> list[int]:
    return [order for order in range(ORDERS) for _ in range(count(tally, order))]


def known(seats: list[Seat]) -> i64:
    """Returns the tally of the orders that the seats are known to hold."""
    tally: i64 = 0
    for seat in seats:
        for size in range(i64(SIZES)):
            if seat.order(size) < ORDERS:
                tally += one(seat.order(size))
    return tally


def all_known(seat: Seat) -> bool:
    return seat.sizes(HIDDEN) | seat.sizes(UNSURE) == 0


def copies_left(options: Options, seen: i64, order: i64) -> i64:
    """Returns how many copies of an order are unseen. A position may name more copies than the deck has."""
    left = options.order_copies[order] - count(seen, order)
    return max(left, i64(0))


def possible(options: Options, seen: i64, size: i64) -> list[int]:
    """Lists the orders of one size of which a copy is unseen."""
    sized = range(int(FIRST_ORDER[size]), int(FIRST_ORDER[size + 1]))
    return [order for order in sized if copies_left(options, seen, order)]


def draw(options: Options, seen: i64, size: i64, rng: Random) -> i64:
    """Returns a random unseen order of one size."""
    total: i64 = 0
    for order in range(FIRST_ORDER[size], FIRST_ORDER[size + 1]):
        total += copies_left(options, seen, order)
    drawn = FIRST_ORDER[size]
    rest = rng.randrange(total) - copies_left(options, seen, drawn)
    while rest >= 0:
        drawn += 1
        rest -= copies_left(options, seen, drawn)
    return drawn


def scored_layouts(seats: list[Seat], used: i64) -> list[tuple[int, ...]]:
    """Lists every possibility for which sizes the seats have scored, each as a tuple with one set of sizes a seat."""
    choices = [
        [
            sizes
            for sizes in range(8)
            if bits.size(sizes) == SIZES - seat.orders_left and sizes & ~seat.sizes(UNSURE) == seat.sizes(SCORED)
        ]
        for seat in seats
    ]
    layouts: list[tuple[int, ...]] = []
    for layout in itertools.product(*choices):
        if _explains(sum(sizes << SIZES * seat for seat, sizes in enumerate(layout)), used):
            layouts.append(layout)
    return layouts


def determinize(options: Options, seats: list[Seat], used: i64, rng: Random) -> None:
    """Determinizes the orders: replaces each hidden one by a random unseen one."""
    if any(seat.sizes(UNSURE) for seat in seats):
        _determinize_sizes(seats, used, rng)
    seen = used + known(seats)
    for seat in seats:
        for size in range(i64(SIZES)):
            if seat.order(size) == HIDDEN:
                seat.set_order(size, draw(options, seen, size, rng))
                seen += one(seat.order(size))


def _determinize_sizes(seats: list[Seat], used: i64, rng: Random) -> None:
    """Resolves the UNSURE slots at random, retrying until the sizes scored account for all orders that were shown."""
    while True:
        layout: i64 = 0
        for seat in seats:
            scored = seat.sizes(SCORED)
            while bits.size(scored) < SIZES - seat.orders_left:
                scored |= bits.bit(bits.pick(seat.sizes(UNSURE) & ~scored, rng))
            layout = layout << SIZES | scored
        if _explains(layout, used):
            break
    for seat in reversed(seats):
        seat.settle_sizes(layout & 7)
        layout >>= SIZES


def _explains(layout: i64, used: i64) -> bool:
    """Returns whether the sizes scored, packed into three bits a seat, account for all the `used` orders."""
    for size in range(i64(SIZES)):
        room = bits.size((layout >> size) & 0o11111)
        for order in range(FIRST_ORDER[size], FIRST_ORDER[size + 1]):
            room -= count(used, order)
        if room < 0:
            return False
    return True
