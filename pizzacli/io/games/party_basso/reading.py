"""Reads the keys that Pizza Party and Pizza Basso share."""

from collections.abc import Sequence
from typing import Any

from pizzacli.errors import InputError, at
from pizzacli.games import bits
from pizzacli.games.party_basso.state import DEALING, DRAWING, PLAYING, SHOWING, TURNING, PartyBassoState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.game import Ask
from pizzacli.io.games.party_basso.history import recall, remember
from pizzacli.io.games.party_basso.model import STEPS, PartyBassoPlayer, PartyBassoPosition
from pizzacli.io.schema.common import check_winners, read_turn
from pizzacli.io.schema.piles import (
    CardReader,
    PizzaReader,
    pile_notes,
)
from pizzacli.io.schema.recipes import incomplete_note


def read_table(
    state: PartyBassoState,
    model: PartyBassoPosition,
    players: Sequence[PartyBassoPlayer],
    most_cards: int,
    pizzas: PizzaReader,
) -> None:
    """Reads the shared keys, after the game's own."""
    read_turn(state, model, players)
    state.step, state.passes = model.step, model.passes
    state.round = model.round or 1 + sum(player.rounds_won for player in players)
    if model.passes >= state.players:
        raise InputError(f"after {state.players} passes the pizza would have gone; give fewer", "passes")
    if model.pizza is not None:
        with at("pizza"):
            state.pizza = pizzas.one(model.pizza, "face up")
    pizzas.fill(state.pizzas, model)
    cards = CardReader()
    for seat, player in enumerate(players):
        cards.hand(state.hands[seat], state.hand_size if player.hand is None else player.hand, seat, most_cards)
        state.rounds_won[seat] = player.rounds_won
    cards.fill(state.deck, model)
    check_winners(state, state.champions())
    if not state.over:
        _check_step(state)
    remember(state, model.history)


def _check_step(state: PartyBassoState) -> None:
    if state.champions():
        seat = bits.lowest(state.champions())
        raise InputError("this seat has already won the game; check its score and the options", f"players[{seat}]")
    if state.step == PLAYING and state.pizza == NO_PIZZA:
        raise InputError('"pizza" is missing; add the face-up pizza', "pizza")
    if state.step in (DEALING, TURNING, SHOWING) and state.pizza != NO_PIZZA:
        raise InputError(f'at step "{STEPS[state.step]}" no pizza lies face up; leave one of the keys out', "step")
    if state.pizza == NO_PIZZA and state.step != SHOWING and state.pizzas.size == 0:
        raise InputError("a pizza is to be turned, but the pile is empty; check the count", "pizza_pile")
    sizes = [state.hands[(state.starter + turn) % state.players].size() for turn in range(state.players)]
    due = state.hand_size * state.players - sum(sizes) if state.step == DEALING else int(state.step == DRAWING)
    if state.deck.pile < due:
        raise InputError("cards are to be drawn, but the pile has too few; check the count", "draw_pile")
    if state.step == DEALING:
        dealt = (state.to_move - state.starter) % state.players
        if sizes != [sizes[-1] + (turn < dealt) for turn in range(state.players)] or sizes[-1] >= state.hand_size:
            raise InputError("cards are dealt one at a time from the starter; check the hands and to_move", "step")


def take_seat(state: PartyBassoState, seat: int, ask: Ask) -> None:
    state.hands[seat].secret = False


def assumptions(state: PartyBassoState, model: Any) -> list[str]:
    notes = pile_notes(model, ("draw_pile", "pizza_pile")) + recall(state, model.history).notes
    is_complete = state.recipe.solver.is_complete(state.hands[state.to_move].size(), 1)
    return notes if is_complete else [*notes, incomplete_note(state.recipe, 1)]
