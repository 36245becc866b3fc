"""Explains the moves of Pizza Love, and the events and measures by which advice compares them."""

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.games.love.io import turns, wording
from pizzacli.games.love.io.measures import turn_measures
from pizzacli.games.love.io.slot_notation import format_move
from pizzacli.games.love.rules.moves import ACTING, DRAW, DRAWING, END, MAKE, TURN
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.love.rules.table import HAND_SIZE
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase, Turn, at_least
from pizzacli.io.schema.toppings import spoken_card
from pizzacli.io.text.grammar import does

# These name the measures that can explain an event, for the mover and for a rival.
_OWN = ("short", "fantasy", "safe", "second", "reach", "slots")
_RIVALS = ("theirs", "offered", "middle", "access", "tops")


class LoveExplainer(Explainer[LoveState]):
    def instruction(self, state: LoveState, move: int, names: Names) -> str:
        return wording.instruction(state, move, names)

    def events(self, before: LoveState, move: int, after: LoveState, names: Names) -> list[str]:
        kind, detail, name = kind_of(move), detail_of(move), names[before.to_move]
        if kind == TURN and before.exchange_pizza != after.exchange_pizza:
            return [f"the exchange pizza is {pizza_name(detail)}"]
        if kind == TURN:
            return [does(name, f"turn the pizza {pizza_name(detail)}, with {after.score(before.to_move)} left")]
        return [does(name, f"draw {spoken_card(detail)}")] if kind == DRAW and detail != UNKNOWN_CARD else []

    def chance_prompt(self, state: LoveState, names: Names) -> str:
        if state.storage.unknown_tops:
            seat, slot = divmod(bits.lowest(state.storage.unknown_tops), SLOTS)
            return f"Which card is on top of slot {slot + 1} of {names[seat]}?"
        if state.step == DRAWING:
            return f"Which cards did you draw? ({HAND_SIZE - state.hands[state.to_move].size()} to go, like 2 7 x)"
        if state.pizza[state.to_move] != NO_PIZZA:
            return "Which is the exchange pizza? (like 2+3)"
        return f"Which pizza is turned for {names[state.to_move]}? (like 2+3)"

    def move_effect(self, state: LoveState, move: int, names: Names) -> str:
        return f"this {wording.move_effect(state, move, names)}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        return turn_measures(line, names)

    def event_phrase(self, state: LoveState, name: str, step: int, seat: int) -> Phrase:
        is_own = seat == state.to_move
        causes = _OWN if is_own else tuple(f"{cause} {seat}" for cause in _RIVALS)
        now = ("made", "second", "refill", "fantasy", "ready") if seat == state.turn == state.to_move else ()
        overall = (*now, "short", *_RIVALS, *_OWN, "hand")
        pizzas = at_least(step, "pizza")
        soon = "within two turns" if state.players == 2 else "by your next turn"
        phrase = {
            "wins_this_turn": Phrase("win this turn", 1, now, is_threat=True),
            "wins_next_turn": Phrase("win next turn", 1, causes, is_threat=True),
            "makes_this_turn": Phrase(f"make {pizzas} this turn", 1, now),
            "makes_next_turn": Phrase(f"make {pizzas} next turn", 1, causes),
            "makes_in_two_turns": Phrase(f"make {pizzas} in the next two turns", 1, causes),
            "wins_in_two_turns": Phrase("win in the next two turns", 1, ("made", *causes) if is_own else causes),
            "gains_ground": Phrase(f"gain {pizzas} on your closest rival {soon}", 1, overall),
            "loses_ground": Phrase(f"fall back by {pizzas} {soon}", -1, overall),
        }[name]
        # A turn changes too much for one fact to account for a frequency, so an event only chooses the fact to tell.
        return phrase._replace(is_implied=True)

    def announcement(self, state: LoveState, move: int, names: Names) -> str:
        name = names[state.to_move]
        return does(name, wording.instruction(state, move, names, "your" if name.lower() == "you" else "their"))

    def plannable_part(self, line: Line) -> Line:
        return turns.plannable_part(line)

    def line_purpose(self, line: Line, names: Names) -> str:
        if any(kind_of(move) == MAKE for _, move in line):
            return turn_measures(line, names)[0].words
        purpose = turns.line_purpose(line, names)
        return purpose and f"this {purpose}"

    def defence(self, line: Line, rival: int, names: Names) -> str:
        return turns.defence(line, rival)

    def null_move(self, state: LoveState) -> int | None:
        return END if state.step == ACTING else None

    def threat_means(self, state: LoveState, rival: int) -> str:
        left, own, middle = state.score(rival), state.pizza[rival], state.exchange_pizza
        if left == 1:
            return ""
        if left == 2 and pizzas.is_heart(own):
            return "their pizza is a heart, which counts double"
        hearts = ", and a heart counts double" if left > 2 else ""
        return f"a swap lets them make {pizza_name(middle)} too{hearts}"

    def describe_turn(self, line: Line, names: Names) -> Turn:
        return turns.describe_turn(line, names)

    def turn_goes_on(self, state: LoveState) -> bool:
        return format_move(state, next(iter(state.legal_moves()))).startswith("turn ")
