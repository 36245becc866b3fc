"""Pizza Love for a newcomer."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.love import moves
from pizzacli.games.love.moves import ACTING, EXCHANGE, GIVING, MAKE, PLACING
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, kind_of
from pizzacli.games.toppings import card_names
from pizzacli.io.game import Teaching
from pizzacli.io.games.love.lessons import lessons, other_exchange
from pizzacli.io.games.love.scene import choices, scene, slips
from pizzacli.io.games.love.wording import groups
from pizzacli.io.schema.recipes import operators_in_words


def primer(state: LoveState) -> list[str]:
    return [
        "Be the first to get rid of all your pizzas. In your turn, in any order:",
        "- make: lay down your pizza's own toppings, from your hand and your slots' tops;",
        "- exchange: trade top cards with a rival, if both sides make the same number;",
        "- swap: trade your pizza for the one in the middle, once a turn.",
        "End your turn with store: put one card from your hand on one of your four slots.",
        "After making a heart pizza, you hand your next pizza to a rival.",
    ]


def task(state: LoveState) -> str:
    if state.step == PLACING:
        return f"Put each card that you got ({card_names(state.to_place)}) on a slot"
    return (
        "Give your next pizza to another seat"
        if state.step == GIVING
        else "Make, exchange or swap, or store a card to end"
    )


def is_sum(state: LoveState, move: int) -> bool:
    return kind_of(move) == EXCHANGE


def effort(state: LoveState, move: int) -> int:
    return sum(side.calculation.cost for side in state.options.barter.equation(*groups(state, move)) or ())


def on_paper(state: LoveState) -> list[str]:
    signs = operators_in_words(state.options.barter.operators)
    return [
        f"Calculations may use {signs}. An x can be any topping, and a heart pizza has a ♥.",
        "A slot's top card is at the right, and the cards beneath peep out at the left.",
    ]


def example(state: LoveState) -> str:
    if state.step == PLACING:
        card = next(card for card in range(2, 7) if not cardset.count(state.to_place, card))
        return f"put {card} on slot 1, if you had got a {card}"
    return f"give {other_exchange(state)}, if those were top cards" * (state.step == ACTING)


def hints(line: Line) -> list[str]:
    (state, move), (last, final) = line[0], line[-1]
    if not is_sum(state, move):
        return []
    taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
    aim = "An exchange would help."
    if kind_of(final) == MAKE:
        aim = f"Exchanging gives you a way to make {pizza_name(last.pizza[last.to_move])}."
    return [aim, f"First exchange for these cards: {card_names(taken)}."]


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
    is_sum=is_sum,
    effort=effort,
    example=example,
    on_paper=on_paper,
    slips=slips,
)
