"""Pizza Basso's plans."""

import functools

from pizzacli.app.extras import Extras, has_strange_pizzas
from pizzacli.app.games.party_basso import operators_in, plan, reads, simplest_move
from pizzacli.io.games.basso.reasons import REASONS

EXTRAS = Extras(
    functools.partial(plan, usual_goal="most-cards"),
    example=simplest_move,
    operators_in=operators_in,
    reasons=REASONS,
    reads=reads,
    has_strange_deck=has_strange_pizzas,
)
