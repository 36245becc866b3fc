"""Why a Pizza Party position cannot have come about by the rules."""

from collections.abc import Iterator

from pizzacli.errors import InputError, plural
from pizzacli.games import bits
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.state import PLAYING
from pizzacli.games.pizzas import pizza_points
from pizzacli.games.toppings import DECK_SIZE
from pizzacli.io.games.party.model import PartyPosition
from pizzacli.io.games.party_basso.history import history_doubts


def doubts(state: PartyState, model: PartyPosition) -> Iterator[InputError]:
    if state.step != PLAYING:
        return
    pizzas, scoring = state.pizzas, state.options.scoring
    points = sum(state.points[seat] for seat in range(state.players))
    named = sum(pizza_points(pizza, scoring) for pizza in bits.members(pizzas.used))
    unseen = sorted(pizza_points(pizza, scoring) for pizza in bits.members(pizzas.unseen))
    most = named + sum(unseen[model.pizza_pile or 0 :])
    if points > most:
        yield InputError(
            f"the points add up to {points:,}, but the pizzas that can have been made are worth at most {most}",
            "players[0].points",
        )
    elif points < named and any("points" in player.model_fields_set for player in model.players):
        yield InputError(f"the used pizzas are worth {named}, but the points add up to {points}", "players[0].points")
    elif points and model.draw_pile == DECK_SIZE - HAND_SIZE * state.players:
        yield InputError("somebody has points, so cards have been used, and the pile is smaller", "draw_pile")
    for seat, hand in enumerate(state.hands):
        if hand.size() < HAND_SIZE and model.draw_pile:
            yield InputError(
                f"seat {seat + 1} holds {plural(hand.size(), 'card')}, "
                f"but hands are drawn up to {HAND_SIZE} while the pile lasts",
                f"players[{seat}].hand",
            )
    yield from history_doubts(state, model.history)
