"""Teaches Pizza Love to a newcomer, with a primer, lessons and hints."""

from collections.abc import Iterable, Sequence
from typing import Any

from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing
from pizzacli.games.love.io import refusals
from pizzacli.games.love.io.wording import card_set_words, faces, tops
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, GIFT, GIVING, MAKE, PLACE, PLACING, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Names, Tutorial
from pizzacli.io.schema.options import operators_in_words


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


class LoveTutorial(Tutorial[LoveState]):
    has_lessons = True

    def primer(self, state: LoveState) -> list[str]:
        return [
            "Be the first to get rid of all your pizzas. In your turn you may, in any order:",
            "- Make your pizza from its own toppings, in your hand or on top of your slots.",
            "- Exchange top cards with a rival, if both sides make the same number.",
            "- Swap your pizza for the exchange pizza in the middle, once a turn.",
            "To end your turn, store one card from your hand on one of your four slots.",
            "After making a heart pizza, you give your next pizza to a rival.",
        ]

    def task(self, state: LoveState) -> str:
        if state.step == PLACING:
            return f"Put {card_set_words(state.to_place)} from the exchange on your slots"
        if state.step == GIVING:
            return "Give your next pizza to a rival"
        ending = "end your turn" if state.hands[state.to_move].is_empty() else "store a card to end your turn"
        return f"Make your pizza, exchange{'' if state.swapped else ', swap'}, or {ending}"

    def example(self, state: LoveState) -> str:
        if state.step == PLACING:
            card = next(card for card in range(2, 7) if not cardset.count(state.to_place, card))
            return f"put {card} on slot 1, if you had got a {card}"
        return f"give {example_exchange(state)}, if those were on top" if state.step == ACTING else ""

    def hints(self, line: Line) -> list[str]:
        state, move = line[0]
        if not self.is_calculation(state, move):
            return []
        taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
        made = [each.pizza[each.to_move] for each, step in line if kind_of(step) == MAKE]
        aim = f"Exchanging gives you a way to make {pizza_name(made[0])}." if made else "An exchange would help."
        return [aim, f"Look for an exchange that gets you {card_set_words(taken)}."]

    def is_calculation(self, state: LoveState, move: int) -> bool:
        return kind_of(move) == EXCHANGE

    def lessons(self, state: LoveState, move: int) -> Iterable[tuple[str, str]]:
        kind, pizza = kind_of(move), state.pizza[state.to_move]
        if kind == PLACE:
            yield "Place what you got", "Exchanged cards go on your slots, never into your hand. Pick a slot for each."
        elif kind == GIFT:
            yield "A heart pizza!", "You give your next pizza to a rival, who then has one more to make. Pick a name."
        elif kind == MAKE:
            yield (
                "Make your pizza",
                f"It takes exactly its own toppings: {listing(pizzas.TOPPINGS[pizza])}. They come from your hand or "
                "the tops of your slots, and an x can be any of them. Pick the cards and the pizza.",
            )
            if pizzas.is_heart(pizza) and state.pile[state.to_move]:
                yield "A pizza with a ♥", "Its toppings add up to 10. Make it, and you give your next pizza to a rival."
        elif kind == EXCHANGE:
            yield (
                "Exchange cards",
                "You may exchange your top cards for a rival's if both sides make the same number, like "
                f"{example_exchange(state)}. They cannot refuse! Pick the cards of both sides, then the button below.",
            )
        elif kind == SWAP:
            yield (
                "Swap pizzas",
                "Once a turn you may swap your pizza for the exchange pizza. Pick that one, then the button below.",
            )
        elif kind == STORE:
            needed = refusals.still_needed(state)
            lack = f"You still need {needed} for your pizza. " if needed else ""
            yield (
                "Store a card",
                f"{lack}Every turn ends with storing: pick a card in your hand, then one of your four slots. "
                "A slot's top card can still be used, and rivals can exchange for it.",
            )

    def why_not_picked(self, state: LoveState, picks: Sequence[Any], key: Any, names: Names) -> str:
        return refusals.why_not_picked(state, picks, key, names) if key else ""

    def worksheet_rules(self, state: LoveState) -> list[str]:
        signs = operators_in_words(state.options.barter.operators)
        return [
            f"Calculations may use {signs}. An x can be any topping, and a heart pizza has a ♥.",
            "A slot's top card is at the right, and the cards beneath peep out at the left.",
        ]
