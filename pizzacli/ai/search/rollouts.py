"""Rollouts that measure the win probabilities and events shown to users. A bot needs only the tree search.

The tree's own results are biased: only the searching seat improves its later moves, and playouts are cut off early,
where the evaluator may be wrong. In a rollout, the searching seat finishes its turn as the tree advises. Then every
seat follows the playout policy, up to a longer horizon.

In Pizza Love the leading move gets three times as many rollouts as the runner-up, since its rollouts set every move's
margin.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.evaluator import Ranking, evaluate_leaf
from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.ismcts import Node
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.search.root import Determinizations, Root, RootSelector
from pizzacli.ai.search.stats import CUTOFF_VARIANCE, FIRST_EVENT, SCORE_COUNT, SCORE_SUM, PairedStats
from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import CHANCE, NO_MOVE, State


@final
class Rollouts:
    """Interleaves rollouts with the tree search. `size` is the expected number of simulations of both together."""

    def __init__(
        self, root: Root, model: SearchModel, tracker: EventTracker, selector: RootSelector, size: int, seed: i64
    ) -> None:
        view, params = root.view, model.params
        self.evaluator = model.evaluator
        self.params = params
        self.tracker = tracker
        self.selector = selector
        self.seat = view.to_move
        rollout_only = root.moves[root.num_searched : root.num_played]
        self.nodes = selector.nodes + [Node(move, view.to_move) for move in rollout_only]
        self.stats = PairedStats(len(self.nodes), len(tracker.events))
        self.seat_stats = PairedStats(view.players)  # results by seat, pooled over all root moves
        self.samples = Determinizations(view, model.determinizer, self.stats, seed)
        self.fraction = params.rollout_fraction * min(1.0, max(0.25, size / params.full_rollout_sims))
        ticks: i64 = round(real(params.rollout_horizon) * (size / params.reference_sims) ** 0.25)
        self.start = view.clock()
        self.score_end = self.evaluator.cutoff_clock(view, params.score_horizon)
        self.end = max(self.evaluator.cutoff_clock(view, ticks), tracker.end)
        self.sims: i64 = 0
        self._ranking = Ranking()

    def run(self, sims: i64) -> None:
        """Runs `sims` more simulations, of which `fraction` are rollouts and the rest go to the tree search."""
        for _step in range(sims):
            if self.selector.nodes and real(self.sims + 1) > self.fraction * real(self.sims + self.selector.sims):
                self.selector.simulate()
            else:
                self._simulate()

    def _simulate(self) -> None:
        samples, stats, state = self.samples, self.stats, self.samples.state
        if samples.is_finished():
            self._start_determinization()
        move = samples.next_move()
        self.tracker.start()
        self._play_turn(state, self.nodes[move])
        self._play_until(state, self.score_end)
        score = real(self.evaluator.score(state, self.seat))
        self._play_until(state, self.end)
        results = evaluate_leaf(self.evaluator, state)
        result = results[self.seat]
        samples.add_result(result)
        stats.add_to_total(move, SCORE_COUNT, 1.0)
        stats.add_to_total(move, SCORE_SUM, score)
        stats.add_to_total(move, CUTOFF_VARIANCE, _cutoff_variance(state, result))
        happened = self.tracker.happened
        while happened:
            column = FIRST_EVENT + 3 * bits.lowest(happened)
            stats.add_to_total(move, column, 1.0)
            stats.add_to_total(move, column + 1, result)
            stats.add_to_total(move, column + 2, score)
            happened &= happened - 1
        for seat in range(state.players):
            self.seat_stats.add(seat, seat, results[seat])
            self.seat_stats.add_to_total(seat, CUTOFF_VARIANCE, _cutoff_variance(state, results[seat]))
        self.sims += 1

    def _start_determinization(self) -> None:
        """Enqueues the two best moves on every determinization, the next two on every second one, and so on.

        The leader counts as the best, and the promising moves come next. With `leader_rollouts`, the leader also has
        determinizations to itself, which narrow the margin of every move's win probability.
        """
        selector, samples, ranking = self.selector, self.samples, self._ranking
        number = samples.count
        samples.start()
        ranking.clear(self.params.max_rollout_moves)
        searched: i64 = len(selector.nodes)
        for move in range(searched):
            if move < selector.num_pinned:
                samples.enqueue(move)
            elif move == selector.leader:
                ranking.offer(move, 4.0)
            else:
                gap = selector.prior.posterior_gap(selector.stats, move, selector.leader, selector.tree.result_stdev)
                ranking.offer(move, gap + 2.0 if selector.is_promising[move] else gap)
        for rank in range(ranking.size):
            if rank == 0 or number % (self.params.leader_rollouts * (1 + rank // 2)) == 0:
                samples.enqueue(ranking.moves[rank])
        if searched == 0 or number < self.params.solved_move_rollouts:
            for move in range(searched, self.stats.moves):
                if number % (1 + (move - searched) // 2) == 0:
                    samples.enqueue(move)

    def _play_turn(self, state: State, first: Node) -> None:
        """Plays the root move and then the searcher's most visited moves, until a chance event or the next tick."""
        node: Node | None = first
        if first.move != NO_MOVE:
            self.tracker.play(state, first.move)
        while node is not None and state.current_player() >= 0 and state.clock() == self.start:
            most_visited = node.most_visited() if state.current_player() == self.seat else None
            if most_visited is None or state.why_illegal(most_visited.move):
                move = self.evaluator.playout_move(state)
            else:
                move = most_visited.move
            node = node.find(state.observed_move(move, self.seat))
            self.tracker.play(state, move)

    def _play_until(self, state: State, end: i64) -> None:
        for step in range(i64(1), self.params.max_playout_moves + 1):
            if state.over or state.clock() >= end:
                break
            is_chance = state.current_player() == CHANCE
            move = self.samples.streams.sample(state) if is_chance else self.evaluator.playout_move(state)
            self.tracker.play(state, move)
            if step & 255 == 0:
                interrupts.checkpoint()


def _cutoff_variance(state: State, result: float) -> float:
    return 0.0 if state.over else 4.0 * result * (1.0 - result)
