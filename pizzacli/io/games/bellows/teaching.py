"""The board game for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.bellows import codes, legal, towers, turn
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import COUNT
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Teaching
from pizzacli.io.games.bellows.lessons import lessons, other_roll
from pizzacli.io.games.bellows.model import MOST_TURNS
from pizzacli.io.games.bellows.scene import choices, scene, slips


def primer(state: BellowsState) -> list[str]:
    when = "Then" if turn.rolls_first(state) else "Before you roll,"
    goal = "Be the first to have a slice of all ten toppings in your box."
    race = "Be the first to make all seven of your hidden pizzas."
    if state.options.max_turns < MOST_TURNS:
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


def task(state: BellowsState) -> str:
    if state.step == codes.MOVING:
        change = "shrinks" if towers.is_waste(state.line, state.die) else "grows"
        return f"Move towers so that the line {change} by {state.die}"
    return f"You {legal.task(state)}".rstrip(".")


def is_sum(state: BellowsState, move: int) -> bool:
    return kind_of(move) == codes.MOVE and state.step == codes.MOVING


def is_sum_due(state: BellowsState) -> bool:
    return state.step == codes.MOVING and state.die > 0


def example(state: BellowsState) -> str:
    if state.step == codes.MAKING:
        return "make 1+2, if that pizza were lined up" * (not bits.has(state.line, 1) or not bits.has(state.line, 2))
    die, brought, sent = other_roll(state)
    return f"move +{brought} -{sent}, if the die showed {die}" * (state.step == codes.MOVING)


def hints(line: Line) -> list[str]:
    """To name all the towers would be to name the move."""
    (state, move), (_, final) = line[0], line[-1]
    if not is_sum(state, move):
        return []
    moved = bits.members(first_of(move) | second_of(move))
    aim = [f"There is a way to line up {pizza_name(first_of(final))}."] if kind_of(final) == codes.MAKE else []
    if len(moved) == 1:
        return [*aim, "One tower is enough."]
    back = ", and they do not all go the same way" * bool(first_of(move) and second_of(move))
    return [*aim, f"It takes {len(moved)} towers{back}.", f"The tallest of them is the {moved[-1]}."]


def standing(state: BellowsState, seat: int) -> str:
    score = state.score(seat)
    return f"{plural(score, 'pizza')} left" if state.options.variant == SECRET_RACE else plural(score, "slice")


TEACHING = Teaching[BellowsState](
    "Roll, move towers, and collect a slice of every topping.",
    primer,
    task,
    scene,
    choices,
    {"monkey_cards": False, "max_turns": 30, "pizzas": "small"},
    hints,
    lessons=lessons,
    standing=standing,
    is_sum=is_sum,
    is_sum_due=is_sum_due,
    effort=lambda state, move: 2 * COUNT[first_of(move)] + 3 * COUNT[second_of(move)],
    example=example,
    slips=slips,
)
