"""The chance of winning between two rounds of Pizza Party or Pizza Basso goes by these weights."""

from typing import Final

from pizzacli.ai.games.weights import Layout
from pizzacli.games.state import MAX_PLAYERS

EVALUATION: Final = Layout()
DISTANCE: Final = EVALUATION.table("distance", curve=3)  # from winning the game: its root, logarithm and inverse
SEATING: Final = EVALUATION.table("seating", near_for_anyone_or_self=2, place_in_next_round=MAX_PLAYERS)
