"""The compiled self-play loops that make training data for a `LinearEvaluator`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Features, LinearEvaluator
from pizzacli.ai.search.evaluator import MAX_MOVES, Evaluator, Ranking, play_out
from pizzacli.ai.weights import Weights
from pizzacli.core.bits import bit, has, real
from pizzacli.core.chance import SEED_RANGE, ChanceStreams
from pizzacli.core.state import CHANCE, MAX_DECISIONS, State, random_move

OPENING_EPSILON: Final = 0.15  # the probability of a random move in the opening, to vary the positions
CHUNKS: Final = 8  # self-play is always split into this many tasks, so that any machine gets the same weights


Factory = Callable[[State, Weights], LinearEvaluator]  # makes a game's evaluator for a table, from weights
TOP_MOVES: Final = 4  # how many of the policy's best moves are tried at each decision
RANDOM_MOVES: Final = 1  # how many further moves are tried, chosen at random
EPSILON: Final = 0.03  # the probability that the game goes on with a random one of the moves tried


def duel(start: State, evaluator: Evaluator, rivals: Evaluator, games: i64, seed: i64) -> float:
    """Returns the mean share of the win of one seat with `evaluator`'s playout policy, against seats with `rivals`'."""
    state = start.copy()
    streams = ChanceStreams(seed)
    total = 0.0
    for game in range(games):
        seat = game % state.players
        deal = seed + game // state.players
        state.copy_from(start)
        state.determinize(Random(deal))
        seeded_round: i64 = 0
        for _step in range(i64(MAX_DECISIONS)):
            if state.over:
                total += state.returns(seat)
                break
            if state.round != seeded_round:
                seeded_round = state.round
                streams.reset(deal + (seeded_round << 32))
            mover = evaluator if state.to_move == seat else rivals
            state.apply(streams.sample(state) if state.current_player() == CHANCE else mover.playout_move(state))
    return total / real(games)


def sample_game(start: State, evaluator: LinearEvaluator, rng: Random) -> tuple[list[list[list[float]]], list[float]]:
    """Plays one game. Returns `features[tick][seat]` after a partly random opening, and each seat's result."""
    state = start.copy()
    state.determinize(rng)
    first = state.clock() + rng.randrange(evaluator.opening_ticks + 1)
    samples: list[list[list[float]]] = []
    for step in range(i64(1), MAX_DECISIONS + 1):
        clock = state.clock()
        if clock < first and state.current_player() != CHANCE and rng.random() < OPENING_EPSILON:
            state.apply(random_move(state, rng))
        else:
            state.apply(state.sample_chance(rng) if state.current_player() == CHANCE else evaluator.playout_move(state))
        if state.over:
            return samples, [state.returns(seat) for seat in range(state.players)]
        if (state.clock() > clock or step % evaluator.params.max_playout_moves == 0) and state.clock() >= first:
            samples.append([_features(state, evaluator, seat) for seat in range(state.players)])
    return [], []


def _features(state: State, evaluator: LinearEvaluator, seat: i64) -> list[float]:
    trace: Features = []
    evaluator.evaluation.trace = trace
    evaluator.add_features(state, seat)
    evaluator.evaluation.trace = None
    amounts = [0.0] * len(evaluator.evaluation.weights)
    for feature, amount in trace:
        amounts[feature] += amount
    return amounts


@final
class DecisionSampler:
    """Samples self-play decisions, and estimates the values of several moves of each by playouts.

    Each move tried is a row of a CSR matrix of features. The moves of one decision are played out on the true state,
    with the same chance outcomes. The features hold only what the player knows, so a fit averages over the rest.
    """

    def __init__(self, start: State, evaluator: LinearEvaluator, playouts: i64, rng: Random) -> None:
        self.start = start
        self.evaluator = evaluator
        self.playouts = playouts
        self.rng = rng
        self.columns: list[int] = []
        self.amounts: list[float] = []
        self.row_ends: list[int] = [0]
        self.results: list[float] = []
        self.sizes: list[int] = []  # how many moves each decision has
        self._ranking = Ranking()
        self._board = start.copy()
        self._streams = ChanceStreams(0)

    def run(self, decisions: int) -> None:
        state = self.start.copy()
        while len(self.sizes) < decisions:
            state.copy_from(self.start)
            state.determinize(self.rng)
            self._choose_greedy_seats()
            for _step in range(i64(MAX_DECISIONS)):
                if state.over or len(self.sizes) == decisions:
                    break
                state.apply(state.sample_chance(self.rng) if state.current_player() == CHANCE else self._decide(state))

    def _choose_greedy_seats(self) -> None:
        """Makes some seats play like `greedy`, since weights from pure self-play do poorly against other styles."""
        self.evaluator.greedy_seats = 0
        for seat in range(self.start.players if self.evaluator.greedy_seat_probability else i64(0)):
            if self.rng.random() < self.evaluator.greedy_seat_probability:
                self.evaluator.greedy_seats |= bit(seat)

    def _decide(self, state: State) -> i64:
        if has(self.evaluator.greedy_seats, state.current_player()):
            return self.evaluator.playout_move(state)
        self._ranking.clear(MAX_MOVES)
        self.evaluator.rank_moves(state, self._ranking)
        moves = self._ranking.to_list()
        while len(moves) > TOP_MOVES + RANDOM_MOVES:
            del moves[TOP_MOVES + self.rng.randrange(len(moves) - TOP_MOVES)]
        if len(moves) > 1 and self._features(state, moves[0]):
            seed = self.rng.randrange(SEED_RANGE)
            for move in moves:
                self._try(state, move, seed)
            self.sizes.append(len(moves))
        return moves[self.rng.randrange(len(moves))] if self.rng.random() < EPSILON else moves[0]

    def _features(self, state: State, move: i64) -> Features:
        features: Features = []
        self.evaluator.playout.trace = features
        self.evaluator.add_move_features(state, move)
        self.evaluator.playout.trace = None
        return features

    def _try(self, state: State, move: i64, seed: i64) -> None:
        for column, amount in self._features(state, move):
            self.columns.append(column)
            self.amounts.append(amount)
        self.row_ends.append(len(self.columns))
        total = 0.0
        for playout in range(self.playouts):
            self._streams.reset(seed + playout)
            self._board.copy_from(state)
            self._board.apply(move)
            results = play_out(self.evaluator, self._board, self.evaluator.cutoff_clock(state, 1), self._streams)
            total += results[state.current_player()]
        self.results.append(total / real(self.playouts))
