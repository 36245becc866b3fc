"""Rollouts that measure the win probabilities and events shown to users. A bot needs only the tree search.

The tree's own results are biased: only the searching seat improves its later moves, and playouts are cut off early,
where the evaluator may be wrong. In a rollout, the searching seat finishes its turn as the tree advises. Then every
seat follows the playout policy, up to a longer horizon.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.evaluator import Ranking, conclude
from pizzacli.ai.search.events import Observer
from pizzacli.ai.search.ismcts import Node
from pizzacli.ai.search.model import Agent
from pizzacli.ai.search.root import Race, Root, Trials
from pizzacli.ai.search.stats import OUTCOMES, SCORE, SCORED, UNDECIDED, Tally
from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import CHANCE, NO_MOVE, State


@final
class Rollouts:
    """Interleaves rollouts with the tree search. `size` is the expected number of simulations of both together."""

    def __init__(self, root: Root, model: Agent, tracker: Observer, selector: Race, size: int, seed: i64) -> None:
        view, params = root.view, model.settings
        self.evaluator = model.evaluator
        self.settings = params
        self.observer = tracker
        self.race = selector
        self.seat = view.to_move
        rollout_only = root.moves[root.racing : root.played]
        self.nodes = selector.nodes + [Node(move, view.to_move) for move in rollout_only]
        self.tally = Tally(len(self.nodes), len(tracker.outcomes))
        self.seats = Tally(view.players)  # results by seat, pooled over all root moves
        self.trials = Trials(view, model.dealer, self.tally, seed)
        self.share = params.rollout_share * min(1.0, max(0.25, size / params.short_search))
        ticks: i64 = round(real(params.rollout_horizon) * (size / params.usual_search) ** 0.25)
        self.start = view.clock()
        self.score_end = self.evaluator.horizon(view, params.score_horizon)
        self.end = max(self.evaluator.horizon(view, ticks), tracker.end)
        self.sims: i64 = 0
        self._ranking = Ranking()

    def run_with_race(self, sims: i64) -> None:
        """Runs `sims` more simulations, of which `fraction` are rollouts and the rest go to the tree search."""
        for _step in range(sims):
            if self.race.nodes and real(self.sims + 1) > self.share * real(self.sims + self.race.sims):
                self.race.simulate()
            else:
                self._simulate()

    def _simulate(self) -> None:
        samples, stats, state = self.trials, self.tally, self.trials.state
        if samples.is_finished():
            self._start_determinization()
        move = samples.next_move()
        self.observer.start()
        self._play_turn(state, self.nodes[move])
        self._play_until(state, self.score_end)
        score = real(self.evaluator.score(state, self.seat))
        self._play_until(state, self.end)
        conclude(self.evaluator, state)
        result = self.evaluator.wins[self.seat]
        samples.add(result)
        stats.add_to_total(move, SCORED, 1.0)
        stats.add_to_total(move, SCORE, score)
        stats.add_to_total(move, UNDECIDED, _cutoff_variance(state, result))
        happened = self.observer.happened
        while happened:
            column = OUTCOMES + 3 * bits.lowest(happened)
            stats.add_to_total(move, column, 1.0)
            stats.add_to_total(move, column + 1, result)
            stats.add_to_total(move, column + 2, score)
            happened &= happened - 1
        for seat in range(state.players):
            self.seats.add(seat, seat, self.evaluator.wins[seat])
            self.seats.add_to_total(seat, UNDECIDED, _cutoff_variance(state, self.evaluator.wins[seat]))
        self.sims += 1

    def _start_determinization(self) -> None:
        """Enqueues the two best moves on every determinization, the next two on every second one, and so on."""
        selector, samples, ranking = self.race, self.trials, self._ranking
        number = samples.count
        samples.start()
        ranking.clear(self.settings.rollout_moves)
        searched: i64 = len(selector.nodes)
        for move in range(searched):
            if move < selector.pinned:
                samples.enter(move)
            elif move == selector.leader:
                ranking.offer(move, 2.0)
            else:
                gap = selector.prior.ahead(selector.tally, move, selector.leader, selector.tree.spread)
                ranking.offer(move, gap)
        for rank in range(ranking.size):
            if number % (1 + rank // 2) == 0:
                samples.enter(ranking.moves[rank])
        if searched == 0 or number < self.settings.settled_trials:
            for move in range(searched, self.tally.moves):
                if number % (1 + (move - searched) // 2) == 0:
                    samples.enter(move)

    def _play_turn(self, state: State, first: Node) -> None:
        """Plays the root move and then the searcher's most visited moves, until a chance event or the next tick."""
        node: Node | None = first
        if first.move != NO_MOVE:
            self.observer.play(state, first.move)
        while node is not None and state.actor() >= 0 and state.clock() == self.start:
            most_visited = node.most_visited() if state.actor() == self.seat else None
            if most_visited is None or state.refusal(most_visited.move):
                move = self.evaluator.choose(state)
            else:
                move = most_visited.move
            node = node.find(state.observed(move, self.seat))
            self.observer.play(state, move)

    def _play_until(self, state: State, end: i64) -> None:
        for step in range(i64(1), self.settings.longest_playout + 1):
            if state.over or state.clock() >= end:
                break
            is_chance = state.actor() == CHANCE
            move = self.trials.luck.sample(state) if is_chance else self.evaluator.choose(state)
            self.observer.play(state, move)
            if step & 255 == 0:
                interrupts.checkpoint()


def _cutoff_variance(state: State, result: float) -> float:
    return 0.0 if state.over else 4.0 * result * (1.0 - result)
