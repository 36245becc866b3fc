"""Pizza Love's files, notation and drawing, put together."""

from typing import Any

from pizzacli.errors import InputError, at
from pizzacli.games.love.state import LoveState
from pizzacli.io import fields
from pizzacli.io.game import Ask, GameIO, Names
from pizzacli.io.love import drawing, notation, wording
from pizzacli.io.love.files import LoveOptions, LovePosition, read_position, write_position
from pizzacli.io.piles import pile_notes
from pizzacli.io.plans import Plan


class LoveIO(GameIO[LoveState]):
    title = "Pizza Love"
    players = range(2, 6)
    usual_players = 2
    score_name = "pizzas"
    chance_words = ("draw ", "turn ", "show ")
    has_long_turns = True
    model = LovePosition

    read = staticmethod(read_position)
    write = staticmethod(write_position)
    parse_move = staticmethod(notation.parse_move)
    format_move = staticmethod(notation.format_move)
    draw = staticmethod(drawing.draw)
    advise = staticmethod(wording.advise)
    why = staticmethod(wording.why)
    report = staticmethod(wording.report)
    events = staticmethod(wording.events)
    chance_prompt = staticmethod(wording.chance_prompt)

    def new(self, players: int, options: dict[str, Any]) -> LoveState:
        with at("options"):
            return LoveState(players, fields.validate(LoveOptions, options).build())

    def take_seat(self, state: LoveState, seat: int, ask: Ask) -> None:
        state.hands[seat].secret = False

    def assumptions(self, state: LoveState, model: LovePosition) -> list[str]:
        return pile_notes(model, ["draw_pile"])

    def plan(self, state: LoveState, names: Names, goal: str | None, seconds: float) -> Plan:
        if goal is not None:
            raise InputError("a plan for Pizza Love always makes the most pizzas; leave the goal out", "goal")
        from pizzacli.io.love.planning import plan

        return plan(self, state, names, seconds)
