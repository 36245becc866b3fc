"""Turns a Pizza Basso file into a state, and refuses one that cannot occur."""

from typing import Any

from pizzacli.arithmetic.operators import DIVIDE, POWER, SUMS
from pizzacli.errors import InputError, at
from pizzacli.games.basso.state import BassoState
from pizzacli.games.party_basso.state import DEALING, DRAWING, SHOWING
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.toppings import DECK_SIZE
from pizzacli.io.games.basso.doubts import doubts
from pizzacli.io.games.basso.model import BassoOptions, BassoPosition
from pizzacli.io.games.party_basso.reading import read_table
from pizzacli.io.schema import fields
from pizzacli.io.schema.piles import PizzaReader

_SHEDDING = SUMS | DIVIDE | POWER  # without one of these, most cards fit next to no pizza


def new_state(players: int, options: dict[str, Any]) -> BassoState:
    with at("options"):
        state = BassoState(players, fields.validate(BassoOptions, options).build())
    if not state.recipe.operators & _SHEDDING:
        raise InputError("with these operators hands grow for ever, and no round ends; add + or -", "options.operators")
    return state


def read_position(model: BassoPosition) -> BassoState:
    with at("options"):
        state = BassoState(len(model.players), model.options.build())
    state.stalls, state.turns_played = model.stalls, model.turns
    if model.turns and not state.options.max_turns:
        raise InputError("turns are only counted with the option max_turns; leave the key out", "turns")
    if model.turns >= state.options.max_turns > 0:
        raise InputError(f"after {state.options.max_turns:,} turns the round would be over; give fewer", "turns")
    for seat, player in enumerate(model.players):
        state.points[seat], state.shown[seat] = player.score, player.shown
        if player.shown and model.step != SHOWING:
            raise InputError('cards are only shown at step "show"; leave the key out', f"players[{seat}].shown")
    read_table(state, model, model.players, DECK_SIZE, PizzaReader(state.options.pizzas))
    if (state.step == SHOWING and state.knows(state.to_move)) or (state.step == DRAWING and state.pizza == NO_PIZZA):
        raise InputError("this step cannot come here; leave the key out", "step")
    for seat, hand in enumerate(state.hands):
        if hand.is_empty() and state.step not in (DEALING, SHOWING) and not state.over:
            raise InputError("with no cards left, the round would be over; list its cards", f"players[{seat}].hand")
    model.doubts.extend(doubts(state, model))
    return state
