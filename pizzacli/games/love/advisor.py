"""Pizza Love's plans: in words, and as a line for the search. And its reads."""

import time
from collections.abc import Callable

from librt.random import Random

from pizzacli.ai.search.model import Dealer
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, settle_chance
from pizzacli.errors import InputError, listing, plural
from pizzacli.framework.advisor import Extras, TurnPlan, has_strange_pizzas
from pizzacli.framework.inference import Claim, Read, weigh
from pizzacli.games.love.ai.evaluator import new_evaluator
from pizzacli.games.love.io.explain import REASONS
from pizzacli.games.love.io.parts import IO
from pizzacli.games.love.rules.moves import GIVING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.toppings import NAMES
from pizzacli.solver.love import supply

SOLVER_SECONDS = 0.25  # in a shorter search, building a model for CP-SAT would take much of the time
CHILDRENS_PIZZAS = 4
EFFORT = 0.3  # CP-SAT's deterministic time for each model, so that a seed's answer repeats
_ASSUMPTION = (
    "The plan assumes that the others put the cards that they get on the slots that they gave from, "
    "and it does not count on those slots again."
)


def plan(state: LoveState, names: Names, goal: str | None, seconds: float) -> TurnPlan:
    if goal is not None:
        raise InputError("a plan for Pizza Love always makes the most pizzas; leave the goal out", "goal")
    from pizzacli.solver.love.planner import plan_turn

    if state.to_move != state.turn or state.step == GIVING:
        raise InputError("this is a single choice, so there is nothing to plan; use best", "step")
    turn = plan_turn(state, time.monotonic() + seconds)
    counts = {"pizzas": len(turn.goal), "exchanges": turn.exchanges}
    notes = [_ASSUMPTION] if supply.open_tops(state) and (turn.exchanges or state.to_place or not turn.goal) else []
    if not turn.goal:
        reasons = [_out_of_reach(state, goal[0]) for goal in supply.goals(state) if len(goal) == 1]
        summary = "no pizza can be made this turn" if turn.proved else "no way to make a pizza was found in time"
        return TurnPlan(turn.proved, summary, [], [], counts, [*reasons, *notes] if turn.proved else notes)
    if state.score(state.turn) > sum(1 + pizzas.is_heart(pizza) for pizza in turn.goal):
        notes.append("The plan stops where a hidden pizza is turned. Plan again once you see it.")
    exchanges = plural(turn.exchanges, "exchange") if turn.exchanges else "no exchange"
    summary = f"make {listing(map(pizza_name, turn.goal))}, with {exchanges}"
    texts = [IO.notation.format(*step) for step in turn.line]
    return TurnPlan(turn.proved, summary, texts, IO.wording.steps(turn.line, names), counts, notes)


def _out_of_reach(state: LoveState, pizza: int) -> str:
    most = state.options.max_exchanges
    head = f"For {'your pizza' if pizza == state.pizza[state.turn] else 'the exchange pizza'}, {pizza_name(pizza)},"
    hopeless = not supply.may_supply(state, (pizza,), most)
    missing = supply.lacking(state, (pizza,), most if hopeless else 0)
    missing = missing or cardset.unpack(cardset.lacking(state.hands[state.turn].cards, pizzas.CARDS[pizza]))
    names = listing(f"the {NAMES[topping]} ({topping})" for topping in missing)
    if not hopeless:
        return f"{head} {names} cannot {'all ' * (len(missing) > 1)}be brought within reach."
    fantasy = cardset.count(supply.supply(state, (pizza,), most), FANTASY)
    spare = f", and fantasy cards can stand in for only {fantasy}" if fantasy else ""
    return f"{head} {names} {'is' if len(missing) == 1 else 'are'} out of reach{spare}."


def line_finder(view: LoveState, seconds: float) -> Callable[[float], Line] | None:
    """The planner is asked where it might make more pizzas than a playout does."""
    if view.to_move != view.turn or view.step == GIVING or seconds < SOLVER_SECONDS:
        return None
    possible = [goal for goal in supply.goals(view) if supply.may_supply(view, goal, view.options.max_exchanges)]
    if max(map(len, possible), default=0) <= _made_by_playout(view):
        return None
    from pizzacli.solver.love.planner import plan_turn

    return lambda deadline: plan_turn(view, deadline, EFFORT).line


def _made_by_playout(view: LoveState) -> int:
    """How many of the two pizzas in view it makes this turn, in one deal."""
    state, evaluator = view.copy(), new_evaluator(view)
    rng = Random(0)
    state.redeal(rng)
    while not state.over and state.turns == view.turns:
        state.apply(evaluator.choose(state))
        settle_chance(state, rng)
    in_view = bits.bit(view.pizza[view.turn]) | bits.bit(view.exchange_pizza)
    return 2 if state.over else int(bits.size(state.pizzas.used & in_view))


def reads(view: LoveState, dealer: Dealer, best: int) -> list[Read]:
    """A rival who did not make a pizza probably lacks a topping of it."""

    def lacks(seat: int, topping: int) -> Claim:
        clue = f"has not made {pizza_name(view.pizza[seat])}"
        return Claim(seat, f"holds no {topping}", lambda hand: not cardset.count(hand, topping), clue)

    rivals = [seat for seat in range(view.players) if view.hands[seat].unknown and view.pizza[seat] != pizzas.NO_PIZZA]
    claims = [lacks(seat, topping) for seat in rivals for topping in pizzas.TOPPINGS[view.pizza[seat]]]
    return weigh(view, dealer, claims, lambda deal, seat: deal.hands[seat].cards)


def shorten(state: LoveState) -> None:
    for seat in range(state.players):
        state.pile[seat] = min(state.pile[seat], CHILDRENS_PIZZAS - 1)


EXTRAS = Extras(
    plan,
    line_finder,
    shorten=shorten,
    reasons=REASONS,
    reads=reads,
    has_strange_deck=has_strange_pizzas,
    score_means=lambda state: "pizzas left",
)
