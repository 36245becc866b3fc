"""Finds the best move: the root's moves race on the same trials, and one that falls clearly behind rests.

A trial is one determinization of the view, with one set of dice and draws, on which several moves are played out.
"""

from __future__ import annotations

import math
from typing import NamedTuple, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.ismcts import Node, Tree
from pizzacli.ai.search.model import Agent, Dealer
from pizzacli.ai.search.stats import SCORE, SCORED, Prior, Tally
from pizzacli.core.bits import real
from pizzacli.core.chance import SEEDS, Luck
from pizzacli.core.state import State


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


@final
class Race:
    def __init__(self, root: Root, agent: Agent, room: i64, seed: i64) -> None:
        self.settings = agent.settings
        self.prior = root.prior
        self.pinned: i64 = root.pinned
        self.tree = Tree(root.view, agent.evaluator, root.is_open, room)
        self.nodes = [Node(move, self.tree.seat) for move in root.moves[: root.racing]]
        self.tally = Tally(min(root.racing, root.pinned + agent.settings.most_entries))
        self.trials = Trials(root.view, agent.dealer, self.tally, seed)
        self.is_idle = vec[bool]([place in root.idle for place in range(root.racing)])
        score_end = agent.evaluator.horizon(root.view, agent.settings.score_horizon)
        self.reads_score = self.tree.end == score_end and agent.settings.last_ticks == 0
        self.sims: i64 = 0
        self.leader: i64 = 0

    def run(self, sims: i64) -> None:
        """Runs this many more simulations. How the total is sliced makes no difference."""
        for _step in range(sims):
            self.simulate()

    def simulate(self) -> None:
        trials, tree = self.trials, self.tree
        if trials.is_finished():
            self._start_trial()
        move = trials.next_move()
        node = self.nodes[move]
        trials.state.apply(node.move)
        trials.add(tree.simulate(trials.state, node, trials.luck))
        if self.reads_score:
            self.tally.add_to_total(move, SCORED, 1.0)
            self.tally.add_to_total(move, SCORE, real(tree.evaluator.score(trials.state, tree.seat)))
        self.sims += 1

    def _start_trial(self) -> None:
        self.trials.start()
        moves = min(
            self.tally.moves, self.pinned + self.settings.first_entries + self.sims // self.settings.sims_per_entry
        )
        self._update_leader(moves)
        self._enter(moves)

    def _update_leader(self, moves: i64) -> None:
        leader = self.leader
        lead = 0.0
        for move in range(moves):
            if move != leader and self.tally.count(move, leader) >= self.settings.fewest_trials:
                ahead = self.prior.ahead(self.tally, move, leader, self.tree.spread)
                if ahead > lead and not self.is_idle[move]:
                    lead = ahead
                    self.leader = move
        self.tree.spread = math.sqrt(self.tally.variance(self.leader, self.leader, 0.5 * self.settings.surprise))

    def _enter(self, moves: i64) -> None:
        """Enters the leader, every move that may still be better, and in any case its closest rival."""
        self.trials.enter(self.leader)
        trials = real(self.trials.count)
        patience = math.sqrt(self.settings.patience * math.log(trials))
        fewest = self.settings.fewest_trials + self.settings.floor * trials
        closest: i64 = -1
        closest_hope = -math.inf
        has_rival = False  # one that is due, and not only pinned
        for move in range(moves):
            if move == self.leader:
                continue
            hope = -math.inf
            if not self.is_idle[move]:
                hope = self.prior.ahead(self.tally, move, self.leader, self.tree.spread, patience)
            is_due = hope > 0.0 or self.tally.count(move, self.leader) < fewest
            has_rival = has_rival or is_due
            if is_due or move < self.pinned:
                self.trials.enter(move)
            elif hope > closest_hope:
                closest = move
                closest_hope = hope
        if not has_rival and closest >= 0:
            self.trials.enter(closest)
