"""Measures the chances of the race's best moves, for a reader. A bot needs only the race.

The race's own results flatter the searching seat, which alone has a tree to improve its later moves, and they end soon,
where the evaluator may be wrong. In a rollout the mover plays the turn as advised. Then all seats play on alike, by
quick play, and for longer.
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
    def __init__(self, root: Root, agent: Agent, observer: Observer, race: Race, size: int, seed: i64) -> None:
        """For a search of about `size` simulations."""
        view, settings = root.view, agent.settings
        self.evaluator = agent.evaluator
        self.settings = settings
        self.observer = observer
        self.race = race
        self.seat = view.to_move
        self.nodes = [*race.nodes, *[Node(move, view.to_move) for move in root.moves[root.racing : root.played]]]
        self.tally = Tally(len(self.nodes), len(observer.outcomes))
        self.seats = Tally(view.players)  # each seat's results, after all moves together
        self.trials = Trials(view, agent.dealer, self.tally, seed)
        self.share = settings.rollout_share * min(1.0, max(0.25, size / settings.short_search))
        ticks: i64 = round(real(settings.rollout_horizon) * (size / settings.usual_search) ** 0.25)
        self.start = view.clock()
        self.score_end = self.evaluator.horizon(view, settings.score_horizon)
        self.end = max(self.evaluator.horizon(view, ticks), observer.end)
        self.sims: i64 = 0
        self._ranking = Ranking()

    def run_with_race(self, sims: i64) -> None:
        """Shares this many more simulations with the race. How the total is sliced makes no difference."""
        for _step in range(sims):
            if self.race.nodes and real(self.sims + 1) > self.share * real(self.sims + self.race.sims):
                self.race.simulate()
            else:
                self._simulate()

    def _simulate(self) -> None:
        trials, tally, state = self.trials, self.tally, self.trials.state
        if trials.is_finished():
            self._start_trial()
        move = trials.next_move()
        self.observer.start()
        self._play_turn(state, self.nodes[move])
        self._play_on(state, self.score_end)
        score = real(self.evaluator.score(state, self.seat))
        self._play_on(state, self.end)
        conclude(self.evaluator, state)
        result = self.evaluator.wins[self.seat]
        trials.add(result)
        tally.add_to_total(move, SCORED, 1.0)
        tally.add_to_total(move, SCORE, score)
        tally.add_to_total(move, UNDECIDED, _undecided(state, result))
        happened = self.observer.happened
        while happened:
            column = OUTCOMES + 3 * bits.lowest(happened)
            tally.add_to_total(move, column, 1.0)
            tally.add_to_total(move, column + 1, result)
            tally.add_to_total(move, column + 2, score)
            happened &= happened - 1
        for seat in range(state.players):
            self.seats.add(seat, seat, self.evaluator.wins[seat])
            self.seats.add_to_total(seat, UNDECIDED, _undecided(state, self.evaluator.wins[seat]))
        self.sims += 1

    def _start_trial(self) -> None:
        """The race's two best moves play in every trial, the next two in every second one, and so on."""
        race, trials, ranking = self.race, self.trials, self._ranking
        number = trials.count
        trials.start()
        ranking.clear(self.settings.rollout_moves)
        racing: i64 = len(race.nodes)
        for move in range(racing):
            if move < race.pinned:
                trials.enter(move)
            elif move == race.leader:
                ranking.offer(move, 2.0)
            else:
                ranking.offer(move, race.prior.ahead(race.tally, move, race.leader, race.tree.spread))
        for place in range(ranking.size):
            if number % (1 + place // 2) == 0:
                trials.enter(ranking.moves[place])
        if racing == 0 or number < self.settings.settled_trials:
            for move in range(racing, self.tally.moves):
                if number % (1 + (move - racing) // 2) == 0:
                    trials.enter(move)

    def _play_turn(self, state: State, first: Node) -> None:
        """The root's move, and then the mover's most visited ones, up to a chance event or the turn's end."""
        node: Node | None = first
        if first.move != NO_MOVE:
            self.observer.play(state, first.move)
        while node is not None and state.actor() >= 0 and state.clock() == self.start:
            favourite = node.most_visited() if state.actor() == self.seat else None
            if favourite is None or state.refusal(favourite.move):
                move = self.evaluator.choose(state)
            else:
                move = favourite.move
            node = node.find(state.observed(move, self.seat))
            self.observer.play(state, move)

    def _play_on(self, state: State, end: i64) -> None:
        for step in range(i64(1), self.settings.longest_playout + 1):
            if state.over or state.clock() >= end:
                break
            is_chance = state.actor() == CHANCE
            self.observer.play(state, self.trials.luck.sample(state) if is_chance else self.evaluator.choose(state))
            if step & 255 == 0:
                interrupts.checkpoint()


def _undecided(state: State, result: float) -> float:
    return 0.0 if state.over else 4.0 * result * (1.0 - result)
