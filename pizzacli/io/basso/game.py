"""Pizza Basso's files and wording."""

from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.ai.making.candidates import ODDS
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import DIVIDE, POWER, SUMS
from pizzacli.arithmetic.recipe import ANY, BASSO
from pizzacli.errors import InputError, at, plural
from pizzacli.games.basso.state import MOST_STALLS, BassoState, Options
from pizzacli.games.making import DEALING, DRAWING, MAKE, PASS, SHOWING
from pizzacli.games.pizzas import NO_PIZZA, PIZZAS
from pizzacli.games.state import detail_of, kind_of
from pizzacli.games.toppings import DECK_SIZE
from pizzacli.io import fields, text
from pizzacli.io.fields import Points
from pizzacli.io.game import Names
from pizzacli.io.making.files import MakingPlayer, MakingPosition, Rounds, read_table, write_table
from pizzacli.io.making.game import MakingIO
from pizzacli.io.piles import PizzaReader
from pizzacli.io.recipes import RecipeOptions, write_recipe

USUAL_TARGET = 100
_SHEDDING = SUMS | DIVIDE | POWER  # without one of these, most cards fit next to no pizza


class BassoOptions(RecipeOptions):
    target: Annotated[int | None, fields.whole(1, limits.POINTS // 10)] = Field(
        None, description="The score that wins the game. Default: 100."
    )
    rounds_to_win: Rounds = Field(None, description="Rounds that win the game, instead of a target.")

    def build(self) -> Options:
        if self.target and self.rounds_to_win:
            raise InputError("a game is won by a target or by rounds_to_win, not both; keep one", "rounds_to_win")
        target = 0 if self.rounds_to_win else self.target or USUAL_TARGET
        return Options(self.recipe(BASSO), target, self.rounds_to_win or 0)


class BassoPlayer(MakingPlayer):
    score: Points = Field(0, description="Points so far.")
    shown: Points = Field(0, description="At step `show`, the points of the cards that this seat has shown.")


class BassoPosition(MakingPosition):
    """A position of Pizza Basso."""

    stalls: Annotated[int, fields.whole(0, MOST_STALLS - 1)] = Field(
        0, description="Pizzas in a row that everyone passed with nothing to draw."
    )
    options: BassoOptions = fields.options(BassoOptions)
    players: list[BassoPlayer] = Field(description="The seats, clockwise.")


class BassoIO(MakingIO[BassoState]):
    title = "Pizza Basso"
    score_name = "score"
    usual_goal = "most-cards"
    model = BassoPosition

    def new(self, players: int, options: dict[str, Any]) -> BassoState:
        with at("options"):
            state = BassoState(players, fields.validate(BassoOptions, options).build())
        if not state.recipe.operators & _SHEDDING:
            raise InputError(
                "with these operators hands grow for ever, and no round ends; add + or -", "options.operators"
            )
        return state

    def warnings(self, state: BassoState) -> list[str]:
        if state.recipe.operators & SUMS != SUMS:
            return ["without both + and -, hands can grow huge, and a round may go on for hundreds of turns."]
        if state.recipe.way == ANY:
            return [
                "with way=any, a whole hand makes almost any pizza, so whoever starts a round usually wins it at once."
            ]
        return []

    def tables(self) -> list[BassoState]:
        return [*super().tables(), *(self.new(players, {"rounds_to_win": 5}) for players in self.players)]

    def read(self, model: BassoPosition) -> BassoState:
        with at("options"):
            state = BassoState(len(model.players), model.options.build())
        state.stalls = model.stalls
        for seat, player in enumerate(model.players):
            state.points[seat], state.shown[seat] = player.score, player.shown
            if player.shown and model.step != SHOWING:
                raise InputError('cards are only shown at step "show"; leave the key out', f"players[{seat}].shown")
        read_table(state, model, model.players, DECK_SIZE, PizzaReader())
        if (state.step == SHOWING and state.knows(state.to_move)) or (
            state.step == DRAWING and state.pizza == NO_PIZZA
        ):
            raise InputError("this step cannot come here; leave the key out", "step")
        for seat, hand in enumerate(state.hands):
            if hand.is_empty() and state.step not in (DEALING, SHOWING) and not state.over:
                raise InputError("with no cards left, the round would be over; list its cards", f"players[{seat}].hand")
        return state

    def write(self, state: BassoState) -> dict[str, Any]:
        options = state.options
        aim = {"target": options.target} if options.target else {"rounds_to_win": options.rounds_to_win}
        data = {"options": write_recipe(state.recipe) | aim, **write_table(state, "score")}
        for player, shown in zip(data["players"], state.shown, strict=True):
            if shown:
                player["shown"] = shown
        return data | {"stalls": state.stalls} if state.stalls else data

    def aim(self, state: BassoState) -> str:
        if state.options.target:
            return f"first to {plural(state.options.target, 'point')}"
        return f"first to win {plural(state.options.rounds_to_win, 'round')}"

    def round_result(self, before: BassoState, after: BassoState, names: Names) -> str:
        rounds = f". Rounds won: {text.scores(names, list(after.rounds_won))}" if after.options.rounds_to_win else ""
        return f"scores: {text.scores(names, list(after.points))}{rounds}"

    def events(self, before: BassoState, move: int, after: BassoState, names: Names) -> list[str]:
        calls = kind_of(move) == MAKE and after.hands[before.to_move].size() == 1
        return [text.does(names[before.to_move], "call PIZZAAA!")] * calls + super().events(before, move, after, names)

    def why(self, state: BassoState, move: int, names: Names) -> str:
        kept, words = self.keeps(state, move)
        if move == PASS:
            drawing = "draws a card" if state.deck.pile or state.deck.used else "has nothing to draw"
            return f"{drawing}, and leaves the pizza to {names[state.after(state.to_move)]}"
        if not kept:
            return "empties your hand and wins the round"
        outs = ODDS.covered(state.recipe.profile(kept))
        finish = f", which goes out on {outs} of the {PIZZAS} pizzas" if outs else ""
        return f"sheds {plural(cardset.size(detail_of(move)), 'card')}; keeps {words}{finish}"
