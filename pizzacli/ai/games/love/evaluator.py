"""Evaluates Pizza Love. A playout of the race lasts a few turns, and then asks the network."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.fitted import trained
from pizzacli.ai.games.learned import LearnedEvaluator
from pizzacli.ai.games.love.features import FEATURES, Describer
from pizzacli.ai.games.love.keys import turn_key, view_key
from pizzacli.ai.games.love.playout import Lister, first_of_its_kind
from pizzacli.ai.games.network import Network
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.games.bits import real
from pizzacli.games.love import moves
from pizzacli.games.love.moves import EXCHANGE, GIVING, PLACE, PLACING, STORE, TURNING
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.state import NO_MOVE, State, kind_of

_EXCHANGE_PENALTY: Final = 0.0005  # an exchange must gain this much, so that none is made for nothing
_LARGE_SEARCH: Final = 1_000  # simulations
_FEW_PIZZAS: Final = 2
_KEPT_MOVES: Final = 8  # of a ranking that is remembered
_MOST_KEPT: Final = 50_000
_PRECISION: Final = 1e9


@final
class LoveEvaluator(LearnedEvaluator):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__(state, weights)
        self.settings.horizon = 3
        self.settings.last_ticks = 2
        self.settings.score_sign = -1
        self.settings.prior_error = 0.03
        self.settings.first_entries = 6
        self.settings.score_horizon = 2
        self.settings.rollout_horizon = 12
        self.settings.rollout_share = 0.18
        self.settings.sims_a_second = 10_000
        self.describer = Describer(cast(LoveState, state))
        self.lister = Lister()
        self.first_turn = state.clock()  # its decisions come up again in simulation after simulation
        self.book: dict[int, int] = {}  # the planned move for a `turn_key`
        self._rankings: dict[int, vec[i64]] = {}
        self._whole = Ranking()

    def tune(self, view: State, sims: int) -> None:
        """Late in a game the network misjudges most, as when a leader is stuck, so a larger search looks further."""
        if sims >= _LARGE_SEARCH and min([view.score(seat) for seat in range(view.players)]) <= _FEW_PIZZAS:
            self.settings.horizon = 6

    def is_before_big_luck(self, state: State) -> bool:
        return cast(LoveState, state).step == TURNING

    def describe(self, state: State, seat: i64, network: Network) -> None:
        self.describer.describe(cast(LoveState, state), seat, network)

    def chance(self, state: State, seat: i64) -> float:
        table = cast(LoveState, state)
        if table.step == GIVING and table.pile[table.to_move] == 1:  # the gift is the last pizza
            return 1.0 if seat == table.to_move else 0.0
        return super().chance(state, seat)

    def value(self, state: State, move: i64) -> float:
        chance = super().value(state, move)
        return chance - _EXCHANGE_PENALTY if kind_of(move) == EXCHANGE else chance

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(LoveState, state)
        if table.turns != self.first_turn or table.to_move != table.turn:
            self._judge(table, ranking)
            return
        kept = self._remembered(table)
        for place in range(0, len(kept), 2):
            ranking.offer(kept[place], real(kept[place + 1]) / _PRECISION)
        planned = self.book.get(turn_key(table), NO_MOVE) if self.book else NO_MOVE
        if planned != NO_MOVE and not table.refusal(planned):
            ranking.promote(planned, ranking.values[0] + _EXCHANGE_PENALTY)

    def _judge(self, state: LoveState, ranking: Ranking) -> None:
        self.lister.fill(state)
        for place in range(self.lister.size):
            move = self.lister.moves[place]
            ranking.offer(move, 0.0 if self.goes_back(state, move) else self.value(state, move))

    def goes_back(self, state: LoveState, move: i64) -> bool:
        """Whether the mover's last card of an exchange restores a table that it has left."""
        if state.step != PLACING or state.to_move != state.turn or cardset.size(state.to_place) > 1:
            return False
        stack = state.turn * SLOTS + moves.slot_put(move)
        state.storage.push(stack, moves.card_put(move))
        is_back = state.trail.is_back(state.storage, state.turn)
        state.storage.pop(stack)
        return is_back

    def stalls(self, state: State, move: i64) -> bool:
        """An exchange of the planned line has its purpose."""
        return kind_of(move) == EXCHANGE and self.book.get(turn_key(cast(LoveState, state)), NO_MOVE) != move

    def _remembered(self, state: LoveState) -> vec[i64]:
        """The best few moves, each followed by its value."""
        key = view_key(state)
        if key not in self._rankings:
            if len(self._rankings) == _MOST_KEPT:
                self._rankings.clear()
            self._whole.clear(_KEPT_MOVES)
            self._judge(state, self._whole)
            kept = vec[i64]([0] * (2 * self._whole.size))
            for place in range(self._whole.size):
                kept[2 * place] = self._whole.moves[place]
                kept[2 * place + 1] = i64(self._whole.values[place] * _PRECISION)
            self._rankings[key] = kept
        return self._rankings[key]

    def canonical(self, state: State, move: i64) -> i64:
        if kind_of(move) != STORE and kind_of(move) != PLACE:
            return move
        return moves.putting(
            kind_of(move), moves.card_put(move), first_of_its_kind(cast(LoveState, state), moves.slot_put(move))
        )


NETWORKS: Final = {"two": FEATURES, "many": FEATURES}


def network_name(state: State) -> str:
    return "two" if state.players == 2 else "many"


def new_evaluator(state: State, weights: vec[i64] | None = None) -> LoveEvaluator:
    return LoveEvaluator(state, trained("love", network_name(state), FEATURES) if weights is None else weights)
