"""The search's evaluator for Master of Pizza. A policy network ranks moves, and a value network rates positions."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import MoveNetwork
from pizzacli.ai.search.evaluator import Evaluator, Ranking, softmax
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.weights import MOVE_NETWORK, STANDARD_RULES, VALUE_NETWORK, load_network
from pizzacli.core import bits
from pizzacli.core.state import State, encode
from pizzacli.games.master import WEIGHTS
from pizzacli.games.master.ai.determinizer import MasterDeterminizer
from pizzacli.games.master.ai.endgame import MasterEndgame, best_final_order
from pizzacli.games.master.ai.features import POSITION, FeatureExtractor
from pizzacli.games.master.ai.policy import MOVES, PlayoutPolicy
from pizzacli.games.master.rules.cards import SIZES
from pizzacli.games.master.rules.state import PLAY, ROUND_TICKS, SCORE, TRICKS, WAIT, MasterState

NETWORKS: Final = {
    MOVE_NETWORK: MOVES,
    VALUE_NETWORK: POSITION,
}  # The feature layout of each network in the weight file.
FEWEST_EVALUATED_CARDS: Final = 4  # With fewer cards in a hand, the value network is poor, so the round is played out.
_SHORT_SEARCH: Final = 2_500  # These two are numbers of simulations.
_LONG_SEARCH: Final = 100_000


@final
class MasterEvaluator(Evaluator):
    def __init__(self, moves: vec[i64], positions: vec[i64]) -> None:
        super().__init__()
        self.policy = PlayoutPolicy(moves)
        self.network = MoveNetwork(positions)
        self.extractor = FeatureExtractor()
        self.params.value_scale = 1.0
        self.params.max_prior_gap = 0.3
        self.params.prior_gap_stdev = 0.008
        self.params.score_horizon = ROUND_TICKS
        self.params.rollout_horizon = ROUND_TICKS

    def adapt_params(self, view: State, sims: int) -> None:
        """Gives a larger search longer playouts, which are less biased, but noisier and slower."""
        settings = self.params
        settings.playout_horizon = 2 if sims < _SHORT_SEARCH else 3 if sims < _LONG_SEARCH else ROUND_TICKS
        if self.cutoff_clock(view, settings.playout_horizon) % ROUND_TICKS:  # The playouts end within the round.
            settings.prior_result_stdev = 0.4

    def rank_moves(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        own, policy = table.seats[table.to_move], self.policy
        policy.prepare(table)
        stake = policy.stake(table)
        if table.step == TRICKS:
            hand = own.hand
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                ranking.offer(move, stake * policy.advantage(table, move))
                hand &= hand - 1
            return
        is_last = table.is_last_round()
        for size in range(i64(SIZES)):
            if bits.has(own.held_sizes(), size):
                move = encode(SCORE, size)
                points = bits.real(table.order_points(table.to_move, own.order(size)))
                ranking.offer(move, 0.01 * (points + 1.0) if is_last else stake * policy.advantage(table, move))
        ranking.offer(WAIT, 0.0 if is_last else stake * policy.advantage(table, WAIT))

    def playout_move(self, state: State) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return best_final_order(table) if table.is_last_round() else super().playout_move(state)
        hand = table.seats[table.to_move].hand
        best = encode(PLAY, bits.lowest(hand))
        if hand & (hand - 1):
            self.policy.prepare(table)
            best_advantage = -1e9
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                hand &= hand - 1
                advantage = self.policy.advantage(table, move)
                best += (move - best) * i64(advantage > best_advantage)  # A branch would often be mispredicted.
                best_advantage = max(best_advantage, advantage)
        return best

    def cutoff_clock(self, state: State, ticks: i64) -> i64:
        """Ends a playout within the round if the hands will still be large enough, and otherwise at a round's end."""
        table = cast(MasterState, state)
        if table.step == TRICKS and table.seats[table.to_move].hand_size() - ticks >= FEWEST_EVALUATED_CARDS:
            return state.clock() + ticks
        return (state.round + max(i64(1), ticks // ROUND_TICKS)) * ROUND_TICKS

    def evaluate(self, state: State) -> vec[float]:
        table = cast(MasterState, state)
        self.extractor.prepare(table)
        for seat in range(state.players):
            self.buffer[seat] = self.win_logit(table, seat)
        return softmax(self.buffer, state.players)

    def win_logit(self, state: MasterState, seat: i64) -> float:
        """Returns the logit of the seat's chance to win. Call `extractor.prepare` first."""
        self.extractor.extract(state, seat, self.network)
        return self.extractor.logit(seat) + self.network.position_output()


def new_search_model() -> SearchModel:
    evaluator = MasterEvaluator(
        load_network(WEIGHTS, STANDARD_RULES, MOVES, MOVE_NETWORK), load_network(WEIGHTS, STANDARD_RULES, POSITION)
    )
    return SearchModel(evaluator, MasterDeterminizer(evaluator.policy), MasterEndgame())
