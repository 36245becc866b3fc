"""The parts of Master of Pizza's files, notation and words, put together."""

from pizzacli.games.master.state import MasterState
from pizzacli.io.game import Files, GameIO, Notation, Wording
from pizzacli.io.games.master import drawing, measures, notation, reading, wording, writing
from pizzacli.io.games.master.model import MasterPosition

IO = GameIO[MasterState](
    title="Master of Pizza",
    players=range(3, 6),
    usual_players=4,
    files=Files(
        MasterPosition,
        reading.new_state,
        reading.read_position,
        writing.write_position,
        reading.assumptions,
        reading.unknown_part,
        history=writing.history,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("draw ", "show "), lambda state: state.options.kinds),
    wording=Wording(
        drawing.draw,
        wording.advise,
        wording.why,
        wording.events,
        wording.chance_prompt,
        measures.measures,
        drawing.unseen,
        lambda state: "points",
    ),
    take_seat=reading.take_seat,
)
