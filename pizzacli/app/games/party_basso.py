"""Plans a turn of Pizza Party or Pizza Basso."""

from librt.random import Random

from pizzacli.app.turn_plan import TurnPlan
from pizzacli.arithmetic import cardset
from pizzacli.errors import at, plural
from pizzacli.games import bits
from pizzacli.games.party_basso.state import MAKE, PASS, PartyBassoState
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import encode
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso import notation
from pizzacli.io.games.party_basso.wording import advise
from pizzacli.io.schema import fields


def plan(state: PartyBassoState, names: Names, goal: str | None, seconds: float, usual_goal: str) -> TurnPlan:
    from pizzacli.games.party_basso.odds import pizzas_covered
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


def simplest_move(view: PartyBassoState, rng: Random) -> int:
    return next((encode(MAKE, cards) for cards in view.ways().sets()), PASS)
