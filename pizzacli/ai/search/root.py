"""Decides which root moves to simulate: best-arm identification with paired samples.

Each determinization, with one seed for its chance events, is played out once for the leader (the best move so far) and
once for every move whose upper confidence bound is above the leader. Progressive widening adds moves over time.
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
    """The position and the moves to search. Statistics identify a move by its index in `moves`."""

    view: State
    moves: list[int]
    prior: Prior
    # Each of these three counts is the length of a prefix of `moves`.
    pinned: int  # moves that are played on every determinization
    racing: int  # moves that the tree search may try, in the order of progressive widening
    played: int  # those, plus moves that get only rollouts: solved moves, or NO_MOVE to just play on
    idle: list[int]  # indexes of moves that the player could undo, which may not become the leader
    is_open: bool  # whether every seat sees every card


@final
class Trials:
    """Plays several root moves on each determinization, with the same chance seed, and records paired results.

    Call `start`, then `enqueue` for each move, then `next_move` and `add_result` in turn until `is_finished`.
    """

    def __init__(self, view: State, determinizer: Dealer, stats: Tally, seed: i64) -> None:
        self.tally = stats
        self.count: i64 = 0  # determinizations started so far
        self.state = view.copy()  # the state of the current playout
        self.luck = Luck(0)  # the chance outcomes of the current playout
        self._view = view
        self._determinizer = determinizer
        self._rng = Random(seed)
        self._determinized = view.copy()
        self._seed: i64 = 0
        self._queue = vec[i64]([0] * stats.moves)
        self._results = vec[float]([0.0] * stats.moves)
        self._queued: i64 = 0
        self._finished: i64 = 0

    def is_finished(self) -> bool:
        return self._finished == self._queued

    def start(self) -> None:
        self._determinized.copy_from(self._view)
        self._determinizer.deal(self._determinized, self._rng)
        self._seed = self._rng.randrange(SEEDS)
        self._queued = 0
        self._finished = 0
        self.count += 1

    def enter(self, move: i64) -> None:
        self._queue[self._queued] = move
        self._queued += 1

    def next_move(self) -> i64:
        """Resets `state` and `streams` for the next playout, and returns the index of its root move."""
        self.state.copy_from(self._determinized)
        self.luck.reset(self._seed)
        return self._queue[self._finished]

    def add(self, result: float) -> None:
        move = self._queue[self._finished]
        self.tally.add(move, move, result)
        for index in range(self._finished):
            self.tally.add(move, self._queue[index], result - self._results[index])
        self._results[self._finished] = result
        self._finished += 1


@final
class Race:
    """Runs the tree search, and spends its simulations on the root moves that may still be the best."""

    def __init__(self, root: Root, model: Agent, max_nodes: i64, seed: i64) -> None:
        self.settings = model.settings
        self.prior = root.prior
        self.pinned: i64 = root.pinned
        self.tree = Tree(root.view, model.evaluator, root.is_open, max_nodes)
        self.nodes = [Node(move, self.tree.seat) for move in root.moves[: root.racing]]
        self.tally = Tally(min(root.racing, root.pinned + model.settings.most_entries))
        self.trials = Trials(root.view, model.dealer, self.tally, seed)
        self.is_idle = vec[bool]([index in root.idle for index in range(root.racing)])
        score_end = model.evaluator.horizon(root.view, model.settings.score_horizon)
        self.reads_score = self.tree.end == score_end and model.settings.last_ticks == 0
        self.sims: i64 = 0
        self.leader: i64 = 0

    def run(self, sims: i64) -> None:
        """Runs `sims` more simulations. Splitting them over several calls gives the same result."""
        for _step in range(sims):
            self.simulate()

    def simulate(self) -> None:
        samples, tree = self.trials, self.tree
        if samples.is_finished():
            self._start_determinization()
        move = samples.next_move()
        node = self.nodes[move]
        samples.state.apply(node.move)
        samples.add(tree.simulate(samples.state, node, samples.luck))
        if self.reads_score:
            self.tally.add_to_total(move, SCORED, 1.0)
            self.tally.add_to_total(move, SCORE, real(tree.evaluator.score(samples.state, tree.seat)))
        self.sims += 1

    def _start_determinization(self) -> None:
        self.trials.start()
        widened = self.settings.first_entries + self.sims // self.settings.sims_per_entry
        moves = min(self.tally.moves, self.pinned + widened)
        self._update_leader(moves)
        self._enqueue_moves(moves)

    def _update_leader(self, moves: i64) -> None:
        leader = self.leader
        best_gap = 0.0
        for move in range(moves):
            if move != leader and self.tally.count(move, leader) >= self.settings.fewest_trials:
                gap = self.prior.ahead(self.tally, move, leader, self.tree.spread)
                if gap > best_gap and not self.is_idle[move]:
                    best_gap = gap
                    self.leader = move
        variance = self.tally.variance(self.leader, self.leader, 0.5 * self.settings.surprise)
        self.tree.spread = math.sqrt(variance)

    def _enqueue_moves(self, moves: i64) -> None:
        """Enqueues the leader and every move that may still be better, or else the closest challenger."""
        self.trials.enter(self.leader)
        count = real(self.trials.count)
        z = math.sqrt(self.settings.patience * math.log(count))
        min_samples = self.settings.fewest_trials + self.settings.floor * count
        closest: i64 = -1
        closest_bound = -math.inf
        has_challenger = False  # whether a move is enqueued on its merits, and not just because it is pinned
        for move in range(moves):
            if move == self.leader:
                continue
            bound = -math.inf
            if not self.is_idle[move]:
                bound = self.prior.ahead(self.tally, move, self.leader, self.tree.spread, z)
            needs_sample = bound > 0.0 or self.tally.count(move, self.leader) < min_samples
            has_challenger = has_challenger or needs_sample
            if needs_sample or move < self.pinned:
                self.trials.enter(move)
            elif bound > closest_bound:
                closest = move
                closest_bound = bound
        if not has_challenger and closest >= 0:
            self.trials.enter(closest)
