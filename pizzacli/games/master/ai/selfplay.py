"""Games of Master of Pizza in which the networks play themselves, and what each should learn from them."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.vecs import append, vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import NO_FEATURE, ChoiceNetwork
from pizzacli.ai.search.evaluator import MAX_MOVES, Ranking, play_out, softmax
from pizzacli.ai.training.td_learning import CUT, td_targets
from pizzacli.core.chance import Luck
from pizzacli.core.state import CHANCE, MAX_PLAYERS
from pizzacli.games.master.ai.evaluator import FEWEST_JUDGED, MasterEvaluator
from pizzacli.games.master.rules.state import DEALING, SCORING, TRICKS, MasterState

WIDTH: Final = 40  # features of a position, at most
TRIED: Final = 4  # moves of a decision: the best, and then one at random
NOT_TRIED: Final = -1.0  # as a result
EPSILON: Final = 0.03  # how often the game goes on with any of the cards tried, so that odd positions are met too
SCORING_EPSILON: Final = 0.3  # the same for scoring, in some games; people wait far more often than playouts do
LAMBDA: Final = 0.75  # how much of a position's target comes from beyond the next one
NO_SEAT: Final = -1e3  # as a logit


@final
class Lessons:
    """The moves of a decision are played out on the true deal. The features hold only what the mover knows, so learning
    averages over the rest. Positions between tricks get their targets by TD(lambda).
    """

    def __init__(self, evaluator: MasterEvaluator, rng: Random) -> None:
        self.evaluator = evaluator
        self.rng = rng
        # For each decision:
        self.views = vec[i64]()
        self.stakes = vec[float]()
        self.moves = vec[i64]()  # these three for each move tried
        self.advantages = vec[float]()
        self.results = vec[float]()
        # For each position, and each of MAX_PLAYERS seats:
        self.positions = vec[i64]()
        self.logits = vec[float]()
        self.targets = vec[float]()
        self._ranking = Ranking()
        self._luck = Luck(0)  # no playout goes as far as the next deal

    def play(self, table: MasterState) -> None:
        state, board = table.copy(), table.copy()
        state.redeal(self.rng)
        first = len(self.targets)
        loose_rounds = self.rng.randrange(-2, 4)
        while not state.over:
            if state.actor() == CHANCE:
                state.apply(state.sample(self.rng))
                continue
            clock, ranking = state.clock(), self._ranking
            self._try_moves(state, board)
            chance = EPSILON if state.step == TRICKS else SCORING_EPSILON if state.round <= loose_rounds else 0.0
            place = self.rng.randrange(ranking.size) if self.rng.random() < chance else i64(0)
            if place and state.step == SCORING:  # what follows says nothing about the positions before
                board.copy_from(state)
                self._look_back(first, board)
                first = len(self.targets)
            state.apply(ranking.moves[place])
            if state.clock() != clock and (state.step == DEALING or state.seats[0].hand_size() >= FEWEST_JUDGED):
                self._keep_position(state)
        self._look_back(first, state)

    def _try_moves(self, state: MasterState, board: MasterState) -> None:
        """Leaves them in the ranking."""
        evaluator, ranking = self.evaluator, self._ranking
        ranking.clear(MAX_MOVES)
        if state.seats[state.to_move].hand_size() == 1 or (state.step == SCORING and state.is_last_round()):
            ranking.offer(evaluator.choose(state), 0.0)
            return
        evaluator.rank(state, ranking)
        if ranking.size > TRIED:
            ranking.moves[TRIED - 1] = ranking.moves[self.rng.randrange(TRIED - 1, ranking.size)]
            ranking.size = TRIED
        self.views = _with_position(self.views, evaluator.chooser.network)
        self.stakes = append(self.stakes, evaluator.chooser.stake(state))
        for place in range(i64(TRIED)):
            advantage = evaluator.chooser.advantage(state, ranking.moves[place]) if place < ranking.size else 0.0
            self.advantages = append(self.advantages, advantage)
            for feature in evaluator.chooser.network.move:
                self.moves = append(self.moves, feature)
        for place in range(i64(TRIED)):
            if place < ranking.size:
                board.copy_from(state)
                board.apply(ranking.moves[place])
                play_out(evaluator, board, evaluator.horizon(state, 1), self._luck)
            self.results = append(self.results, evaluator.wins[state.to_move] if place < ranking.size else NOT_TRIED)

    def _keep_position(self, state: MasterState) -> None:
        """For now its targets are the network's own estimate."""
        evaluator = self.evaluator
        evaluator.survey.look(state)
        for seat in range(i64(MAX_PLAYERS)):
            evaluator.network.forget()
            evaluator.wins[seat] = evaluator.strength(state, seat) if seat < state.players else 0.0
            self.positions = _with_position(self.positions, evaluator.network)
            self.logits = append(self.logits, evaluator.survey.logit(seat) if seat < state.players else NO_SEAT)
        softmax(evaluator.wins, state.players)
        for chance in evaluator.wins:
            self.targets = append(self.targets, chance)

    def _look_back(self, first: i64, state: MasterState) -> None:
        """Sets the targets from this place on, by how the state's round ends."""
        play_out(self.evaluator, state, self.evaluator.horizon(state, 1), self._luck)
        lambdas = vec[float]([LAMBDA] * ((len(self.targets) - first) // MAX_PLAYERS) + [CUT])
        estimates = self.targets[first:]
        for seat in range(i64(MAX_PLAYERS)):
            estimates = append(estimates, self.evaluator.wins[seat] if seat < state.players else 0.0)
        targets = td_targets(estimates, lambdas)
        for place in range(first, len(self.targets)):
            self.targets[place] = targets[place - first]


def _with_position(rows: vec[i64], network: ChoiceNetwork) -> vec[i64]:
    for place in range(i64(WIDTH)):
        rows = append(rows, network.features[place] if place < network.count else i64(NO_FEATURE))
    return rows
