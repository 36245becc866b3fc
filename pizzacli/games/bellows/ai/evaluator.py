"""The board game's evaluator: a playout lasts about one round of turns, and a network then values the position."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import Network, NetworkEvaluator, NetworkRootPolicy
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.weights import load_network
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.core import bits
from pizzacli.core.bits import mix, real
from pizzacli.core.state import State, encode, kind_of
from pizzacli.games.bellows import WEIGHTS
from pizzacli.games.bellows.ai import endgame, features
from pizzacli.games.bellows.ai.endgame import BellowsEndgame
from pizzacli.games.bellows.rules import codes, towers, turn
from pizzacli.games.bellows.rules.codes import BASIC, HUNGRY, SECRET_RACE, VARIANT_NAMES
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import FaceDown
from pizzacli.games.bellows.rules.towers import COUNT

_LOOK_AHEAD: Final = 2  # moves: one of the towers, and the pizza after it
_ROUNDS_IN_SIGHT: Final = 12  # `max_turns` matters once it is this close; most games are over sooner
_PRECISION: Final = float(1 << 50)  # scales a probability to an integer for the cache
_TIE_BREAK: Final = 0.1  # the weight of the network's value in the last turn
_LOST_GAME_SLICE: Final = 1e-6  # the value of a slice in `hungry`, once the box cannot be filled
NETWORKS: Final = {
    "two": features.FEATURES,
    "many": features.FEATURES,
    "secret": features.FEATURES,
    "secret-race": features.FEATURES,
    "hungry": features.HUNGRY_FEATURES,
}


def position_key(state: BellowsState) -> i64:
    """Returns a hash of all that the networks and the playout policy read of a state.

    Of the turn counter it includes only whether this is the last turn, so a position that recurs has the same key.
    """
    flags = i64(state.turns + 1 >= state.options.max_turns) | i64(state.started) << 1 | i64(state.may_play) << 2
    flags |= i64(state.second_roll) << 3 | i64(state.moved) << 4 | i64(state.rolled) << 5 | i64(state.early) << 6
    flags |= i64(state.made) << 7 | i64(state.traded) << 8 | i64(state.changed) << 9 | (state.direction + 1) << 10
    progress = state.step | state.replacement_step << 5 | state.turn << 10 | state.to_move << 13 | state.die << 16
    progress |= state.rolls << 20 | state.monkey << 24 | state.line << 30 | state.extra_turns << 41
    deck = state.deck
    key = mix(mix(mix(progress, 0), state.face_up | flags << 40), deck.unseen | deck.size << 40)
    monkeys = features.monkey_digest(state.monkeys) << 34 | (1 if state.monkeys else state.used_monkeys)
    key = mix(mix(key, deck.used), monkeys)
    for seat in state.seats:
        key = mix(mix(key, seat.box | seat.takes << 11 | (seat.due & 31) << 15 | seat.skips << 20), seat.kept)
    if state.options.secrets:
        key = _mix_hidden(_mix_hidden(key, deck.under), state.offered)
        for seat in state.seats:
            key = _mix_hidden(key, seat.secret)
    return mix(key, 0)


def _mix_hidden(key: i64, pizzas: FaceDown) -> i64:
    return mix(key, pizzas.known | pizzas.unknown << 40)


@final
class BellowsEvaluator(NetworkEvaluator):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__(state, weights)
        table = cast(BellowsState, state)
        self.variant = table.options.variant
        self.params.playout_horizon = 3 if self.variant == HUNGRY else state.players
        self.params.early_cutoff_ticks = state.players - 1 if self.variant == BASIC else 0
        self.params.perfect_information = table.options.secrets == 0
        self.params.score_sign = -1 if self.variant == SECRET_RACE else 1
        self.params.prior_gap_stdev = 0.007
        self.params.rollout_horizon = 10
        self.params.score_horizon = self.params.playout_horizon
        self.params.rollout_fraction = 0.3
        self.params.sims_per_second = 10_000
        self._boards = [table.copy() for _ in range(_LOOK_AHEAD + 2)]
        self._value_cache = Cache(8)
        self._move_cache = Cache(8)

    def adapt_params(self, view: State, sims: int) -> None:
        """Sizes the caches for the search. They pay off because different rolls often lead to the same position."""
        size = min(17, sims.bit_length() + 3)
        self._value_cache, self._move_cache = Cache(size), Cache(size - 1)

    def add_features(self, state: State, seat: i64, network: Network) -> None:
        if self.variant == HUNGRY:
            features.add_hungry_features(cast(BellowsState, state), network)
        else:
            features.add_features(cast(BellowsState, state), seat, network)

    def win_probability(self, state: State, seat: i64) -> float:
        table = cast(BellowsState, state)
        if self.variant == HUNGRY and not table.options.slice_trade:
            box = table.seats[0].box
            heart = endgame.HEART if table.step == codes.PICKING else i64(0)
            if not endgame.can_be_filled(box, (table.face_up | table.deck.unseen) << 1 | heart):
                return _LOST_GAME_SLICE * real(COUNT[box] + (i64(0) if table.over else i64(1)))
        chance = super().win_probability(state, seat)
        if table.over or table.turns + 1 < table.options.max_turns or self.variant == HUNGRY:
            return chance
        # The network does not know that this is the last turn, so it only breaks ties between equal leads.
        leaders = turn.leaders(table)
        share = 1.0 / real(bits.size(leaders)) if bits.has(leaders, seat) else 0.0
        return share + _TIE_BREAK * (chance - share)

    def cached_value(self, state: State, seat: i64) -> float:
        if state.over:
            return self.win_probability(state, seat)
        key = bits.mix(position_key(cast(BellowsState, state)), seat)
        known = self._value_cache.get(key)
        if known == MISSING:
            known = self._value_cache.put(key, i64(self.win_probability(state, seat) * _PRECISION))
        return real(known) / _PRECISION

    def playout_move(self, state: State) -> i64:
        key = position_key(cast(BellowsState, state))
        known = self._move_cache.get(key)
        return self._move_cache.put(key, super().playout_move(state)) if known == MISSING else known

    def cutoff_clock(self, state: State, ticks: i64) -> i64:
        """Lets playouts run to the end if the game may reach `max_turns`, which the networks know nothing of."""
        table = cast(BellowsState, state)
        last = table.options.max_turns
        is_in_sight = last - table.turns <= _ROUNDS_IN_SIGHT * table.players
        return last + table.players if is_in_sight else table.turns + ticks  # beyond an early cutoff too

    def is_cutoff_point(self, state: State) -> bool:
        """Returns whether a pizza or a monkey card is about to be drawn."""
        return cast(BellowsState, state).step > codes.ROLLING

    def rank_moves(self, state: State, ranking: Ranking) -> None:
        table = cast(BellowsState, state)
        if table.step == codes.MOVING and not table.may_play and table.die:
            for after in towers.lines_after(table.line, table.die):
                self._offer(table, codes.tower_move(table.line, after), ranking)
        elif table.step == codes.MAKING:
            self._rank_making(table, ranking)
        if ranking.size == 0:
            for move in table.legal_moves():
                if self.canonical_move(table, move) == move:
                    self._offer(table, move, ranking)

    def _offer(self, state: BellowsState, move: i64, ranking: Ranking) -> None:
        ranking.offer(move, self.move_value(state, move))

    def _rank_making(self, state: BellowsState, ranking: Ranking) -> None:
        ready = _ready_pizzas(state)
        if not ready or _may_stop(state):
            self._offer(state, codes.STOP, ranking)
        while ready:
            self._offer(state, encode(codes.MAKE, bits.lowest(ready)), ranking)
            ready &= ready - 1
        seat = state.seats[state.turn]
        hidden = i64(0) if state.changed else seat.secret.known
        while hidden:
            prices = (seat.box & -seat.box if self.variant == SECRET_RACE else seat.box) if seat.box else i64(1)
            while prices:
                self._offer(state, codes.pair(codes.CHANGE, bits.lowest(hidden), bits.lowest(prices)), ranking)
                prices &= prices - 1
            hidden &= hidden - 1

    def move_value(self, state: State, move: i64) -> float:
        return self._value_after(cast(BellowsState, state), move, state.to_move, 0)

    def _value_after(self, state: BellowsState, move: i64, seat: i64, depth: i64) -> float:
        """Returns the seat's win probability after a move and the best tower moves and pizzas that directly follow."""
        board = self._boards[depth]
        board.copy_from(state)
        board.apply(move)
        goes_on = depth <= _LOOK_AHEAD and self._is_foreseeable(board, seat, state.turns)
        if (
            goes_on and board.step == codes.MAKING and not _ready_pizzas(board)
        ):  # stopping is forced, so it needs no copy
            board.apply(codes.STOP)
            depth += 1
            goes_on = depth <= _LOOK_AHEAD and self._is_foreseeable(board, seat, state.turns)
        if not goes_on:
            return self.cached_value(board, seat)
        best: i64 = codes.STOP
        best_value = -1.0
        if board.step == codes.MOVING:
            for after in towers.lines_after(board.line, board.die):
                value = self._value_after(board, codes.tower_move(board.line, after), board.turn, depth + 1)
                if value > best_value:
                    best, best_value = codes.tower_move(board.line, after), value
            if best_value < 0.0:
                return self._value_after(board, codes.PASS, seat, depth + 1)
        else:
            ready = _ready_pizzas(board)
            if not ready or _may_stop(board):
                best_value = self._value_after(board, codes.STOP, board.turn, depth + 1)
            while ready:
                value = self._value_after(board, encode(codes.MAKE, bits.lowest(ready)), board.turn, depth + 1)
                if value > best_value:
                    best, best_value = encode(codes.MAKE, bits.lowest(ready)), value
                ready &= ready - 1
        return best_value if board.turn == seat else self._value_after(board, best, seat, depth + 1)

    def _is_foreseeable(self, state: BellowsState, seat: i64, turns: i64) -> bool:
        """Returns whether the next move is one of towers or pizzas, in the same turn, that the seat can foresee."""
        if state.over or state.turns != turns:
            return False
        if state.options.secrets:
            return state.turn == seat and (state.step == codes.MOVING or (state.step == codes.MAKING and state.rolled))
        return state.step == codes.MOVING or state.step == codes.MAKING

    def is_evaluated(self, state: State) -> bool:
        table = cast(BellowsState, state)
        return table.options.secrets > 0 or (table.step != codes.MOVING and table.step != codes.MAKING)

    def canonical_move(self, state: State, move: i64) -> i64:
        """Treats changes of a hidden pizza that differ only in the slice paid as one move in the race."""
        table = cast(BellowsState, state)
        if self.variant != SECRET_RACE or kind_of(move) != codes.CHANGE or not codes.second_of(move):
            return move
        return codes.pair(codes.CHANGE, codes.first_of(move), bits.lowest(table.seats[table.turn].box))


def _ready_pizzas(state: BellowsState) -> i64:
    """Returns the bit set of the pizzas that the player whose turn it is can make now."""
    return state.makeable(state.turn) & features.lined_up(state.line)


def _may_stop(state: BellowsState) -> bool:
    """Returns whether a player may stop although a pizza is lined up. In `hungry`, the first pizza is compulsory."""
    return state.started or state.options.variant != HUNGRY


def network_name(state: State) -> str:
    """Returns the key in `NETWORKS` of the network for this variant and number of players."""
    variant = cast(BellowsState, state).options.variant
    return VARIANT_NAMES[variant] if variant != BASIC else "two" if state.players == 2 else "many"


def new_evaluator(state: State, weights: vec[i64] | None = None) -> BellowsEvaluator:
    name = network_name(state)
    return BellowsEvaluator(state, load_network(WEIGHTS, name, NETWORKS[name]) if weights is None else weights)


def new_search_model(state: State, weights: vec[i64] | None = None) -> SearchModel:
    evaluator = new_evaluator(state, weights)
    return SearchModel(evaluator, endgame=BellowsEndgame(), root_policy=NetworkRootPolicy(evaluator))
