"""The parts of Pizza Basso's files, notation and words, put together."""

from pizzacli.games.basso.io import endings, explain, files, render
from pizzacli.games.basso.io.files import BassoPosition
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io import notation
from pizzacli.games.party_basso.io.explain import advise, chance_prompt
from pizzacli.games.party_basso.io.files import assumptions, history, take_seat
from pizzacli.io.interfaces import Files, GameIO, Notation, Wording
from pizzacli.io.schema.toppings import unseen_lines

IO = GameIO[BassoState](
    title="Pizza Basso",
    players=range(2, 6),
    usual_players=2,
    files=Files(
        BassoPosition,
        files.new_state,
        files.read_position,
        files.write_position,
        assumptions,
        history=history,
        warnings=endings.warnings,
        options_to_end=endings.options_to_end,
    ),
    notation=Notation(notation.parse_move, notation.format_move, ("draw ", "turn ", "show "), notation.context),
    wording=Wording(
        render.draw,
        advise,
        explain.why,
        explain.events,
        chance_prompt,
        explain.measures,
        lambda state: unseen_lines(state.deck, state.pizzas.unseen),
        lambda state: "score",
    ),
    take_seat=take_seat,
)
