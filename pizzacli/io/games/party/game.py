"""The parts of Pizza Party's files, notation and words, put together."""

from pizzacli.games.party.state import PartyState
from pizzacli.io.game import Files, GameIO, Notation, Wording
from pizzacli.io.games.party import drawing, measures, reading, wording, writing
from pizzacli.io.games.party.model import PartyPosition
from pizzacli.io.games.party_basso import notation
from pizzacli.io.games.party_basso.history import history
from pizzacli.io.games.party_basso.reading import assumptions, take_seat
from pizzacli.io.games.party_basso.wording import advise, chance_prompt
from pizzacli.io.schema.toppings import unseen_lines

IO = GameIO[PartyState](
    title="Pizza Party",
    players=range(2, 6),
    usual_players=2,
    files=Files(
        PartyPosition, reading.new_state, reading.read_position, writing.write_position, assumptions, history=history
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
        lambda state: "points",
    ),
    take_seat=take_seat,
)
