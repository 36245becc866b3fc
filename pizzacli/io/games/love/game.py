"""The parts of Pizza Love's files, notation and words, put together."""

from pizzacli.games.love.state import LoveState
from pizzacli.io.game import Files, GameIO, Notation, Wording
from pizzacli.io.games.love import drawing, hearing, measures, notation, reading, speaking, wording, writing
from pizzacli.io.games.love.model import LovePosition
from pizzacli.io.schema.toppings import unseen_lines

IO = GameIO[LoveState](
    title="Pizza Love",
    players=range(2, 6),
    usual_players=2,
    files=Files(LovePosition, reading.new_state, reading.read_position, writing.write_position, reading.assumptions),
    notation=Notation(
        notation.parse_move, notation.format_move, ("draw ", "turn ", "show "), speak=speaking.speak, hear=hearing.hear
    ),
    wording=Wording(
        drawing.draw,
        wording.advise,
        wording.why,
        wording.events,
        wording.chance_prompt,
        measures.measures,
        lambda state: unseen_lines(state.deck, state.pizzas.unseen),
        lambda state: "pizzas",
        wording.report,
    ),
    take_seat=reading.take_seat,
    has_long_turns=True,
)
