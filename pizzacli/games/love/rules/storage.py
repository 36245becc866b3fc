"""The face-up storages of Pizza Love. A stack is numbered `seat * SLOTS + slot`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.toppings import UNKNOWN_CARD

SLOTS: Final = 4
ALL_SLOTS: Final = (1 << SLOTS) - 1
NO_CARD: Final = UNKNOWN_CARD + 1
_WORDS: Final = 8  # for each stack, of eight cards each: room for the whole deck


@final
class Storage:
    def __init__(self, players: i64) -> None:
        self.heights = vec[i64]([0] * (players * SLOTS))
        self.tops = vec[i64]([NO_CARD] * (players * SLOTS))
        self.words = vec[i64]([0] * (players * SLOTS * _WORDS))
        self.unknown: i64 = 0  # how many cards are unknown
        self.unknown_tops: i64 = 0  # the set of stacks with one on top

    def __reduce__(self) -> tuple[object, ...]:
        return storage_of, ([self.cards(stack) for stack in range(len(self.heights))],)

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
        """The card with `depth` others on it, or NO_CARD."""
        level = self.heights[stack] - 1 - depth
        return (self.words[stack * _WORDS + (level >> 3)] >> 4 * (level & 7)) & 15 if level >= 0 else i64(NO_CARD)

    def cards(self, stack: i64) -> list[int]:
        """From bottom to top."""
        return [self.card(stack, depth) for depth in range(self.heights[stack] - 1, -1, -1)]

    def filled(self, seat: i64) -> i64:
        """The set of the seat's slots that hold a card."""
        slots: i64 = 0
        for slot in range(i64(SLOTS)):
            if self.heights[seat * SLOTS + slot]:
                slots |= bits.bit(slot)
        return slots

    def group(self, seat: i64, slots: i64) -> i64:
        """The card set on top of these filled slots."""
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
        """Takes a known top card."""
        card = self.tops[stack]
        self.heights[stack] -= 1
        self._update_top(stack)
        return card

    def lift(self, seat: i64, slots: i64) -> i64:
        """Takes the top cards of these slots, and returns them as a card set."""
        cards: i64 = 0
        for slot in range(i64(SLOTS)):
            if bits.has(slots, slot):
                cards += cardset.one(self.pop(seat * SLOTS + slot))
        return cards

    def put(self, stack: i64, depth: i64, card: i64) -> None:
        level = self.heights[stack] - 1 - depth
        place = stack * _WORDS + (level >> 3)
        self.words[place] = self.words[place] & ~(15 << 4 * (level & 7)) | card << 4 * (level & 7)
        self._update_top(stack)

    def _update_top(self, stack: i64) -> None:
        self.tops[stack] = self.card(stack, 0)
        self.unknown_tops &= ~bits.bit(stack)
        if self.tops[stack] == UNKNOWN_CARD:
            self.unknown_tops |= bits.bit(stack)


def storage_of(stacks: list[list[int]]) -> Storage:
    storage = Storage(len(stacks) // SLOTS)
    for stack, cards in enumerate(stacks):
        for card in cards:
            storage.push(stack, card)
    return storage
