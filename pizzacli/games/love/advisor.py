"""Adds the planner's turns, and inferences about the rivals' hands, to the advice for Pizza Love."""

import time
from collections.abc import Callable

from librt.random import Random

from pizzacli.ai.search.model import Determinizer
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, resolve_chance
from pizzacli.errors import InputError, listing, plural
from pizzacli.framework.advisor import Advisor, TurnPlan, has_custom_pizzas
from pizzacli.framework.inference import Claim, HandInference, evaluate_claims
from pizzacli.games.love.ai.evaluator import new_evaluator
from pizzacli.games.love.io.explain import LoveExplainer
from pizzacli.games.love.io.slot_notation import format_move
from pizzacli.games.love.planning import solution_line, turn_problem
from pizzacli.games.love.rules.moves import GIVING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.toppings import NAMES
from pizzacli.solver.love.problem import TurnProblem

SOLVER_SECONDS = 0.25  # In a shorter search, building a model for CP-SAT would take much of the time.
EFFORT = 0.3  # This limits CP-SAT's deterministic time for each model, so that a seed's answer repeats.
_AIM = "making the most pizzas in this turn, with the fewest exchanges"
_ASSUMPTION = (
    "The plan assumes that the others put the cards that they get on the slots that they gave from, "
    "and it does not count on those slots again."
)


def _out_of_reach(state: LoveState, problem: TurnProblem, pizza: int) -> str:
    """Says which toppings keep a pizza from being made in this turn."""
    most = problem.most_exchanges
    head = f"For {'your pizza' if pizza == state.pizza[state.turn] else 'the exchange pizza'}, {pizza_name(pizza)},"
    hopeless = not problem.may_make((pizza,), most)
    missing = problem.lacking((pizza,), most if hopeless else 0)
    missing = missing or cardset.unpack(cardset.lacking(problem.hand, pizzas.CARDS[pizza]))
    names = listing(f"the {NAMES[topping]} ({topping})" for topping in missing)
    if not hopeless:
        return f"{head} {names} cannot {'all ' if len(missing) > 1 else ''}be brought within reach."
    fantasy = cardset.count(problem.supply((pizza,), most), FANTASY)
    spare = f", and fantasy cards can stand in for only {fantasy}" if fantasy else ""
    return f"{head} {names} {'is' if len(missing) == 1 else 'are'} out of reach{spare}."


def _made_by_playout(view: LoveState) -> int:
    """Returns how many of the two pizzas in view the playout policy makes this turn, in one determinization."""
    state, evaluator = view.copy(), new_evaluator(view)
    rng = Random(0)
    state.determinize(rng)
    while not state.over and state.turns == view.turns:
        state.apply(evaluator.playout_move(state))
        resolve_chance(state, rng)
    in_view = bits.bit(view.pizza[view.turn]) | bits.bit(view.exchange_pizza)
    return 2 if state.over else int(bits.size(state.pizzas.used & in_view))


class LoveAdvisor(Advisor[LoveState]):
    def plan(self, view: LoveState, names: Names, goal: str | None, seconds: float) -> TurnPlan | None:
        if goal is not None:
            raise InputError("a plan for Pizza Love always makes the most pizzas; leave the goal out", "goal")
        from pizzacli.solver.love.planner import solve_turn

        if view.to_move != view.turn or view.step == GIVING:
            raise InputError("this is a single choice, so there is nothing to plan; use best", "step")
        problem = turn_problem(view)
        turn = solve_turn(problem, time.monotonic() + seconds)
        counts = {"pizzas": len(turn.goal), "exchanges": turn.exchanges}
        notes = [_ASSUMPTION] if problem.rival_tops and (turn.exchanges or view.to_place or not turn.goal) else []
        if not turn.goal:
            reasons = [_out_of_reach(view, problem, goal[0]) for goal in problem.goals if len(goal) == 1]
            summary = "no pizza can be made this turn" if turn.proved else "no way to make a pizza was found in time"
            return TurnPlan(turn.proved, summary, [], [], counts, _AIM, [*reasons, *notes] if turn.proved else notes)
        if view.score(view.turn) > sum(1 + pizzas.is_heart(pizza) for pizza in turn.goal):
            notes.append("The plan stops where a hidden pizza is turned. Plan again once you see it.")
        exchanges = plural(turn.exchanges, "exchange") if turn.exchanges else "no exchange"
        summary = f"make {listing(map(pizza_name, turn.goal))}, with {exchanges}"
        line = solution_line(view, turn)
        texts = [format_move(*step) for step in line]
        return TurnPlan(turn.proved, summary, texts, LoveExplainer().instructions(line, names), counts, _AIM, notes)

    def line_finder(self, view: LoveState, seconds: float) -> Callable[[float], Line] | None:
        """Asks the planner only where it might make more pizzas than the playout policy does."""
        if view.to_move != view.turn or view.step == GIVING or seconds < SOLVER_SECONDS:
            return None
        problem = turn_problem(view)
        possible = [goal for goal in problem.goals if problem.may_make(goal, problem.most_exchanges)]
        if max(map(len, possible), default=0) <= _made_by_playout(view):
            return None
        from pizzacli.solver.love.planner import solve_turn

        return lambda deadline: solution_line(view, solve_turn(problem, deadline, EFFORT))

    def reads(self, view: LoveState, determinizer: Determinizer, best: int) -> list[HandInference]:
        """Infers that a rival who has not made its pizza probably lacks one of the toppings."""

        def lacks(seat: int, topping: int) -> Claim:
            clue = f"has not made {pizza_name(view.pizza[seat])}"
            return Claim(seat, f"holds no {topping}", lambda hand: not cardset.count(hand, topping), clue)

        rivals = [
            seat for seat in range(view.players) if view.hands[seat].unknown and view.pizza[seat] != pizzas.NO_PIZZA
        ]
        claims = [lacks(seat, topping) for seat in rivals for topping in pizzas.TOPPINGS[view.pizza[seat]]]
        return evaluate_claims(view, determinizer, claims, lambda deal, seat: deal.hands[seat].cards)

    def score_meaning(self, state: LoveState) -> str:
        return "Pizzas: about how many you have left after two turns."

    def has_unusual_deck(self, state: LoveState) -> bool:
        return has_custom_pizzas(state)
