"""Bots to measure against."""

import itertools
import time

from librt.random import Random

from pizzacli.ai.arena.players import Player
from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.search.policy import play_out
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.state import MOST_RANDOM_MOVES, State


class FirstFound(Player):
    """Makes the pizza with the first calculation that it finds, trying the fewest cards first."""

    def choose(self, view: State, rng: Random) -> int:
        return list(itertools.islice(view.moves(), 2))[-1]  # passing is listed first


class FlatMonteCarlo(Player):
    """Plays out every legal move equally often, each time on a new deal, and takes the best mean.

    The playouts and the evaluation are the expert's own, compiled.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def choose(self, view: State, rng: Random) -> int:
        deadline = time.monotonic() + self.seconds
        moves = list(itertools.islice(view.moves(), MOST_RANDOM_MOVES))
        policy, board, seat = policy_for(view), view.copy(), view.actor()
        end = view.clock() + policy.settings.horizon
        luck = Luck(rng.randrange(SEEDS))  # never reset, so every playout has its own
        totals = [0.0] * len(moves)
        while len(moves) > 1:
            for index, move in enumerate(moves):
                board.copy_from(view)
                board.redeal(rng)
                board.apply(move)
                play_out(policy, board, end, luck)
                totals[index] += policy.wins[seat]
            if time.monotonic() >= deadline:
                break
        return moves[totals.index(max(totals))]
