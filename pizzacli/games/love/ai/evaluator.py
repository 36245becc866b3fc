"""When to look for a proof in Pizza Love.

Evaluates Pizza Love. A playout of the race lasts a few turns, and then asks the network.

Lists the moves of Pizza Love quickly. Empty slots are all alike, so only the first is used.

Hashes of the moments of one turn of Pizza Love.
"""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import LearnedEvaluator, Network
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Endgame
from pizzacli.ai.weights import trained
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import mix, real
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import NO_MOVE, State, encode, kind_of
from pizzacli.games.love.ai.distance import Supply
from pizzacli.games.love.ai.features import FEATURES, Describer, pizzas_left
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.legal import makings
from pizzacli.games.love.rules.moves import ACTING, END, EXCHANGE, GIFT, GIVING, PLACE, PLACING, STORE, SWAP, TURNING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS


def turn_key(state: LoveState) -> i64:
    """Tells apart the moments of one turn, whatever the others do with their storages."""
    key = mix(
        state.exchanges * 32 + state.step * 4 + (2 if state.swapped else 0) + (1 if state.made else 0), state.to_place
    )
    key = mix(key, state.pile[state.turn])
    for stack in range(state.turn * SLOTS, (state.turn + 1) * SLOTS):
        key = mix(key, state.storage.heights[stack] * 16 + state.storage.tops[stack])
    return key


def view_key(state: LoveState) -> i64:
    """Tells apart all that the seat whose turn it is can see in that turn."""
    key = mix(mix(turn_key(state), state.hands[state.turn].cards), state.partner_gets)
    key = mix(mix(key, state.deck.used), state.exchange_pizza << 4 | state.partner)
    for seat in range(state.players):
        key = mix(key, state.pizza[seat] << 6 | state.pile[seat])
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            for depth in range(state.storage.heights[stack] + 1):
                key = mix(key, state.storage.card(stack, depth))
    return key


_MOST_MOVES: Final = 1400  # 225 exchanges with each rival, and the rest


def first_of_its_kind(state: LoveState, slot: i64) -> i64:
    """The mover's first empty slot, if this one is empty."""
    empty = ALL_SLOTS & ~state.storage.filled(state.to_move)
    return bits.lowest(empty) if bits.has(empty, slot) else slot


@final
class Lister:
    """It uses only the cards that are known to be in the mover's hand."""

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
            for making in makings(state, state.pizza[seat], state.hands[seat].cards):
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


@final
class LoveEndgame(Endgame):
    def __init__(self, supply: Supply) -> None:
        self.supply = supply

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """A seat can always put off the end, so the game is never solved in full."""
        return []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """If the pizzas in view are enough to finish, and their toppings are in the hand or in some storage."""
        table = cast(LoveState, state)
        own, left = table.pizza[seat], pizzas_left(table, seat)
        if left > 4 or own == NO_PIZZA:
            return left <= 2
        self.supply.look(table)
        may_swap = seat != table.turn or not table.swapped
        return left <= self._sheds(table, seat, own) + (
            self._sheds(table, seat, table.exchange_pizza) if may_swap else i64(0)
        )

    def _sheds(self, state: LoveState, seat: i64, pizza: i64) -> i64:
        if self.supply.measure(state, seat, pizza, state.hands[seat].cards).in_all:
            return 0
        return 2 if pizzas.is_heart(pizza) else 1
