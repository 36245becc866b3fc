"""Puts a planned turn of Pizza Love into words."""

import time

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.errors import InputError, listing, plural
from pizzacli.games import pizzas
from pizzacli.games.love.moves import GIVING
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import pizza_name
from pizzacli.io.game import GameIO, Names
from pizzacli.io.plans import Plan
from pizzacli.io.toppings import NAMES
from pizzacli.solver.love import supply
from pizzacli.solver.love.planner import plan_turn

_ASSUMPTION = (
    "The plan assumes that the others put the cards that they get on the slots that they gave from, "
    "and it does not count on those slots again."
)


def plan(game_io: GameIO[LoveState], state: LoveState, names: Names, seconds: float) -> Plan:
    if state.to_move != state.turn or state.step == GIVING:
        raise InputError("this is a single choice, so there is nothing to plan; use best", "step")
    turn = plan_turn(state, time.monotonic() + seconds)
    counts = {"pizzas": len(turn.goal), "exchanges": turn.exchanges}
    notes = [_ASSUMPTION] if supply.open_tops(state) and (turn.exchanges or state.to_place or not turn.goal) else []
    if not turn.goal:
        reasons = [_out_of_reach(state, goal[0]) for goal in supply.goals(state) if len(goal) == 1]
        summary = "no pizza can be made this turn" if turn.proved else "no way to make a pizza was found in time"
        return Plan(turn.proved, summary, [], [], counts, [*reasons, *notes] if turn.proved else notes)
    if state.score(state.turn) > sum(1 + pizzas.is_heart(pizza) for pizza in turn.goal):
        notes.append("The plan stops where a hidden pizza is turned. Plan again once you see it.")
    exchanges = plural(turn.exchanges, "exchange") if turn.exchanges else "no exchange"
    summary = f"make {listing(map(pizza_name, turn.goal))}, with {exchanges}"
    texts = [game_io.format_move(*step) for step in turn.line]
    return Plan(turn.proved, summary, texts, game_io.steps(turn.line, names), counts, notes)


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
