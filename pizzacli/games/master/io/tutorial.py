"""Teaches Master of Pizza to a newcomer."""

from collections.abc import Iterable, Sequence
from typing import Any

from pizzacli.core import bits
from pizzacli.core.state import kind_of
from pizzacli.errors import plural
from pizzacli.games.master.io.files import trick_cards
from pizzacli.games.master.rules.cards import card_kind
from pizzacli.games.master.rules.state import SCORE, TRICKS, MasterState
from pizzacli.io.interfaces import Names, Tutorial


def _on_waiting(state: MasterState, move: int) -> str:
    """Returns a sentence about waiting that agrees with the move suggested beside it."""
    if kind_of(move) != SCORE:
        return "With poor stacks you may wait for a better round."
    return "So you may have no round to spare: even a poor one can use up an order."


class MasterTutorial(Tutorial[MasterState]):
    has_lessons = True

    def primer(self, state: MasterState) -> list[str]:
        return [
            f"Score the most points with your three hidden orders, in at most {plural(state.options.rounds, 'round')}.",
            "Everyone plays any card. The highest card of the kind led takes the trick.",
            "Its cards go on the taker's stacks, by kind, and a low card can spoil a stack.",
            "After the last trick you may score one order: the sum of your stacks' top cards",
            "of its kinds. Once someone has scored all three, that round is the last.",
        ]

    def task(self, state: MasterState) -> str:
        if state.step != TRICKS:
            return "Score one of your orders, or wait"
        return "Play any card" if state.trick_size else "Lead any card"

    def example(self, state: MasterState) -> str:
        if state.step != TRICKS:
            return ""
        card = bits.lowest(~state.seats[state.to_move].hand)
        return f"play {state.options.card_name(card)}, if you held it"

    def lessons(self, state: MasterState, move: int) -> Iterable[tuple[str, str]]:
        if state.step != TRICKS:
            yield (
                "Score an order?",
                "You can score each order once, and one a round. The game ends once someone has scored all three, "
                f"or after round {state.options.rounds}. {_on_waiting(state, move)}",
            )
            return
        if state.trick_size:
            led = state.options.kinds[card_kind(trick_cards(state)[0])]
            yield (
                "Play to the trick",
                f"The lead was {led}, so the highest {led} takes the trick. The ★ shows who is ahead. "
                "You may play any card, but another kind never wins.",
            )
        else:
            yield (
                "Lead a card",
                "Everyone adds one card, of any kind. The highest of the kind that you lead takes them all.",
            )
        yield (
            "Stacks",
            "The taker puts each card on their stack of its kind, and only the top cards count. "
            "So high cards are good to take, and low ones spoil a stack.",
        )
        yield (
            "Your orders",
            "Your three orders are secret. After the last trick you may score one: "
            "the sum of your top cards of the kinds that it shows. Beside each is what it is worth now.",
        )

    def why_not_picked(self, state: MasterState, picks: Sequence[Any], key: Any, names: Names) -> str:
        if state.step != TRICKS:
            return "The tricks are over. Pick one of your own orders, or the button wait."
        is_order = isinstance(key, tuple)
        return "Orders are scored after the last trick." if is_order else "You can play only a card from your hand."
