"""The parts of Pizza Basso's files, notation and words, put together."""

from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Files, GameIO, Notation, Wording
from pizzacli.io.games.basso import drawing, endings, measures, reading, wording, writing
from pizzacli.io.games.basso.model import BassoPosition
from pizzacli.io.games.party_basso import notation
from pizzacli.io.games.party_basso.history import history
from pizzacli.io.games.party_basso.reading import assumptions, take_seat
from pizzacli.io.games.party_basso.wording import advise, chance_prompt
from pizzacli.io.schema.toppings import unseen_lines

IO = GameIO[BassoState](
    title="Pizza Basso",
    players=range(2, 6),
    usual_players=2,
    files=Files(
        BassoPosition,
        reading.new_state,
        reading.read_position,
        writing.write_position,
        assumptions,
        history=history,
        warnings=endings.warnings,
        options_to_end=endings.options_to_end,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("draw ", "turn ", "show "), notation.context),
    wording=Wording(
        drawing.draw,
        advise,
        wording.why,
        wording.events,
        chance_prompt,
        measures.measures,
        lambda state: unseen_lines(state.deck, state.pizzas.unseen),
        lambda state: "score",
    ),
    take_seat=take_seat,
)
