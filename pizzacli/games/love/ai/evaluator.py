"""Evaluates the positions and ranks the moves of Pizza Love with a network, and says when a proof is worth seeking."""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import Network, NetworkEvaluator
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Endgame
from pizzacli.ai.weights import MOVE_NETWORK, load_network
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import mix, real
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import NO_MOVE, State, encode, kind_of
from pizzacli.games.love import WEIGHTS
from pizzacli.games.love.ai.distance import ShortfallEstimator
from pizzacli.games.love.ai.features import FEATURES, FeatureExtractor, pizzas_left
from pizzacli.games.love.ai.pruning import PRUNING_FEATURES, MovePruner
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.legal import ways_to_make
from pizzacli.games.love.rules.moves import ACTING, END, EXCHANGE, GIFT, GIVING, PLACE, PLACING, STORE, SWAP, TURNING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS

NETWORKS: Final = {"two": FEATURES, "many": FEATURES}  # There is one network for two players, and one for more.
PRUNING: Final = "pruning"  # The name of the pruning network's file.
_MOST_MOVES: Final = 1400  # This is room for 225 exchanges with each rival, and for all other moves.
_EXCHANGE_PENALTY: Final = 0.0005  # An exchange must gain this much, so that none is made for nothing.
_LARGE_SEARCH: Final = 1_000  # From this many simulations, playouts get longer once a seat is down to _FEW_PIZZAS.
_FEW_PIZZAS: Final = 2
_EXTRA_CANDIDATES: Final = 3  # The pruning network passes this many more moves than are asked for.
_PRUNING_LOGITS: Final = 2.5  # A playout drops the moves whose logit is further than this below the highest.
_CACHED_MOVES: Final = 8  # A cached ranking keeps this many moves.
_CACHE_SIZE: Final = 50_000
_PRECISION: Final = 1e9  # The cache stores a value as an integer, multiplied by this.


def turn_key(state: LoveState) -> i64:
    """Returns a hash that tells the positions within one turn apart, and ignores the other seats' storages."""
    key = mix(
        state.exchanges * 32 + state.step * 4 + (2 if state.swapped else 0) + (1 if state.made else 0), state.to_place
    )
    key = mix(key, state.pile[state.turn])
    for stack in range(state.turn * SLOTS, (state.turn + 1) * SLOTS):
        key = mix(key, state.storage.heights[stack] * 16 + state.storage.tops[stack])
    return key


def view_key(state: LoveState) -> i64:
    """Returns a hash of all that the seat whose turn it is can see change during that turn."""
    key = mix(mix(turn_key(state), state.hands[state.turn].cards), state.partner_gets)
    key = mix(mix(key, state.deck.used), state.exchange_pizza << 4 | state.partner)
    for seat in range(state.players):
        key = mix(key, state.pizza[seat] << 6 | state.pile[seat])
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            for depth in range(state.storage.heights[stack] + 1):
                key = mix(key, state.storage.card(stack, depth))
    return key


def _canonical_slot(state: LoveState, slot: i64) -> i64:
    """Returns the mover's first empty slot in place of any empty one, and otherwise the slot itself."""
    empty = ALL_SLOTS & ~state.storage.filled(state.to_move)
    return bits.lowest(empty) if bits.has(empty, slot) else slot


@final
class MoveGenerator:
    """Lists the mover's moves into a reused buffer. It uses only known cards, and only the first empty slot."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * _MOST_MOVES)
        self.size: i64 = 0
        self._groups = vec[i64]([0] * (ALL_SLOTS + 1))

    def _add(self, move: i64) -> None:
        self.moves[self.size] = move
        self.size += 1

    def fill(self, state: LoveState) -> None:
        self.size = 0
        seat = state.to_move
        if state.step == PLACING:
            self._add_puttings(state, PLACE, state.to_place)
        elif state.step == ACTING:
            for making in ways_to_make(state, state.pizza[seat], state.hands[seat].cards):
                self._add(making)
            self._add_puttings(state, STORE, state.hands[seat].cards)
            if state.hands[seat].is_empty():
                self._add(END)
            if not state.swapped:
                self._add(SWAP)
            if state.exchanges < state.options.max_exchanges:
                self._add_exchanges(state)
        else:
            for other in range(state.players):
                if other != seat:
                    self._add(encode(GIFT, other))

    def _add_puttings(self, state: LoveState, kind: i64, cards: i64) -> None:
        filled = state.storage.filled(state.to_move)
        slots = filled | (filled + 1) & ALL_SLOTS
        for card in range(i64(HIGHEST + 1)):
            for slot in range(i64(SLOTS) if cardset.count(cards, card) else i64(0)):
                if bits.has(slots, slot):
                    self._add(moves.putting(kind, card, slot))

    def _add_exchanges(self, state: LoveState) -> None:
        seat, storage, barter = state.to_move, state.storage, state.options.barter
        filled = storage.filled(seat)
        for own in range(i64(1), ALL_SLOTS + 1):
            self._groups[own] = i64(0) if own & ~filled else storage.group(seat, own)
        for partner in range(state.players if filled else i64(0)):
            open_slots = storage.filled(partner) if partner != seat else i64(0)
            for theirs in range(i64(1), open_slots + 1):
                if theirs & ~open_slots == 0:
                    taken = storage.group(partner, theirs)
                    for own in range(i64(1), filled + 1):
                        if self._groups[own] and barter.allows(self._groups[own], taken):
                            self._add(moves.exchange(own, partner, theirs))


@final
class LoveEvaluator(NetworkEvaluator):
    """Ranks moves by the network's value of the position after them. A playout lasts only a few turns."""

    def __init__(self, state: State, weights: vec[i64], pruning: vec[i64]) -> None:
        super().__init__(state, weights)
        self.params.playout_horizon = 3
        self.params.early_cutoff_ticks = 2
        self.params.score_sign = -1
        self.params.prior_gap_stdev = 0.03
        self.params.initial_root_moves = 6
        self.params.score_horizon = 2
        self.params.rollout_horizon = 16
        self.params.rollout_fraction = 0.25
        self.params.leader_rollouts = 3
        self.params.sims_per_second = 10_000
        self.extractor = FeatureExtractor(cast(LoveState, state))
        self.generator = MoveGenerator()
        self.pruner = MovePruner(self.extractor.estimator, pruning)
        self._candidates = Ranking()
        self.first_turn = state.clock()
        self._unseen_pizzas = cast(LoveState, state).pizzas.unseen
        self.planned_moves: dict[int, int] = {}  # The planned move for each `turn_key`.
        self._rankings: dict[int, vec[i64]] = {}
        self._ranking_buffer = Ranking()

    def adapt_params(self, view: State, sims: int) -> None:
        """Lengthens the playouts of a large search late in the game, where the network errs most."""
        if sims >= _LARGE_SEARCH and min([view.score(seat) for seat in range(view.players)]) <= _FEW_PIZZAS:
            self.params.playout_horizon = 6

    def is_cutoff_point(self, state: State) -> bool:
        return cast(LoveState, state).step == TURNING

    def add_features(self, state: State, seat: i64, network: Network) -> None:
        self.extractor.describe(cast(LoveState, state), seat, network)

    def win_probability(self, state: State, seat: i64) -> float:
        table = cast(LoveState, state)
        if table.step == GIVING and table.pile[table.to_move] == 1:  # The seat gives its last pizza away.
            return 1.0 if seat == table.to_move else 0.0
        return super().win_probability(state, seat)

    def move_value(self, state: State, move: i64) -> float:
        chance = super().move_value(state, move)
        return chance - _EXCHANGE_PENALTY if kind_of(move) == EXCHANGE else chance

    def rank_moves(self, state: State, ranking: Ranking) -> None:
        table = cast(LoveState, state)
        if self._is_cached(table):
            cached = self._cached_ranking(table)
            for place in range(0, len(cached), 2):
                ranking.offer(cached[place], real(cached[place + 1]) / _PRECISION)
        else:
            candidates = self._prune(table, ranking.capacity + _EXTRA_CANDIDATES)
            for place in range(candidates.size):
                ranking.offer(candidates.moves[place], self._value(table, candidates.moves[place]))
        if (planned := self._planned_move(table)) != NO_MOVE:
            ranking.promote(planned, ranking.values[0] + _EXCHANGE_PENALTY)

    def playout_move(self, state: State) -> i64:
        """Returns the best of the few moves that pass the pruning network. A clear favourite is not even evaluated."""
        table = cast(LoveState, state)
        if (planned := self._planned_move(table)) != NO_MOVE:
            return planned
        if self._is_cached(table):
            return self._cached_ranking(table)[0]
        candidates = self._prune(table, 1 + _EXTRA_CANDIDATES)
        size = candidates.size
        while candidates.values[size - 1] < candidates.values[0] - _PRUNING_LOGITS:
            size -= 1
        best, best_value = candidates.moves[0], -1.0
        for place in range(size if size > 1 else i64(0)):
            if (value := self._value(table, candidates.moves[place])) > best_value:
                best, best_value = candidates.moves[place], value
        return best

    def rank_all_moves(self, state: LoveState, ranking: Ranking) -> None:
        """Ranks the moves by the value network, without pruning."""
        self.generator.fill(state)
        for place in range(self.generator.size):
            ranking.offer(self.generator.moves[place], self._value(state, self.generator.moves[place]))

    def _is_first_turn(self, state: LoveState) -> bool:
        return state.turns == self.first_turn and state.to_move == state.turn

    def _is_cached(self, state: LoveState) -> bool:
        """Returns whether many simulations meet this decision, as they do until a new pizza is turned."""
        return self._is_first_turn(state) and state.pizzas.unseen == self._unseen_pizzas

    def _planned_move(self, state: LoveState) -> i64:
        if not self.planned_moves or not self._is_first_turn(state):
            return NO_MOVE
        planned: i64 = self.planned_moves.get(turn_key(state), NO_MOVE)
        return i64(NO_MOVE) if planned == NO_MOVE or state.why_illegal(planned) else planned

    def _prune(self, state: LoveState, kept: i64) -> Ranking:
        """Returns the `kept` moves with the highest logits by the pruning network."""
        generator, candidates = self.generator, self._candidates
        generator.fill(state)
        candidates.clear(kept)
        if generator.size > 1:
            self.pruner.start(state)
        for place in range(generator.size):
            move = generator.moves[place]
            is_scored = generator.size > 1 and not self.repeats_position(state, move)
            candidates.offer(move, self.pruner.logit(state, move) if is_scored else -math.inf)
        return candidates

    def _value(self, state: LoveState, move: i64) -> float:
        return 0.0 if self.repeats_position(state, move) else self.move_value(state, move)

    def repeats_position(self, state: LoveState, move: i64) -> bool:
        """Returns whether the move places the last card of an exchange so that it restores an earlier storage."""
        if state.step != PLACING or state.to_move != state.turn or cardset.size(state.to_place) > 1:
            return False
        stack = state.turn * SLOTS + moves.slot_put(move)
        state.storage.push(stack, moves.card_put(move))
        is_repeated = state.exchange_history.is_repeated(state.storage, state.turn)
        state.storage.pop(stack)
        return is_repeated

    def _cached_ranking(self, state: LoveState) -> vec[i64]:
        """Returns the best few moves, each followed by its value, from the cache if they are there."""
        key = view_key(state)
        if key not in self._rankings:
            if len(self._rankings) == _CACHE_SIZE:
                self._rankings.clear()
            self._ranking_buffer.clear(_CACHED_MOVES)
            self.rank_all_moves(state, self._ranking_buffer)
            cached = vec[i64]([0] * (2 * self._ranking_buffer.size))
            for place in range(self._ranking_buffer.size):
                cached[2 * place] = self._ranking_buffer.moves[place]
                cached[2 * place + 1] = i64(self._ranking_buffer.values[place] * _PRECISION)
            self._rankings[key] = cached
        return self._rankings[key]

    def canonical_move(self, state: State, move: i64) -> i64:
        if kind_of(move) != STORE and kind_of(move) != PLACE:
            return move
        return moves.putting(
            kind_of(move), moves.card_put(move), _canonical_slot(cast(LoveState, state), moves.slot_put(move))
        )


def network_name(state: State) -> str:
    return "two" if state.players == 2 else "many"


def new_evaluator(state: State, weights: vec[i64] | None = None, pruning: vec[i64] | None = None) -> LoveEvaluator:
    """Returns an evaluator with the given networks, or else with the trained ones for this number of players."""
    return LoveEvaluator(
        state,
        load_network(WEIGHTS, network_name(state), FEATURES) if weights is None else weights,
        load_network(WEIGHTS, PRUNING, PRUNING_FEATURES, MOVE_NETWORK) if pruning is None else pruning,
    )


@final
class LoveEndgame(Endgame):
    def __init__(self, estimator: ShortfallEstimator) -> None:
        self.estimator = estimator

    def determinizations(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Returns no determinizations: a seat can always put off the end, so the game is never solved in full."""
        return []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Returns whether the seat could finish with the pizzas in view, using its hand and all storages."""
        table = cast(LoveState, state)
        own, left = table.pizza[seat], pizzas_left(table, seat)
        if left > 4 or own == NO_PIZZA:
            return left <= 2
        self.estimator.update(table)
        may_swap = seat != table.turn or not table.swapped
        return left <= self._pizzas_shed(table, seat, own) + (
            self._pizzas_shed(table, seat, table.exchange_pizza) if may_swap else i64(0)
        )

    def _pizzas_shed(self, state: LoveState, seat: i64, pizza: i64) -> i64:
        """Returns how many pizzas the seat would get rid of by making this one, or 0 if the cards are lacking."""
        if self.estimator.measure(state, seat, pizza, state.hands[seat].cards).in_all:
            return 0
        return 2 if pizzas.is_heart(pizza) else 1
