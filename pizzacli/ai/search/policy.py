"""All that the search needs to know about a game beyond its rules."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.ranking import Ranking
from pizzacli.ai.search.settings import Settings
from pizzacli.games.luck import Luck
from pizzacli.games.state import CHANCE, MAX_PLAYERS, NO_MOVE, Line, State


class Policy(ABC):
    """Two things are needed: an opinion of moves (`rank`), and of positions (`evaluate`). The rest has defaults.

    Both get states with every card filled in. `rank` may read only what the mover could know.
    """

    def __init__(self) -> None:
        self.settings = Settings()
        self.wins = vec[float]([0.0] * MAX_PLAYERS)  # what `evaluate` found, by seat
        self.judged: i64 = 0  # positions that a network has judged so far
        self._best = Ranking()

    @abstractmethod
    def evaluate(self, state: State) -> None:
        """Sets `wins` to each seat's expected share of the win, in a game that is not over."""

    @abstractmethod
    def rank(self, state: State, ranking: Ranking) -> None:
        """Offers the moves worth searching."""

    def share_out(self, players: i64) -> None:
        """Turns strengths in `wins`, in the log of the odds, into shares of one win."""
        best = -math.inf
        for seat in range(players):
            best = max(best, self.wins[seat])
        total = 0.0
        for seat in range(players):
            self.wins[seat] = math.exp(self.wins[seat] - best)
            total += self.wins[seat]
        for seat in range(players):
            self.wins[seat] /= total

    def choose(self, state: State) -> i64:
        """The move in a playout."""
        self._best.clear(1)
        self.rank(state, self._best)
        return self._best.moves[0]

    def suit(self, view: State, sims: int, only_best: bool) -> None:
        """Changes the settings to suit a search of about so many simulations."""
        return

    def horizon(self, state: State, times: i64 = 1) -> i64:
        """What the clock shows when a simulation from here stops, or one that is so many times as long."""
        return state.clock() + times * self.settings.horizon

    def score(self, state: State, seat: i64) -> i64:
        """The game's own measure, where a simulation has stopped. It may play on in the state."""
        return state.score(seat)

    def watch(self, view: State) -> None:
        """Reads what the rivals have done, once, before the view is dealt many times."""
        return

    def deal(self, view: State, rng: Random) -> None:
        """Fills in the view's unknown cards, as the moves seen so far make them likely."""
        view.redeal(rng)

    def look_ahead(self, view: State, sims: int) -> Line:
        """A promising line for this turn, found in a small part of the time that so many simulations take."""
        return []

    def expect(self, line: Line) -> None:
        """Notes moves for this turn, to be tried first. Of two for one state, the later counts."""
        return

    def difficulty(self, state: State, move: i64) -> int:
        """How hard the move is for a person to work out. Of equal moves, the easiest is advised."""
        return 0

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """The moves that race at the root, best first."""
        ranking = Ranking()
        self.rank(deal, ranking)
        return ranking.listed()

    def opinions(self, view: State, moves: list[int]) -> list[float]:
        """The chance of winning after each of the root's moves, before any simulation, give or take a constant."""
        deal = view.copy()
        deal.redeal(Random(0))
        ranking = Ranking()
        self.rank(deal, ranking)
        gaps = {
            ranking.moves[place]: (ranking.merits[place] - ranking.merits[0]) * self.settings.merit_worth
            for place in range(ranking.size)
        }
        return [max(-self.settings.widest_gap, gaps.get(move, -1.0)) for move in moves]

    def twin(self, state: State, move: i64) -> i64:
        """The one move that is searched for all that differ from it only in name."""
        return move

    def is_idle(self, view: State, move: i64) -> bool:
        """Whether the mover can put back what the move changes. It then races only as part of a planned line."""
        return False

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Whether to look for a proof that the seat wins in its present or its coming turn."""
        return False

    def has_won(self, state: State, seat: i64) -> bool:
        """Whether the seat will win alone whatever happens, though the game is not over."""
        return False

    def solved(self, view: State, moves: list[int], steps: int) -> list[float]:
        """The exact chance after each move, if the game has a way of its own to find that in so many steps."""
        return []

    def dominant(self, state: State) -> i64:
        """A move that is provably best whatever is hidden, or NO_MOVE. Used for exact answers."""
        return NO_MOVE

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Every way to fill in the view that could matter, with its weight. Empty if there are too many.

        The view itself will do: its unknown hands then try every move that they could make.
        """
        return [(view, 1.0)]


def play_out(policy: Policy, state: State, end: i64, luck: Luck) -> None:
    """Plays on until the clock shows `end`, and leaves the result in `policy.wins`."""
    for step in range(i64(1), policy.settings.longest_playout + 1):
        if state.over or state.clock() >= end:
            break
        state.apply(luck.sample(state) if state.actor() == CHANCE else policy.choose(state))
        if step & 255 == 0:
            interrupts.checkpoint()
    if state.over:
        for seat in range(state.players):
            policy.wins[seat] = state.share(seat)
    else:
        policy.evaluate(state)
