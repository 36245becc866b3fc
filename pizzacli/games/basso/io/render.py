"""Shows a table of Pizza Basso, and the cards that are scored at the end of a round."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import BASSO
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io.render import PartyBassoRenderer, draw_table, table_scene
from pizzacli.games.party_basso.rules.state import MAKE
from pizzacli.io.interfaces import Names
from pizzacli.io.pieces import card_piece
from pizzacli.io.scene import Area, Row, Scene
from pizzacli.io.schema.options import pizza_rules, recipe_rules
from pizzacli.io.text import layout

_MAX_ADDED_CARDS = 10  # A larger hand shows only its total, and not the sum that gives it.


def _turn_count(state: BassoState) -> list[str]:
    """Returns a note on how near the round is to its turn limit, or no notes if it has none."""
    return [f"turn {state.turns_played + 1} of at most {state.options.max_turns}"] if state.options.max_turns else []


def _goal(state: BassoState) -> str:
    if state.options.target:
        return f"first to {plural(state.options.target, 'point')}"
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"


def _hand_total(hand: int) -> str:
    """Returns the caption of a hand that is scored, such as "3 + 20 = 23"."""
    points = [cardset.points(cardset.one(card)) for card in cardset.unpack(hand)]
    if 1 < len(points) <= _MAX_ADDED_CARDS:
        return f"{' + '.join(map(str, points))} = {sum(points)}"
    return plural(sum(points), "point") if points else "Out!"


class BassoRenderer(PartyBassoRenderer[BassoState]):
    def draw(self, state: BassoState, names: Names) -> str:
        rules = recipe_rules(state.recipe, BASSO) + pizza_rules(state.options.pizzas)
        if state.options.turn_when_all_pass:
            rules.append("A new pizza is turned once all have passed.")
        title = ", ".join([f"Pizza Basso, round {state.round}", *_turn_count(state)])
        return "\n".join(layout.heading(f"{title}: {_goal(state)}", rules) + draw_table(state, names))

    def scene(self, state: BassoState, names: Names, seat: int) -> Scene:
        return table_scene(state, names, seat, "Pizza Basso", [_goal(state), *_turn_count(state)])

    def round_summary(self, line: Line, end: BassoState, names: Names) -> tuple[Scene, str]:
        last, move = line[-1]
        winners = [seat for seat in range(end.players) if end.rounds_won[seat] > last.rounds_won[seat]]
        areas, totals = [], []
        for seat, hand in enumerate(last.hands):
            left = hand.cards - (detail_of(move) if seat == last.to_move and kind_of(move) == MAKE else 0)
            rows = [Row("", [card_piece(card) for card in cardset.unpack(left)])] if left else []
            areas.append(
                Area(names[seat], [f"score {end.points[seat]}"], rows, seat, seat in winners, _hand_total(left))
            )
            if seat not in winners:
                totals.append(cardset.points(left))
        gain = plural(sum(totals), "point")
        if len(totals) > 1:
            gain = f"{' + '.join(map(str, totals))} = {gain}"
        summary = f"round {last.round} goes to {listing(names[seat] for seat in winners)}: {gain}"
        return Scene(f"The end of round {last.round}", [_goal(end)], areas), summary

    def standing(self, state: BassoState, seat: int) -> str:
        return f"{plural(state.points[seat], 'point')}, {plural(state.rounds_won[seat], 'round')} won"

    def score_title(self, state: BassoState) -> str:
        return "score"
