"""Pizza Party's files and wording."""

from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipe import ANY
from pizzacli.errors import InputError, at, plural
from pizzacli.games import bits
from pizzacli.games.making import DRAWING, PASS, SHOWING
from pizzacli.games.party.state import HAND_SIZE, Options, PartyState
from pizzacli.games.pizzas import FLAT, NO_PIZZA, SCORING_NAMES, pizza_name
from pizzacli.games.state import detail_of
from pizzacli.io import fields, text
from pizzacli.io.fields import Points
from pizzacli.io.game import Names, Race
from pizzacli.io.making.files import MakingPlayer, MakingPosition, Rounds, read_table, write_table
from pizzacli.io.making.game import MakingIO
from pizzacli.io.making.notation import way_of
from pizzacli.io.piles import PizzaReader
from pizzacli.io.recipes import RecipeOptions, write_recipe
from pizzacli.io.toppings import Pizzas, write_pizzas


class PartyOptions(RecipeOptions):
    scoring: Annotated[int, fields.one_of(SCORING_NAMES)] = Field(FLAT, description="How pizzas score. Default: flat.")
    rounds_to_win: Rounds = Field(None, description="Rounds that win the game. Default: 3.")

    def build(self) -> Options:
        return Options(self.recipe(ANY), self.scoring, self.rounds_to_win or 3)


class PartyPlayer(MakingPlayer):
    points: Points = Field(0, description="Points in this round.")


class PartyPosition(MakingPosition):
    """A position of Pizza Party."""

    under: Pizzas = Field([], description="The unmade pizzas under the face-up one.")
    options: PartyOptions = fields.options(PartyOptions)
    players: list[PartyPlayer] = Field(description="The seats, clockwise.")


class PartyIO(MakingIO[PartyState]):
    title = "Pizza Party"
    score_name = "points"
    usual_goal = "fewest-cards"
    model = PartyPosition

    def new(self, players: int, options: dict[str, Any]) -> PartyState:
        with at("options"):
            return PartyState(players, fields.validate(PartyOptions, options).build())

    def read(self, model: PartyPosition) -> PartyState:
        with at("options"):
            state = PartyState(len(model.players), model.options.build())
        pizzas = PizzaReader()
        with at("under"):
            state.under = bits.mask_of(pizzas.several(model.under, "under the face-up pizza"))
        for seat, player in enumerate(model.players):
            state.points[seat] = player.points
        read_table(state, model, model.players, HAND_SIZE, pizzas)
        is_full = state.hands[state.to_move].size() == HAND_SIZE
        if state.step == SHOWING or (state.step == DRAWING and (is_full or state.pizza != NO_PIZZA)):
            raise InputError("this step cannot come here; leave the key out", "step")
        return state

    def write(self, state: PartyState) -> dict[str, Any]:
        options = write_recipe(state.recipe)
        options.update(scoring=SCORING_NAMES[state.options.scoring], rounds_to_win=state.options.rounds_to_win)
        return {"options": options, "under": write_pizzas(state.under), **write_table(state, "points", state.under)}

    def aim(self, state: PartyState) -> str:
        return f"first to win {plural(state.options.rounds_to_win, 'round')}"

    def house_rules(self, state: PartyState) -> str:
        return f"{super().house_rules(state)}, scoring {SCORING_NAMES[state.options.scoring]}"

    def pizza_lines(self, state: PartyState) -> list[str]:
        lines = super().pizza_lines(state)
        if state.under:
            lines.append(text.flow("Under it: ", [pizza_name(pizza) for pizza in bits.members(state.under)]))
        return lines if state.pizza == NO_PIZZA else [*lines, f"Worth {plural(state.stake(), 'point')}."]

    def round_result(self, before: PartyState, after: PartyState, names: Names) -> str:
        rounds = text.scores(names, list(after.rounds_won))
        return f"points: {text.scores(names, list(after.last_points))}. Rounds won: {rounds}"

    def race(self, state: PartyState) -> Race:
        def effort(move: int) -> float:
            way = way_of(state, detail_of(move))
            return 2.0 + min(way.calculation.cost, 120) / 12

        return Race(PASS, effort)

    def why(self, state: PartyState, move: int, names: Names) -> str:
        stake = plural(state.stake(), "point")
        if move == PASS:
            if state.passes + 1 < state.players:
                return f"leaves {stake} to {names[state.after(state.to_move)]}"
            return (
                "ends the round" if 0 in (state.deck.pile, state.pizzas.size) else f"leaves {stake} under a new pizza"
            )
        if state.pizzas.size == 0:
            return f"takes {stake} and ends the round"
        draws = min(state.deck.pile, HAND_SIZE - cardset.size(state.hands[state.to_move].cards - detail_of(move)))
        drawing = f"draws {draws}" + ", emptying the pile" * (draws == state.deck.pile) if draws else "draws none"
        return f"takes {stake}, keeps {self.keeps(state, move)[1]}, {drawing}"
