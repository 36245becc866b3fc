"""How a Pizza Party playout weighs a move, by learned numbers.

Two things count: how good the cards kept are, and how many cards are used. The second sets the pace: a seat
that leads burns cards to end the round, and the last cards of the pile decide who runs dry first.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.ai.making.candidates import ODDS, UNIT, Candidates
from pizzacli.ai.search.model import Model
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipe import ANY, Recipe
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.party.state import HAND_SIZE, PartyState

# The cards kept have a page of weights for each phase of the pile.
_CARDS: Final = 0  # each card
_REACH: Final = _CARDS + HIGHEST + 1  # the share of the pizzas that some of them make, by their number
_SINGLES: Final = _REACH + HAND_SIZE + 1  # the share that at most two of them make
_DIFFERENT: Final = _SINGLES + 1
_PAGE: Final = _DIFFERENT + 1
_PHASES: Final = 4
# The pace goes by the lead: from three points behind the best rival to three ahead.
_LEADS: Final = 7
_USED: Final = _PAGE * _PHASES  # the phase, the lead, the cards used (none is a pass)
_PILE: Final = _USED + _PHASES * _LEADS * (HAND_SIZE + 1)  # the lead, the cards left in the pile
_LONG_PILE: Final = 16
_HELD: Final = _PILE + _LEADS * (_LONG_PILE + 1)  # the lead, the cards then held, the next seat's cards
_STAKE: Final = _HELD + _LEADS * (HAND_SIZE + 1) * 3  # the phase, the points at stake, the cards used
_PASS: Final = _STAKE + _PHASES * 3 * (HAND_SIZE + 1)  # the phase, the lead, whether all others have passed
WEIGHTS: Final = _PASS + _PHASES * _LEADS * 2
NO_WAY: Final = -1


def rules_of_thumb() -> list[float]:
    """Weights for house rules under which the learned ones pass too often: take the pizza, and keep a useful hand."""
    page = [0.0] * _PAGE
    for card in range(HIGHEST + 1):
        page[_CARDS + card] = 1.25 if card == FANTASY else -0.25
    for size in range(HAND_SIZE + 1):
        page[_REACH + size] = 4.0
    return page * _PHASES + [0.0] * (_PASS - _USED) + [-20.0] * (WEIGHTS - _PASS)


def _lead_band(lead: i64) -> i64:
    return min(i64(_LEADS - 1), max(i64(0), lead + _LEADS // 2))


@final
class Tactics:
    def __init__(self, recipe: Recipe, weights: tuple[float, ...]) -> None:
        self.recipe = recipe
        self.taste = Model(list(weights))
        self.candidates = Candidates(recipe)
        self.shortlists = Cache(16, 2 * HAND_SIZE + 1)
        self._worths = Cache(14)
        self._reach = Cache(13)
        # Set by `look`, for the seat to move:
        self.phase: i64 = 0
        self.pile: i64 = 0
        self.held: i64 = 0
        self.lead: i64 = 0  # if it makes the pizza
        self.passing: i64 = 0  # the feature of a pass
        self.stake: i64 = 0
        self.next_held: i64 = 0

    def look(self, state: PartyState) -> None:
        mover = state.to_move
        self.pile = state.deck.pile
        self.phase = 0 if self.pile == 0 else 1 if self.pile <= 5 else 2 if self.pile <= 14 else 3
        self.held = state.hands[mover].size()
        self.next_held = state.hands[state.after(mover)].size() >> 1
        lead: i64 = _LEADS
        for seat in range(state.players):
            if seat != mover:
                lead = min(lead, state.points[mover] - state.points[seat])
        stake = state.stake()
        self.lead = _lead_band(lead + stake - 1)
        self.stake = min(i64(3), stake) - 1
        is_last = i64(1) if state.passes == state.players - 1 else i64(0)
        self.passing = _PASS + (self.phase * _LEADS + _lead_band(lead)) * 2 + is_last

    def pace(self, used: i64, taste: Model) -> float:
        """The merit of using so many cards."""
        drawn = min(self.pile, used)
        sizes: i64 = HAND_SIZE + 1
        return taste.sum_of(
            _USED + (self.phase * _LEADS + self.lead) * sizes + used if used else self.passing,
            _PILE + self.lead * (_LONG_PILE + 1) + min(i64(_LONG_PILE), self.pile - drawn),
            _HELD + (self.lead * sizes + self.held - used + drawn) * 3 + self.next_held,
            _STAKE + (self.phase * 3 + self.stake) * sizes + used,
        )

    def describe(self, kept: i64, taste: Model) -> None:
        page = self.phase * _PAGE
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(kept, card):
                taste.add(page + _CARDS + card, real(cardset.count(kept, card)))
        taste.add(page + _REACH + cardset.size(kept), ODDS.share(self.demands(kept, HAND_SIZE)))
        taste.add(page + _SINGLES, ODDS.share(self.demands(kept, 2)))
        taste.add(page + _DIFFERENT, real(cardset.different(kept)))

    def worth(self, kept: i64) -> i64:
        """The merit of keeping these cards, in UNITs."""
        key = cardset.tagged(kept, self.phase)
        known = self._worths.get(key)
        if known != MISSING:
            return known
        self.taste.total = 0.0
        self.describe(kept, self.taste)
        return self._worths.put(key, i64(self.taste.total * UNIT))

    def demands(self, hand: i64, most: i64) -> i64:
        """Those that some part of the hand meets, with at most so many cards."""
        key = cardset.tagged(hand, most)
        known = self._reach.get(key)
        if known != MISSING:
            return known
        demands = self.recipe.profile(hand) if cardset.size(hand) <= most else i64(0)
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(hand, card):
                demands |= self.demands(hand - cardset.one(card), most)
        return self._reach.put(key, demands)

    def shortlist(self, hand: i64, pizza: i64) -> i64:
        """A row of `shortlists`: the hand's worth, then for 1, 2, ... cards the best set or NO_WAY, and its worth."""
        demand = pizzas.VALUE[pizza] if self.recipe.way == ANY else pizzas.DEMAND[pizza]
        key = cardset.tagged(hand, self.phase) << 6 | demand
        row = self.shortlists.row(key)
        if row != MISSING:
            return row
        row = self.shortlists.new_row(key)
        slots = self.shortlists.slots
        slots[row] = self.worth(hand)
        for used in range(i64(1), HAND_SIZE + 1):
            slots[row + 2 * used - 1] = NO_WAY
        self.candidates.find(hand, pizza)
        for index in range(self.candidates.size):
            cards = self.candidates.sets[index]
            place = row + 2 * cardset.size(cards) - 1
            if slots[place] == NO_WAY or self.worth(hand - cards) > slots[place + 1]:
                slots[place] = cards
                slots[place + 1] = self.worth(hand - cards)
        return row
