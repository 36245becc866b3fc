"""Pizza Basso for the search."""

from __future__ import annotations

import functools
import math
from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.games.basso.playout import PLAYOUT, Chooser, mood_of, rules_of_thumb
from pizzacli.ai.games.fitted import Weights, fitted
from pizzacli.ai.games.party_basso.candidates import UNIT
from pizzacli.ai.games.party_basso.evaluation import EVALUATION
from pizzacli.ai.games.party_basso.policy import PartyBassoPolicy, rounds_needed
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic.recipe import BASSO
from pizzacli.games.basso.state import BassoState
from pizzacli.games.bits import real
from pizzacli.games.party_basso.state import MAKE, PASS, PartyBassoState
from pizzacli.games.state import State, detail_of, encode

_ROUND_POINTS: Final = 15.0  # about what a round brings from each rival

_chooser_for: Final = functools.lru_cache(maxsize=2)(Chooser)  # its caches outlive a search


@final
class BassoPolicy(PartyBassoPolicy):
    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        recipe = cast(BassoState, state).recipe
        is_learned = recipe.way == BASSO and recipe.solver.has_basic
        playout = playout if is_learned else rules_of_thumb()
        super().__init__(playout, evaluation)
        self.chooser: Chooser = _chooser_for(recipe, tuple(playout))
        self.settings.merit_worth = 0.007
        if is_learned:
            self.settings.fallibility = 0.005
        self.tolerance = 1.0  # the regret that makes a rival's move e times less likely

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        mood = mood_of(table, table.to_move)
        candidates = self.chooser.candidates
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.chooser.merit(hand, table.pizza, mood, cards)) / UNIT)
        ranking.offer(PASS, real(self.chooser.merit(hand, table.pizza, mood, 0)) / UNIT if candidates.size else 0.0)

    def choose(self, state: State) -> i64:
        table = cast(BassoState, state)
        cards = self.chooser.best(table.hands[table.to_move].cards, table.pizza, mood_of(table, table.to_move))
        return encode(MAKE, cards) if cards else i64(PASS)

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        self.chooser.describe(hand, table.pizza, mood_of(table, table.to_move), detail_of(move), self.playout)

    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        regret = self.chooser.regret(hand, pizza, mood_of(cast(BassoState, state), seat), cards)
        return math.exp(-regret / self.tolerance)

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return 1 if cards == 0 and held > 1 else 0

    def distance(self, state: PartyBassoState, seat: i64) -> float:
        options = cast(BassoState, state).options
        if options.rounds_to_win:
            return rounds_needed(state, seat, options.rounds_to_win)
        return real(options.target - state.points[seat]) / (_ROUND_POINTS * real(state.players - 1))


def table_name(state: State) -> str:
    """Each table size, and each option that makes it a different game, has weights of its own."""
    return str(state.players) if cast(BassoState, state).options.target else f"{state.players}-rounds"


def new_policy(state: State, weights: Weights | None = None) -> BassoPolicy:
    weights = weights or fitted("basso", table_name(state))
    return BassoPolicy(state, weights["playout"], weights["evaluation"])


LAYOUTS: Final = {"playout": PLAYOUT, "evaluation": EVALUATION}
