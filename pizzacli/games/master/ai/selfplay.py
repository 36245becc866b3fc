"""Plays Master of Pizza against itself, and collects training examples for the policy and value networks."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import NO_FEATURE, MoveNetwork
from pizzacli.ai.search.evaluator import MAX_MOVES, Ranking, play_out, softmax
from pizzacli.ai.training.td_learning import CUT, td_targets
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.state import CHANCE, MAX_PLAYERS
from pizzacli.games.master.ai.evaluator import FEWEST_EVALUATED_CARDS, MasterEvaluator
from pizzacli.games.master.rules.state import DEALING, SCORING, TRICKS, MasterState

WIDTH: Final = 40  # The most features that a position has.
TRIED: Final = 4  # How many moves of a decision are played out: the best three, and one of the rest at random.
NOT_TRIED: Final = -1.0  # The result that pads a decision with fewer moves.
EPSILON: Final = 0.03  # How often the game goes on with a random one of the cards tried, for exploration.
SCORING_EPSILON: Final = 0.3  # The same for scoring, in some rounds. People wait far more often than the policy.
LAMBDA: Final = 0.75  # The lambda of TD(lambda).
NO_SEAT: Final = -1e3  # The logit that pads a table with fewer seats.


@final
class SelfPlayData:
    """Collects examples from self-play games in flat vectors.

    For the policy network, some moves of each decision are played out with the true cards. The features hold only what
    the mover knows, so training averages over the hidden cards. The value network gets TD(lambda) targets.
    """

    def __init__(self, evaluator: MasterEvaluator, rng: Random) -> None:
        self.evaluator = evaluator
        self.rng = rng
        # For each decision:
        self.views = vec[i64]()
        self.stakes = vec[float]()
        self.moves = vec[i64]()  # This and the next two have entries for each move tried.
        self.advantages = vec[float]()
        self.results = vec[float]()
        # For each position, and each of MAX_PLAYERS seats:
        self.positions = vec[i64]()
        self.logits = vec[float]()
        self.targets = vec[float]()
        self._ranking = Ranking()
        self._streams = ChanceStreams(0)  # Its seed does not matter, since no playout reaches the next deal.

    def play(self, table: MasterState) -> None:
        state, scratch = table.copy(), table.copy()
        state.determinize(self.rng)
        first = len(self.targets)
        exploring_rounds = self.rng.randrange(-2, 4)
        while not state.over:
            if state.current_player() == CHANCE:
                state.apply(state.sample_chance(self.rng))
                continue
            clock, ranking = state.clock(), self._ranking
            self._try_moves(state, scratch)
            chance = EPSILON if state.step == TRICKS else SCORING_EPSILON if state.round <= exploring_rounds else 0.0
            place = self.rng.randrange(ranking.size) if self.rng.random() < chance else i64(0)
            if place and state.step == SCORING:  # After an exploring move, the rest says nothing of earlier positions.
                scratch.copy_from(state)
                self._set_targets(first, scratch)
                first = len(self.targets)
            state.apply(ranking.moves[place])
            if state.clock() != clock and (
                state.step == DEALING or state.seats[0].hand_size() >= FEWEST_EVALUATED_CARDS
            ):
                self._record_position(state)
        self._set_targets(first, state)

    def _try_moves(self, state: MasterState, scratch: MasterState) -> None:
        """Plays out some of the moves on `scratch`, records the results, and leaves the moves in `_ranking`."""
        evaluator, ranking = self.evaluator, self._ranking
        ranking.clear(MAX_MOVES)
        if state.seats[state.to_move].hand_size() == 1 or (state.step == SCORING and state.is_last_round()):
            ranking.offer(evaluator.playout_move(state), 0.0)
            return
        evaluator.rank_moves(state, ranking)
        if ranking.size > TRIED:
            ranking.moves[TRIED - 1] = ranking.moves[self.rng.randrange(TRIED - 1, ranking.size)]
            ranking.size = TRIED
        self.views = _with_position(self.views, evaluator.policy.network)
        self.stakes = append(self.stakes, evaluator.policy.stake(state))
        for place in range(i64(TRIED)):
            advantage = evaluator.policy.advantage(state, ranking.moves[place]) if place < ranking.size else 0.0
            self.advantages = append(self.advantages, advantage)
            for feature in evaluator.policy.network.move:
                self.moves = append(self.moves, feature)
        for place in range(i64(TRIED)):
            result = NOT_TRIED
            if place < ranking.size:
                scratch.copy_from(state)
                scratch.apply(ranking.moves[place])
                result = play_out(evaluator, scratch, evaluator.cutoff_clock(state, 1), self._streams)[state.to_move]
            self.results = append(self.results, result)

    def _record_position(self, state: MasterState) -> None:
        """Records a position, with the value network's own estimates in place of its targets for now."""
        evaluator = self.evaluator
        evaluator.extractor.prepare(state)
        for seat in range(i64(MAX_PLAYERS)):
            evaluator.network.clear()
            evaluator.buffer[seat] = evaluator.win_logit(state, seat) if seat < state.players else 0.0
            self.positions = _with_position(self.positions, evaluator.network)
            self.logits = append(self.logits, evaluator.extractor.logit(seat) if seat < state.players else NO_SEAT)
        for chance in softmax(evaluator.buffer, state.players):
            self.targets = append(self.targets, chance)

    def _set_targets(self, first: i64, state: MasterState) -> None:
        """Plays `state` on to its next evaluation, and computes the targets from index `first` on."""
        results = play_out(self.evaluator, state, self.evaluator.cutoff_clock(state, 1), self._streams)
        lambdas = vec[float]([LAMBDA] * ((len(self.targets) - first) // MAX_PLAYERS) + [CUT])
        estimates = self.targets[first:]
        for seat in range(i64(MAX_PLAYERS)):
            estimates = append(estimates, results[seat] if seat < state.players else 0.0)
        targets = td_targets(estimates, lambdas)
        for place in range(first, len(self.targets)):
            self.targets[place] = targets[place - first]


def _with_position(rows: vec[i64], network: MoveNetwork) -> vec[i64]:
    """Appends the network's current features to `rows`, padded to WIDTH."""
    for place in range(i64(WIDTH)):
        rows = append(rows, network.features[place] if place < network.count else i64(NO_FEATURE))
    return rows
