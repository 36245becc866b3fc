"""All that the search needs to know about a game beyond its rules."""

from __future__ import annotations

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.model import Model
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.luck import Luck
from pizzacli.games.state import CHANCE, MAX_PLAYERS, NO_MOVE, State

EASY_SLIPS: Final = 0.3  # how often `easy` plays at random
MAX_PLAYOUT: Final = 5_000  # moves; a guard against tables where nobody can end the round
MOST_RANDOM_MOVES: Final = 200  # a random move is one of the first so many, as a huge hand has millions


def random_move(state: State, rng: Random) -> i64:
    moves = list(itertools.islice(state.moves(), MOST_RANDOM_MOVES))
    return moves[rng.randrange(len(moves))]


class Policy(ABC):
    """Built from `(state, tactics, standings)`: a state for its table size and options, and two lists of
    fitted numbers, for choosing moves and for the chance of winning.

    `rank` and `choose` get states with every card filled in, and may read only what the mover could know.
    """

    TACTICS: ClassVar[Sequence[float]] = ()  # where tuning starts
    FEATURES: ClassVar[int] = 0  # how many weights the standings have

    def __init__(self, tactics: list[float], standings: list[float]) -> None:
        self.taste = Model(tactics)
        self.model = Model(standings)
        self.wins = vec[float]([0.0] * MAX_PLAYERS)  # what `evaluate` found, by seat
        self.horizon: i64 = 1  # ticks of the state's clock that a simulation lasts
        self.opening: i64 = 3  # ticks that a game for fitting may start with stray moves
        self.rivals_search = False  # whether rivals choose by the tree's statistics rather than by `choose`
        self.growth: i64 = 24  # visits before a node gets children; rarer ones would cost more than they teach
        self.merit_worth = 0.01  # the chance of winning that one unit of `rank`'s merit stands for
        self.widest_gap = 0.1  # the most that a move is expected to lose against the policy's best
        self.fallibility = 0.02  # the standard deviation of what the policy misjudges between two moves
        self.reads_rivals = True  # turned off only to measure what it gains
        self.plain: i64 = 0  # the seats for which `choose` plays about like `greedy`, as many people do
        self.plain_share = 0.0  # the chance that a seat is one of them, before any of its moves is seen
        self.score_sign: i64 = 1  # -1 where a low score is good
        self.book: dict[int, int] = {}  # what `study` found
        self._best = Ranking()

    @abstractmethod
    def rank(self, state: State, ranking: Ranking) -> None:
        """Offers the moves worth searching."""

    @abstractmethod
    def greedy(self, view: State, rng: Random) -> i64:
        """The move of the `greedy` bot, a fixed baseline that uses no fitted numbers."""

    @abstractmethod
    def describe(self, state: State, seat: i64) -> None:
        """Adds the seat's features to the model, at a tick of the clock."""

    def choose(self, state: State) -> i64:
        """The move in a playout."""
        self._best.clear(1)
        self.rank(state, self._best)
        return self._best.moves[0]

    def gap(self, ranking: Ranking, place: i64) -> float:
        """How far a ranked move is expected to fall behind the first, in the chance of winning. Never above 0."""
        return max(-self.widest_gap, (ranking.merits[place] - ranking.merits[0]) * self.merit_worth)

    def describe_move(self, state: State, move: i64) -> None:
        """Where `rank` goes by a sum of fitted numbers, adds the move's features to `taste`, for fitting."""
        return

    def straying(self, state: State) -> float:
        """In the opening of a game for fitting, how often this move is random, so that odd standings are met too."""
        return 0.15

    def watch(self, view: State) -> None:
        """Reads what the rivals have done, once, before the view is dealt many times."""
        return

    def deal(self, view: State, rng: Random) -> None:
        """Fills in the view's unknown cards, as the moves seen so far make them likely."""
        view.redeal(rng)

    def play_out(self, state: State, end: i64, luck: Luck) -> None:
        """Plays on until the clock shows `end`, and evaluates the standings."""
        left: i64 = MAX_PLAYOUT
        while left and not state.over and state.clock() < end:
            state.apply(luck.sample(state) if state.actor() == CHANCE else self.choose(state))
            left -= 1
            if left & 127 == 127 and left < MAX_PLAYOUT - 127:
                interrupts.checkpoint()
        self.evaluate(state)

    def planner(self, view: State, seconds: float) -> Callable[[float], dict[int, int]] | None:
        """Loads what is needed for slow work before a search of so long. It takes a deadline, and gives the `book`."""
        return None

    def difficulty(self, state: State, move: i64) -> int:
        """How hard the move is for a person to work out. Of equal moves, the easiest is advised."""
        return 0

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """The moves that race at the root, best first."""
        ranking = Ranking()
        self.rank(deal, ranking)
        return ranking.listed()

    def gentle(self, view: State, rng: Random) -> i64:
        """The move of the `easy` bot."""
        return random_move(view, rng) if rng.random() < EASY_SLIPS else self.greedy(view, rng)

    def evaluate(self, state: State) -> None:
        """Sets `wins` to each seat's expected share of the win."""
        if state.over:
            for seat in range(state.players):
                self.wins[seat] = state.share(seat)
            return
        best = -math.inf
        for seat in range(state.players):
            self.wins[seat] = self.strength(state, seat)
            best = max(best, self.wins[seat])
        total = 0.0
        for seat in range(state.players):
            self.wins[seat] = math.exp(self.wins[seat] - best)
            total += self.wins[seat]
        for seat in range(state.players):
            self.wins[seat] /= total

    def strength(self, state: State, seat: i64) -> float:
        self.model.total = 0.0
        self.describe(state, seat)
        return self.model.total

    def dominant(self, state: State) -> i64:
        """A move that is provably best whatever is hidden, or NO_MOVE. Used for exact answers."""
        return NO_MOVE

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Every way to fill in the view that could matter, with its weight. Empty if there are too many.

        The view itself will do: its unknown hands then try every move that they could make.
        """
        return [(view, 1.0)]
