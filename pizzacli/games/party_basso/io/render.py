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
from pizzacli.io.schema.options import spoken_recipe
from pizzacli.io.text import grammar, layout

S = TypeVar("S", bound=PartyBassoState)
_CARDS_AT_A_GLANCE = 5  # A larger hand is labelled with its size.


def draw_table(
    state: PartyBassoState,
    names: Names,
    title: str,
    goal: str,
    score_name: str,
    house_rules: str = "",
    notes: Sequence[str] = (),
) -> str:
    """Returns the table as text. `house_rules` continues the sentence about the rules, and `notes` follow the pizza."""
    pizza = [] if state.pizza == NO_PIZZA else [f"Pizza: {toppings.draw_pizza(state.pizza)}"]
    piles = f"Piles: {plural(state.deck.pile, 'card')}, {plural(state.pizzas.size, 'pizza')}."
    if state.passes:
        piles += f" Passes in a row: {state.passes}."
    rows = [
        [
            layout.seat_label(names, seat, state.current_player(), 30),
            hand.size(),
            state.points[seat],
            state.rounds_won[seat],
        ]
        for seat, hand in enumerate(state.hands)
    ]
    hands = [
        layout.flow(f"{layout.clip(names[seat], 30)}: ", toppings.draw_hand(hand), " ")
        for seat, hand in enumerate(state.hands)
        if hand.cards
    ]
    parts = [
        [
            layout.bold(f"{title}, round {state.round}: {goal}"),
            layout.dim(layout.wrap(grammar.sentence(spoken_recipe(state.recipe) + house_rules))),
        ],
        [*pizza, *notes, piles],
        [layout.table(rows, ["", "cards", score_name, "rounds won"], "lrrr")],
        hands,
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def table_scene(
    state: PartyBassoState, names: Names, viewer: int, title: str, facts: list[str], note: str = ""
) -> Scene:
    """Returns the table as `viewer` sees it. `facts` go into the heading, and `note` follows the pizza's value."""
    seats = [_seat_area(state, names[seat], seat, viewer) for seat in range(state.players)]
    value = "" if state.pizza == NO_PIZZA else f"= {pizzas.VALUE[state.pizza]}{note}"
    middle = Area("", (), [Row("pizza", [pizza_piece(state.pizza)], note=value)])
    return Scene(title, [f"round {state.round}", *facts, f"pile {state.deck.pile}"], around(viewer, seats, middle))


def _seat_area(state: PartyBassoState, name: str, seat: int, viewer: int) -> Area:
    hand, facts = state.hands[seat], [plural(state.points[seat], "point")]
    if state.rounds_won[seat]:
        facts.append(f"{plural(state.rounds_won[seat], 'round')} won")
    note = f"{hand.size()} cards" if hand.size() > _CARDS_AT_A_GLANCE else ""
    row = Row("hand", hand_pieces(hand, seat), Rank.MAIN if seat == viewer else Rank.FAR, note)
    return Area(name, facts, [row], seat, seat == state.current_player())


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
