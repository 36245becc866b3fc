"""Plans a turn of Pizza Party or Pizza Basso, and infers the rivals' hidden cards from their passes."""

import functools

from pizzacli.ai.search.model import Determinizer
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.recipes import WayFinder
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name, pizzas_covered
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.errors import at, listing, plural
from pizzacli.framework.advisor import Advisor, TurnPlan, has_custom_pizzas
from pizzacli.framework.inference import Claim, HandInference, evaluate_claims
from pizzacli.games.party_basso.ai.evaluator import INFERENCE_TURNS, MAX_INFERRED_HAND
from pizzacli.games.party_basso.io.explain import describe_move
from pizzacli.games.party_basso.io.notation import PartyBassoNotation
from pizzacli.games.party_basso.rules.state import MAKE, NO_TURN, REMEMBERED_TURNS, PartyBassoState
from pizzacli.io.interfaces import Names
from pizzacli.io.schema import fields

_SHORT_HAND = 3  # In a hand of at most this size, every single card matters.
_MAX_CHECKED_HAND = 5  # A larger hand makes nearly any pizza, so it is not checked.
_AIMS = {
    "fewest-cards": "using the fewest cards",
    "most-cards": "using the most cards",
    "most-points": "using the cards that are worth most",
    "best-hand": "keeping the cards that make the most pizzas",
}


def _claims(view: PartyBassoState, seat: int, saves_fantasy: bool) -> list[Claim]:
    """Returns what a rival's latest passes suggest about its hand.

    That it lacks a card only matters if the card alone would make this pizza, or if the hand is short. Where players
    pass in order to save a fantasy card, a pass only says something about their other cards.
    """
    turns = [view.turns[seat * REMEMBERED_TURNS + age] for age in range(INFERENCE_TURNS)]
    passes = [pizzas.VALUE[kind_of(turn)] for turn in turns if turn != NO_TURN and not detail_of(turn)]
    passed, value = list(dict.fromkeys(passes)), pizzas.VALUE[view.pizza]
    if not passed:
        return []
    clue, is_short = f"passed on {listing(sorted(passed))}", view.hands[seat].size() <= _SHORT_HAND

    def lacks(card: int, name: object, clue: str) -> Claim:
        return Claim(
            seat, f"holds no {name}", lambda hand: not cardset.count(hand, card), clue, is_short or card == value
        )

    def is_stuck(hand: int) -> bool:
        cards = cardset.plain(hand) if saves_fantasy else hand
        return not next(WayFinder(view.recipe, cards, value, pizzas.SIZE[view.pizza]).sets(), 0)

    claims = [lacks(card, card, f"passed on {card}") for card in passed]
    if not saves_fantasy:
        claims.append(lacks(FANTASY, "fantasy card", clue))
    if view.recipe.solver.is_quick(value) and view.hands[seat].size() <= _MAX_CHECKED_HAND:
        words = "cannot make this pizza without a fantasy card" if saves_fantasy else "cannot make this pizza"
        claims.append(Claim(seat, words, functools.cache(is_stuck), clue))
    return claims


class PartyBassoAdvisor(Advisor[PartyBassoState]):
    usual_goal: str  # The goal of `plan` if the user names none.
    saves_fantasy = False  # Whether a good player often passes rather than use a fantasy card.

    def plan(self, view: PartyBassoState, names: Names, goal: str | None, seconds: float) -> TurnPlan:
        from pizzacli.solver.combinations import GOALS, best_combination

        with at("goal"):
            goal = GOALS[fields.read_word(goal or self.usual_goal, GOALS)]
        hand, coming = view.hands[view.to_move].cards, bits.members(view.pizzas.unseen)
        way, proved = best_combination(view.recipe, hand, view.pizza, goal, coming, seconds)
        if way is None:
            summary = f"no {'way makes' if proved else 'way was found to make'} the pizza {pizza_name(view.pizza)}"
            return TurnPlan(proved, summary, ["pass"], ["pass"], {"pizzas": 0, "cards": 0}, _AIMS[goal])
        counts = {"pizzas": 1, "cards": cardset.size(way.cards), "points": cardset.points(way.cards)}
        counts["covered"] = pizzas_covered(view.recipe, hand - way.cards, coming)
        cards, points = plural(counts["cards"], "card"), plural(counts["points"], "point")
        summary = f"use {cards}, worth {points}"
        note = f"The cards kept can make {counts['covered']} of the {plural(len(coming), 'pizza')} that may come next."
        move = encode(MAKE, way.cards)
        text = PartyBassoNotation().format(view, move)
        return TurnPlan(proved, summary, [text], [describe_move(view, move)], counts, _AIMS[goal], [note])

    def reads(self, view: PartyBassoState, determinizer: Determinizer, best: int) -> list[HandInference]:
        rivals = [seat for seat in range(view.players) if 0 < view.hands[seat].unknown <= MAX_INFERRED_HAND]
        claims = [claim for seat in rivals for claim in _claims(view, seat, self.saves_fantasy)]
        return evaluate_claims(view, determinizer, claims, lambda state, seat: state.hands[seat].cards)

    def has_unusual_deck(self, state: PartyBassoState) -> bool:
        return has_custom_pizzas(state)


class PartyAdvisor(PartyBassoAdvisor):
    usual_goal = "fewest-cards"
    saves_fantasy = True

    def score_meaning(self, state: PartyBassoState) -> str:
        return "Points: your average when this round ends."


class BassoAdvisor(PartyBassoAdvisor):
    usual_goal = "most-cards"

    def score_meaning(self, state: PartyBassoState) -> str:
        return "Score: your average total when this round ends."
