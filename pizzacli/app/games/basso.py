"""Pizza Basso's plans."""

import functools

from pizzacli.app.extras import Extras
from pizzacli.app.games.party_basso import operators_in, plan, reads, simplest_move
from pizzacli.io.games.basso.reasons import REASONS

EXTRAS = Extras(
    functools.partial(plan, usual_goal="most-cards"),
    example=simplest_move,
    operators_in=operators_in,
    reasons=REASONS,
    reads=reads,
)
