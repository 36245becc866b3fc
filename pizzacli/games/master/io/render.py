"""Draws a table of Master of Pizza, as text and as a scene, and the scoring at the end of a round."""

from collections.abc import Hashable, Iterable

from pizzacli.core import bits
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.master.io.files import trick_cards
from pizzacli.games.master.io.notation import order_names
from pizzacli.games.master.rules.cards import (
    KINDS,
    ORDER_KINDS,
    ORDERS,
    SIZE_NAMES,
    UNKNOWN_VALUE,
    UNSURE,
    Seat,
    card_kind,
    card_of,
    card_value,
    stack_values,
    values_in,
)
from pizzacli.games.master.rules.state import DEALING, PLAY, SCORE, TRICKS, MasterState
from pizzacli.io.interfaces import Names, Renderer
from pizzacli.io.pieces import BACK, SLOT
from pizzacli.io.scene import Area, Choice, Face, Piece, Rank, Row, Scene, around, by_button
from pizzacli.io.text import grammar, layout

_COLOURS = (1, 2, 3, 8, 9)  # The colour for each kind.
_ORDERS_WIDTH = len("small, medium")
_KINDS_WIDTH = 36  # The most letters that the five kinds' names may have, to fit on one line of a small screen.
_ROOMY = 4  # The most seats at which a small screen has room to draw the viewer's orders in full.


def _stage(state: MasterState) -> str:
    if state.step == TRICKS:
        size = state.options.hand_size
        return f"trick {size + 1 - state.seats[state.to_move].hand_size()} of {size}"
    return "dealing" if state.step == DEALING else "the end" if state.over else "scoring"


def _card_text(state: MasterState, card: int) -> str:
    return layout.coloured(state.options.card_name(card), _COLOURS[card_kind(card)])


def _orders_left(seat: Seat) -> str:
    """Returns the sizes of the orders that a seat still holds or, if those are not known, how many there are."""
    sizes = [SIZE_NAMES[size] for size in bits.members(seat.held_sizes())]
    if seat.sizes(UNSURE):
        return str(seat.orders_left)
    return "all three" if len(sizes) == len(SIZE_NAMES) else ", ".join(sizes) or "none"


def _seat_lines(state: MasterState, names: Names) -> list[str]:
    """Returns a table with each seat's points, the orders that it has left, and the top cards of its stacks."""
    rows = [("", f"points  {'orders left':{_ORDERS_WIDTH}}  top cards")]
    for index, seat in enumerate(state.seats):
        kinds = [kind for kind in range(KINDS) if state.stacks[index * KINDS + kind]]
        tops = " ".join(_card_text(state, card_of(kind, state.top(index, kind))) for kind in kinds)
        label = layout.seat_label(names, index, state.current_player())
        rows.append((label, f"{seat.score:6}  {_orders_left(seat):{_ORDERS_WIDTH}}  {tops or 'none'}"))
    return layout.labelled(rows)


def _trick_text(state: MasterState, names: Names) -> str:
    plays = []
    for seat, card in enumerate(trick_cards(state), state.to_move - state.trick_size):
        note = ", winning" if card == state.high_card else ""
        plays.append(f"{_card_text(state, card)} ({names[seat % state.players]}{note})")
    return ", ".join(plays)


def _own_rows(state: MasterState, index: int, name: str) -> list[tuple[str, str]]:
    """Returns labelled rows for a seat's hand and orders, as far as they are known."""
    seat, rows = state.seats[index], []
    whose = grammar.whose(layout.clip(name, layout.NAME_WIDTH))
    if seat.hand:
        cards = [*(_card_text(state, card) for card in bits.members(seat.hand)), *"?" * seat.unknown]
        rows.append((f"{whose} hand", " ".join(cards)))
    for size, size_name in enumerate(SIZE_NAMES):
        if seat.order(size) < ORDERS:
            kinds = " ".join(order_names(seat.order(size), state.options.kinds))
            worth = layout.dim(f"({plural(state.order_points(index, seat.order(size)), 'point')} now)")
            rows.append((f"  {size_name} order" if rows else f"{whose} {size_name} order", f"{kinds} {worth}"))
    return [(label[0].upper() + label[1:], text) for label, text in rows]


def _letters(state: MasterState, kind: int) -> str:
    """Returns a kind's first two letters. If another kind starts alike, the second becomes one of A to E."""
    starts = [name[:2].title() for name in state.options.kinds]
    return starts[kind] if starts.count(starts[kind]) == 1 else f"{starts[kind][0]}{'ABCDE'[kind]}"


def _card(state: MasterState, card: int, key: Hashable = None) -> Piece:
    kind = card_kind(card)
    faces = (Face(str(card_value(card)), _COLOURS[kind]),)
    return Piece("card", faces, key, state.options.kinds[kind], _letters(state, kind))


def _highest(trick: list[int]) -> int:
    return max(card for card in trick if card_kind(card) == card_kind(trick[0]))


def _trick(state: MasterState, names: Names) -> Row:
    """Returns the trick in progress or, until the next lead, the one just taken, so that its last card is seen."""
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


def _stack_piece(state: MasterState, seat: int, kind: int) -> Piece:
    """Returns a stack's top card. Where they fit, stacks spell out their kinds, as a key to the abbreviations."""
    values, kinds = stack_values(state.stacks[seat * KINDS + kind]), state.options.kinds
    if values and values[-1] == UNKNOWN_VALUE:
        return BACK
    piece = _card(state, card_of(kind, values[-1] if values else 0))
    if len("".join(kinds).encode()) <= _KINDS_WIDTH and piece.kind.istitle():
        piece = piece._replace(kind=kinds[kind])
    return piece if values else piece._replace(faces=(Face("", _COLOURS[kind]),), is_empty=True)


def _seat(state: MasterState, name: str, seat: int, is_near: bool) -> Area:
    own = state.seats[seat]
    rows = [Row("stacks", [_stack_piece(state, seat, kind) for kind in range(KINDS)], Rank.FAR, is_aligned=True)]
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
    if orders:
        rows.append(Row("orders", orders, Rank.NEAR if has_room else Rank.FAR))
    if own.hand:
        held = [_card(state, card, card) for card in bits.members(own.hand)] + [BACK] * own.unknown
        rows.append(Row("hand", held, Rank.MAIN if is_near else Rank.FAR))
    facts = [plural(own.score, "point")]
    if len(orders) < own.orders_left:
        facts.append(f"orders: {_orders_left(own)}")
    return Area(name, facts, rows, seat, seat == state.current_player())


def _stack_pieces(state: MasterState, seat: int, kinds: Iterable[int]) -> list[Piece]:
    return [_stack_piece(state, seat, kind) for kind in kinds]


class MasterRenderer(Renderer[MasterState]):
    def draw(self, state: MasterState, names: Names) -> str:
        rows = [("Trick", _trick_text(state, names))] if state.trick_size else []
        for seat, name in enumerate(names):
            rows += _own_rows(state, seat, name)
        title = layout.bold(f"Master of Pizza, round {state.round} of {state.options.rounds}: {_stage(state)}")
        return "\n".join([title, *_seat_lines(state, names), *layout.labelled(rows)])

    def scene(self, state: MasterState, names: Names, seat: int) -> Scene:
        seats = [_seat(state, names[each], each, each == seat) for each in range(state.players)]
        facts = [f"round {state.round} of {state.options.rounds}", _stage(state)]
        return Scene("Master of Pizza", facts, around(seat, seats, Area("", (), [_trick(state, names)])))

    def choices(self, state: MasterState, names: Names) -> Iterable[Choice]:
        for move in state.legal_moves():
            kind, detail = kind_of(move), detail_of(move)
            if kind == PLAY:
                yield Choice(move, [[detail]])
            elif kind == SCORE:
                yield Choice(move, [[("order", state.to_move, detail)]])
                yield by_button(move, SIZE_NAMES[detail])
            else:
                yield by_button(move, "wait")

    def unseen_cards(self, state: MasterState) -> list[str]:
        values = [" ".join(map(str, bits.members(values_in(state.unseen, kind)))) or "none" for kind in range(KINDS)]
        return ["Unseen cards:", *(f"  {name}: {left}" for name, left in zip(state.options.kinds, values, strict=True))]

    def round_summary(self, line: Line, end: MasterState, names: Names) -> tuple[Scene, str] | None:
        last, totals = line[-1][0], [seat.score for seat in end.seats]
        areas = []
        for seat, name in enumerate(names):
            row = Row("", _stack_pieces(last, seat, range(KINDS)), Rank.FAR)
            areas.append(Area(name, ["no order", f"total {totals[seat]}"], [row]))
        for state, move in line:
            if kind_of(move) == SCORE:
                seat, size = state.to_move, detail_of(move)
                order = state.seats[seat].order(size)
                kinds, points = bits.members(ORDER_KINDS[order]), state.order_points(seat, order)
                added = "+".join(str(state.top(seat, kind)) for kind in kinds)
                row = Row("", _stack_pieces(state, seat, kinds), note=f"{added} = {points}")
                facts = [f"{SIZE_NAMES[size]} order, {plural(points, 'point')}", f"total {totals[seat]}"]
                areas[seat] = Area(names[seat], facts, [row], is_active=True)
        leaders = listing(name for name, total in zip(names, totals, strict=True) if total == max(totals))
        summary = f"in the lead after round {last.round}: {leaders}, with {plural(max(totals), 'point')}"
        summary = summary if any(totals) else "nobody has scored yet"
        scene = Scene(f"The end of round {last.round}", [f"at most {plural(end.options.rounds, 'round')}"], areas)
        return scene, summary
