"""The dice and piles of a game that is being played.

An outcome depends on the seed, and on how often its own die or pile has been used in this round. So taking a move
back, or going on another day, meets the same luck.
"""

import math

from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE
from pizzacli.io.record import Record


def next_outcome(record: Record, seed: int) -> int:
    """Each outcome draws a waiting time, shorter the likelier it is, and the first one comes.

    That gives the true odds. Unlike a place in the list of outcomes, it stays the same when another card has gone.
    """
    state = record.now.state
    source, uses = state.luck_source(), 0
    for position in reversed(record.positions[:-1]):
        if position.state.round != state.round:
            break
        uses += position.state.actor() == CHANCE and position.state.luck_source() == source

    def wait(outcome: int) -> float:
        draw = stream(seed, "luck", state.round, source, uses, outcome).random()
        return -math.log1p(-draw) / state.weight(outcome)

    return min(state.moves(), key=wait)
