"""The keys that the positions of Pizza Party and Pizza Basso share."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.errors import InputError, at
from pizzacli.games import bits
from pizzacli.games.making import DEALING, DRAWING, PLAYING, SHOWING, TURNING, MakingState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import MAX_PLAYERS
from pizzacli.io import fields
from pizzacli.io.common import PlayerModel, check_winners, read_turn
from pizzacli.io.fields import Points
from pizzacli.io.making.history import remember
from pizzacli.io.piles import (
    CardReader,
    PizzaReader,
    WithDeck,
    WithPizzaPile,
    write_deck,
    write_pizza_pile,
    written_hand,
)
from pizzacli.io.toppings import HandField, PizzaField, write_pizza

STEPS = ("deal", "turn", "play", "draw", "show")  # as the state numbers them
MOST_ROUNDS = 1_000
Rounds = Annotated[int | None, fields.whole(1, MOST_ROUNDS)]


class MakingPlayer(PlayerModel):
    hand: HandField = Field(None, description='Toppings, "x" or "?", or a count. Default: as many as are dealt.')
    rounds_won: Points = Field(0, description="Rounds won so far.")


class MakingPosition(WithDeck, WithPizzaPile):
    round: Annotated[int | None, fields.whole(1, limits.POINTS)] = Field(
        None, description="Which round this is. Default: one more than the rounds won."
    )
    step: Annotated[int, fields.one_of(STEPS)] = Field(PLAYING, description="`play`, or the chance event that is next.")
    pizza: PizzaField = Field(None, description="The face-up pizza.")
    passes: Annotated[int, fields.whole(0, MAX_PLAYERS - 1)] = Field(0, description="Passes in a row on this pizza.")


def read_table(
    state: MakingState, model: MakingPosition, players: Sequence[MakingPlayer], most_cards: int, pizzas: PizzaReader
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


def _check_step(state: MakingState) -> None:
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


def write_table(state: MakingState, points_key: str, under: int = 0) -> dict[str, Any]:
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
