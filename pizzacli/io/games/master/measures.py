"""What can be counted after a move of Master of Pizza."""

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.master.cards import ORDERS, SIZE_NAMES, card_kind, card_value, values_in
from pizzacli.games.master.state import PLAY, SCORE, MasterState
from pizzacli.games.state import Line, detail_of, kind_of
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.master.wording import changes, ordered_kinds

_LOW, _HIGH = 2, 5  # the highest low card, and the lowest high one


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    if kind_of(move) == PLAY:
        return [*_trick(state, detail_of(move), names), *_spent(state, detail_of(move))]
    seat, size = state.to_move, detail_of(move)
    points = state.order_points(seat, state.seats[seat].order(size)) if kind_of(move) == SCORE else 0
    found = [Measure("points", points, 1, f"scores {plural(points, 'point')}")]
    found *= state.is_last_round() or kind_of(move) == SCORE
    for other, name in enumerate(SIZE_NAMES):
        is_spent = kind_of(move) == SCORE and size == other
        found.append(
            Measure(f"{name}_brings", is_spent, -1, f"spends the order on {plural(points, 'point')}", None, False)
        )
        if (order := state.seats[seat].order(other)) < ORDERS:
            worth = plural(state.order_points(seat, order), "point")
            found.append(Measure(f"{name}_kept", not is_spent, -1, f"passes up {worth} now", None, False))
    return found


def _trick(state: MasterState, card: int, names: Names) -> list[Measure]:
    """Only for its last card, since later ones would change the count."""
    if state.trick_size < state.players - 1:
        return []
    seat, taker = state.to_move, state.to_move if state.beats(card) else state.taker
    change = changes(state, taker, card)
    own = sum(change[kind] for kind in change if taker == seat and bits.has(ordered_kinds(state), kind))
    gift = sum(change.values()) if taker != seat else 0
    gains = f"gains {own or 'nothing'} for your orders" if own >= 0 else f"costs your orders {-own}"
    name = names[state.taker]
    gives = f"gives {plural(gift, 'point') if gift else 'nothing'} to {name}"
    spoils = f"takes {plural(-gift, 'point')} off {name}"
    return [
        Measure("gain", own, 1, gains, f"gaining {own or 'nothing'}" if own >= 0 else f"costing {-own}"),
        Measure(
            f"gift {state.taker}",
            gift,
            -1,
            *((gives, f"{gift or 'none'}") if gift >= 0 else (spoils, f"taking {-gift} off")),
        ),
    ]


def _spent(state: MasterState, card: int) -> list[Measure]:
    """Each is 1 if the move uses up a card of that sort."""
    kind, value = card_kind(card), card_value(card)
    is_wanted = bits.has(ordered_kinds(state), kind)
    others = [seat for seat in range(state.players) if seat != state.to_move]
    is_top = not any(values_in(state.possible_cards(seat), kind) >> value for seat in others)
    return [
        Measure("winners", is_top and value >= _HIGH, -1, "uses up a card that nobody can beat", None, False),
        Measure("high", is_wanted and value >= _HIGH, -1, "uses up a high card that your orders need", None, False),
        Measure("low", value <= _LOW, -1, "uses up a low card", None, False),
    ]
