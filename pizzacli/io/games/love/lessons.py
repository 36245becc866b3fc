"""The guided first turns of Pizza Love."""

from collections.abc import Iterator

from pizzacli.arithmetic import cardset
from pizzacli.errors import listing
from pizzacli.games import pizzas
from pizzacli.games.love.moves import EXCHANGE, GIVING, MAKE, PLACING, SWAP
from pizzacli.games.love.state import LoveState
from pizzacli.games.state import kind_of
from pizzacli.io.games.love.speaking import faces, tops

_SWAPPING = (
    "Swap pizzas",
    "Once a turn you may trade your pizza for the one in the middle, if that is easier for you. "
    "Pick it, then the button below.",
)


def other_exchange(state: LoveState) -> str:
    """For an example: the cards of an exchange that the operators allow, of which the mover does not show the first."""
    shown = faces(tops(state, state.to_move, state.storage.filled(state.to_move)))
    lacking = [card for card in (7, 6, 8, 9, 10, 5, 4, 3, 2) if card not in shown]
    pairs = [(3, 4), (2, 4), (3, 5), (4, 5), (4, 6), (2, 3), (2, 5), (3, 10), (2, 8), (2, 10)]
    fitting = (
        f"{card} for {first} and {second}"
        for card in lacking
        for first, second in pairs
        if state.options.barter.equation(cardset.one(card), cardset.pack([first, second]))
    )
    return next(fitting, f"{lacking[0]} for {lacking[0]}")


def _exchanging(state: LoveState) -> tuple[str, str]:
    return (
        "Exchange",
        f"You may trade your top cards for a rival's if both sides make the same number, like {other_exchange(state)}. "
        "They cannot refuse! Pick the cards of both sides, then the button below.",
    )


def lessons(state: LoveState, move: int) -> Iterator[tuple[str, str]]:
    if state.step == PLACING:
        yield "Place what you got", "Exchanged cards go on your slots, never into your hand. Pick a card, then a slot."
        return
    if state.step == GIVING:
        yield "A heart pizza!", "You hand your next pizza to a rival, who then has one more to make. Pick who."
        return
    kind, needed = kind_of(move), listing(pizzas.TOPPINGS[state.pizza[state.to_move]])
    if kind == MAKE:
        yield (
            "Make your pizza",
            f"It needs exactly its own toppings: {needed}. They may come from your hand and the tops of your slots, "
            "and an x can be any of them. Pick the pizza to make it.",
        )
    elif kind == EXCHANGE:
        yield _exchanging(state)
    elif kind == SWAP:
        yield _SWAPPING
    else:
        yield (
            "End a turn by storing",
            f"Your pizza needs its own toppings ({needed}); no sum will do. Every turn ends with storing: pick a card "
            "in your hand, then one of your four slots. Only a slot's top card can be used.",
        )
        yield "Think ahead", "Rivals can take your top cards too. Keep what your pizza needs in your hand."
        if any(kind_of(other) == EXCHANGE for other in state.moves()):
            yield _exchanging(state)
        if not state.swapped:
            yield _SWAPPING
    yield "Pizzas with a ♥", "Their toppings add up to 10. Whoever makes one hands their next pizza to a rival."
