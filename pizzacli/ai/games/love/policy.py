"""Pizza Love for the search: a simulation plays out this turn and the next, and then asks the network."""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.fitted import trained
from pizzacli.ai.games.learned import LearnedPolicy
from pizzacli.ai.games.love.evaluation import FEATURES, Describer, pizzas_left
from pizzacli.ai.games.love.inference import deal_likely_hands
from pizzacli.ai.games.love.keys import turn_key, view_key
from pizzacli.ai.games.love.lookahead import best_line
from pizzacli.ai.games.love.playout import Lister, first_of_its_kind
from pizzacli.ai.games.network import Network
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.love import moves
from pizzacli.games.love.moves import EXCHANGE, PLACE, PLACING, STORE
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import NO_MOVE, Line, State, kind_of
from pizzacli.games.toppings import Deck

_FUSS: Final = 0.0005  # an exchange must gain this much, so that none is made for nothing
_BEHIND_THE_LINE: Final = 0.004
_KEPT_MOVES: Final = 8  # of a ranking that is remembered
_MOST_KEPT: Final = 50_000
_PRECISION: Final = 1e9


@final
class LovePolicy(LearnedPolicy):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__(state, weights)
        self.settings.horizon = 2
        self.settings.score_sign = -1
        self.settings.fallibility = 0.015
        self.settings.level_doubt = 0.025
        self.settings.drift = 0.01
        self.settings.unfound = 0.035 if cast(LoveState, state).step == PLACING else 0.009
        self.describer = Describer(cast(LoveState, state))
        self.sight = self.describer.sight
        self.lister = Lister()
        self.first_turn = state.clock()  # its decisions come up again in simulation after simulation
        self._book: dict[int, int] = {}
        self._rankings: dict[int, vec[i64]] = {}
        self._whole = Ranking()
        self._deck = Deck()

    def describe(self, state: State, seat: i64, network: Network) -> None:
        self.describer.describe(cast(LoveState, state), seat, network)

    def merit(self, state: State, move: i64) -> float:
        chance = super().merit(state, move)
        return chance - _FUSS if kind_of(move) == EXCHANGE else chance

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(LoveState, state)
        if table.turns != self.first_turn or table.to_move != table.turn:
            self._judge(table, ranking)
            return
        kept = self._remembered(table)
        for place in range(0, len(kept), 2):
            ranking.offer(kept[place], real(kept[place + 1]) / _PRECISION)
        planned = self._book.get(turn_key(table), NO_MOVE) if self._book else NO_MOVE
        if planned != NO_MOVE and not table.refusal(planned):
            ranking.promote(planned, ranking.merits[0] + _FUSS)

    def _judge(self, state: LoveState, ranking: Ranking) -> None:
        self.lister.fill(state)
        for place in range(self.lister.size):
            move = self.lister.moves[place]
            ranking.offer(move, self.merit(state, move))

    def _remembered(self, state: LoveState) -> vec[i64]:
        """The best few moves, each followed by its merit."""
        key = view_key(state)
        if key not in self._rankings:
            if len(self._rankings) == _MOST_KEPT:
                self._rankings.clear()
            self._whole.clear(_KEPT_MOVES)
            self._judge(state, self._whole)
            kept = vec[i64]([0] * (2 * self._whole.size))
            for place in range(self._whole.size):
                kept[2 * place] = self._whole.moves[place]
                kept[2 * place + 1] = i64(self._whole.merits[place] * _PRECISION)
            self._rankings[key] = kept
        return self._rankings[key]

    def look_ahead(self, view: State, sims: int) -> Line:
        table = cast(LoveState, view)
        width = min(self.settings.widest_beam, i64(self.settings.beam * math.sqrt(sims)))
        if table.to_move != table.turn or width < 2:
            return []
        line, worth = best_line(self, table, width)
        if line:
            self._cap_merits(view, worth)
            self.root_merits[line[0][1]] = worth
        return line

    def _cap_merits(self, view: State, worth: float) -> None:
        """A move that looks better than the best line did not keep its promise. Such moves stay in their order."""
        for move in self.root_moves(view, 0.0):
            merit = self.root_merits[move]
            self.root_merits[move] = min(merit, worth - _BEHIND_THE_LINE + 0.01 * (merit - worth))

    def expect(self, line: Line) -> None:
        self._book = {turn_key(state): move for state, move in line if state.to_move == state.turn}

    def twin(self, state: State, move: i64) -> i64:
        if kind_of(move) != STORE and kind_of(move) != PLACE:
            return move
        return moves.putting(
            kind_of(move), moves.card_put(move), first_of_its_kind(cast(LoveState, state), moves.slot_put(move))
        )

    def is_idle(self, view: State, move: i64) -> bool:
        """An exchange of like for like. Where moving the cards about gains something, the look ahead finds it."""
        if kind_of(move) != EXCHANGE:
            return False
        after = cast(LoveState, view).copy()
        after.apply(move)
        return after.to_place == after.partner_gets

    def deal(self, view: State, rng: Random) -> None:
        deal_likely_hands(cast(LoveState, view), self.sight, self._deck, rng)

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """If the pizzas in view are enough to finish, and their toppings are in the hand or in some storage."""
        table = cast(LoveState, state)
        own, left = table.pizza[seat], pizzas_left(table, seat)
        if left > 4 or own == NO_PIZZA:
            return left <= 2
        self.sight.look(table)
        may_swap = seat != table.turn or not table.swapped
        return left <= self._sheds(table, seat, own) + (
            self._sheds(table, seat, table.exchange_pizza) if may_swap else i64(0)
        )

    def _sheds(self, state: LoveState, seat: i64, pizza: i64) -> i64:
        if self.sight.measure(state, seat, pizza, state.hands[seat].cards).in_all:
            return 0
        return 2 if pizzas.is_heart(pizza) else 1


NETWORKS: Final = {"two": FEATURES, "many": FEATURES}


def network_name(state: State) -> str:
    return "two" if state.players == 2 else "many"


def new_policy(state: State, weights: vec[i64] | None = None) -> LovePolicy:
    return LovePolicy(state, trained("love", network_name(state)) if weights is None else weights)
