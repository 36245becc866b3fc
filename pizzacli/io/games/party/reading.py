"""Turns a Pizza Party file into a state, and refuses one that cannot occur."""

from typing import Any

from pizzacli.errors import InputError, at
from pizzacli.games import bits
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.state import DRAWING, SHOWING
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.games.party.doubts import doubts
from pizzacli.io.games.party.model import PartyOptions, PartyPosition
from pizzacli.io.games.party_basso.reading import read_table
from pizzacli.io.schema import fields
from pizzacli.io.schema.piles import PizzaReader


def new_state(players: int, options: dict[str, Any]) -> PartyState:
    with at("options"):
        return PartyState(players, fields.validate(PartyOptions, options).build())


def read_position(model: PartyPosition) -> PartyState:
    with at("options"):
        state = PartyState(len(model.players), model.options.build())
    pizzas = PizzaReader(state.options.pizzas)
    with at("under"):
        state.under = bits.mask_of(pizzas.several(model.under, "under the face-up pizza"))
    for seat, player in enumerate(model.players):
        state.points[seat] = player.points
    read_table(state, model, model.players, HAND_SIZE, pizzas)
    is_full = state.hands[state.to_move].size() == HAND_SIZE
    if state.step == SHOWING or (state.step == DRAWING and (is_full or state.pizza != NO_PIZZA)):
        raise InputError("this step cannot come here; leave the key out", "step")
    model.doubts.extend(doubts(state, model))
    return state
