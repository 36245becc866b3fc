"""Plans a turn of Pizza Party or Pizza Basso, and reads the rivals' passes."""

import functools

from librt.random import Random

from pizzacli.ai.search.model import Dealer
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.operators import SIGNS
from pizzacli.arithmetic.parser import parse
from pizzacli.arithmetic.recipes import MOST_FANTASY, Ways
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.framework.advisor import TurnPlan
from pizzacli.framework.inference import Claim, Read, weigh
from pizzacli.games.party_basso.ai.evaluator import LARGEST_READ, TURNS_READ
from pizzacli.games.party_basso.io import notation
from pizzacli.games.party_basso.io.explain import advise
from pizzacli.games.party_basso.rules.state import MAKE, NO_TURN, PASS, REMEMBERED, PartyBassoState
from pizzacli.io.interfaces import Names
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import fold

_SHORT_HAND = 3
_LARGEST_TRIED = 5  # cards; a larger hand makes nearly any pizza


def plan(state: PartyBassoState, names: Names, goal: str | None, seconds: float, usual_goal: str) -> TurnPlan:
    from pizzacli.core.coverage import pizzas_covered
    from pizzacli.solver.combinations import GOALS, best_combination

    with at("goal"):
        goal = GOALS[fields.read_word(goal or usual_goal, GOALS)]
    hand, coming = state.hands[state.to_move].cards, bits.members(state.pizzas.unseen)
    way, proved = best_combination(state.recipe, hand, state.pizza, goal, coming, seconds)
    if way is None:
        summary = f"no {'way makes' if proved else 'way was found to make'} the pizza {pizza_name(state.pizza)}"
        return TurnPlan(proved, summary, ["pass"], ["pass"], {"pizzas": 0, "cards": 0})
    counts = {"pizzas": 1, "cards": cardset.size(way.cards), "points": cardset.points(way.cards)}
    counts["covered"] = pizzas_covered(state.recipe, hand - way.cards, coming)
    summary = f"for the goal {goal}, use {plural(counts['cards'], 'card')} worth {plural(counts['points'], 'point')}"
    note = f"The cards kept make {counts['covered']} of the {plural(len(coming), 'unseen pizza')}."
    move = encode(MAKE, way.cards)
    return TurnPlan(proved, summary, [notation.format_move(state, move)], [advise(state, move, names)], counts, [note])


def reads(view: PartyBassoState, dealer: Dealer, best: int) -> list[Read]:
    rivals = [seat for seat in range(view.players) if 0 < view.hands[seat].unknown <= LARGEST_READ]
    claims = [claim for seat in rivals for claim in _claims(view, seat)]
    return weigh(view, dealer, claims, lambda deal, seat: deal.hands[seat].cards)


def _claims(view: PartyBassoState, seat: int) -> list[Claim]:
    """One card matters where it would make this pizza, or is much of the hand."""
    turns = [view.turns[seat * REMEMBERED + age] for age in range(TURNS_READ)]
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
        return not next(Ways(view.recipe, hand, value, pizzas.SIZE[view.pizza]).sets(), 0)

    found = [*(lacks(card, card, f"passed on {card}") for card in passed), lacks(FANTASY, "fantasy card", clue)]
    is_quick = view.recipe.solver.is_quick(value) and view.hands[seat].size() <= _LARGEST_TRIED
    return found + [Claim(seat, "cannot make this pizza", functools.cache(is_stuck), clue)] * is_quick


def operators_in(line: str) -> tuple[str, ...]:
    try:
        used = parse(fold(line).removeprefix("make"), [1] * MOST_FANTASY).calculation.operators
    except InputError:
        return ()
    return tuple(sign for operator, sign in SIGNS.items() if operator & used)


def simplest_move(view: PartyBassoState, rng: Random) -> int:
    return next((encode(MAKE, cards) for cards in view.ways().sets()), PASS)
