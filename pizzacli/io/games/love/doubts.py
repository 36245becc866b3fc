"""Why a Pizza Love position cannot have come about by the rules."""

from collections.abc import Iterator

from pizzacli.errors import InputError, listing, plural
from pizzacli.games import bits
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.table import HAND_SIZE
from pizzacli.io.games.love.model import LovePosition


def doubts(state: LoveState, model: LovePosition) -> Iterator[InputError]:
    left = [state.score(seat) for seat in range(state.players)]
    dealt = state.options.pizzas_each(state.players)
    made = dealt * state.players - sum(left)
    gifts = sum(max(0, count - dealt) for count in left)
    if gifts > made:
        yield InputError(
            f"{listing(left)} pizzas cannot be left: each starts with {dealt}, "
            "and only gains one when another player makes a pizza",
            "players[0].pile",
        )
    elif bits.size(state.pizzas.used) > made and any("pile" in player.model_fields_set for player in model.players):
        yield InputError(f"with {listing(left)} left, only {plural(made, 'pizza')} can have gone", "used_pizzas")
    for seat, hand in enumerate(state.hands):
        if seat != state.turn and hand.size() == HAND_SIZE:
            yield InputError(
                f"seat {seat + 1} holds {HAND_SIZE} cards, but a turn ends by storing one", f"players[{seat}].hand"
            )
