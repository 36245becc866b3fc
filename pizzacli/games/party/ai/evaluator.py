"""Pizza Party's search model: its evaluator, its determinizer and its endgame test."""

from __future__ import annotations

import functools
from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.weights import STANDARD_RULES, Weights, load_linear
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import SUMS
from pizzacli.arithmetic.recipes import PRINTED
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.core.state import State, detail_of, encode
from pizzacli.games.party import WEIGHTS
from pizzacli.games.party.ai.policy import NO_WAY, PLAYOUT, PlayoutPolicy
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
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
from pizzacli.games.party_basso.rules.state import DEALING, MAKE, PASS, PartyBassoState

LAYOUTS: Final = {"playout": PLAYOUT, "evaluation": EVALUATION}
_cached_policy: Final = functools.lru_cache(maxsize=2)(PlayoutPolicy)  # Later searches reuse a policy's caches.


@final
class PartyEvaluator(PartyBassoEvaluator):
    """Ranks moves by the playout policy. Playouts run to the end of the round, where the base class evaluates them."""

    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        super().__init__(playout, evaluation)
        options = cast(PartyState, state).options
        self.policy: PlayoutPolicy = _cached_policy(options.recipe, tuple(playout), options.pizzas)
        self.params.prior_gap_stdev = 0.006
        self.params.rollout_horizon = 2
        self.greedy_seat_probability = 0.25

    def rank_moves(self, state: State, ranking: Ranking) -> None:
        table = cast(PartyState, state)
        hand = table.hands[table.to_move].cards
        candidates = self.policy.candidates
        self.policy.set_position(table)
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(
                encode(MAKE, cards), self._advantage(cardset.size(cards), self.policy.hand_value(hand - cards))
            )
        ranking.offer(PASS, self._advantage(0, self.policy.hand_value(hand)))

    def _advantage(self, used: i64, hand_value: i64) -> float:
        """Returns the value of a move that uses so many cards, and keeps a hand of this value in UNITs."""
        return self.policy.tempo_value(used, self.playout) + real(hand_value) / UNIT

    def playout_move(self, state: State) -> i64:
        """Picks the best move from the cached best set of each size, which is faster than ranking all sets."""
        table = cast(PartyState, state)
        self.policy.set_position(table)
        row = self.policy.best_sets_row(table.hands[table.to_move].cards, table.pizza)
        best: i64 = PASS
        best_advantage = self._advantage(0, self.policy.best_sets.slots[row])
        for used in range(i64(1), HAND_SIZE + 1):
            cards = self.policy.best_sets.slots[row + 2 * used - 1]
            if cards != NO_WAY:
                if bits.has(self.greedy_seats, table.to_move):
                    return encode(MAKE, cards)
                advantage = self._advantage(used, self.policy.best_sets.slots[row + 2 * used])
                if advantage > best_advantage or (advantage == best_advantage and best == PASS):
                    best = encode(MAKE, cards)
                    best_advantage = advantage
        return best

    def add_move_features(self, state: State, move: i64) -> None:
        table = cast(PartyState, state)
        self.policy.set_position(table)
        self.policy.tempo_value(cardset.size(detail_of(move)), self.playout)
        self.policy.add_hand_features(table.hands[table.to_move].cards - detail_of(move), self.playout)

    def distance(self, state: PartyBassoState, seat: i64) -> float:
        return rounds_needed(state, seat, cast(PartyState, state).options.rounds_to_win)

    def score(self, state: State, seat: i64) -> i64:
        """Returns the seat's points in the round just played, even if a new deal has reset them."""
        table = cast(PartyState, state)
        return table.last_points[seat] if table.step == DEALING else table.points[seat]


@final
class PartyDeterminizer(PartyBassoDeterminizer):
    def __init__(self, policy: PlayoutPolicy) -> None:
        super().__init__()
        self.policy = policy

    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """Treats only one thing as unlikely: passing with a hand that could make the pizza."""
        return 0.0 if cards == 0 and bits.has(self.policy.demands_met(hand, HAND_SIZE), pizzas.DEMAND[pizza]) else 1.0

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return min(held, max(i64(0), held + cardset.size(cards) - HAND_SIZE))


@final
class PartyEndgame(PartyBassoEndgame):
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        return state.rounds_won[seat] + 1 == cast(PartyState, state).options.rounds_to_win

    def has_won(self, state: State, seat: i64) -> bool:
        """Returns whether the seat needs only this round, and no rival can catch up.

        A tie is enough against a rival who needs more rounds.
        """
        table = cast(PartyState, state)
        if table.step == DEALING or not self.may_end_game(table, seat):
            return False
        for rival in range(table.players):
            needed = i64(1) if self.may_end_game(table, rival) else i64(0)
            if rival != seat and table.points[seat] - table.points[rival] - _max_gain(table, rival) < needed:
                return False
        return True


def _max_gain(state: PartyState, seat: i64) -> i64:
    """Returns an upper bound on the points that the seat can still gain in this round.

    Once the draw pile is empty, each pizza costs the seat at least one card.
    """
    turns = state.pizzas.size if state.deck.pile else min(state.pizzas.size, state.hands[seat].size())
    points = [pizzas.pizza_points(pizza, state.options.scoring) for pizza in bits.members(state.pizzas.unseen)]
    if state.pizza == pizzas.NO_PIZZA:
        return state.points_under() + sum(sorted(points, reverse=True)[:turns])
    if state.deck.pile == 0 and state.hands[seat].is_empty():
        return 0
    return state.stake() + sum(sorted(points, reverse=True)[:turns])


def rules_name(state: State) -> str:
    """Returns the name of the weights file that suits the table's options."""
    options = cast(PartyState, state).options
    if options.recipe.way == PRINTED:
        return "printed"
    if options.recipe.operators & SUMS != SUMS:
        return "adding"
    return STANDARD_RULES if options.scoring == pizzas.FLAT else "toppings"


def table_name(state: State) -> str:
    """Returns the name of the table's weights within their file."""
    return str(state.players) if rules_name(state) == STANDARD_RULES else two_or_many(state)


def new_evaluator(state: State, weights: Weights | None = None) -> PartyEvaluator:
    """Returns an evaluator with the stored weights for this table, or with the weights that training passes in."""
    weights = weights or load_linear(WEIGHTS, rules_name(state), table_name(state), LAYOUTS)
    return PartyEvaluator(state, weights["playout"], weights["evaluation"])


def new_search_model(state: PartyState) -> SearchModel:
    evaluator = new_evaluator(state)
    return SearchModel(
        evaluator, PartyDeterminizer(evaluator.policy), PartyEndgame(), root_policy=PartyBassoRootPolicy(evaluator)
    )
