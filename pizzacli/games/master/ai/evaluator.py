"""Master of Pizza for the search. One network chooses the moves, and another judges the table between tricks."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import ChoiceNetwork
from pizzacli.ai.search.evaluator import Evaluator, Ranking, softmax
from pizzacli.ai.search.model import Agent
from pizzacli.ai.weights import POSITIONS, USUAL, trained
from pizzacli.core import bits
from pizzacli.core.state import State, encode
from pizzacli.games.master.ai.determinizer import MasterDealer
from pizzacli.games.master.ai.endgame import MasterEndgame, most_points
from pizzacli.games.master.ai.features import POSITION, Survey
from pizzacli.games.master.ai.policy import MOVES, Chooser
from pizzacli.games.master.rules.cards import SIZES
from pizzacli.games.master.rules.state import PLAY, ROUND_TICKS, SCORE, TRICKS, WAIT, MasterState

FEWEST_JUDGED: Final = 4  # cards in each hand; later tricks turn on details that only playing them out shows
_SHORT_SEARCH: Final = 2_500  # simulations
_LONG_SEARCH: Final = 100_000


@final
class MasterEvaluator(Evaluator):
    def __init__(self, moves: vec[i64], positions: vec[i64]) -> None:
        super().__init__()
        self.chooser = Chooser(moves)
        self.network = ChoiceNetwork(positions)
        self.survey = Survey()
        self.settings.value_scale = 1.0
        self.settings.widest_gap = 0.3
        self.settings.prior_error = 0.008
        self.settings.score_horizon = ROUND_TICKS
        self.settings.rollout_horizon = ROUND_TICKS

    def tune(self, view: State, sims: int) -> None:
        """A longer playout is truer, but noisier and slower."""
        settings = self.settings
        settings.horizon = 2 if sims < _SHORT_SEARCH else 3 if sims < _LONG_SEARCH else ROUND_TICKS
        if self.horizon(view, settings.horizon) % ROUND_TICKS:  # it ends within the round
            settings.surprise = 0.4

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        own, chooser = table.seats[table.to_move], self.chooser
        chooser.look(table)
        stake = chooser.stake(table)
        if table.step == TRICKS:
            hand = own.hand
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                ranking.offer(move, stake * chooser.advantage(table, move))
                hand &= hand - 1
            return
        is_last = table.is_last_round()
        for size in range(i64(SIZES)):
            if bits.has(own.held_sizes(), size):
                move = encode(SCORE, size)
                points = bits.real(table.order_points(table.to_move, own.order(size)))
                ranking.offer(move, 0.01 * (points + 1.0) if is_last else stake * chooser.advantage(table, move))
        ranking.offer(WAIT, 0.0 if is_last else stake * chooser.advantage(table, WAIT))

    def choose(self, state: State) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return most_points(table) if table.is_last_round() else super().choose(state)
        hand = table.seats[table.to_move].hand
        best = encode(PLAY, bits.lowest(hand))
        if hand & (hand - 1):
            self.chooser.look(table)
            best_advantage = -1e9
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                hand &= hand - 1
                advantage = self.chooser.advantage(table, move)
                if advantage > best_advantage:
                    best = move
                    best_advantage = advantage
        return best

    def horizon(self, state: State, ticks: i64) -> i64:
        """Within the round while the hands are large enough to be evaluated, and otherwise at a round's end."""
        table = cast(MasterState, state)
        if table.step == TRICKS and table.seats[table.to_move].hand_size() - ticks >= FEWEST_JUDGED:
            return state.clock() + ticks
        return (state.round + max(i64(1), ticks // ROUND_TICKS)) * ROUND_TICKS

    def evaluate(self, state: State) -> None:
        table = cast(MasterState, state)
        self.survey.look(table)
        for seat in range(state.players):
            self.wins[seat] = self.strength(table, seat)
        softmax(self.wins, state.players)

    def strength(self, state: MasterState, seat: i64) -> float:
        """In the log of the odds, once the table is surveyed."""
        self.survey.show(state, seat, self.network)
        return self.survey.logit(seat) + self.network.of_position()


def new_agent() -> Agent:
    evaluator = MasterEvaluator(trained("master", USUAL, MOVES, "moves"), trained("master", USUAL, POSITION))
    return Agent(evaluator, MasterDealer(evaluator.chooser), MasterEndgame())


NETWORKS: Final = {"moves": MOVES, POSITIONS: POSITION}
