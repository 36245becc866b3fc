"""Why a Pizza Basso position cannot have come about by the rules."""

from collections.abc import Iterator

from pizzacli.errors import InputError
from pizzacli.games.basso.state import BassoState
from pizzacli.games.party_basso.state import PLAYING
from pizzacli.io.games.basso.model import BassoPosition
from pizzacli.io.games.party_basso.history import history_doubts


def doubts(state: BassoState, model: BassoPosition) -> Iterator[InputError]:
    if state.step != PLAYING:
        return
    passed_without_drawing = state.passes > 0 and not state.options.turn_when_all_pass
    if (passed_without_drawing or state.stalls) and (model.draw_pile or state.deck.used):
        key = "passes" if passed_without_drawing else "stalls"
        yield InputError(f"{key} are only counted while there is no card to draw", key)
    yield from history_doubts(state, model.history)
