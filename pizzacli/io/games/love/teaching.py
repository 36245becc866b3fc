"""Pizza Love for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games.love import moves
from pizzacli.games.love.moves import EXCHANGE, GIVING, MAKE, PLACING
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, kind_of
from pizzacli.games.toppings import card_names
from pizzacli.io.game import Teaching
from pizzacli.io.games.love.lessons import lessons
from pizzacli.io.games.love.scene import choices, scene


def primer(state: LoveState) -> list[str]:
    return [
        "Be the first to get rid of all your pizzas. In your turn, in any order:",
        "- make: lay down your pizza's own toppings, from your hand and your slots' tops;",
        "- exchange: trade top cards with a rival, if both sides make the same number;",
        "- swap: trade your pizza for the one in the middle, once a turn.",
        "End your turn with store: put one card from your hand on one of your four slots.",
        "After making a heart pizza, you may hand your next pizza to a rival.",
    ]


def task(state: LoveState) -> str:
    if state.step == PLACING:
        return f"Put each card that you got ({card_names(state.to_place)}) on a slot"
    return (
        "Give your next pizza to another seat"
        if state.step == GIVING
        else "Make, exchange or swap, or store a card to end"
    )


def hints(line: Line) -> list[str]:
    (state, move), (last, final) = line[0], line[-1]
    if kind_of(move) != EXCHANGE or kind_of(final) != MAKE:
        return []
    taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
    return [
        f"Exchanging gives you a way to make {pizza_name(last.pizza[last.to_move])}.",
        f"First exchange for these cards: {card_names(taken)}.",
    ]


TEACHING = Teaching[LoveState](
    "Collect the toppings of your pizzas by clever exchanges.",
    primer,
    task,
    scene,
    choices,
    {"operators": "+-"},
    hints,
    lessons=lessons,
    standing=lambda state, seat: f"{plural(state.score(seat), 'pizza')} left",
)
