"""Teaches the board game to newcomers: a primer, lessons for the first turns, and hints."""

from collections.abc import Iterable, Sequence
from typing import Any

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.bellows.io.schema import DEFAULT_MAX_TURNS
from pizzacli.games.bellows.rules import codes, legal, towers, turn
from pizzacli.games.bellows.rules.codes import HUNGRY, SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.io.interfaces import Names, Tutorial

_LESSONS_BY_STEP = {
    codes.PICKING: ("A heart pizza!", "It gives one more slice, of your choice. Pick a gap in your box."),
    codes.FOLLOWING: ("A monkey card", "One is drawn after making pizzas, and must be followed. It is on the table."),
    codes.REACTING: ("A kept card", "You hold a monkey card that can be played now. Pick it, or keep it for later."),
    codes.KEEPING: ("Hidden pizzas", "Only you can make them. Pick the one to keep. The other goes under the deck."),
}


def _example_roll(state: BellowsState) -> tuple[int, int, int]:
    """Returns an example that does not fit this roll: another die, a tower to bring, and a tower to send back."""
    return (4, 9, 5) if state.die == 3 else (3, 8, 5)


class BellowsTutorial(Tutorial[BellowsState]):
    has_lessons = True

    def primer(self, state: BellowsState) -> list[str]:
        when = "Then" if turn.rolls_first(state) else "Before you roll,"
        goal = "Be the first to have a slice of all ten toppings in your box."
        race = "Be the first to make all seven of your hidden pizzas."
        if state.options.max_turns < DEFAULT_MAX_TURNS:
            turns = plural(state.options.max_turns, "turn")
            goal = f"Be the first to have all ten slices, or have the most after {turns}."
            race = f"Be the first to make your seven hidden pizzas, or the most in {turns}."
        goals = {
            SECRET_RACE: race,
            HUNGRY: "Together, fill the box with all ten slices. Make a pizza in every turn.",
        }
        return [
            goals.get(state.options.variant, goal),
            "Roll the die, and move towers so that the line's sum grows by exactly that much:",
            "bring any towers to the line (+), and send at most one back (-).",
            f"{when} make any pizzas whose towers are on the line, for their slices.",
            "After a pizza comes a monkey card, which can change anything."
            if state.options.monkey_cards
            else "A die that is more than the storage's sum costs you slices.",
        ]

    def task(self, state: BellowsState) -> str:
        if state.step == codes.MOVING:
            change = "shrinks" if towers.is_waste(state.line, state.die) else "grows"
            return f"Move towers so that the line {change} by {state.die}"
        return f"You {legal.task(state)}".rstrip(".")

    def example(self, state: BellowsState) -> str:
        if state.step == codes.MAKING:
            is_lined_up = bits.has(state.line, 1) and bits.has(state.line, 2)
            return "" if is_lined_up else "make 1+2, if that pizza were lined up"
        die, brought, sent = _example_roll(state)
        return f"move +{brought} -{sent}, if the die showed {die}" if state.step == codes.MOVING else ""

    def hints(self, line: Line) -> list[str]:
        state, move = line[0]
        if not self.is_calculation(state, move):
            return []
        moved = bits.members(first_of(move) | second_of(move))
        made = [first_of(step) for _, step in line if kind_of(step) == codes.MAKE]
        aim = [f"There is a way to line up {pizza_name(made[0])}."] if made else []
        if len(moved) == 1:
            return [*aim, "One tower is enough."]
        back = ", and they do not all go the same way" if first_of(move) and second_of(move) else ""
        return [*aim, f"A good move here uses {len(moved)} towers{back}.", f"The tallest of them is the {moved[-1]}."]

    def is_calculation(self, state: BellowsState, move: int) -> bool:
        return kind_of(move) == codes.MOVE and state.step == codes.MOVING

    def is_calculation_due(self, state: BellowsState) -> bool:
        return state.step == codes.MOVING and state.die > 0

    def lessons(self, state: BellowsState, move: int) -> Iterable[tuple[str, str]]:
        if state.step in _LESSONS_BY_STEP:
            yield _LESSONS_BY_STEP[state.step]
        elif kind_of(move) == codes.MAKE:
            yield "Make a pizza", "A pizza with a ★ has all its towers on the line. Pick it, and they go back."
            if state.options.variant != SECRET_RACE:
                yield "Slices", "A pizza gives you the slices of its toppings. You need one slice of each of the ten."
        elif kind_of(move) != codes.MOVE:
            return
        elif state.step == codes.MOVING and towers.is_waste(state.line, state.die):
            yield (
                "Waste",
                f"The storage holds less than your {state.die}, so the line must shrink by {state.die} instead. "
                "You lose the slices of the towers that go back.",
            )
        elif state.step == codes.MOVING:
            if second_of(move):
                die, brought, sent = _example_roll(state)
                yield (
                    "Bring towers, send one back",
                    f"You rolled {state.die}, so the line's sum must grow by exactly that. One tower may also go back, "
                    f"which subtracts: for a {die}, bring {brought} and send {sent} back. "
                    "Pick each, then the button below.",
                )
            else:
                yield (
                    "Move towers",
                    f"You rolled {state.die}, so the line's sum must grow by exactly that. Pick towers in the storage "
                    "that add up to it, then the button below. If you pick the die's own tower, pick no other.",
                )
            yield (
                "The shared line",
                "You may make a pizza once all its towers are on the line. Everybody uses that line.",
            )

    def why_not_picked(self, state: BellowsState, picks: Sequence[Any], key: Any, names: Names) -> str:
        kind = key[0] if key else None
        if state.step == codes.MAKING and kind == "pizza":
            if missing := bits.members(pizzas.MASK[key[1]] & ~state.line):
                return f"That pizza still needs the {listing(missing)} on the line."
        elif state.step == codes.MOVING and kind != "tower":
            return "First move towers for your roll."
        elif state.step == codes.MOVING:
            is_waste = towers.is_waste(state.line, state.die)
            against = [tower for _, tower in (*picks, key) if bits.has(state.line, tower) != is_waste]
            if len(against) > 1:
                return f"At most one tower may {'come to the line' if is_waste else 'go back to the storage'}."
            return f"With that tower, the line cannot {'shrink' if is_waste else 'grow'} by exactly {state.die}."
        elif state.step == codes.MAKING and kind == "tower":
            return "Towers are moved only for a roll. Pick a pizza with a ★, if you want to make it."
        return ""
