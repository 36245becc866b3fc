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
from pizzacli.ai.search.model import Determinizer, SearchModel
from pizzacli.ai.search.stats import SCORE_COUNT, SCORE_SUM, PairedStats, Prior
from pizzacli.core.bits import real
from pizzacli.core.chance import SEED_RANGE, ChanceStreams
from pizzacli.core.state import State


class Root(NamedTuple):
    """The position and the moves to search. Statistics identify a move by its index in `moves`."""

    view: State
    moves: list[int]
    prior: Prior
    # Each of these three counts is the length of a prefix of `moves`.
    num_pinned: int  # moves that are played on every determinization
    num_searched: int  # moves that the tree search may try, in the order of progressive widening
    num_played: int  # those, plus moves that get only rollouts: solved moves, or NO_MOVE to just play on
    reversible: list[int]  # indexes of moves that the player could undo, which may not become the leader
    is_open: bool  # whether every seat sees every card


@final
class Determinizations:
    """Plays several root moves on each determinization, with the same chance seed, and records paired results.

    Call `start`, then `enqueue` for each move, then `next_move` and `add_result` in turn until `is_finished`.
    """

    def __init__(self, view: State, determinizer: Determinizer, stats: PairedStats, seed: i64) -> None:
        self.stats = stats
        self.count: i64 = 0  # determinizations started so far
        self.state = view.copy()  # the state of the current playout
        self.streams = ChanceStreams(0)  # the chance outcomes of the current playout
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
        self._determinizer.determinize(self._determinized, self._rng)
        self._seed = self._rng.randrange(SEED_RANGE)
        self._queued = 0
        self._finished = 0
        self.count += 1

    def enqueue(self, move: i64) -> None:
        self._queue[self._queued] = move
        self._queued += 1

    def next_move(self) -> i64:
        """Resets `state` and `streams` for the next playout, and returns the index of its root move."""
        self.state.copy_from(self._determinized)
        self.streams.reset(self._seed)
        return self._queue[self._finished]

    def add_result(self, result: float) -> None:
        move = self._queue[self._finished]
        self.stats.add(move, move, result)
        for index in range(self._finished):
            self.stats.add(move, self._queue[index], result - self._results[index])
        self._results[self._finished] = result
        self._finished += 1


@final
class RootSelector:
    """Runs the tree search, and spends its simulations on the root moves that may still be the best."""

    def __init__(self, root: Root, model: SearchModel, max_nodes: i64, seed: i64) -> None:
        self.params = model.params
        self.prior = root.prior
        self.num_pinned: i64 = root.num_pinned
        self.tree = Tree(root.view, model.evaluator, root.is_open, max_nodes)
        self.nodes = [Node(move, self.tree.seat) for move in root.moves[: root.num_searched]]
        self.stats = PairedStats(min(root.num_searched, root.num_pinned + model.params.max_root_moves))
        self.samples = Determinizations(root.view, model.determinizer, self.stats, seed)
        self.is_reversible = vec[bool]([index in root.reversible for index in range(root.num_searched)])
        self.is_promising = vec[bool]([False] * root.num_searched)
        score_end = model.evaluator.cutoff_clock(root.view, model.params.score_horizon)
        self.reads_score = self.tree.end == score_end and model.params.early_cutoff_ticks == 0
        self.sims: i64 = 0
        self.leader: i64 = 0

    def run(self, sims: i64) -> None:
        """Runs `sims` more simulations. Splitting them over several calls gives the same result."""
        for _step in range(sims):
            self.simulate()

    def set_promising(self, moves: list[int]) -> None:
        """Plays these moves on every determinization from now on, whatever the tree search thinks of them."""
        for move in range(len(self.nodes)):
            self.is_promising[move] = move in moves

    def simulate(self) -> None:
        samples, tree = self.samples, self.tree
        if samples.is_finished():
            self._start_determinization()
        move = samples.next_move()
        node = self.nodes[move]
        samples.state.apply(node.move)
        samples.add_result(tree.simulate(samples.state, node, samples.streams))
        if self.reads_score:
            self.stats.add_to_total(move, SCORE_COUNT, 1.0)
            self.stats.add_to_total(move, SCORE_SUM, real(tree.evaluator.score(samples.state, tree.seat)))
        self.sims += 1

    def _start_determinization(self) -> None:
        self.samples.start()
        widened = self.params.initial_root_moves + self.sims // self.params.root_widening_sims
        moves = min(self.stats.moves, self.num_pinned + widened)
        self._update_leader(moves)
        self._enqueue_moves(moves)

    def _update_leader(self, moves: i64) -> None:
        leader = self.leader
        best_gap = 0.0
        for move in range(moves):
            if move != leader and self.stats.count(move, leader) >= self.params.min_paired_samples:
                gap = self.prior.posterior_gap(self.stats, move, leader, self.tree.result_stdev)
                if gap > best_gap and not self.is_reversible[move]:
                    best_gap = gap
                    self.leader = move
        variance = self.stats.variance(self.leader, self.leader, 0.5 * self.params.prior_result_stdev)
        self.tree.result_stdev = math.sqrt(variance)

    def _enqueue_moves(self, moves: i64) -> None:
        """Enqueues the leader and every move that may still be better, or else the closest challenger."""
        self.samples.enqueue(self.leader)
        count = real(self.samples.count)
        z = math.sqrt(self.params.root_exploration * math.log(count))
        min_samples = self.params.min_paired_samples + self.params.min_visit_fraction * count
        closest: i64 = -1
        closest_bound = -math.inf
        has_challenger = False  # whether a move is enqueued on its merits, and not just because it is pinned
        for move in range(self.stats.moves):
            if move == self.leader or (move >= moves and not self.is_promising[move]):
                continue
            bound = -math.inf
            if not self.is_reversible[move]:
                bound = self.prior.posterior_gap(self.stats, move, self.leader, self.tree.result_stdev, z)
            needs_sample = bound > 0.0 or self.stats.count(move, self.leader) < min_samples
            has_challenger = has_challenger or needs_sample
            if needs_sample or move < self.num_pinned or self.is_promising[move]:
                self.samples.enqueue(move)
            elif bound > closest_bound:
                closest = move
                closest_bound = bound
        if not has_challenger and closest >= 0:
            self.samples.enqueue(closest)
