"""Master of Pizza has no turn to plan, no die and no real time."""

from pizzacli.app.extras import Extras

EXTRAS = Extras()
