"""Pizza Basso's plans."""

import functools

from pizzacli.app.extras import Extras
from pizzacli.app.games.party_basso import plan, reads, simplest_move
from pizzacli.io.games.basso.reasons import REASONS

EXTRAS = Extras(functools.partial(plan, usual_goal="most-cards"), example=simplest_move, reasons=REASONS, reads=reads)
