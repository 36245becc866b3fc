"""The board game's files, notation and drawing, put together."""

from typing import Any

from pizzacli.errors import InputError, at
from pizzacli.games.bellows import codes, turn
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import FACES
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import encode
from pizzacli.io import fields
from pizzacli.io.bellows import drawing, notation, wording
from pizzacli.io.bellows.model import BellowsOptions, BellowsPosition
from pizzacli.io.bellows.reading import check_face_up, read_position, shows_empty_deck
from pizzacli.io.bellows.writing import write_position
from pizzacli.io.game import Ask, GameIO, Names, Roll
from pizzacli.io.piles import pile_notes
from pizzacli.io.plans import Plan
from pizzacli.io.toppings import write_pizza


class BellowsIO(GameIO[BellowsState]):
    title = "The Pizza Love board game"
    players = range(1, 5)
    usual_players = 2
    score_name = "slices"
    chance_words = ("roll ", "monkey ", "turn ", "draw ")
    has_long_turns = True
    model = BellowsPosition

    read = staticmethod(read_position)
    check_whole = staticmethod(check_face_up)
    write = staticmethod(write_position)
    parse_move = staticmethod(notation.parse_move)
    format_move = staticmethod(notation.format_move)
    draw = staticmethod(drawing.draw)
    advise = staticmethod(wording.advise)
    why = staticmethod(wording.why)
    events = staticmethod(wording.events)
    chance_prompt = staticmethod(wording.chance_prompt)

    def new(self, players: int, options: dict[str, Any]) -> BellowsState:
        with at("options"):
            settings = fields.validate(BellowsOptions, options)
        return BellowsState(players, settings.for_table(players))

    def tables(self) -> list[BellowsState]:
        kinds: list[dict[str, Any]] = [{}, {"monkey_cards": False}, {"variant": "secret"}, {"variant": "secret-race"}]
        contests = [self.new(players, options) for options in kinds for players in self.players[1:]]
        return [*contests, self.new(1, {"variant": "hungry"})]

    def score_title(self, state: BellowsState) -> str:
        return "hidden" if state.options.variant == codes.SECRET_RACE else self.score_name

    def take_seat(self, state: BellowsState, seat: int, ask: Ask) -> None:
        state.seats[seat].masked = False

    def has_secrets(self, state: BellowsState) -> bool:
        return state.options.secrets > 0

    def assumptions(self, state: BellowsState, model: BellowsPosition) -> list[str]:
        return [] if shows_empty_deck(model) else pile_notes(model, ["pizza_pile"])

    def unknown_part(self, state: BellowsState, seat: int) -> tuple[str, str]:
        return "secret", "its hidden pizzas"

    def roll(self, state: BellowsState) -> Roll | None:
        """After each face, the others are taken to decline their cards."""
        if state.step != codes.ROLLING:
            return None
        faces = []
        for face in range(1, FACES + 1):
            rolled = state.copy()
            rolled.apply(encode(codes.ROLL, face))
            rolled.step, rolled.to_move = codes.MOVING, rolled.turn
            rolled.may_play = turn.roll_cards(rolled, rolled.turn) != 0
            faces.append(rolled)
        chances = wording.pizza_chances(state)
        return Roll(faces, [(pizza_name(pizza), write_pizza(pizza), chance) for pizza, chance in chances])

    def plan(self, state: BellowsState, names: Names, goal: str | None, seconds: float) -> Plan:
        if goal is not None:
            raise InputError("a plan for the board game always gains the most slices; leave the goal out", "goal")
        from pizzacli.io.bellows.planning import plan

        return plan(self, state, names, seconds)
