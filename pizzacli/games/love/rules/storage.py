"""The players' face-up storages. Each seat has four slots, and each slot holds a stack of cards.

A stack is numbered `seat * SLOTS + slot`. A set of slots or of stacks is a bit mask.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits
from pizzacli.core.toppings import UNKNOWN_CARD

SLOTS: Final = 4
ALL_SLOTS: Final = (1 << SLOTS) - 1
WILD: Final = 1 << FANTASY  # The fantasy card's bit in a mask of card values.
NO_CARD: Final = UNKNOWN_CARD + 1
_WORDS: Final = 8  # A stack has this many words of eight cards, which is room for the whole deck.


@final
class Storage:
    """Holds the stacks of all seats, packed at four bits a card so that they are quick to copy."""

    def __init__(self, players: i64) -> None:
        self.heights = vec[i64]([0] * (players * SLOTS))
        self.tops = vec[i64]([NO_CARD] * (players * SLOTS))
        self.words = vec[i64]([0] * (players * SLOTS * _WORDS))
        self.unknown: i64 = 0  # The number of unknown cards in all stacks.
        self.unknown_tops: i64 = 0  # The set of stacks whose top card is unknown.

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, ([self.cards(stack) for stack in range(len(self.heights))],)

    def copy_from(self, other: Storage) -> None:
        for stack in range(len(self.heights)):
            height = other.heights[stack]
            self.heights[stack] = height
            self.tops[stack] = other.tops[stack]
            for word in range(stack * _WORDS, stack * _WORDS + ((height + 7) >> 3)):
                self.words[word] = other.words[word]
        self.unknown = other.unknown
        self.unknown_tops = other.unknown_tops

    def card(self, stack: i64, depth: i64) -> i64:
        """Returns the card of a stack that lies under `depth` others, or NO_CARD if the stack is too low."""
        level = self.heights[stack] - 1 - depth
        return (self.words[stack * _WORDS + (level >> 3)] >> 4 * (level & 7)) & 15 if level >= 0 else i64(NO_CARD)

    def cards(self, stack: i64) -> list[int]:
        """Returns a stack's cards from bottom to top."""
        return [self.card(stack, depth) for depth in range(self.heights[stack] - 1, -1, -1)]

    def filled(self, seat: i64) -> i64:
        """Returns the set of the seat's slots that hold a card."""
        slots: i64 = 0
        for slot in range(i64(SLOTS)):
            if self.heights[seat * SLOTS + slot]:
                slots |= bits.bit(slot)
        return slots

    def group(self, seat: i64, slots: i64) -> i64:
        """Returns the top cards of some of the seat's slots, as a card set. None of the slots may be empty."""
        cards: i64 = 0
        for slot in range(i64(SLOTS)):
            if bits.has(slots, slot):
                cards += cardset.one(self.tops[seat * SLOTS + slot])
        return cards

    def push(self, stack: i64, card: i64) -> None:
        self.heights[stack] += 1
        self.put(stack, 0, card)
        self.unknown += 1 if card == UNKNOWN_CARD else 0

    def pop(self, stack: i64) -> i64:
        """Removes and returns a stack's top card, which must be known."""
        card = self.tops[stack]
        self.heights[stack] -= 1
        self._update_top(stack)
        return card

    def lift(self, seat: i64, slots: i64) -> i64:
        """Removes the top cards of some of the seat's slots, and returns them as a card set."""
        cards: i64 = 0
        for slot in range(i64(SLOTS)):
            if bits.has(slots, slot):
                cards += cardset.one(self.pop(seat * SLOTS + slot))
        return cards

    def put(self, stack: i64, depth: i64, card: i64) -> None:
        """Overwrites the card of a stack that lies under `depth` others."""
        level = self.heights[stack] - 1 - depth
        place = stack * _WORDS + (level >> 3)
        self.words[place] = self.words[place] & ~(15 << 4 * (level & 7)) | card << 4 * (level & 7)
        self._update_top(stack)

    def _update_top(self, stack: i64) -> None:
        self.tops[stack] = self.card(stack, 0)
        self.unknown_tops &= ~bits.bit(stack)
        if self.tops[stack] == UNKNOWN_CARD:
            self.unknown_tops |= bits.bit(stack)


def _unpickle(stacks: list[list[int]]) -> Storage:
    storage = Storage(len(stacks) // SLOTS)
    for stack, cards in enumerate(stacks):
        for card in cards:
            storage.push(stack, card)
    return storage
