"""Pizza Basso for the search."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import ClassVar, Final, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.basso.tactics import WEIGHTS, Tactics, mood_of, rules_of_thumb
from pizzacli.ai.making.candidates import UNIT
from pizzacli.ai.making.policy import FEATURES, MakingPolicy, easy_sets, rounds_needed
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipe import BASSO
from pizzacli.games.basso.state import BassoState
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.state import State, detail_of, encode

_EASY_CARDS: Final = 4
_EASY_COST: Final = 44  # one multiplication and two subtractions
_ROUND_POINTS: Final = 15.0  # about what a round brings from each rival

_tactics_for: Final = functools.lru_cache(maxsize=2)(Tactics)  # its caches outlive a search


@final
class BassoPolicy(MakingPolicy):
    TACTICS: ClassVar[Sequence[float]] = [0.0] * WEIGHTS
    FEATURES: ClassVar[int] = FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        recipe = cast(BassoState, state).recipe
        is_learned = recipe.way == BASSO and recipe.solver.has_basic
        tactics = tactics if is_learned else rules_of_thumb()
        super().__init__(tactics, weights)
        self.tactics: Tactics = _tactics_for(recipe, tuple(tactics))
        self.merit_worth = 0.007
        if is_learned:
            self.fallibility = 0.005
        self.tolerance = 1.0  # the regret that makes a rival's move e times less likely

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        mood = mood_of(table, table.to_move)
        candidates = self.tactics.candidates
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.tactics.merit(hand, table.pizza, mood, cards)) / UNIT)
        ranking.offer(PASS, real(self.tactics.merit(hand, table.pizza, mood, 0)) / UNIT if candidates.size else 0.0)

    def choose(self, state: State) -> i64:
        table = cast(BassoState, state)
        cards = self.tactics.best(table.hands[table.to_move].cards, table.pizza, mood_of(table, table.to_move))
        return encode(MAKE, cards) if cards else i64(PASS)

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        self.tactics.describe(hand, table.pizza, mood_of(table, table.to_move), detail_of(move), self.taste)

    def likelihood(self, state: MakingState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        regret = self.tactics.regret(hand, pizza, mood_of(cast(BassoState, state), seat), cards)
        return math.exp(-regret / self.tolerance)

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return 1 if cards == 0 and held > 1 else 0

    def greedy(self, view: State, rng: Random) -> i64:
        """The most cards, and of those the most points."""
        ways = cast(BassoState, view).ways()
        for size in reversed(ways.sizes()):
            sets = list(ways.sets([size]))
            if sets:
                return encode(MAKE, max(sets, key=cardset.points))
        return PASS

    def gentle(self, view: State, rng: Random) -> i64:
        """The longest of the short, easy ways."""
        easy = easy_sets(view, _EASY_CARDS, _EASY_COST, rng)
        return encode(MAKE, easy[-1]) if easy else i64(PASS)

    def distance(self, state: MakingState, seat: i64) -> float:
        options = cast(BassoState, state).options
        if options.rounds_to_win:
            return rounds_needed(state, seat, options.rounds_to_win)
        return real(options.target - state.points[seat]) / (_ROUND_POINTS * real(state.players - 1))
