"""How a Pizza Party playout weighs a move, by learned numbers.

Two things count: how good the cards kept are, and how many cards are used. The second sets the pace: a seat
that leads burns cards to end the round, and the last cards of the pile decide who runs dry first.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout, Model
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import ANY, Recipe
from pizzacli.core import pizzas
from pizzacli.core.bits import real
from pizzacli.core.coverage import Odds
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.ai.evaluator import UNIT, Candidates

_PHASES: Final = 4  # of the draw pile
_LEADS: Final = 7  # from three points behind the best rival to three ahead
_SIZES: Final = HAND_SIZE + 1
_LONG_PILE: Final = 16

PLAYOUT: Final = Layout()
# The cards kept:
_CARDS: Final = PLAYOUT.table("cards", phase=_PHASES, card=HIGHEST + 1)
_REACH: Final = PLAYOUT.table("reach", phase=_PHASES, cards=_SIZES)  # times the share of the pizzas that they make
_SINGLES: Final = PLAYOUT.table("singles", phase=_PHASES)  # times the share that at most two of them make
_DIFFERENT: Final = PLAYOUT.table("different", phase=_PHASES)  # for each different value
# The pace:
_USED: Final = PLAYOUT.table("used", phase=_PHASES, lead=_LEADS, cards_used=_SIZES)
_PILE: Final = PLAYOUT.table("pile", lead=_LEADS, cards_left=_LONG_PILE + 1)
_HELD: Final = PLAYOUT.table("held", lead=_LEADS, cards_held=_SIZES, cards_of_next_seat=3)
_STAKE: Final = PLAYOUT.table("stake", phase=_PHASES, points=3, cards_used=_SIZES)
_PASS: Final = PLAYOUT.table("pass", phase=_PHASES, lead=_LEADS, all_others_passed=2)

NO_WAY: Final = -1


def _lead_band(lead: i64) -> i64:
    return min(i64(_LEADS - 1), max(i64(0), lead + _LEADS // 2))


@final
class Chooser:
    def __init__(self, recipe: Recipe, weights: tuple[float, ...], in_game: i64) -> None:
        self.recipe = recipe
        self.odds = Odds(in_game)
        self.model = Model(list(weights))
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
        self.passing = _PASS.at(self.phase, _lead_band(lead), is_last)

    def pace(self, used: i64, model: Model) -> float:
        """The advantage of using so many cards."""
        drawn = min(self.pile, used)
        return model.sum_of(
            _USED.at(self.phase, self.lead, used) if used else self.passing,
            _PILE.at(self.lead, min(i64(_LONG_PILE), self.pile - drawn)),
            _HELD.at(self.lead, self.held - used + drawn, self.next_held),
            _STAKE.at(self.phase, self.stake, used),
        )

    def describe(self, kept: i64, model: Model) -> None:
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(kept, card):
                model.add(_CARDS.at(self.phase, card), real(cardset.count(kept, card)))
        model.add(_REACH.at(self.phase, cardset.size(kept)), self.odds.share(self.demands(kept, HAND_SIZE)))
        model.add(_SINGLES.at(self.phase), self.odds.share(self.demands(kept, 2)))
        model.add(_DIFFERENT.at(self.phase), real(cardset.different(kept)))

    def worth(self, kept: i64) -> i64:
        """The advantage of keeping these cards, in UNITs."""
        key = cardset.tagged(kept, self.phase)
        known = self._worths.get(key)
        if known != MISSING:
            return known
        self.model.total = 0.0
        self.describe(kept, self.model)
        return self._worths.put(key, i64(self.model.total * UNIT))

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
