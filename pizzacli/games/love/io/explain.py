"""Explains the moves of Pizza Love, and the events and measures by which advice compares them."""

from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.errors import listing, plural
from pizzacli.games.love.io import turns, wording
from pizzacli.games.love.io.slot_notation import format_move
from pizzacli.games.love.io.turns import end_of, lacking, owned, tops
from pizzacli.games.love.rules.moves import ACTING, DRAW, DRAWING, END, MAKE, TURN
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.love.rules.table import HAND_SIZE
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase, Turn, at_least
from pizzacli.io.schema.toppings import spoken_card
from pizzacli.io.text import grammar
from pizzacli.io.text.grammar import does

# These name the measures that can explain an event, for the mover and for a rival.
_OWN = ("short", "fantasy", "slots")
_RIVALS = ("theirs", "shown", "middle", "slots")


def _rival_measures(state: LoveState, seat: int, rival: int, names: Names) -> list[Measure]:
    pizza, theirs, whose = state.pizza[rival], tops(state, rival), grammar.whose(names[rival])
    if pizza == NO_PIZZA:
        return []
    short, mine = lacking(pizza, theirs), tops(state, seat)
    shown = sorted({card for card in mine if card != FANTASY and lacking(pizza, [*theirs, card]) < short})
    middle = lacking(state.exchange_pizza, theirs)
    return [
        Measure(
            f"theirs {rival}", short, 1, f"leaves {whose} top cards {plural(short, 'topping')} short of their pizza"
        ),
        Measure(f"shown {rival}", len(shown), -1, f"shows the {listing(shown)} that {whose} pizza needs", None),
        Measure(
            f"middle {rival}",
            middle,
            1,
            f"leaves {whose} top cards {plural(middle, 'topping')} short of the exchange pizza",
        ),
        Measure(
            f"slots {rival}", len(theirs), -1, f"leaves {names[rival]} {plural(len(theirs), 'top card')} to exchange"
        ),
    ]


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
        return wording.move_effect(state, move, names)

    def measures(self, line: Line, names: Names) -> list[Measure]:
        """Counts only whether a pizza was made if chance cuts the line short, as the turn may go on in any way."""
        seat, state = line[0][0].current_player(), end_of(line)
        made = Measure("made", any(kind_of(move) == MAKE for _, move in line), 1, "makes no pizza this turn", None)
        if state.turns == line[0][0].turns and seat == state.turn:
            return [made] if made.value else []
        fantasy, filled = owned(state, seat).count(FANTASY), len(tops(state, seat))
        short = lacking(state.pizza[seat], owned(state, seat)) if state.pizza[seat] != NO_PIZZA else 0
        return [
            made,
            *(
                each
                for rival in range(state.players)
                if rival != seat
                for each in _rival_measures(state, seat, rival, names)
            ),
            Measure("short", short, -1, f"leaves your pizza {plural(short, 'topping')} short"),
            Measure("fantasy", fantasy, 1, f"leaves you {plural(fantasy, 'fantasy card')}"),
            Measure("slots", filled, 1, f"leaves you {plural(filled, 'top card')} to exchange"),
        ]

    def event_phrase(self, state: LoveState, name: str, step: int, seat: int) -> Phrase:
        causes = _OWN if seat == state.to_move else tuple(f"{cause} {seat}" for cause in _RIVALS)
        overall = (*_OWN, *(f"{cause} {rival}" for cause in _RIVALS for rival in range(state.players)))
        pizzas = at_least(step, "pizza")
        rival, soon = (
            ("your rival", "within two turns") if state.players == 2 else ("your best rival", "by your next turn")
        )
        return {
            "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
            "wins_next_turn": Phrase("win next turn", 1, causes, is_threat=True),
            "makes_this_turn": Phrase(f"make {pizzas} this turn", 1, is_at_once=True),
            "makes_next_turn": Phrase(f"make {pizzas} next turn", 1, causes),
            "makes_in_two_turns": Phrase(f"make {pizzas} in the next two turns", 1, causes),
            "wins_in_two_turns": Phrase("win in the next two turns", 1, causes),
            "gains_ground": Phrase(f"gain {pizzas} on {rival} {soon}", 1, overall),
            "loses_ground": Phrase(f"drop {pizzas} to {rival} {soon}", -1, overall),
        }[name]

    def announcement(self, state: LoveState, move: int, names: Names) -> str:
        name = names[state.to_move]
        return does(name, wording.instruction(state, move, names, "your" if name.lower() == "you" else "their"))

    def plannable_part(self, line: Line) -> Line:
        return turns.plannable_part(line)

    def line_purpose(self, line: Line, names: Names) -> str:
        return turns.line_purpose(line, names)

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
