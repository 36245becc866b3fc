"""Pizza Basso's plans."""

import functools

from pizzacli.app.extras import Extras
from pizzacli.app.games.party_basso import plan

EXTRAS = Extras(functools.partial(plan, usual_goal="most-cards"))
