"""Teaches Pizza Love to a newcomer, with a primer, lessons and hints."""

from collections.abc import Iterable, Sequence
from typing import Any

from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.core.toppings import card_names
from pizzacli.errors import listing
from pizzacli.games.love.io import refusals
from pizzacli.games.love.io.wording import faces, groups, tops
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, GIVING, MAKE, PLACING, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Names, Tutorial
from pizzacli.io.schema.options import operators_in_words

_SWAPPING = (
    "Swap pizzas",
    "Once a turn you may trade your pizza for the one in the middle, if that is easier for you. "
    "Pick it, then the button below.",
)


def example_exchange(state: LoveState) -> str:
    """Returns an example such as "7 for 3 and 4", which fits the operators but gives no top card of the mover's."""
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
        "You may trade your top cards for a rival's if both sides make the same number, "
        f"like {example_exchange(state)}. They cannot refuse! Pick the cards of both sides, then the button below.",
    )


class LoveTutorial(Tutorial[LoveState]):
    has_lessons = True

    def primer(self, state: LoveState) -> list[str]:
        return [
            "Be the first to get rid of all your pizzas. In your turn, in any order:",
            "- make: lay down your pizza's own toppings, from your hand and your slots' tops;",
            "- exchange: trade top cards with a rival, if both sides make the same number;",
            "- swap: trade your pizza for the one in the middle, once a turn.",
            "End your turn with store: put one card from your hand on one of your four slots.",
            "After making a heart pizza, you hand your next pizza to a rival.",
        ]

    def task(self, state: LoveState) -> str:
        if state.step == PLACING:
            return f"Put each card that you got ({card_names(state.to_place)}) on a slot"
        return (
            "Give your next pizza to another seat"
            if state.step == GIVING
            else "Make, exchange or swap, or store a card to end"
        )

    def example(self, state: LoveState) -> str:
        if state.step == PLACING:
            card = next(card for card in range(2, 7) if not cardset.count(state.to_place, card))
            return f"put {card} on slot 1, if you had got a {card}"
        return f"give {example_exchange(state)}, if those were top cards" if state.step == ACTING else ""

    def hints(self, line: Line) -> list[str]:
        (state, move), (last, final) = line[0], line[-1]
        if not self.is_calculation(state, move):
            return []
        taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
        aim = "An exchange would help."
        if kind_of(final) == MAKE:
            aim = f"Exchanging gives you a way to make {pizza_name(last.pizza[last.to_move])}."
        return [aim, f"First exchange for these cards: {card_names(taken)}."]

    def is_calculation(self, state: LoveState, move: int) -> bool:
        return kind_of(move) == EXCHANGE

    def effort(self, state: LoveState, move: int) -> int:
        return sum(side.calculation.cost for side in state.options.barter.equation(*groups(state, move)) or ())

    def lessons(self, state: LoveState, move: int) -> Iterable[tuple[str, str]]:
        if state.step == PLACING:
            yield (
                "Place what you got",
                "Exchanged cards go on your slots, never into your hand. Pick a card, then a slot.",
            )
            return
        if state.step == GIVING:
            yield "A heart pizza!", "You hand your next pizza to a rival, who then has one more to make. Pick who."
            return
        kind, needed = kind_of(move), listing(pizzas.TOPPINGS[state.pizza[state.to_move]])
        if kind == MAKE:
            yield (
                "Make your pizza",
                f"It needs exactly its own toppings: {needed}. They may come from your hand and the tops of your "
                "slots, and an x can be any of them. Pick the pizza to make it.",
            )
        elif kind == EXCHANGE:
            yield _exchanging(state)
        elif kind == SWAP:
            yield _SWAPPING
        else:
            yield (
                "End a turn by storing",
                f"Your pizza needs its own toppings ({needed}); no sum will do. Every turn ends with storing: "
                "pick a card in your hand, then one of your four slots. Only a slot's top card can be used.",
            )
            yield "Think ahead", "Rivals can take your top cards too. Keep what your pizza needs in your hand."
            if any(kind_of(other) == EXCHANGE for other in state.legal_moves()):
                yield _exchanging(state)
            if not state.swapped:
                yield _SWAPPING
        yield "Pizzas with a ♥", "Their toppings add up to 10. Whoever makes one hands their next pizza to a rival."

    def why_not_picked(self, state: LoveState, picks: Sequence[Any], key: Any, names: Names) -> str:
        return refusals.why_not_picked(state, picks, key, names) if key else ""

    def worksheet_rules(self, state: LoveState) -> list[str]:
        signs = operators_in_words(state.options.barter.operators)
        return [
            f"Calculations may use {signs}. An x can be any topping, and a heart pizza has a ♥.",
            "A slot's top card is at the right, and the cards beneath peep out at the left.",
        ]
