"""Writes the keys that Pizza Party and Pizza Basso share."""

from typing import Any

from pizzacli.games import bits
from pizzacli.games.party_basso.state import PLAYING, PartyBassoState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.games.party_basso.model import STEPS
from pizzacli.io.schema.piles import (
    write_deck,
    write_pizza_pile,
    written_hand,
)
from pizzacli.io.schema.toppings import write_pizza


def write_table(state: PartyBassoState, points_key: str, under: int = 0) -> dict[str, Any]:
    data: dict[str, Any] = {"round": state.round}
    if state.step != PLAYING:
        data["step"] = STEPS[state.step]
    if state.pizza != NO_PIZZA:
        data["pizza"] = write_pizza(state.pizza)
    data["passes"] = state.passes
    data["players"] = [
        {"hand": written_hand(hand), points_key: state.points[seat], "rounds_won": state.rounds_won[seat]}
        for seat, hand in enumerate(state.hands)
    ]
    return data | write_deck(state.deck) | write_pizza_pile(state.pizzas, under | bits.bit(state.pizza))
