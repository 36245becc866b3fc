"""A table of Pizza Basso."""

from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Names
from pizzacli.io.games.basso.drawing import aim, turn_count
from pizzacli.io.games.party_basso.scene import table
from pizzacli.io.scene import Scene


def scene(state: BassoState, names: Names, near: int) -> Scene:
    return table(state, names, near, "Pizza Basso", [aim(state), *turn_count(state)])
