"""Pizza Basso's search model: its evaluator, its determinizer and its endgame test."""

from __future__ import annotations

import functools
import math
from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.weights import STANDARD_RULES, Weights, load_linear
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import SUMS
from pizzacli.arithmetic.recipes import BASSO, PRINTED
from pizzacli.core.bits import real
from pizzacli.core.state import State, detail_of, encode
from pizzacli.games.basso import WEIGHTS
from pizzacli.games.basso.ai.policy import PLAYOUT, PlayoutPolicy, context_of, heuristic_weights, with_pass_penalty
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.ai.evaluator import (
    EVALUATION,
    UNIT,
    PartyBassoDeterminizer,
    PartyBassoEndgame,
    PartyBassoEvaluator,
    PartyBassoRootPolicy,
    rounds_needed,
    two_or_many,
)
from pizzacli.games.party_basso.rules.state import MAKE, PASS, SHOWING, PartyBassoState

ADDING: Final = "adding"
TURNING: Final = "turning"  # Like ADDING, but with the option `turn_when_all_pass`.
AS_PRINTED: Final = "printed"
_PRINTED_PASS_PENALTY: Final = 0.5  # In percentage points of the chance of winning.
_POINTS_PER_RIVAL: Final = 15.0  # The winner of a round scores about this much from each rival.

# A playout may stop within a round, so the evaluation also has features of the hands.
_EVALUATION: Final = EVALUATION.extended()
_HAND_SIZE: Final = _EVALUATION.table("hand_size", curve=2)  # Its logarithm and its inverse.
_HELD: Final = _EVALUATION.table("held", card=HIGHEST + 1, curve=2)  # The number of copies, and its root.

LAYOUTS: Final = {"playout": PLAYOUT, "evaluation": _EVALUATION}
_cached_policy: Final = functools.lru_cache(maxsize=2)(PlayoutPolicy)  # Later searches reuse a policy's caches.


@final
class BassoEvaluator(PartyBassoEvaluator):
    """Ranks moves by the playout policy, and adds features of the hands to the shared evaluation."""

    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        recipe = cast(BassoState, state).recipe
        rules = rules_name(state)
        has_fitted_policy = rules != STANDARD_RULES or (recipe.way == BASSO and recipe.solver.has_basic)
        if not has_fitted_policy:
            playout = heuristic_weights()
        elif rules == AS_PRINTED:
            playout = with_pass_penalty(playout, _PRINTED_PASS_PENALTY)
        super().__init__(playout, evaluation)
        self.policy: PlayoutPolicy = _cached_policy(recipe, tuple(playout), cast(BassoState, state).options.pizzas)
        self.params.value_scale = 0.007
        if has_fitted_policy:
            self.params.prior_gap_stdev = 0.005
        if rules in (ADDING, TURNING):  # A round is long, and is usually the whole game.
            self.params.max_playout_moves = 48
            self.opening_ticks = 0

    def rank_moves(self, state: State, ranking: Ranking) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        context = context_of(table, table.to_move)
        candidates = self.policy.candidates
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.policy.advantage(hand, table.pizza, context, cards)) / UNIT)
        ranking.offer(
            PASS, real(self.policy.advantage(hand, table.pizza, context, 0)) / UNIT if candidates.size else 0.0
        )

    def playout_move(self, state: State) -> i64:
        table = cast(BassoState, state)
        cards = self.policy.best_set(table.hands[table.to_move].cards, table.pizza, context_of(table, table.to_move))
        return encode(MAKE, cards) if cards else i64(PASS)

    def add_move_features(self, state: State, move: i64) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        self.policy.add_move_features(
            hand, table.pizza, context_of(table, table.to_move), detail_of(move), self.playout
        )

    def add_features(self, state: State, seat: i64) -> None:
        super().add_features(state, seat)
        hand = cast(BassoState, state).hands[seat].cards
        if hand:
            self.evaluation.add(_HAND_SIZE.at(0), math.log(real(cardset.size(hand))))
            self.evaluation.add(_HAND_SIZE.at(1), 1.0 / real(cardset.size(hand)))
            for card in range(i64(HIGHEST + 1)):
                self.evaluation.add(_HELD.at(card, 0), real(cardset.count(hand, card)))
                self.evaluation.add(_HELD.at(card, 1), math.sqrt(real(cardset.count(hand, card))))

    def distance(self, state: PartyBassoState, seat: i64) -> float:
        options = cast(BassoState, state).options
        if options.rounds_to_win:
            return rounds_needed(state, seat, options.rounds_to_win)
        return real(options.target - state.points[seat]) / (_POINTS_PER_RIVAL * real(state.players - 1))


@final
class BassoDeterminizer(PartyBassoDeterminizer):
    """Takes a rival's move to be less likely by a factor of e for each point of its regret under the playout policy."""

    def __init__(self, policy: PlayoutPolicy) -> None:
        super().__init__()
        self.policy = policy

    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        regret = self.policy.regret(hand, pizza, context_of(cast(BassoState, state), seat), cards)
        return math.exp(-regret)

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return 1 if cards == 0 and held > 1 else 0


@final
class BassoEndgame(PartyBassoEndgame):
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        options = cast(BassoState, state).options
        return options.rounds_to_win == 0 or state.rounds_won[seat] + 1 == options.rounds_to_win

    def has_won(self, state: State, seat: i64) -> bool:
        """Returns whether the seat has gone out, and wins the game even if the hidden cards are the lowest."""
        table = cast(BassoState, state)
        if table.step != SHOWING or table.hand_total(seat) or not table.hands[seat].is_empty():
            return False
        points = table.points[seat]
        unknown: i64 = 0
        for rival in range(table.players):
            points += table.hand_total(rival)
            unknown += table.hands[rival].unknown
        points += cardset.points(cardset.pack(cardset.unpack(table.deck.unseen + table.deck.aside)[:unknown]))
        return self.may_end_game(table, seat) and points >= table.options.target


def rules_name(state: State) -> str:
    """Returns the name of the weights file that suits the table's options."""
    recipe = cast(BassoState, state).recipe
    if recipe.operators & SUMS != SUMS:
        return TURNING if cast(BassoState, state).options.turn_when_all_pass else ADDING
    return (
        AS_PRINTED if recipe.way == PRINTED and recipe.solver.has_basic and not recipe.must_multiply else STANDARD_RULES
    )


def table_name(state: State) -> str:
    """Returns the name of the table's weights within their file."""
    if rules_name(state) != STANDARD_RULES:
        return two_or_many(state)
    return str(state.players) if cast(BassoState, state).options.target else f"{state.players}-rounds"


def new_evaluator(state: State, weights: Weights | None = None) -> BassoEvaluator:
    """Returns an evaluator with the stored weights for this table, or with the weights that training passes in."""
    weights = weights or load_linear(WEIGHTS, rules_name(state), table_name(state), LAYOUTS)
    return BassoEvaluator(state, weights["playout"], weights["evaluation"])


def new_search_model(state: BassoState) -> SearchModel:
    evaluator = new_evaluator(state)
    return SearchModel(
        evaluator, BassoDeterminizer(evaluator.policy), BassoEndgame(), root_policy=PartyBassoRootPolicy(evaluator)
    )
