"""Draws a table of Pizza Party or Pizza Basso."""

from collections.abc import Sequence

from pizzacli.errors import plural
from pizzacli.games.party_basso.state import PartyBassoState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.game import Names
from pizzacli.io.schema import toppings
from pizzacli.io.schema.recipes import spoken_recipe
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
