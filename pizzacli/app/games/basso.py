"""Pizza Basso's plans."""

import functools

from pizzacli.app.extras import Extras
from pizzacli.app.games.party_basso import plan, simplest_move

EXTRAS = Extras(functools.partial(plan, usual_goal="most-cards"), example=simplest_move)
