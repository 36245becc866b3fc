"""The board game for a newcomer."""

from pizzacli.errors import listing, plural
from pizzacli.games import bits
from pizzacli.games.bellows import codes, legal, towers, turn
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Teaching
from pizzacli.io.games.bellows.lessons import lessons
from pizzacli.io.games.bellows.scene import choices, scene


def primer(state: BellowsState) -> list[str]:
    when = "Then" if turn.rolls_first(state) else "Before you roll,"
    goals = {
        SECRET_RACE: "Be the first to make all seven of your hidden pizzas.",
        HUNGRY: "Together, fill the box with all ten slices. Make a pizza in every turn.",
    }
    return [
        goals.get(state.options.variant, "Be the first to have a slice of all ten toppings in your box."),
        "Roll the die, and move towers so that the line's sum grows by exactly that much:",
        "bring any towers to the line (+), and send at most one back (-).",
        f"{when} make any pizzas whose towers are on the line, for their slices.",
        "After a pizza comes a monkey card, which can change anything."
        if state.options.monkey_cards
        else "A die that is more than the storage's sum costs you slices.",
    ]


def task(state: BellowsState) -> str:
    if state.step == codes.MOVING:
        change = "shrinks" if towers.is_waste(state.line, state.die) else "grows"
        return f"Move towers so that the line {change} by {state.die}"
    return f"You {legal.task(state)}".rstrip(".")


def hints(line: Line) -> list[str]:
    (state, move), (_, final) = line[0], line[-1]
    if kind_of(move) != codes.MOVE or kind_of(final) != codes.MAKE:
        return []
    moved = listing(bits.members(first_of(move) | second_of(move)))
    return (
        [f"There is a way to line up {pizza_name(first_of(final))}.", f"Move these towers: {moved}."]
        if not state.monkey
        else []
    )


def standing(state: BellowsState, seat: int) -> str:
    score = state.score(seat)
    return f"{plural(score, 'pizza')} left" if state.options.variant == SECRET_RACE else plural(score, "slice")


TEACHING = Teaching[BellowsState](
    "Roll, move towers, and collect a slice of every topping.",
    primer,
    task,
    scene,
    choices,
    {"monkey_cards": False, "max_turns": 30},
    hints,
    lessons=lessons,
    standing=standing,
)
