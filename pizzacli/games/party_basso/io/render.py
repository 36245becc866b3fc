"""The parts of the table's display that Pizza Party and Pizza Basso share."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import LOG, SIGNS, SQRT
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.errors import plural
from pizzacli.games.party_basso.rules.state import PASS, PartyBassoState
from pizzacli.io.interfaces import Names, Renderer
from pizzacli.io.pieces import hand_pieces, pizza_piece
from pizzacli.io.scene import Area, Button, Choice, Edit, Rank, Row, Scene, around, by_button
from pizzacli.io.schema import toppings
from pizzacli.io.text import layout

S = TypeVar("S", bound=PartyBassoState)
_CARDS_AT_A_GLANCE = 5  # A larger hand is labelled with its size.


def draw_table(state: PartyBassoState, names: Names, about_pizza: Sequence[tuple[str, str]] = ()) -> list[str]:
    """Returns the lines for the pizza, each seat and the piles. The labelled rows `about_pizza` follow the pizza."""
    rows = [] if state.pizza == NO_PIZZA else [("Pizza", toppings.draw_pizza(state.pizza)), *about_pizza]
    scores = [", ".join(_scores(state, seat)) for seat in range(state.players)]
    for seat, hand in enumerate(state.hands):
        cards = " ".join(toppings.draw_hand(hand)) if hand.cards else plural(hand.size(), "card")
        label = layout.seat_label(names, seat, state.current_player())
        rows.append((label, f"{scores[seat]:{max(map(len, scores))}}   holds {cards}"))
    piles = f"{plural(state.deck.pile, 'card')} and {plural(state.pizzas.size, 'pizza')}"
    rows.append(("Piles", piles))
    if state.passes:
        rows.append(("Passes", f"{state.passes} in a row"))
    return layout.labelled(rows)


def _scores(state: PartyBassoState, seat: int) -> list[str]:
    points = plural(state.points[seat], "point")
    return [points, f"{plural(state.rounds_won[seat], 'round')} won"] if state.rounds_won[seat] else [points]


def table_scene(
    state: PartyBassoState, names: Names, viewer: int, title: str, facts: list[str], note: str = ""
) -> Scene:
    """Returns the table as `viewer` sees it. `facts` go into the heading, and `note` follows the pizza's value."""
    seats = [_seat_area(state, names[seat], seat, viewer) for seat in range(state.players)]
    value = "" if state.pizza == NO_PIZZA else f"= {pizzas.VALUE[state.pizza]}{note}"
    middle = Area("", (), [Row("pizza", [pizza_piece(state.pizza)], note=value)])
    return Scene(title, [f"round {state.round}", *facts, f"pile {state.deck.pile}"], around(viewer, seats, middle))


def _seat_area(state: PartyBassoState, name: str, seat: int, viewer: int) -> Area:
    hand = state.hands[seat]
    note = f"{hand.size()} cards" if hand.size() > _CARDS_AT_A_GLANCE else ""
    row = Row("hand", hand_pieces(hand, seat), Rank.MAIN if seat == viewer else Rank.FAR, note)
    return Area(name, _scores(state, seat), [row], seat, seat == state.current_player())


class PartyBassoRenderer(Renderer[S]):
    def choices(self, state: S, names: Names) -> Iterator[Choice]:
        """Yields clicks that only type a calculation piece by piece, since finding it is the player's task."""
        for card in dict.fromkeys(cardset.unpack(state.hands[state.to_move].cards)):
            held = [("hand", state.to_move, card)]
            if card == FANTASY:
                for value in range(1, HIGHEST + 1):
                    yield Choice(f"[{value}]", [held, [Button(str(value))]], "It counts as:")
            else:
                yield Choice(str(card), [held])
        signs = [sign for operator, sign in SIGNS.items() if state.recipe.operators & operator]
        for sign in [*signs, "(", ")"]:
            yield Choice("log_" if sign == SIGNS[LOG] else sign, [[Button("√" if sign == SIGNS[SQRT] else sign)]])
        yield Choice(Edit.ERASE, [[Button("erase")]])
        yield Choice(Edit.SEND, [[Button("make")]])
        yield by_button(PASS, "pass")

    def unseen_cards(self, state: S) -> list[str]:
        return toppings.unseen_lines(state.deck, state.pizzas.unseen)
