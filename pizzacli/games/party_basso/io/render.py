"""A table of Pizza Party or Pizza Basso, and how picks help to write a calculation.

Draws a table of Pizza Party or Pizza Basso.
"""

from collections.abc import Iterator, Sequence

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import LOG, SIGNS, SQRT
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.errors import plural
from pizzacli.games.party_basso.rules.state import PASS, PartyBassoState
from pizzacli.io.interfaces import Names
from pizzacli.io.pieces import hand_pieces, pizza_piece
from pizzacli.io.scene import Area, Button, Choice, Edit, Rank, Row, Scene, around, by_button
from pizzacli.io.schema import toppings
from pizzacli.io.schema.options import spoken_recipe
from pizzacli.io.text import grammar, layout


def draw_table(
    state: PartyBassoState,
    names: Names,
    title: str,
    aim: str,
    score_name: str,
    house_rules: str = "",
    notes: Sequence[str] = (),
) -> str:
    pizza = [] if state.pizza == NO_PIZZA else [f"Pizza: {toppings.draw_pizza(state.pizza)}"]
    piles = f"Piles: {plural(state.deck.pile, 'card')}, {plural(state.pizzas.size, 'pizza')}."
    piles += f" Passes in a row: {state.passes}." * (state.passes > 0)
    rows = [
        [layout.seat_label(names, seat, state.actor(), 30), hand.size(), state.points[seat], state.rounds_won[seat]]
        for seat, hand in enumerate(state.hands)
    ]
    hands = [
        layout.flow(f"{layout.clip(names[seat], 30)}: ", toppings.draw_hand(hand), " ")
        for seat, hand in enumerate(state.hands)
        if hand.cards
    ]
    parts = [
        [
            layout.bold(f"{title}, round {state.round}: {aim}"),
            layout.dim(layout.wrap(grammar.sentence(spoken_recipe(state.recipe) + house_rules))),
        ],
        [*pizza, *notes, piles],
        [layout.table(rows, ["", "cards", score_name, "rounds won"], "lrrr")],
        hands,
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def table(state: PartyBassoState, names: Names, near: int, title: str, facts: list[str], note: str = "") -> Scene:
    seats = [
        Area(
            names[seat],
            [plural(state.points[seat], "point"), *[f"{plural(won, 'round')} won"] * (won > 0)],
            [Row("hand", hand_pieces(hand, seat), Rank.MAIN if seat == near else Rank.FAR, _count(hand.size()))],
            seat,
            seat == state.actor(),
        )
        for seat, (hand, won) in enumerate(zip(state.hands, list(state.rounds_won), strict=True))
    ]
    value = "" if state.pizza == NO_PIZZA else f"= {pizzas.VALUE[state.pizza]}{note}"
    middle = Area("", (), [Row("pizza", [pizza_piece(state.pizza)], note=value)])
    return Scene(title, [f"round {state.round}", *facts, f"pile {state.deck.pile}"], around(near, seats, middle))


def _count(cards: int) -> str:
    """Where there are too many to take in at a glance."""
    return f"{cards} cards" * (cards > 5)


def choices(state: PartyBassoState, names: Names) -> Iterator[Choice]:
    """Finding the calculation is the game, so the picks only write it."""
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
