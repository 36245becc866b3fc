"""Master of Pizza's files, notation and drawing, put together."""

import functools
from typing import Any

from pizzacli.errors import at, plural
from pizzacli.games.master.cards import FIRST_ORDER, LARGE, SIZE_NAMES
from pizzacli.games.master.state import SHOWING, TRICKS, MasterState
from pizzacli.io import fields
from pizzacli.io.game import Ask, GameIO, Names
from pizzacli.io.master import drawing, notation, reasons
from pizzacli.io.master.model import MasterOptions, MasterPosition
from pizzacli.io.master.reading import read_position
from pizzacli.io.master.writing import write_position


class MasterIO(GameIO[MasterState]):
    title = "Master of Pizza"
    players = range(3, 6)
    usual_players = 4
    score_name = "points"
    chance_words = ("draw ", "show ")
    model = MasterPosition

    read = staticmethod(read_position)
    write = staticmethod(write_position)
    parse_move = staticmethod(notation.parse_move)
    format_move = staticmethod(notation.format_move)
    draw = staticmethod(drawing.draw)
    advise = staticmethod(reasons.advise)
    why = staticmethod(reasons.why)
    events = staticmethod(reasons.events)

    def new(self, players: int, options: dict[str, Any]) -> MasterState:
        with at("options"):
            return MasterState(players, fields.validate(MasterOptions, options).for_table(players))

    def chance_prompt(self, state: MasterState, names: Names) -> str:
        if state.step == SHOWING:
            return f"Which kinds does the order of {names[state.to_move]} show?"
        due = state.options.hand_size - state.seats[state.to_move].hand_size()
        return f"Which cards were you dealt? ({due} to go, like {state.options.kinds[0]}7 {state.options.kinds[1]}0)"

    def take_seat(self, state: MasterState, seat: int, ask: Ask) -> None:
        state.seats[seat].secret = False
        state.seats[seat].set_order(LARGE, FIRST_ORDER[LARGE])
        for size in range(LARGE):
            read = functools.partial(notation.read_typed_order, kinds=state.options.kinds, size=size)
            state.seats[seat].set_order(size, ask(f"Which kinds does your {SIZE_NAMES[size]} order show?", read))

    def assumptions(self, state: MasterState, model: MasterPosition) -> list[str]:
        if not state.unlisted or state.step != TRICKS:
            return []
        cards = plural(state.unlisted, "card")
        return [f"The stacks leave out {cards} from earlier tricks, taken to be unseen cards under their tops."]

    def unknown_part(self, state: MasterState, seat: int) -> tuple[str, str]:
        return super().unknown_part(state, seat) if state.seats[seat].unknown else ("orders", "the kinds on its orders")
