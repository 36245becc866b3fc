"""Samples the dice and draws of a game that is being played."""

import math

from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.framework.record import Record


def next_outcome(record: Record, seed: int) -> int:
    """Samples the next chance event, such that an undo or a resumed game meets the same outcome again.

    The seed is combined with the round, and with how often this die or pile has been used in it. Each outcome draws an
    exponential waiting time at the rate of its weight, and the shortest wins. That gives the true probabilities and,
    unlike an index into the list of outcomes, gives the same result when another card has left the pile.
    """
    state = record.now.state
    source, uses = state.chance_stream(), 0
    for position in reversed(record.positions[:-1]):
        if position.state.round != state.round:
            break
        uses += position.state.current_player() == CHANCE and position.state.chance_stream() == source

    def wait(outcome: int) -> float:
        draw = stream(seed, "luck", state.round, source, uses, outcome).random()
        return -math.log1p(-draw) / state.chance_weight(outcome)

    return min(state.legal_moves(), key=wait)
