"""Why a Master of Pizza position cannot have come about by the rules."""

from collections.abc import Iterator

from pizzacli.errors import InputError, plural
from pizzacli.games import bits
from pizzacli.games.master.cards import SIZES
from pizzacli.games.master.seat import SCORED, UNSURE
from pizzacli.games.master.state import TRICKS, MasterState
from pizzacli.io.games.master.inferring import most_points
from pizzacli.io.games.master.model import MasterPosition


def doubts(state: MasterState, model: MasterPosition) -> Iterator[InputError]:
    for index, seat in enumerate(state.seats):
        count = SIZES - seat.orders_left
        most = most_points([*bits.members(seat.sizes(SCORED)), *reversed(bits.members(seat.sizes(UNSURE)))][:count])
        if seat.score > most:
            cause = f"its {plural(count, 'scored order')} can give at most {most}" if count else "has scored no order"
            yield InputError(
                f"seat {index + 1} has {plural(seat.score, 'point')}, but {cause}", f"players[{index}].score"
            )
    is_first_trick = state.step == TRICKS and state.seats[state.to_move].hand_size() == state.options.hand_size
    leader = (state.to_move - state.trick_size) % state.players
    if is_first_trick and "starter" in model.model_fields_set and state.starter != leader:
        yield InputError(f"the starter leads the first trick, and that is seat {leader + 1}", "starter")
