"""The parts of the Pizza Love board game's files, notation and words, put together."""

from pizzacli.games.bellows.state import BellowsState
from pizzacli.io.game import Files, GameIO, Notation, Wording
from pizzacli.io.games.bellows import drawing, endings, measures, notation, reading, wording, writing
from pizzacli.io.games.bellows.model import BellowsPosition

IO = GameIO[BellowsState](
    title="The Pizza Love board game",
    players=range(1, 5),
    usual_players=2,
    files=Files(
        BellowsPosition,
        reading.new_state,
        reading.read_position,
        writing.write_position,
        reading.assumptions,
        lambda state, seat: ("secret", "its hidden pizzas"),
        reading.check_face_up,
        warnings=endings.warnings,
        options_to_end=endings.options_to_end,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("roll ", "monkey ", "turn ", "draw ")),
    wording=Wording(
        drawing.draw,
        wording.advise,
        wording.why,
        wording.events,
        wording.chance_prompt,
        measures.measures,
        drawing.unseen,
        wording.score_title,
        unwon=wording.unwon,
    ),
    take_seat=reading.take_seat,
    has_secrets=lambda state: state.options.secrets > 0,
    has_long_turns=True,
)
