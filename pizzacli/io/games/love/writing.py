"""Turns a Pizza Love state into a file's keys."""

from typing import Any

from pizzacli.arithmetic.operators import operators_text
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.games.love.model import STEPS
from pizzacli.io.schema.decks import write_pizza_choice
from pizzacli.io.schema.piles import write_deck, written_hand
from pizzacli.io.schema.toppings import (
    write_card,
    write_cards,
    write_pizza,
    write_pizzas,
)


def write_position(state: LoveState) -> dict[str, Any]:
    options = state.options
    data: dict[str, Any] = {
        "options": {
            "operators": operators_text(options.barter.operators),
            "dig": options.dig,
            "max_exchanges": options.max_exchanges,
            **write_pizza_choice(options.pizzas),
        },
        "step": STEPS[state.step],
        "turn": state.turn + 1,
        "swapped": state.swapped,
        "exchanges": state.exchanges,
    }
    optional = {
        "made": state.made,
        "idle": state.idle,
        "to_place": write_cards(state.to_place),
        "partner": state.partner_gets and state.partner + 1,
        "partner_gets": write_cards(state.partner_gets),
        "exchange_pizza": state.exchange_pizza != NO_PIZZA and write_pizza(state.exchange_pizza),
    }
    data.update((key, value) for key, value in optional.items() if value)
    data["players"] = [
        {
            **({} if state.pizza[seat] == NO_PIZZA else {"pizza": write_pizza(state.pizza[seat])}),
            "pile": state.pile[seat],
            "hand": written_hand(state.hands[seat]),
            "storage": [list(map(write_card, state.storage.cards(seat * SLOTS + slot))) for slot in range(SLOTS)],
        }
        for seat in range(state.players)
    ]
    return data | write_deck(state.deck) | {"used_pizzas": write_pizzas(state.pizzas.used)}
