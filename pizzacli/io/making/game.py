"""What the `GameIO`s of Pizza Party and Pizza Basso share."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from pizzacli.arithmetic import cardset
from pizzacli.errors import at, listing, plural
from pizzacli.games import bits, pizzas
from pizzacli.games.making import DEALING, DRAW, DRAWING, MAKE, PASS, SHOWING, TURN, TURNING, MakingState
from pizzacli.games.pizzas import NO_PIZZA, pizza_name
from pizzacli.games.state import detail_of, encode, kind_of
from pizzacli.games.toppings import UNKNOWN_CARD
from pizzacli.io import fields, text, toppings
from pizzacli.io.game import Ask, GameIO, Names
from pizzacli.io.making import notation
from pizzacli.io.making.history import recall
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

    def house_rules(self, state: S) -> str:
        return spoken_recipe(state.recipe)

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
                text.dim(text.wrap(text.sentence(self.house_rules(state)))),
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
        cards = "a fantasy card" if cardset.size(way.named) == 1 else "fantasy cards"
        named = f", using {cards} as {listing(cardset.unpack(way.named))}" if way.named else ""
        result = f" = {pizzas.VALUE[state.pizza]}" if way.calculation.operator else ""
        return f"make the pizza with {way.text()}{result}{named}"

    @abstractmethod
    def round_result(self, before: S, after: S, names: Names) -> str:
        """The scores, once a round has ended."""

    def events(self, before: S, move: int, after: S, names: Names) -> list[str]:
        kind, detail, name = kind_of(move), detail_of(move), names[before.to_move]
        told = []
        if kind == TURN:
            told.append(f"the pizza {pizza_name(detail)} is turned")
        elif kind == DRAW and before.step != DEALING and detail != UNKNOWN_CARD:
            told.append(text.does(name, f"draw {toppings.spoken_card(detail)}"))
        elif kind == DRAW and before.step == DRAWING != after.step:
            told.append(text.does(name, f"draw, and hold {plural(after.hands[before.to_move].size(), 'card')}"))
        if after.round != before.round or after.over:
            winners = [names[seat] for seat in range(after.players) if after.rounds_won[seat] > before.rounds_won[seat]]
            told += [f"round {before.round} goes to {listing(winners)}", self.round_result(before, after, names)]
        return told

    def chance_prompt(self, state: S, names: Names) -> str:
        if state.step == TURNING:
            return "Which pizza is turned? (like 2+3)"
        if state.step == SHOWING:
            return f"Which cards are left with {names[state.to_move]}? ({state.hands[state.to_move].unknown} to go)"
        return "Which cards did you draw? (like 2 7 x)"

    def take_seat(self, state: S, seat: int, ask: Ask) -> None:
        state.hands[seat].secret = False

    def keeps(self, state: S, move: int) -> tuple[int, str]:
        """The cards that a move leaves in the hand, and the same in words."""
        kept = state.hands[state.to_move].cards - (detail_of(move) if kind_of(move) == MAKE else 0)
        size = cardset.size(kept)
        return kept, plural(size, "card") if size > 6 else " ".join(map(str, toppings.write_cards(kept))) or "nothing"

    def assumptions(self, state: S, model: Any) -> list[str]:
        notes = pile_notes(model, ("draw_pile", "pizza_pile")) + recall(state, model.history).notes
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
