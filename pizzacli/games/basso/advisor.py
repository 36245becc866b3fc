"""Pizza Basso's plans."""

import functools

from pizzacli.framework.advisor import Extras, has_strange_pizzas
from pizzacli.games.basso.io.explain import REASONS
from pizzacli.games.party_basso.advisor import operators_in, plan, reads, simplest_move

EXTRAS = Extras(
    functools.partial(plan, usual_goal="most-cards"),
    example=simplest_move,
    operators_in=operators_in,
    reasons=REASONS,
    reads=reads,
    has_strange_deck=has_strange_pizzas,
)
