"""Bots to measure against."""

import itertools
import time

from librt.random import Random

from pizzacli.ai.bots import Bot, only_move
from pizzacli.ai.jobs import MAX_NODES
from pizzacli.ai.policies import policy_for
from pizzacli.ai.search.policy import MOST_RANDOM_MOVES
from pizzacli.ai.search.race import Race, start_race
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.state import State


class FirstFound(Bot):
    """Makes the pizza with the first calculation that it finds, trying the fewest cards first."""

    def choose(self, view: State, rng: Random) -> int:
        return list(itertools.islice(view.moves(), 2))[-1]  # passing is listed first


class FlatMonteCarlo(Bot):
    """Plays out every legal move equally often, each time on a new deal, and takes the best mean.

    The playouts and the evaluation are the expert's own, compiled.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def choose(self, view: State, rng: Random) -> int:
        deadline = time.monotonic() + self.seconds
        moves = list(itertools.islice(view.moves(), MOST_RANDOM_MOVES))
        policy, board, seat = policy_for(view), view.copy(), view.actor()
        end = view.clock() + policy.horizon
        luck = Luck(rng.randrange(SEEDS))  # never reset, so every playout has its own
        totals = [0.0] * len(moves)
        while len(moves) > 1:
            for index, move in enumerate(moves):
                board.copy_from(view)
                board.redeal(rng)
                board.apply(move)
                policy.play_out(board, end, luck)
                totals[index] += policy.wins[seat]
            if time.monotonic() >= deadline:
                break
        return moves[totals.index(max(totals))]


class Hasty(Bot):
    """Master of Pizza's own search, made faster: playouts play any card, and it grows no tree and reads no rival."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def search(self, view: State, seed: int) -> Race:
        deadline = time.monotonic() + self.seconds
        policy = policy_for(view)
        policy.hasty, policy.reads_rivals = True, False
        policy.growth = MAX_NODES  # no tree below the root
        race = start_race(view, policy, list(view.moves()), 0, False, MAX_NODES, seed)
        while time.monotonic() < deadline:
            race.run(100)
        return race

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        race = self.search(view, rng.randrange(SEEDS))
        return race.nodes[race.leader].move
