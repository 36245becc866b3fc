"""The board game for the search: a simulation plays about a round of turns, and then asks the network.

A hash of all that the board game's networks and quick play go by.
"""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import LearnedEvaluator, Network
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Agent
from pizzacli.ai.weights import trained
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.core import bits
from pizzacli.core.bits import mix, real
from pizzacli.core.state import State, encode, kind_of
from pizzacli.games.bellows.ai import endgame, features
from pizzacli.games.bellows.ai.endgame import BellowsEndgame
from pizzacli.games.bellows.ai.features import monkey_digest
from pizzacli.games.bellows.rules import codes, towers
from pizzacli.games.bellows.rules import turn as winning
from pizzacli.games.bellows.rules.codes import BASIC, HUNGRY, SECRET_RACE, VARIANT_NAMES
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import Hidden
from pizzacli.games.bellows.rules.towers import COUNT


def table_key(state: BellowsState) -> i64:
    """Of the turns played, it only says whether this is the last. So a table met again later has the same key."""
    flags = i64(state.turns + 1 >= state.options.max_turns) | i64(state.started) << 1 | i64(state.may_play) << 2
    flags |= i64(state.second_roll) << 3 | i64(state.moved) << 4 | i64(state.rolled) << 5 | i64(state.early) << 6
    flags |= i64(state.made) << 7 | i64(state.traded) << 8 | i64(state.changed) << 9 | (state.direction + 1) << 10
    turn = state.step | state.replacing << 5 | state.turn << 10 | state.to_move << 13 | state.die << 16
    turn |= state.rolls << 20 | state.monkey << 24 | state.line << 30 | state.extra_turns << 41
    deck = state.deck
    key = mix(mix(mix(turn, 0), state.face_up | flags << 40), deck.unseen | deck.size << 40)
    key = mix(mix(key, deck.used), monkey_digest(state.monkeys) << 34 | (1 if state.monkeys else state.used_monkeys))
    for seat in state.seats:
        key = mix(mix(key, seat.box | seat.takes << 11 | (seat.due & 31) << 15 | seat.skips << 20), seat.kept)
    if state.options.secrets:
        key = _with(_with(key, deck.under), state.offered)
        for seat in state.seats:
            key = _with(key, seat.secret)
    return mix(key, 0)


def _with(key: i64, pizzas: Hidden) -> i64:
    return mix(key, pizzas.known | pizzas.unknown << 40)


_LOOK_AHEAD: Final = 2  # a move of the towers, and the pizza after it
_ROUNDS_IN_SIGHT: Final = 12  # turns of each seat; most games are over sooner
_PRECISION: Final = float(1 << 50)  # of a remembered chance
_TIE_BREAK: Final = 0.1
_CONSOLATION: Final = 1e-6  # for a slice, once hungry monkeys cannot fill their box


@final
class BellowsEvaluator(LearnedEvaluator):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__(state, weights)
        table = cast(BellowsState, state)
        self.variant = table.options.variant
        self.settings.horizon = 3 if self.variant == HUNGRY else state.players
        self.settings.last_ticks = state.players - 1 if self.variant == BASIC else 0
        self.settings.perfect_information = table.options.secrets == 0
        self.settings.score_sign = -1 if self.variant == SECRET_RACE else 1
        self.settings.prior_error = 0.007
        self.settings.rollout_horizon = 10
        self.settings.score_horizon = self.settings.horizon
        self.settings.rollout_share = 0.3
        self.settings.sims_a_second = 10_000
        self._boards = [table.copy() for _ in range(_LOOK_AHEAD + 2)]
        self._chances = Cache(8)
        self._choices = Cache(8)

    def tune(self, view: State, sims: int) -> None:
        """Different rolls often lead to the same table, so it pays to remember what was judged."""
        size = min(17, sims.bit_length() + 3)
        self._chances, self._choices = Cache(size), Cache(size - 1)

    def describe(self, state: State, seat: i64, network: Network) -> None:
        if self.variant == HUNGRY:
            features.describe_hungry(cast(BellowsState, state), network)
        else:
            features.describe(cast(BellowsState, state), seat, network)

    def chance(self, state: State, seat: i64) -> float:
        table = cast(BellowsState, state)
        if self.variant == HUNGRY and not table.options.slice_trade:
            box = table.seats[0].box
            heart = endgame.HEART if table.step == codes.PICKING else i64(0)
            if not endgame.can_be_filled(box, (table.face_up | table.deck.unseen) << 1 | heart):
                return _CONSOLATION * real(COUNT[box] + (i64(0) if table.over else i64(1)))
        chance = super().chance(state, seat)
        if table.over or table.turns + 1 < table.options.max_turns or self.variant == HUNGRY:
            return chance
        # No network knows that this is the last turn, so it only decides between tables with the same leaders.
        leaders = winning.leaders(table)
        share = 1.0 / real(bits.size(leaders)) if bits.has(leaders, seat) else 0.0
        return share + _TIE_BREAK * (chance - share)

    def estimate(self, state: State, seat: i64) -> float:
        if state.over:
            return self.chance(state, seat)
        key = bits.mix(table_key(cast(BellowsState, state)), seat)
        known = self._chances.get(key)
        if known == MISSING:
            known = self._chances.put(key, i64(self.chance(state, seat) * _PRECISION))
        return real(known) / _PRECISION

    def choose(self, state: State) -> i64:
        key = table_key(cast(BellowsState, state))
        known = self._choices.get(key)
        return self._choices.put(key, super().choose(state)) if known == MISSING else known

    def horizon(self, state: State, ticks: i64) -> i64:
        """No network knows of `max_turns`, so where the game may well get there, a playout goes on to the end."""
        table = cast(BellowsState, state)
        last = table.options.max_turns
        is_in_sight = last - table.turns <= _ROUNDS_IN_SIGHT * table.players
        return last + table.players if is_in_sight else table.turns + ticks  # beyond the `last_ticks` too

    def is_before_big_luck(self, state: State) -> bool:
        """A new pizza or a monkey card."""
        return cast(BellowsState, state).step > codes.ROLLING

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(BellowsState, state)
        if table.step == codes.MOVING and not table.may_play and table.die:
            for after in towers.lines_after(table.line, table.die):
                self._offer(table, codes.moving(table.line, after), ranking)
        elif table.step == codes.MAKING:
            self._rank_making(table, ranking)
        if ranking.size == 0:
            for move in table.moves():
                if self.canonical(table, move) == move:
                    self._offer(table, move, ranking)

    def _offer(self, state: BellowsState, move: i64, ranking: Ranking) -> None:
        ranking.offer(move, self.value(state, move))

    def _rank_making(self, state: BellowsState, ranking: Ranking) -> None:
        ready = _ready(state)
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

    def value(self, state: State, move: i64) -> float:
        return self._worth(cast(BellowsState, state), move, state.to_move, 0)

    def _worth(self, state: BellowsState, move: i64, seat: i64, depth: i64) -> float:
        """The seat's chance after the move. Where the roller then has towers to move or pizzas to make, after those."""
        board = self._boards[depth]
        board.copy_from(state)
        board.apply(move)
        is_making = board.step == codes.MAKING and self._is_open_choice(board, seat, state.turns)
        if is_making and depth <= _LOOK_AHEAD and not _ready(board):  # forced, so it needs no copy
            board.apply(codes.STOP)
            depth += 1
        if depth == _LOOK_AHEAD + 1 or not self._is_open_choice(board, seat, state.turns):
            return self.estimate(board, seat)
        best: i64 = codes.STOP
        best_worth = -1.0
        if board.step == codes.MOVING:
            for after in towers.lines_after(board.line, board.die):
                worth = self._worth(board, codes.moving(board.line, after), board.turn, depth + 1)
                if worth > best_worth:
                    best, best_worth = codes.moving(board.line, after), worth
            if best_worth < 0.0:
                return self._worth(board, codes.PASS, seat, depth + 1)
        else:
            ready = _ready(board)
            if not ready or _may_stop(board):
                best_worth = self._worth(board, codes.STOP, board.turn, depth + 1)
            while ready:
                worth = self._worth(board, encode(codes.MAKE, bits.lowest(ready)), board.turn, depth + 1)
                if worth > best_worth:
                    best, best_worth = encode(codes.MAKE, bits.lowest(ready)), worth
                ready &= ready - 1
        return best_worth if board.turn == seat else self._worth(board, best, seat, depth + 1)

    def _is_open_choice(self, state: BellowsState, seat: i64, turns: i64) -> bool:
        """Whether the seat can foresee the roller's next choice in this same turn."""
        if state.over or state.turns != turns:
            return False
        if state.options.secrets:
            return state.turn == seat and (state.step == codes.MOVING or (state.step == codes.MAKING and state.rolled))
        return state.step == codes.MOVING or state.step == codes.MAKING

    def is_judged(self, state: State) -> bool:
        table = cast(BellowsState, state)
        return table.options.secrets > 0 or (table.step != codes.MOVING and table.step != codes.MAKING)

    def canonical(self, state: State, move: i64) -> i64:
        """In the race, slices count for nothing."""
        table = cast(BellowsState, state)
        if self.variant != SECRET_RACE or kind_of(move) != codes.CHANGE or not codes.second_of(move):
            return move
        return codes.pair(codes.CHANGE, codes.first_of(move), bits.lowest(table.seats[table.turn].box))


def _ready(state: BellowsState) -> i64:
    """The pizzas that the roller can make."""
    return state.makeable(state.turn) & features.lined_up(state.line)


def _may_stop(state: BellowsState) -> bool:
    """With a pizza lined up."""
    return state.started or state.options.variant != HUNGRY


NETWORKS: Final = {
    "two": features.FEATURES,
    "many": features.FEATURES,
    "secret": features.FEATURES,
    "secret-race": features.FEATURES,
    "hungry": features.HUNGRY_FEATURES,
}


def network_name(state: State) -> str:
    variant = cast(BellowsState, state).options.variant
    return VARIANT_NAMES[variant] if variant != BASIC else "two" if state.players == 2 else "many"


def new_evaluator(state: State, weights: vec[i64] | None = None) -> BellowsEvaluator:
    name = network_name(state)
    return BellowsEvaluator(state, trained("bellows", name, NETWORKS[name]) if weights is None else weights)


def new_agent(state: State, weights: vec[i64] | None = None) -> Agent:
    return Agent(new_evaluator(state, weights), endgame=BellowsEndgame())
