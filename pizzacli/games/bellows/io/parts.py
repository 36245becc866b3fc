"""The parts of the Pizza Love board game's files, notation and words, put together."""

from pizzacli.games.bellows.io import endings, explain, files, notation, render
from pizzacli.games.bellows.io.schema import BellowsPosition
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.io.interfaces import Files, GameIO, Notation, Wording

IO = GameIO[BellowsState](
    title="The Pizza Love board game",
    players=range(1, 5),
    usual_players=2,
    files=Files(
        BellowsPosition,
        files.new_state,
        files.read_position,
        files.write_position,
        files.assumptions,
        lambda state, seat: ("secret", "its hidden pizzas"),
        files.check_face_up,
        warnings=endings.warnings,
        options_to_end=endings.options_to_end,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("roll ", "monkey ", "turn ", "draw ")),
    wording=Wording(
        render.draw,
        explain.advise,
        explain.why,
        explain.events,
        explain.chance_prompt,
        explain.measures,
        render.unseen,
        explain.score_title,
        unwon=explain.unwon,
    ),
    take_seat=files.take_seat,
    has_secrets=lambda state: state.options.secrets > 0,
    has_long_turns=True,
)
