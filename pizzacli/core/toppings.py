"""The topping deck of Pizza Party, Pizza Basso and Pizza Love, and the hands drawn from it."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core.bits import real

UNKNOWN_CARD: Final = HIGHEST + 1
DECK: Final = cardset.pack([FANTASY] * 3 + [value for value in range(1, 11) for _ in range(11 - value)])
DECK_SIZE: Final = 58


def card_name(card: i64) -> str:
    return "x" if card == FANTASY else "?" if card == UNKNOWN_CARD else str(card)


def card_names(cards: i64) -> str:
    return ", ".join([card_name(card) for card in cardset.unpack(cards)])


def random_card(cards: i64, rng: Random) -> i64:
    return cardset.nth(cards, rng.randrange(cardset.size(cards)))


@final
class Hand:
    """A player's hand, of which some cards may be unknown."""

    def __init__(self) -> None:
        self.cards: i64 = 0  # The known cards, as a `cardset`.
        self.unknown: i64 = 0  # How many more cards it holds.
        self.secret = True  # Whether cards drawn into it stay unknown.

    def copy_from(self, other: Hand) -> None:
        self.cards = other.cards
        self.unknown = other.unknown
        self.secret = other.secret

    def size(self) -> i64:
        return cardset.size(self.cards) + self.unknown

    def is_empty(self) -> bool:
        return self.cards == 0 and self.unknown == 0


@final
class Deck:
    """Tracks all the cards that are not known to be in a hand or on the table.

    The draw pile holds `pile` of the `unseen` cards, and the rest of those are in unknown hands or out of play. When
    the discards (`used`) become the new pile, the cards unseen until then move to `aside`, since they cannot be in it.
    """

    def __init__(self) -> None:
        self.unseen: i64 = DECK
        self.pile: i64 = DECK_SIZE
        self.aside: i64 = 0
        self.used: i64 = 0

    def reset(self, hands: list[Hand]) -> None:
        """Returns all cards to the pile, and empties the hands."""
        self.unseen = DECK
        self.pile = DECK_SIZE
        self.aside = 0
        self.used = 0
        for hand in hands:
            hand.cards = 0
            hand.unknown = 0

    def copy_from(self, other: Deck) -> None:
        self.unseen = other.unseen
        self.pile = other.pile
        self.aside = other.aside
        self.used = other.used

    # Drawing

    def refill_if_empty(self) -> None:
        if self.pile == 0 and self.used:
            self.aside += self.unseen
            self.unseen = self.used
            self.pile = cardset.size(self.used)
            self.used = 0

    def draws(self, hand: Hand) -> list[int]:
        """Returns each different card that the hand could draw, or only UNKNOWN_CARD if the hand is secret."""
        return [UNKNOWN_CARD] if hand.secret else list(dict.fromkeys(cardset.unpack(self.unseen)))

    def sample(self, hand: Hand, rng: Random) -> i64:
        return i64(UNKNOWN_CARD) if hand.secret else random_card(self.unseen, rng)

    def draw_weight(self, card: i64) -> float:
        return 1.0 if card == UNKNOWN_CARD else real(cardset.count(self.unseen, card))

    def why_draw_is_illegal(self, card: i64) -> str:
        possible = card == UNKNOWN_CARD or cardset.count(self.unseen, card) > 0
        return "" if possible else f"there is no {card_name(card)} left to draw"

    def draw(self, hand: Hand, card: i64) -> None:
        self.pile -= 1
        if card == UNKNOWN_CARD:
            hand.unknown += 1
        else:
            self.unseen -= cardset.one(card)
            hand.cards += cardset.one(card)
        hand.secret = hand.unknown > 0

    # Playing

    def possible(self, hand: Hand) -> i64:
        """Returns the hand's known cards, together with all cards that its unknown ones could be."""
        return hand.cards + self.unseen + self.aside if hand.unknown else hand.cards

    def could_hold(self, hand: Hand, cards: i64) -> bool:
        return cardset.holds(hand.cards, cards) or self.could_hide(cardset.lacking(hand.cards, cards), hand.unknown)

    def could_hide(self, cards: i64, room: i64) -> bool:
        """Returns whether all these cards could be among `room` unknown cards outside the draw pile."""
        drawn = cardset.lacking(self.aside, cards)
        return (
            cardset.size(cards) <= room
            and cardset.holds(self.unseen, drawn)
            and cardset.size(drawn) <= cardset.size(self.unseen) - self.pile
        )

    def take(self, hand: Hand, cards: i64) -> None:
        """Removes cards from a hand that could hold them. Known cards are taken before unknown ones."""
        if hand.unknown == 0:
            hand.cards -= cards
            return
        revealed = cardset.lacking(hand.cards, cards)
        hand.cards -= cards - revealed
        hand.unknown -= cardset.size(revealed)
        hand.secret = hand.unknown > 0 or hand.cards == 0
        self.reveal(revealed)

    def reveal(self, cards: i64) -> None:
        """Marks unknown cards as seen. Copies in `aside` go first, so that no card is wrongly ruled out of the pile."""
        drawn = cardset.lacking(self.aside, cards)
        self.unseen -= drawn
        self.aside -= cards - drawn

    # Hidden information

    def hide(self, hands: list[Hand], seat: i64) -> None:
        for index, hand in enumerate(hands):
            if index != seat:
                if hand.cards:
                    self.unseen += hand.cards + self.aside  # Keeping `aside` would give away what the hand lacks.
                    self.aside = 0
                hand.unknown = hand.size()
                hand.cards = 0
                hand.secret = True

    def sample_hidden(self, rng: Random) -> i64:
        """Returns a random value for one unknown card outside the draw pile."""
        outside = cardset.size(self.unseen) - self.pile
        is_aside = self.aside != 0 and rng.randrange(outside + cardset.size(self.aside)) >= outside
        return random_card(self.aside if is_aside else self.unseen, rng)

    def hidden_weight(self, card: i64) -> float:
        """Returns the relative probability that `sample_hidden` returns this card."""
        unseen = cardset.size(self.unseen)
        outside = real(unseen - self.pile) / real(max(i64(1), unseen))
        return outside * real(cardset.count(self.unseen, card)) + real(cardset.count(self.aside, card))

    def deal_hidden(self, count: i64, rng: Random) -> i64:
        """Reveals `count` unknown cards outside the draw pile at random, and returns them."""
        cards: i64 = 0
        for _card in range(count):
            card = cardset.one(self.sample_hidden(rng))
            self.reveal(card)
            cards += card
        return cards

    def determinize(self, hands: list[Hand], rng: Random) -> None:
        """Determinizes the hands: replaces each unknown card in them by a random possible one."""
        for hand in hands:
            hand.cards += self.deal_hidden(hand.unknown, rng)
            hand.unknown = 0
            hand.secret = False
