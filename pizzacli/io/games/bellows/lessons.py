"""The guided first turns of the board game."""

from collections.abc import Iterator

from pizzacli.games.bellows import codes, towers
from pizzacli.games.bellows.codes import second_of
from pizzacli.games.bellows.state import BellowsState

_BY_STEP = {
    codes.MAKING: (
        "Make a pizza",
        "A pizza with a ★ has all its towers on the line. Pick it: the towers go back, and you get their slices. "
        "You need one slice of each of the ten.",
    ),
    codes.PICKING: ("A heart pizza!", "It gives one more slice, of your choice. Pick a gap in your box."),
    codes.FOLLOWING: ("A monkey card", "One is drawn after making pizzas, and must be followed. It is on the table."),
    codes.REACTING: ("A kept card", "You hold a monkey card that can be played now. Pick it, or keep it for later."),
    codes.KEEPING: ("Hidden pizzas", "Only you can make them. Pick the one to keep; the other goes under the deck."),
}


def other_roll(state: BellowsState) -> tuple[int, int, int]:
    """For an example: a die that is not this one, a tower to bring, and one to send back."""
    return (4, 9, 5) if state.die == 3 else (3, 8, 5)


def lessons(state: BellowsState, move: int) -> Iterator[tuple[str, str]]:
    if state.step in _BY_STEP:
        yield _BY_STEP[state.step]
    elif state.step == codes.MOVING and towers.is_waste(state.line, state.die):
        yield (
            "Waste",
            f"The storage holds less than your {state.die}, so the line must shrink by {state.die} instead. "
            "You lose the slices of the towers that go back.",
        )
    elif state.step == codes.MOVING:
        if second_of(move):
            die, brought, sent = other_roll(state)
            yield (
                "Bring towers, send one back",
                f"You rolled {state.die}, so the line's sum must grow by exactly that. One tower may also go back, "
                f"which subtracts: for a {die}, bring {brought} and send {sent} back. "
                "Pick each, then the button below.",
            )
        else:
            yield (
                "Move towers",
                f"You rolled {state.die}, so the line's sum must grow by exactly that. Pick towers in the storage that "
                "add up to it, then the button below. If you pick the die's own tower, pick no other.",
            )
        yield "Line up a pizza", "Aim to get all the towers of one of the pizzas onto the line. That wins their slices."
        yield (
            "Mind the next player",
            "The line is shared. If you cannot make a pizza, try not to leave one nearly ready.",
        )
