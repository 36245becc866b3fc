"""The guided first turns of Master of Pizza."""

from collections.abc import Iterator

from pizzacli.games.master.cards import card_kind
from pizzacli.games.master.state import SCORE, TRICKS, MasterState
from pizzacli.games.state import kind_of
from pizzacli.io.games.master.writing import trick_cards


def _on_waiting(state: MasterState, move: int) -> str:
    """It must agree with the move that is suggested beside it."""
    if kind_of(move) != SCORE:
        return "With poor stacks you may wait for a better round."
    return "So you may have no round to spare: even a poor one can use up an order."


def lessons(state: MasterState, move: int) -> Iterator[tuple[str, str]]:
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
            f"The lead was {led}, so the highest {led} takes the trick; the ★ shows who is ahead. "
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
    yield "Spoil and dodge", "Throw low cards into tricks that rivals take. Once your stacks are good, take no more."
