"""A trial is one determinization of the view, with one set of dice and draws, on which several moves are played out."""

from __future__ import annotations

from typing import NamedTuple, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.agent import Dealer
from pizzacli.ai.search.prior import Prior
from pizzacli.ai.search.tally import Tally
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.state import State


class Root(NamedTuple):
    """What is searched. A move goes by its place in `moves`."""

    view: State
    moves: list[int]
    prior: Prior
    # How far the moves are played. Each number is the end of a run of places, from the first.
    pinned: int  # in every trial
    racing: int  # in the race, which takes them in this order, and in rollouts
    played: int  # in rollouts only, like those whose chance is exact, or NO_MOVE, which just plays on
    idle: list[int]  # the places of the moves that may not lead
    is_open: bool  # whether every seat sees every card


@final
class Trials:
    """Hands out the playouts of one trial after another, and tallies their results."""

    def __init__(self, view: State, dealer: Dealer, tally: Tally, seed: i64) -> None:
        self.tally = tally
        self.count: i64 = 0  # of the trials started
        self.state = view.copy()  # for the playout at hand,
        self.luck = Luck(0)  # with its dice and draws
        self._view = view
        self._dealer = dealer
        self._rng = Random(seed)
        self._deal = view.copy()
        self._seed: i64 = 0
        self._entries = vec[i64]([0] * tally.moves)
        self._results = vec[float]([0.0] * tally.moves)
        self._entered: i64 = 0
        self._finished: i64 = 0

    def is_finished(self) -> bool:
        return self._finished == self._entered

    def start(self) -> None:
        self._deal.copy_from(self._view)
        self._dealer.deal(self._deal, self._rng)
        self._seed = self._rng.randrange(SEEDS)
        self._entered = 0
        self._finished = 0
        self.count += 1

    def enter(self, move: i64) -> None:
        self._entries[self._entered] = move
        self._entered += 1

    def next_move(self) -> i64:
        """Sets `state` and `luck` for its playout."""
        self.state.copy_from(self._deal)
        self.luck.reset(self._seed)
        return self._entries[self._finished]

    def add(self, result: float) -> None:
        move = self._entries[self._finished]
        self.tally.add(move, move, result)
        for place in range(self._finished):
            self.tally.add(move, self._entries[place], result - self._results[place])
        self._results[self._finished] = result
        self._finished += 1
