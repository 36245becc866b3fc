"""A table of Master of Pizza, and how its moves are picked."""

from collections.abc import Hashable, Iterator

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.master.cards import (
    KINDS,
    ORDER_KINDS,
    ORDERS,
    SIZE_NAMES,
    UNKNOWN_VALUE,
    card_kind,
    card_of,
    card_value,
    stack_values,
)
from pizzacli.games.master.state import PLAY, SCORE, TRICKS, MasterState
from pizzacli.games.state import detail_of, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.master.drawing import order_sizes, stage
from pizzacli.io.games.master.writing import trick_cards
from pizzacli.io.games.pieces import BACK, SLOT
from pizzacli.io.scene import Area, Choice, Face, Piece, Rank, Row, Scene, around, by_button

_COLOURS = (1, 2, 3, 8, 9)  # by kind
_ROOMY = 4  # the most seats at which a small screen has room to frame one's orders, with their sizes and points


def scene(state: MasterState, names: Names, near: int) -> Scene:
    seats = [_seat(state, names[seat], seat, seat == near) for seat in range(state.players)]
    facts = [f"round {state.round} of {state.options.rounds}", stage(state)]
    return Scene("Master of Pizza", facts, around(near, seats, Area("", (), [_trick(state, names)])))


def _letters(state: MasterState, kind: int) -> str:
    """The start of the kind's name, with a number if another kind starts alike."""
    starts = [name[:2].title() for name in state.options.kinds]
    return starts[kind] if starts.count(starts[kind]) == 1 else f"{starts[kind][0]}{'ABCDE'[kind]}"


def _card(state: MasterState, card: int, key: Hashable = None) -> Piece:
    kind = card_kind(card)
    faces = (Face(str(card_value(card)), _COLOURS[kind]),)
    return Piece("card", faces, key, state.options.kinds[kind], _letters(state, kind))


def _highest(trick: list[int]) -> int:
    return max(card for card in trick if card_kind(card) == card_kind(trick[0]))


def _trick(state: MasterState, names: Names) -> Row:
    """Until the next lead, the trick just taken, whose last card would otherwise never be seen."""
    cards, leader, label = trick_cards(state), state.to_move - state.trick_size, "trick"
    last = [state.plays[at] for at in range(max(0, state.remembered - state.players), state.remembered)]
    # A position from a file tells who took the last trick only by who leads.
    if not cards and len(last) == state.players and (state.step == TRICKS or state.high_card == _highest(last)):
        taker = state.to_move if state.step == TRICKS else state.taker
        cards, leader, label = last, taker - last.index(_highest(last)), "last"
    pieces = [_card(state, card)._replace(is_lit=card == _highest(cards)) for card in cards]
    pieces += [SLOT] * (state.players - len(cards))
    named = [piece._replace(caption=names[(leader + at) % state.players]) for at, piece in enumerate(pieces)]
    return Row(label, named, Rank.NEAR)


def stack_piece(state: MasterState, seat: int, kind: int) -> Piece:
    values = stack_values(state.stacks[seat * KINDS + kind])
    if not values:
        return _card(state, card_of(kind, 0))._replace(faces=(Face("", _COLOURS[kind]),), is_empty=True)
    return BACK if values[-1] == UNKNOWN_VALUE else _card(state, card_of(kind, values[-1]))


def _seat(state: MasterState, name: str, seat: int, is_near: bool) -> Area:
    own = state.seats[seat]
    rows = [Row("stacks", [stack_piece(state, seat, kind) for kind in range(KINDS)], Rank.FAR, is_ruled=True)]
    orders = [
        Piece(
            "order",
            tuple(Face(_letters(state, kind), _COLOURS[kind]) for kind in bits.members(ORDER_KINDS[own.order(size)])),
            ("order", seat, size),
            size_name,
            note=plural(state.order_points(seat, own.order(size)), "point"),
        )
        for size, size_name in enumerate(SIZE_NAMES)
        if own.order(size) < ORDERS
    ]
    has_room = is_near and state.players <= _ROOMY
    rows += [Row("orders", orders, Rank.NEAR if has_room else Rank.FAR)] * bool(orders)
    if own.hand:
        held = [_card(state, card, card) for card in bits.members(own.hand)] + [BACK] * own.unknown
        rows.append(Row("hand", held, Rank.MAIN if is_near else Rank.FAR))
    facts = [plural(own.score, "point"), *[f"orders {order_sizes(own)}"] * (len(orders) < own.orders_left)]
    return Area(name, facts, rows, seat, seat == state.actor())


def choices(state: MasterState, names: Names) -> Iterator[Choice]:
    for move in state.moves():
        kind, detail = kind_of(move), detail_of(move)
        if kind == PLAY:
            yield Choice(move, [[detail]])
        elif kind == SCORE:
            yield Choice(move, [[("order", state.to_move, detail)]])
            yield by_button(move, SIZE_NAMES[detail])
        else:
            yield by_button(move, "wait")
