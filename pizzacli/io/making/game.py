"""What the `GameIO`s of Pizza Party and Pizza Basso share."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from pizzacli.arithmetic import cardset
from pizzacli.errors import at, listing, plural
from pizzacli.games import bits, pizzas
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.pizzas import NO_PIZZA, pizza_name
from pizzacli.games.state import detail_of, encode, kind_of
from pizzacli.io import fields, text, toppings
from pizzacli.io.game import GameIO, Names
from pizzacli.io.making import notation
from pizzacli.io.piles import pile_notes
from pizzacli.io.plans import Plan
from pizzacli.io.recipes import incomplete_note, spoken_recipe

S = TypeVar("S", bound=MakingState)


class MakingIO(GameIO[S]):
    players = range(2, 6)
    usual_players = 2
    chance_words = ("draw ", "turn ", "show ")
    usual_goal: ClassVar[str]

    parse_move = staticmethod(notation.parse_move)
    format_move = staticmethod(notation.format_move)

    @abstractmethod
    def aim(self, state: S) -> str:
        """What wins the game: "first to 100 points"."""

    def pizza_lines(self, state: S) -> list[str]:
        return [] if state.pizza == NO_PIZZA else [f"Pizza: {toppings.draw_pizza(state.pizza)}"]

    def draw(self, state: S, names: Names) -> str:
        piles = f"Piles: {plural(state.deck.pile, 'card')}, {plural(state.pizzas.size, 'pizza')}."
        piles += f" Passes in a row: {state.passes}." * (state.passes > 0)
        rows = [
            [text.seat_label(names, seat, state.actor(), 30), hand.size(), state.points[seat], state.rounds_won[seat]]
            for seat, hand in enumerate(state.hands)
        ]
        hands = [
            text.flow(f"{text.clip(names[seat], 30)}: ", toppings.draw_hand(hand), " ")
            for seat, hand in enumerate(state.hands)
            if hand.cards
        ]
        parts = [
            [
                text.bold(f"{self.title}, round {state.round}: {self.aim(state)}"),
                text.dim(text.sentence(spoken_recipe(state.recipe))),
            ],
            [*self.pizza_lines(state), piles],
            [text.table(rows, ["", "cards", self.score_name, "rounds won"], "lrrr")],
            hands,
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def advise(self, state: S, move: int, names: Names) -> str:
        if move == PASS:
            return "pass"
        way = notation.way_of(state, detail_of(move))
        named = f", with a fantasy card as {listing(cardset.unpack(way.named))}" if way.named else ""
        return f"make the pizza with {way.text()} = {pizzas.VALUE[state.pizza]}{named}"

    def keeps(self, state: S, move: int) -> tuple[int, str]:
        """The cards that a move leaves in the hand, and the same in words."""
        kept = state.hands[state.to_move].cards - (detail_of(move) if kind_of(move) == MAKE else 0)
        size = cardset.size(kept)
        return kept, plural(size, "card") if size > 6 else " ".join(map(str, toppings.write_cards(kept))) or "nothing"

    def assumptions(self, state: S, model: Any) -> list[str]:
        notes = pile_notes(model, ("draw_pile", "pizza_pile"))
        is_complete = state.recipe.solver.is_complete(state.hands[state.to_move].size(), 1)
        return notes if is_complete else [*notes, incomplete_note(state.recipe, 1)]

    def plan(self, state: S, names: Names, goal: str | None, seconds: float) -> Plan:
        from pizzacli.solver.combinations import GOALS, best_combination, pizzas_covered

        with at("goal"):
            goal = GOALS[fields.read_word(goal or self.usual_goal, GOALS)]
        hand, coming = state.hands[state.to_move].cards, bits.members(state.pizzas.unseen)
        way, proved = best_combination(state.recipe, hand, state.pizza, goal, coming, seconds)
        if way is None:
            summary = f"no {'way makes' if proved else 'way was found to make'} the pizza {pizza_name(state.pizza)}"
            return Plan(proved, summary, ["pass"], ["pass"], {"pizzas": 0, "cards": 0})
        counts = {"pizzas": 1, "cards": cardset.size(way.cards), "points": cardset.points(way.cards)}
        counts["covered"] = pizzas_covered(state.recipe, hand - way.cards, coming)
        summary = (
            f"for the goal {goal}, use {plural(counts['cards'], 'card')} worth {plural(counts['points'], 'point')}"
        )
        note = f"The cards kept make {counts['covered']} of the {plural(len(coming), 'unseen pizza')}."
        move = encode(MAKE, way.cards)
        return Plan(proved, summary, [self.format_move(state, move)], [self.advise(state, move, names)], counts, [note])
