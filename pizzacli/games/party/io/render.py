"""Shows a table of Pizza Party, and the pizzas that are scored at the end of a round."""

from pizzacli.arithmetic.recipes import ANY
from pizzacli.core import bits
from pizzacli.core.pizzas import FLAT, NO_PIZZA, SCORING_NAMES, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.io.render import PartyBassoRenderer, draw_table, table_scene
from pizzacli.games.party_basso.rules.state import MAKE
from pizzacli.io.interfaces import Names
from pizzacli.io.pieces import pizza_piece
from pizzacli.io.scene import Area, Piece, Row, Scene
from pizzacli.io.schema.options import pizza_rules, recipe_rules
from pizzacli.io.text import layout

SCORING_RULES = {
    "toppings": "Each topping and each heart scores a point.",
    "value": "A pizza scores its value, and a heart one more.",
}


def _goal(state: PartyState) -> str:
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"


class PartyRenderer(PartyBassoRenderer[PartyState]):
    def draw(self, state: PartyState, names: Names) -> str:
        rules = recipe_rules(state.recipe, ANY) + pizza_rules(state.options.pizzas)
        if state.options.scoring != FLAT:
            rules.append(SCORING_RULES[SCORING_NAMES[state.options.scoring]])
        worth = plural(state.stake(), "point") if state.pizza != NO_PIZZA else ""
        if state.under:
            worth += f", with {listing(map(pizza_name, bits.members(state.under)))} under it"
        heading = layout.heading(f"Pizza Party, round {state.round}: {_goal(state)}", rules)
        return "\n".join(heading + draw_table(state, names, [("Worth", worth)]))

    def scene(self, state: PartyState, names: Names, seat: int) -> Scene:
        note = "" if state.pizza == NO_PIZZA else f", for {plural(state.stake(), 'point')}"
        if note and state.under:
            note += f", {plural(bits.size(state.under), 'pizza')} below"
        facts = [f"{plural(state.pizzas.size, 'pizza')} left"]
        if state.options.rounds_to_win > 1:
            facts.append(f"first to {state.options.rounds_to_win}")
        return table_scene(state, names, seat, "Pizza Party", facts, note)

    def round_summary(self, line: Line, end: PartyState, names: Names) -> tuple[Scene, str]:
        last, points = line[-1][0], list(end.last_points)
        taken: list[list[Piece]] = [[] for _ in names]
        for state, move in line:
            if kind_of(move) == MAKE:
                taken[state.to_move] += map(pizza_piece, [*bits.members(state.under), state.pizza])
        areas = [
            Area(
                names[seat],
                [plural(points[seat], "point"), f"{plural(end.rounds_won[seat], 'round')} won"],
                [Row("", pizzas)] if pizzas else [],
                seat,
                points[seat] == max(points),
            )
            for seat, pizzas in enumerate(taken)
        ]
        winners = listing(area.title for area in areas if area.is_active)
        summary = f"round {last.round} goes to {winners}, with {plural(max(points), 'point')}"
        return Scene(f"The end of round {last.round}", [_goal(end)], areas), summary

    def standing(self, state: PartyState, seat: int) -> str:
        return f"{plural(state.rounds_won[seat], 'round')} won"

    def final_score_unit(self, state: PartyState) -> str:
        return "points in the last round"
