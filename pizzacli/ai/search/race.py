"""Finds the best move: the root's moves race on the same trials, and one that falls clearly behind rests."""

from __future__ import annotations

import math
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.agent import Agent
from pizzacli.ai.search.node import Node
from pizzacli.ai.search.tally import SCORE, SCORED, Tally
from pizzacli.ai.search.tree import Tree
from pizzacli.ai.search.trials import Root, Trials
from pizzacli.games.bits import real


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
