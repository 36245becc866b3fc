"""The root of the search: a race between the moves, in heats that share one deal and one set of dice."""

from __future__ import annotations

import math
from typing import final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.node import Branch, Node, snapshot
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.prior import Prior
from pizzacli.ai.search.tally import Tally
from pizzacli.ai.search.tree import Tree
from pizzacli.games.bits import real
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.state import State


@final
class Race:
    """`moves` come best first by the policy. The first `pinned` of them run in every heat."""

    def __init__(
        self, view: State, tree: Tree, moves: list[int], opinions: list[float], pinned: i64, seed: i64
    ) -> None:
        self.view = view
        self.tree = tree
        self.settings = tree.policy.settings
        self.pinned = pinned
        self.nodes = [Node(move, tree.seat) for move in moves]
        self.tally = Tally(len(moves))
        self.prior = Prior(self.settings, opinions)
        self.sims: i64 = 0
        self.heats: i64 = 0
        self.leader: i64 = 0
        self.dealer = Random(seed)
        self.luck = Luck(0)
        self.deal = view.copy()
        self.state = view.copy()
        # The heat in progress:
        self.seed: i64 = 0
        self.runners = vec[i64]([0] * len(moves))
        self.results = vec[float]([0.0] * len(moves))
        self.entered: i64 = 0
        self.finished: i64 = 0
        self.owed: i64 = 0  # simulations that the last playout still counts for

    def run(self, sims: i64) -> None:
        """Runs this many more simulations. How the total is sliced makes no difference."""
        for _step in range(sims):
            if self.owed == 0:
                if self.finished == self.entered:
                    self._start_heat()
                self._run_next()
            self.owed -= 1
            self.sims += 1
            self.tally.sims[self.runners[self.finished - 1]] += 1

    def branches(self, fewest_visits: int) -> list[Branch]:
        return [snapshot(node, fewest_visits) for node in self.nodes]

    def _start_heat(self) -> None:
        self.deal.copy_from(self.view)
        self.tree.policy.deal(self.deal, self.dealer)
        self.seed = self.dealer.randrange(SEEDS)
        self.heats += 1
        moves = min(
            self.tally.moves, self.pinned + self.settings.first_entries + self.sims // self.settings.sims_per_entry
        )
        self._update_leader(moves)
        self._enter(moves)

    def _update_leader(self, moves: i64) -> None:
        leader = self.leader
        lead = 0.0
        for move in range(moves):
            if move != leader and self.tally.count(move, leader) >= self.settings.fewest_heats:
                ahead = self.prior.ahead(self.tally, move, leader, self.tree.spread)
                if ahead > lead:
                    lead = ahead
                    self.leader = move
        self.tree.spread = math.sqrt(self.tally.variance(self.leader, self.leader, 0.5 * self.settings.surprise))

    def _enter(self, moves: i64) -> None:
        """Enters the leader, every move that may still be better, and in any case its closest rival."""
        self.finished = 0
        self.entered = 1
        self.runners[0] = self.leader
        patience = math.sqrt(self.settings.patience * math.log(real(self.heats)))
        fewest = self.settings.fewest_heats + self.settings.floor * real(self.heats)
        spread = self.tree.spread
        closest: i64 = -1
        closest_hope = -math.inf
        has_rival = False  # one that is there on its merits, and not only pinned
        for move in range(moves):
            if move == self.leader:
                continue
            hope = self.prior.ahead(self.tally, move, self.leader, spread, patience)
            is_due = hope > 0.0 or self.tally.count(move, self.leader) < fewest
            has_rival = has_rival or is_due
            if is_due or move < self.pinned:
                self.runners[self.entered] = move
                self.entered += 1
            elif hope > closest_hope:
                closest = move
                closest_hope = hope
        if not has_rival and closest >= 0:
            self.runners[self.entered] = closest
            self.entered += 1

    def _run_next(self) -> None:
        move = self.runners[self.finished]
        node = self.nodes[move]
        self.state.copy_from(self.deal)
        self.state.apply(node.move)
        self.luck.reset(self.seed)
        judged = self.tree.policy.judged
        result = self.tree.simulate(self.state, node, self.luck)
        self.owed = max(i64(1), (self.tree.policy.judged - judged) // self.settings.judged_a_sim)
        self.tally.add(move, move, result)
        scores_due = self.settings.first_scored + self.settings.scored_share * self.tally.count(move, move)
        if real(self.tally.scored[move]) < scores_due:
            self.tally.scores[move] += real(self.tree.policy.score(self.state, self.tree.seat))
            self.tally.scored[move] += 1
        for place in range(self.finished):
            self.tally.add(move, self.runners[place], result - self.results[place])
        self.results[self.finished] = result
        self.finished += 1


def start_race(
    view: State,
    policy: Policy,
    moves: list[int],
    opinions: list[float],
    pinned: int,
    is_open: bool,
    room: int,
    seed: int,
) -> Race:
    policy.watch(view)
    return Race(view, Tree(view, view.actor(), policy, is_open, room), moves, opinions, pinned, seed)
