"""What can be counted after a move of Master of Pizza."""

import math

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.master.cards import card_kind, card_value, values_in
from pizzacli.games.master.state import PLAY, SCORE, MasterState
from pizzacli.games.state import Line, detail_of, kind_of
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.master.writing import trick_cards
from pizzacli.io.text import grammar


def _safety(state: MasterState, card: int) -> float:
    """The share of the deals in which no later player holds a card that beats this one."""
    later = [state.seats[(state.to_move + step) % state.players] for step in range(1, state.players - state.trick_size)]
    if any(values_in(seat.hand, card_kind(card)) >> card_value(card) for seat in later):
        return 0.0
    higher, unseen = bits.size(values_in(state.unseen, card_kind(card)) >> card_value(card)), bits.size(state.unseen)
    held = sum(seat.unknown for seat in later)
    return math.comb(unseen - higher, held) / math.comb(unseen, held)


def _gain(state: MasterState, seat: int, card: int) -> int:
    """To the seat's top cards, if it took the trick as it lies with this card."""
    tops = {card_kind(played): card_value(played) for played in [*trick_cards(state), card]}
    return sum(value - state.top(seat, kind) for kind, value in tops.items())


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    seat, detail = state.to_move, detail_of(move)
    if kind_of(move) != PLAY:
        points = state.order_points(seat, state.seats[seat].order(detail)) if kind_of(move) == SCORE else 0
        return [Measure("points", points, 1, f"scores {plural(points, 'point')} now")]
    spent = Measure("spent", card_value(detail), 0, f"spends a {card_value(detail)}", f"a {card_value(detail)}")
    if not state.beats(detail):
        gift = _gain(state, state.taker, detail)
        return [
            Measure("takes", 0, 0, "lets the trick go", "letting it go"),
            Measure(
                "gift", gift, -1, f"changes {grammar.whose(names[state.taker])} top cards by {gift:+}", f"{gift:+}"
            ),
            spent,
        ]
    safety, gain = round(100 * _safety(state, detail)), _gain(state, seat, detail)
    return [
        Measure(
            "takes",
            1,
            0,
            f"goes for the trick, which changes your top cards by {gain:+}",
            f"going for it, for {gain:+}",
        ),
        Measure("gain", gain, 1, f"changes your top cards by {gain:+} if it takes the trick", f"{gain:+}"),
        Measure("safety", safety, 0, f"cannot be beaten in {safety}% of the deals", f"{safety}%"),
        spent,
    ]
