"""Why a board game position cannot have come about by the rules."""

from collections.abc import Iterator

from pizzacli.errors import InputError
from pizzacli.games import bits
from pizzacli.games.bellows.monkeys import ONE_LESS
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import FACES
from pizzacli.io.games.bellows.model import BellowsPosition


def doubts(state: BellowsState, model: BellowsPosition) -> Iterator[InputError]:
    if state.has_die() and model.die == 0 and not bits.has(state.used_monkeys, ONE_LESS):
        is_in_play = bits.has(state.options.monkeys, ONE_LESS)
        played = f"; if card {ONE_LESS} has made it 0, list that among the used monkey cards" * is_in_play
        yield InputError(f"many dice print {FACES} as 0, so for that face give {FACES}{played}", "die")
    if state.options.monkey_cards:
        return
    if (model.die or 0) > FACES:
        yield InputError(f"without monkey cards a die counts 1 to {FACES}, not {model.die}", "die")
    effects = {"direction": model.direction, "early": model.early, "second_roll": model.second_roll is not None}
    effects |= {f"players[{seat}].skips": player.skips for seat, player in enumerate(model.players)}
    for key in filter(effects.get, effects):
        yield InputError(f"only a monkey card sets {key.rpartition('.')[2]}, and this game has none", key)
