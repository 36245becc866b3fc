"""The parts of Master of Pizza's files, notation and words, put together."""

from pizzacli.games.master.io import explain, files, notation, render
from pizzacli.games.master.io.schema import MasterPosition
from pizzacli.games.master.rules.state import MasterState
from pizzacli.io.interfaces import Files, GameIO, Notation, Wording

IO = GameIO[MasterState](
    title="Master of Pizza",
    players=range(3, 6),
    usual_players=4,
    files=Files(
        MasterPosition,
        files.new_state,
        files.read_position,
        files.write_position,
        files.assumptions,
        files.unknown_part,
        history=files.history,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("draw ", "show "), lambda state: state.options.kinds),
    wording=Wording(
        render.draw,
        explain.advise,
        explain.why,
        explain.events,
        explain.chance_prompt,
        explain.measures,
        render.unseen,
        lambda state: "points",
    ),
    take_seat=files.take_seat,
)
