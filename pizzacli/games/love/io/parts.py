"""The parts of Pizza Love's files, notation and words, put together."""

from pizzacli.games.love.io import explain, files, notation, render, spoken, spoken_parser, wording
from pizzacli.games.love.io.files import LovePosition
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Files, GameIO, Notation, Wording
from pizzacli.io.schema.toppings import unseen_lines

IO = GameIO[LoveState](
    title="Pizza Love",
    players=range(2, 6),
    usual_players=2,
    files=Files(LovePosition, files.new_state, files.read_position, files.write_position, files.assumptions),
    notation=Notation(
        notation.parse_move,
        notation.format_move,
        ("draw ", "turn ", "show "),
        speak=spoken.speak,
        hear=spoken_parser.hear,
    ),
    wording=Wording(
        render.draw,
        wording.advise,
        wording.why,
        wording.events,
        wording.chance_prompt,
        explain.measures,
        lambda state: unseen_lines(state.deck, state.pizzas.unseen),
        lambda state: "pizzas",
        wording.report,
    ),
    take_seat=files.take_seat,
    has_long_turns=True,
)
