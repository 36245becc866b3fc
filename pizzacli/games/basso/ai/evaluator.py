"""Pizza Basso for the search."""

from __future__ import annotations

import functools
import math
from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Agent
from pizzacli.ai.weights import USUAL, Weights, fitted
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import SUMS
from pizzacli.arithmetic.recipes import BASSO, PRINTED
from pizzacli.core.bits import real
from pizzacli.core.state import State, detail_of, encode
from pizzacli.games.basso.ai.policy import PLAYOUT, Chooser, context_of, rules_of_thumb, with_dearer_passes
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.ai.evaluator import (
    EVALUATION,
    UNIT,
    PartyBassoDealer,
    PartyBassoEndgame,
    PartyBassoEvaluator,
    rounds_needed,
    two_or_many,
)
from pizzacli.games.party_basso.rules.state import MAKE, PASS, SHOWING, PartyBassoState

ADDING: Final = "adding"
TURNING: Final = "turning"  # as ADDING, with a new pizza once all have passed
AS_PRINTED: Final = "printed"
_PRINTED_PASS: Final = 0.5  # the price of a pass, in points of the chance of winning
_ROUND_POINTS: Final = 15.0  # about what a round brings from each rival

# A playout that stops within a round is also judged by the hands.
_EVALUATION: Final = EVALUATION.extended()
_HAND_SIZE: Final = _EVALUATION.table("hand_size", curve=2)  # its logarithm and inverse
_HELD: Final = _EVALUATION.table("held", card=HIGHEST + 1, curve=2)  # the copies, and their root

_chooser_for: Final = functools.lru_cache(maxsize=2)(Chooser)  # its caches outlive a search


@final
class BassoEvaluator(PartyBassoEvaluator):
    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        recipe = cast(BassoState, state).recipe
        rules = rules_name(state)
        is_learned = rules != USUAL or (recipe.way == BASSO and recipe.solver.has_basic)
        if not is_learned:
            playout = rules_of_thumb()
        elif rules == AS_PRINTED:
            playout = with_dearer_passes(playout, _PRINTED_PASS)
        super().__init__(playout, evaluation)
        self.chooser: Chooser = _chooser_for(recipe, tuple(playout), cast(BassoState, state).options.pizzas)
        self.settings.value_scale = 0.007
        if is_learned:
            self.settings.prior_error = 0.005
        if rules in (ADDING, TURNING):  # a round is long, and is usually the whole game
            self.settings.longest_playout = 48
            self.opening = 0

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        context = context_of(table, table.to_move)
        candidates = self.chooser.candidates
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.chooser.advantage(hand, table.pizza, context, cards)) / UNIT)
        ranking.offer(
            PASS, real(self.chooser.advantage(hand, table.pizza, context, 0)) / UNIT if candidates.size else 0.0
        )

    def choose(self, state: State) -> i64:
        table = cast(BassoState, state)
        cards = self.chooser.best(table.hands[table.to_move].cards, table.pizza, context_of(table, table.to_move))
        return encode(MAKE, cards) if cards else i64(PASS)

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        self.chooser.describe(hand, table.pizza, context_of(table, table.to_move), detail_of(move), self.playout)

    def describe(self, state: State, seat: i64) -> None:
        super().describe(state, seat)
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
        return real(options.target - state.points[seat]) / (_ROUND_POINTS * real(state.players - 1))


@final
class BassoDealer(PartyBassoDealer):
    """Each point of regret makes a rival's move e times less likely."""

    def __init__(self, chooser: Chooser) -> None:
        super().__init__()
        self.chooser = chooser

    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        regret = self.chooser.regret(hand, pizza, context_of(cast(BassoState, state), seat), cards)
        return math.exp(-regret)

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return 1 if cards == 0 and held > 1 else 0


@final
class BassoEndgame(PartyBassoEndgame):
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        options = cast(BassoState, state).options
        return options.rounds_to_win == 0 or state.rounds_won[seat] + 1 == options.rounds_to_win

    def has_won(self, state: State, seat: i64) -> bool:
        """It is out, and even the lowest cards that the others could show are enough."""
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
    recipe = cast(BassoState, state).recipe
    if recipe.operators & SUMS != SUMS:
        return TURNING if cast(BassoState, state).options.turn_when_all_pass else ADDING
    return AS_PRINTED if recipe.way == PRINTED and recipe.solver.has_basic and not recipe.must_multiply else USUAL


def table_name(state: State) -> str:
    """Under the usual rules, each table size has weights of its own, for points and for rounds."""
    if rules_name(state) != USUAL:
        return two_or_many(state)
    return str(state.players) if cast(BassoState, state).options.target else f"{state.players}-rounds"


def new_evaluator(state: State, weights: Weights | None = None) -> BassoEvaluator:
    weights = weights or fitted("basso", rules_name(state), table_name(state), LAYOUTS)
    return BassoEvaluator(state, weights["playout"], weights["evaluation"])


def new_agent(state: BassoState) -> Agent:
    evaluator = new_evaluator(state)
    return Agent(evaluator, BassoDealer(evaluator.chooser), BassoEndgame())


LAYOUTS: Final = {"playout": PLAYOUT, "evaluation": _EVALUATION}
