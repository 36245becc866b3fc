"""Reads and writes Pizza Basso's position files, and adds options to house rules under which rounds drag on.

Without the option `turn_when_all_pass`, the key `passes` counts only the passes with nothing to draw.
"""

from collections.abc import Collection, Iterator
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.arithmetic.operators import BASIC, DIVIDE, POWER, SUMS
from pizzacli.arithmetic.recipes import ANY, BASSO, PRINTED
from pizzacli.core import bits
from pizzacli.core.pizzas import ALL_PIZZAS, NO_PIZZA, ONE_TOPPING_PIZZAS, SMALL_PIZZAS
from pizzacli.core.toppings import DECK_SIZE
from pizzacli.errors import InputError, at, plural
from pizzacli.games.basso.rules.state import MAX_STALLS, BassoState, Options
from pizzacli.games.party_basso.io.files import (
    PartyBassoFormat,
    PartyBassoPlayer,
    PartyBassoPosition,
    Rounds,
    history_doubts,
    read_table,
    write_table,
)
from pizzacli.games.party_basso.rules.state import DEALING, DRAWING, PLAYING, SHOWING
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import Bool, Points
from pizzacli.io.schema.options import RecipeOptions, WithPizzaChoice, write_pizza_choice, write_recipe
from pizzacli.io.schema.piles import PizzaReader

USUAL_TARGET = 100
MAX_TURNS = 150  # The limit for rounds that drag on. Under the usual rules, a round takes about a dozen turns.
_FEW_PIZZAS = 5
_SHEDDING = SUMS | DIVIDE | POWER  # Without one of these operators, most cards fit hardly any pizza.


class BassoOptions(WithPizzaChoice, RecipeOptions):
    target: Annotated[int | None, fields.whole(1, limits.POINTS // 10)] = Field(
        None, description="The score that wins the game. Default: 100."
    )
    rounds_to_win: Rounds = Field(None, description="Rounds that win the game, instead of a target.")
    turn_when_all_pass: Bool = Field(
        False, description="Whether a new pizza is turned once all have passed, even if they drew cards."
    )
    max_turns: Annotated[int, fields.whole(0, limits.POINTS)] = Field(
        0, description="The turns after which a round goes to the lowest hand. Default: 0, for no limit."
    )

    def build(self) -> Options:
        if self.target and self.rounds_to_win:
            raise InputError("a game is won by a target or by rounds_to_win, not both; keep one", "rounds_to_win")
        target = 0 if self.rounds_to_win else self.target or USUAL_TARGET
        return Options(
            self.recipe(BASSO), target, self.rounds_to_win or 0, self.pizzas, self.turn_when_all_pass, self.max_turns
        )


class BassoPlayer(PartyBassoPlayer):
    score: Points = Field(0, description="Points so far.")
    shown: Points = Field(0, description="At step `show`, the points of the cards that this seat has shown.")


class BassoPosition(PartyBassoPosition):
    """A position of Pizza Basso."""

    stalls: Annotated[int, fields.whole(0, MAX_STALLS - 1)] = Field(
        0, description="Pizzas in a row that everyone passed with nothing to draw."
    )
    turns: Points = Field(0, description="With the option max_turns, the turns played in this round.")
    options: BassoOptions = fields.options(BassoOptions)
    players: list[BassoPlayer] = Field(description="The seats, clockwise.")


def _doubts(state: BassoState, model: BassoPosition) -> Iterator[InputError]:
    """Yields the reasons why a position that can be played cannot have come about by the rules."""
    if state.step != PLAYING:
        return
    passed_without_drawing = state.passes > 0 and not state.options.turn_when_all_pass
    if (passed_without_drawing or state.stalls) and (model.draw_pile or state.deck.used):
        key = "passes" if passed_without_drawing else "stalls"
        yield InputError(f"{key} are only counted while there is no card to draw", key)
    yield from history_doubts(state, model.history)


def _if_set(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _drags_on(options: Options) -> bool:
    """Returns whether so few hands fit a pizza that the players draw cards faster than they shed them."""
    recipe, deck = options.recipe, bits.size(options.pizzas)
    if recipe.operators & SUMS != SUMS:
        return True
    if recipe.must_multiply and (recipe.way == PRINTED or recipe.operators & BASIC != BASIC):
        return True
    if recipe.way == PRINTED:
        return options.pizzas != ALL_PIZZAS
    return recipe.way != ANY and (deck < _FEW_PIZZAS or 2 * bits.size(options.pizzas & ONE_TOPPING_PIZZAS) >= deck)


def _may_run_long(options: Options) -> bool:
    """Returns whether an occasional round takes hundreds of turns."""
    is_restricted = options.recipe.must_multiply or options.pizzas not in (ALL_PIZZAS, SMALL_PIZZAS)
    return options.recipe.way == PRINTED or (options.recipe.way != ANY and is_restricted)


class BassoFormat(PartyBassoFormat[BassoState]):
    model = BassoPosition

    def new_state(self, players: int, options: dict[str, Any]) -> BassoState:
        with at("options"):
            state = BassoState(players, fields.validate(BassoOptions, options).build())
        if not state.recipe.operators & _SHEDDING:
            raise InputError(
                "with these operators hands grow for ever, and no round ends; add + or -", "options.operators"
            )
        return state

    def read(self, model: BassoPosition) -> BassoState:
        with at("options"):
            state = BassoState(len(model.players), model.options.build())
        state.stalls, state.turns_played = model.stalls, model.turns
        if model.turns and not state.options.max_turns:
            raise InputError("turns are only counted with the option max_turns; leave the key out", "turns")
        if model.turns >= state.options.max_turns > 0:
            raise InputError(f"after {state.options.max_turns:,} turns the round would be over; give fewer", "turns")
        for seat, player in enumerate(model.players):
            state.points[seat], state.shown[seat] = player.score, player.shown
            if player.shown and model.step != SHOWING:
                raise InputError('cards are only shown at step "show"; leave the key out', f"players[{seat}].shown")
        read_table(state, model, model.players, DECK_SIZE, PizzaReader(state.options.pizzas))
        if (state.step == SHOWING and state.knows(state.to_move)) or (
            state.step == DRAWING and state.pizza == NO_PIZZA
        ):
            raise InputError("this step cannot come here; leave the key out", "step")
        for seat, hand in enumerate(state.hands):
            if hand.is_empty() and state.step not in (DEALING, SHOWING) and not state.over:
                raise InputError("with no cards left, the round would be over; list its cards", f"players[{seat}].hand")
        model.doubts.extend(_doubts(state, model))
        return state

    def write(self, state: BassoState) -> dict[str, Any]:
        options = state.options
        goal = {"target": options.target} if options.target else {"rounds_to_win": options.rounds_to_win}
        endings = {"turn_when_all_pass": options.turn_when_all_pass, "max_turns": options.max_turns}
        data = {
            "options": write_recipe(state.recipe) | goal | write_pizza_choice(options.pizzas) | _if_set(endings),
            **write_table(state, "score"),
        }
        for player, shown in zip(data["players"], state.shown, strict=True):
            if shown:
                player["shown"] = shown
        return data | _if_set({"stalls": state.stalls, "turns": state.turns_played})

    def warnings(self, state: BassoState) -> list[str]:
        options, added = state.options, []
        if options.turn_when_all_pass:
            added.append("a new pizza is turned once all have passed")
        if options.max_turns:
            added.append(f"the lowest hand wins a round after {plural(options.max_turns, 'turn')}")
        if added and _drags_on(options):
            return [f"these house rules make rounds drag on, so {', and '.join(added)}."]
        if options.max_turns and _may_run_long(options):
            return [f"these house rules let a round run long, so {', and '.join(added)}."]
        if _drags_on(options):
            return ["with these house rules a round may never end, unless a new pizza is turned once all have passed."]
        if options.recipe.way == ANY:
            return [
                "if any cards may make a pizza, whoever starts a round can usually use them all and win it at once."
            ]
        return []

    def options_to_end(self, state: BassoState, given: Collection[str]) -> dict[str, Any]:
        """Adds nothing if the user has asked for the published rule, with `turn_when_all_pass=false`."""
        if "turn_when_all_pass" in given and not state.options.turn_when_all_pass:
            return {}
        if _drags_on(state.options):
            return {"turn_when_all_pass": True, "max_turns": MAX_TURNS}
        return {"max_turns": MAX_TURNS} if _may_run_long(state.options) else {}
