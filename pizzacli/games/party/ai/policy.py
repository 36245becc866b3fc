"""Pizza Party's playout policy, which values a move by a linear model with fitted weights.

A move's value is the sum of two parts: how good the cards kept are, and how many cards it uses. The second part is
about tempo: a seat that leads uses many cards to end the round, and the last cards of the pile decide who runs out.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout, LinearModel
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import ANY, Recipe
from pizzacli.core import pizzas
from pizzacli.core.bits import real
from pizzacli.core.pizzas import PizzaCoverage
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.ai.evaluator import UNIT, Candidates

_PHASES: Final = 4  # The draw pile has 0, 1 to 5, 6 to 14, or more cards.
_LEADS: Final = 7  # The lead over the best rival is clipped to the range from -3 to 3.
_SIZES: Final = HAND_SIZE + 1
_LONG_PILE: Final = 16  # Longer draw piles share the weights of this length.
NO_WAY: Final = -1  # Marks that no set of some size makes the pizza.

PLAYOUT: Final = Layout()
# The features of the cards kept.
_CARDS: Final = PLAYOUT.table("cards", phase=_PHASES, card=HIGHEST + 1)
_REACH: Final = PLAYOUT.table("reach", phase=_PHASES, cards=_SIZES)  # The share of pizzas that they make.
_SINGLES: Final = PLAYOUT.table("singles", phase=_PHASES)  # The share that one or two of them make.
_DIFFERENT: Final = PLAYOUT.table("different", phase=_PHASES)  # The number of different values.
# The features of the number of cards used.
_USED: Final = PLAYOUT.table("used", phase=_PHASES, lead=_LEADS, cards_used=_SIZES)
_PILE: Final = PLAYOUT.table("pile", lead=_LEADS, cards_left=_LONG_PILE + 1)
_HELD: Final = PLAYOUT.table("held", lead=_LEADS, cards_held=_SIZES, cards_of_next_seat=3)
_STAKE: Final = PLAYOUT.table("stake", phase=_PHASES, points=3, cards_used=_SIZES)
_PASS: Final = PLAYOUT.table("pass", phase=_PHASES, lead=_LEADS, all_others_passed=2)


def _lead_index(lead: i64) -> i64:
    return min(i64(_LEADS - 1), max(i64(0), lead + _LEADS // 2))


@final
class PlayoutPolicy:
    """Computes and caches the values of moves. Call `set_position` before asking about a position."""

    def __init__(self, recipe: Recipe, weights: tuple[float, ...], pizzas_in_game: i64) -> None:
        self.recipe = recipe
        self.odds = PizzaCoverage(pizzas_in_game)
        self.model = LinearModel(list(weights))
        self.candidates = Candidates(recipe)
        self.best_sets = Cache(16, 2 * HAND_SIZE + 1)
        self._hand_values = Cache(14)
        self._demands = Cache(13)
        # `set_position` sets the rest, for the seat to move.
        self.phase: i64 = 0
        self.pile: i64 = 0
        self.held: i64 = 0
        self.lead: i64 = 0  # The index of its lead, after adding the stake less one point.
        self.pass_feature: i64 = 0
        self.stake: i64 = 0
        self.next_held: i64 = 0  # Half the size of the next seat's hand.

    def set_position(self, state: PartyState) -> None:
        mover = state.to_move
        self.pile = state.deck.pile
        self.phase = 0 if self.pile == 0 else 1 if self.pile <= 5 else 2 if self.pile <= 14 else 3
        self.held = state.hands[mover].size()
        self.next_held = state.hands[state.seat_after(mover)].size() >> 1
        lead: i64 = _LEADS
        for seat in range(state.players):
            if seat != mover:
                lead = min(lead, state.points[mover] - state.points[seat])
        stake = state.stake()
        self.lead = _lead_index(lead + stake - 1)
        self.stake = min(i64(3), stake) - 1
        is_last = i64(1) if state.passes == state.players - 1 else i64(0)
        self.pass_feature = _PASS.at(self.phase, _lead_index(lead), is_last)

    def tempo_value(self, used: i64, model: LinearModel) -> float:
        """Returns the value of using so many cards, where 0 is a pass."""
        drawn = min(self.pile, used)
        return model.sum_of(
            _USED.at(self.phase, self.lead, used) if used else self.pass_feature,
            _PILE.at(self.lead, min(i64(_LONG_PILE), self.pile - drawn)),
            _HELD.at(self.lead, self.held - used + drawn, self.next_held),
            _STAKE.at(self.phase, self.stake, used),
        )

    def add_hand_features(self, kept: i64, model: LinearModel) -> None:
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(kept, card):
                model.add(_CARDS.at(self.phase, card), real(cardset.count(kept, card)))
        model.add(_REACH.at(self.phase, cardset.size(kept)), self.odds.share(self.demands_met(kept, HAND_SIZE)))
        model.add(_SINGLES.at(self.phase), self.odds.share(self.demands_met(kept, 2)))
        model.add(_DIFFERENT.at(self.phase), real(cardset.different(kept)))

    def hand_value(self, kept: i64) -> i64:
        """Returns the value of keeping these cards, in UNITs."""
        key = cardset.tagged(kept, self.phase)
        known = self._hand_values.get(key)
        if known != MISSING:
            return known
        self.model.total = 0.0
        self.add_hand_features(kept, self.model)
        return self._hand_values.put(key, i64(self.model.total * UNIT))

    def demands_met(self, hand: i64, max_cards: i64) -> i64:
        """Returns the set of `pizzas.DEMAND` values that the hand can make with at most `max_cards` cards."""
        key = cardset.tagged(hand, max_cards)
        known = self._demands.get(key)
        if known != MISSING:
            return known
        demands = self.recipe.demands_met(hand) if cardset.size(hand) <= max_cards else i64(0)
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(hand, card):
                demands |= self.demands_met(hand - cardset.one(card), max_cards)
        return self._demands.put(key, demands)

    def best_sets_row(self, hand: i64, pizza: i64) -> i64:
        """Returns where the row for this hand and pizza starts in `best_sets.slots`, and fills it in if it is new.

        Slot 0 has the value of the whole hand. Slot 2n - 1 has the best set of n cards that makes the pizza, or NO_WAY,
        and slot 2n has the value of the cards which that set leaves.
        """
        demand = pizzas.VALUE[pizza] if self.recipe.way == ANY else pizzas.DEMAND[pizza]
        key = cardset.tagged(hand, self.phase) << 6 | demand
        row = self.best_sets.row(key)
        if row != MISSING:
            return row
        row = self.best_sets.new_row(key)
        slots = self.best_sets.slots
        slots[row] = self.hand_value(hand)
        for used in range(i64(1), HAND_SIZE + 1):
            slots[row + 2 * used - 1] = NO_WAY
        self.candidates.find(hand, pizza)
        for index in range(self.candidates.size):
            cards = self.candidates.sets[index]
            place = row + 2 * cardset.size(cards) - 1
            if slots[place] == NO_WAY or self.hand_value(hand - cards) > slots[place + 1]:
                slots[place] = cards
                slots[place + 1] = self.hand_value(hand - cards)
        return row
