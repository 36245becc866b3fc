"""The pruning network, which guesses the value network's favourite moves at a small part of the cost.

As in GNU Backgammon, a playout lets the value network evaluate only the few moves that this network scores highest.
Its features are rough: they treat a hand and the top cards as sets of values, and they know only one rival.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import MOVE_FEATURES, NO_FEATURE, MoveNetwork, feature_layout
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import PIZZAS
from pizzacli.core.state import detail_of, kind_of
from pizzacli.games.love.ai.distance import ShortfallEstimator
from pizzacli.games.love.ai.storage_summary import COUNT, HIGHEST_IN, best_trade, numbers_of, obtainable
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import EXCHANGE, GIFT, MAKE, PLACE, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS, WILD

# In the tables below, "rival" is the other seat that matters most, and "middle" is the exchange pizza. "own", "middle"
# and "rivals" count the toppings that are lacking for that pizza, and "rivals_middle" those that the rival lacks for
# the exchange pizza. "putting" is 0 for a STORE, 1 for a PLACE in the seat's own turn, and 2 for a partner's PLACE.
_ROLES: Final = 18  # See `MovePruner._role`.
_CARDS: Final = NO_CARD + 1
PRUNING_FEATURES: Final[Layout] = feature_layout()
_TURN: Final = PRUNING_FEATURES.table("turn", own_turn=2, swapped=2, exchanges_left=7, to_place=5, two_players=2)
_LEFT: Final = PRUNING_FEATURES.table("left", own=4, rival=4)
_LACKING: Final = PRUNING_FEATURES.table("lacking", own=4, middle=4, rivals=4, rivals_middle=4)
_SIZES: Final = PRUNING_FEATURES.table("sizes", own_hand=6, rivals_hand=6, own_filled=5, rivals_filled=5)
_PIZZA: Final = PRUNING_FEATURES.table("pizza", own_middle_or_rivals=3, pizza=PIZZAS + 1)
_TRADE: Final = PRUNING_FEATURES.table("trade", own=5, rival=5, dig=2)
_PUT: Final = PRUNING_FEATURES.table("put", putting=3, role=_ROLES, in_hand=3, on_top=2, card=_CARDS)
_COVERED: Final = PRUNING_FEATURES.table("covered", putting=3, role=_ROLES, is_spare=2, card=_CARDS)
_PUT_CARDS: Final = PRUNING_FEATURES.table("put_cards", putting=3, card=_CARDS, covered=_CARDS)
_PUT_ROLES: Final = PRUNING_FEATURES.table("put_roles", putting=3, card=_ROLES, covered=_ROLES)
_STACK: Final = PRUNING_FEATURES.table("stack", putting=3, height=5, second=_ROLES, is_spare=2)
_PUT_TRADE: Final = PRUNING_FEATURES.table("put_trade", putting=3, own=5, rival=5, numbers=6)
_THREAT: Final = PRUNING_FEATURES.table(
    "threat", putting=3, rivals=4, rivals_middle=4, rivals_before=4, middle_before=4
)
_PROSPECT: Final = PRUNING_FEATURES.table("prospect", putting=3, own=4, middle=4, own_exchange=4, middle_exchange=4)
_GROUPS: Final = PRUNING_FEATURES.table("groups", given=5, taken=5, emptied=5, partner_emptied=5, is_next=2)
_GAIN: Final = PRUNING_FEATURES.table("gain", own_or_middle=3, heart=2, before=4, after=4, after_digging=4)
_LOSS: Final = PRUNING_FEATURES.table("partners_gain", own_or_middle=2, left=4, before=4, after=4)
_HIGHEST: Final = PRUNING_FEATURES.table("highest", given=HIGHEST + 1, taken=HIGHEST + 1, is_same=2)
_WILD: Final = PRUNING_FEATURES.table("fantasy", given=2, taken=2, uncovered=2, partner_uncovered=2, exchanges=7)
_BURIED: Final = PRUNING_FEATURES.table("buried", own=3, partners=3, exchanges_left=7)
_MAKE: Final = PRUNING_FEATURES.table("make", heart=2, size=5, from_hand=5, fantasy=4, hand=6)
_MAKE_SLOT: Final = PRUNING_FEATURES.table("make_from_slot", cards=3, top=_ROLES, uncovered=_ROLES)
_SWAP: Final = PRUNING_FEATURES.table("swap", own=4, middle=4, own_heart=2, middle_heart=2, left=4)
_SWAP_NEAR: Final = PRUNING_FEATURES.table("swap_near", own=4, middle=4, own_exchange=4, middle_exchange=4)
_SWAP_RIVAL: Final = PRUNING_FEATURES.table("swap_rival", own=4, middle=4, own_exchange=4, middle_exchange=4)
_SWAP_PIZZA: Final = PRUNING_FEATURES.table("swap_pizza", own_or_middle=2, pizza=PIZZAS + 1)
_GIFT: Final = PRUNING_FEATURES.table("gift", left=10, is_next=2)
_VALUES: Final = (2 << HIGHEST) - 1
_BURIED_DEPTH: Final = 5  # Cards that lie deeper than this are ignored.


def _lacking(toppings: i64, values: i64) -> i64:
    """Returns how many of the toppings a set of values lacks, but at most 3. A fantasy card replaces one."""
    return min(i64(3), max(i64(0), COUNT[toppings & ~values] - (values & WILD)))


def _toppings(pizza: i64) -> i64:
    return pizzas.MASK[pizza] if pizza < PIZZAS else i64(0)


def _heart(pizza: i64) -> i64:
    return i64(1) if pizzas.is_heart(pizza) else i64(0)


def _flag(values: i64) -> i64:
    return i64(1) if values else i64(0)


@final
class Lifted:
    """Holds the sets of values that result if the top cards are lifted from some of a seat's slots."""

    def __init__(self) -> None:
        self.cards: i64 = 0
        self.tops: i64 = 0  # The values on top afterwards.
        self.uncovered: i64 = 0
        self.buried: i64 = 0  # The values that lie under the uncovered ones.
        self.emptied: i64 = 0  # How many slots become empty.

    def lift(self, state: LoveState, seat: i64, slots: i64) -> None:
        cards, kept, uncovered, buried, emptied = i64(0), i64(0), i64(0), i64(0), i64(0)
        for slot in range(i64(SLOTS)):
            stack = seat * SLOTS + slot
            if bits.has(slots, slot):
                height = state.storage.heights[stack]
                cards |= bits.bit(state.storage.tops[stack])
                uncovered |= bits.bit(state.storage.card(stack, 1))
                emptied += i64(height == 1)
                for depth in range(i64(2), min(height, i64(_BURIED_DEPTH))):
                    buried |= bits.bit(state.storage.card(stack, depth))
            else:
                kept |= bits.bit(state.storage.tops[stack])
        self.cards, self.uncovered, self.buried = cards, uncovered & _VALUES, buried & _VALUES
        self.tops, self.emptied = (kept | uncovered) & _VALUES, emptied


@final
class MovePruner:
    """Scores the moves of one decision. Call `start` for the decision, and then `logit` for each move."""

    def __init__(self, estimator: ShortfallEstimator, weights: vec[i64]) -> None:
        self.estimator = estimator
        self.network = MoveNetwork(weights)
        self._given, self._taken = Lifted(), Lifted()
        # The rest belongs to the decision.
        self._own, self._theirs = estimator.summaries[0], estimator.summaries[0]
        self._rival: i64 = 0
        self._top_cards: i64 = 0  # The seat's top cards, as a card set.
        # These are sets of values: the toppings of the three pizzas, and what the seat holds or can dig out.
        self._pizza: i64 = 0
        self._middle: i64 = 0
        self._rivals_pizza: i64 = 0
        self._held: i64 = 0
        self._dug: i64 = 0

    def start(self, state: LoveState) -> None:
        estimator, network, seat = self.estimator, self.network, state.to_move
        estimator.update(state)
        rival = self._rival = state.seat_after(seat) if seat == state.turn else state.turn
        own, theirs = self._own, self._theirs = estimator.summaries[seat], estimator.summaries[rival]
        self._pizza, self._middle = _toppings(state.pizza[seat]), _toppings(state.exchange_pizza)
        self._rivals_pizza = _toppings(state.pizza[rival])
        self._held = estimator.values_in(state.hands[seat].cards)
        reach = own.within_reach(self._pizza, state.options.dig) | own.within_reach(self._middle, state.options.dig)
        self._dug = reach & _VALUES & ~own.tops
        self._top_cards = state.storage.group(seat, state.storage.filled(seat))
        values = self._held | own.tops | self._dug
        network.clear()
        network.add_feature(
            _TURN.at(
                i64(seat == state.turn),
                i64(state.swapped),
                _exchanges_left(state),
                cardset.size(state.to_place),
                i64(state.players == 2),
            )
        )
        network.add_feature(_LEFT.at(_left(state, seat), _left(state, rival)))
        network.add_feature(
            _LACKING.at(
                _lacking(self._pizza, values),
                _lacking(self._middle, values),
                _lacking(self._rivals_pizza, theirs.tops),
                _lacking(self._middle, theirs.tops),
            )
        )
        network.add_feature(_SIZES.at(state.hands[seat].size(), state.hands[rival].size(), own.filled, theirs.filled))
        network.add_feature(_PIZZA.at(0, state.pizza[seat]))
        network.add_feature(_PIZZA.at(1, state.exchange_pizza))
        network.add_feature(_PIZZA.at(2, state.pizza[rival]))
        network.add_feature(
            _TRADE.at(
                best_trade(own.by_size, theirs.by_size), best_trade(theirs.by_size, own.by_size), i64(state.options.dig)
            )
        )
        network.accumulate()

    def logit(self, state: LoveState, move: i64) -> float:
        """Returns the log-odds, up to a constant, that the value network likes this move best."""
        kind, features = kind_of(move), self.network.move
        if kind == STORE or kind == PLACE:
            self._describe_putting(state, move, features)
        elif kind == EXCHANGE:
            self._describe_exchange(state, move, features)
        else:
            for place in range(i64(MOVE_FEATURES)):
                features[place] = NO_FEATURE
            if kind == MAKE:
                self._describe_making(state, move, features)
            elif kind == SWAP:
                self._describe_swap(state, features)
            elif kind == GIFT:
                features[0] = _GIFT.at(min(i64(9), state.score(detail_of(move))), i64(detail_of(move) == self._rival))
        return self.network.move_output()

    def _role(self, card: i64) -> i64:
        """Returns 16 for a fantasy card, 17 for no card, and otherwise four bits that say who needs the card."""
        if card == FANTASY or card > HIGHEST:
            return 16 if card == FANTASY else 17
        wanted = ~self._theirs.tops
        own = (self._pizza >> card & 1) | (self._middle >> card & 1) << 1
        return own | ((self._rivals_pizza & wanted) >> card & 1) << 2 | ((self._middle & wanted) >> card & 1) << 3

    def _describe_putting(self, state: LoveState, move: i64, features: vec[i64]) -> None:
        own, theirs, offers, seat = self._own, self._theirs, self.estimator.offers, state.to_move
        putting = i64(0) if kind_of(move) == STORE else i64(1) if seat == state.turn else i64(2)
        card, stack = moves.card_put(move), seat * SLOTS + moves.slot_put(move)
        covered, second = state.storage.tops[stack], state.storage.card(stack, 1)
        role, covered_role = self._role(card), self._role(covered)
        in_hand = min(i64(2), cardset.count(state.hands[seat].cards, card))
        top_cards = self._top_cards + cardset.one(card) - (cardset.one(covered) if covered <= HIGHEST else i64(0))
        own_offers, by_size = offers.of(top_cards), offers.by_size(top_cards)
        exposed = theirs.tops | obtainable(own_offers, numbers_of(theirs.offers))
        values = self._held | self._dug | bits.bit(card) | own.tops & ~(bits.bit(covered) & ~own.doubles)
        near = values | obtainable(theirs.offers, numbers_of(own_offers))
        features[0] = _PUT.at(putting, role, in_hand, own.tops >> card & 1, card)
        features[1] = _COVERED.at(putting, covered_role, (self._held | own.doubles) >> covered & 1, covered)
        features[2] = _PUT_CARDS.at(putting, card, covered)
        features[3] = _PUT_ROLES.at(putting, role, covered_role)
        features[4] = _STACK.at(
            putting,
            min(i64(4), state.storage.heights[stack]),
            self._role(second),
            (self._held | own.tops) >> second & 1,
        )
        features[5] = _PUT_TRADE.at(
            putting,
            best_trade(by_size, theirs.by_size),
            best_trade(theirs.by_size, by_size),
            (COUNT[numbers_of(own_offers)] + 1) >> 1,
        )
        features[6] = _THREAT.at(
            putting,
            _lacking(self._rivals_pizza, exposed),
            _lacking(self._middle, exposed),
            _lacking(self._rivals_pizza, theirs.tops),
            _lacking(self._middle, theirs.tops),
        )
        features[7] = _PROSPECT.at(
            putting,
            _lacking(self._pizza, values),
            _lacking(self._middle, values),
            _lacking(self._pizza, near),
            _lacking(self._middle, near),
        )

    def _describe_exchange(self, state: LoveState, move: i64, features: vec[i64]) -> None:
        seat, partner, given, taken = state.to_move, moves.partner_of(move), self._given, self._taken
        given.lift(state, seat, moves.own_slots(move))
        taken.lift(state, partner, moves.their_slots(move))
        before = self._held | self._own.tops | self._dug
        after = self._held | given.tops | taken.cards | self._dug
        partner_before, partner_after = self.estimator.summaries[partner].tops, taken.tops | given.cards
        toppings, left = _toppings(state.pizza[partner]), _left(state, partner)
        features[0] = _GROUPS.at(
            COUNT[moves.own_slots(move)],
            COUNT[moves.their_slots(move)],
            given.emptied,
            taken.emptied,
            i64(partner == self._rival),
        )
        features[1] = _GAIN.at(
            0,
            _heart(state.pizza[seat]),
            _lacking(self._pizza, before),
            _lacking(self._pizza, after),
            _lacking(self._pizza, after | taken.tops),
        )
        features[2] = _GAIN.at(
            2 if state.swapped else 1,
            _heart(state.exchange_pizza),
            _lacking(self._middle, before),
            _lacking(self._middle, after),
            _lacking(self._middle, after | taken.tops),
        )
        features[3] = _LOSS.at(0, left, _lacking(toppings, partner_before), _lacking(toppings, partner_after))
        features[4] = _LOSS.at(1, left, _lacking(self._middle, partner_before), _lacking(self._middle, partner_after))
        features[5] = _HIGHEST.at(HIGHEST_IN[given.cards], HIGHEST_IN[taken.cards], i64(given.cards == taken.cards))
        features[6] = _WILD.at(
            given.cards & WILD,
            taken.cards & WILD,
            given.uncovered & WILD,
            taken.uncovered & WILD,
            min(i64(6), state.exchanges),
        )
        wanted = (self._pizza | (i64(0) if state.swapped else self._middle)) & ~before | WILD
        features[7] = _BURIED.at(
            2 if given.uncovered & wanted else _flag(given.buried & wanted),
            2 if taken.uncovered & wanted else _flag(taken.buried & wanted),
            _exchanges_left(state),
        )

    def _describe_making(self, state: LoveState, move: i64, features: vec[i64]) -> None:
        seat, cards = state.to_move, moves.from_hand(move)
        pizza = state.pizza[seat]
        features[SLOTS] = _MAKE.at(
            _heart(pizza),
            pizzas.SIZE[pizza],
            cardset.size(cards),
            cardset.count(cards, FANTASY),
            state.hands[seat].size(),
        )
        for slot in range(i64(SLOTS)):
            if depth := moves.from_slot(move, slot):
                stack = seat * SLOTS + slot
                top, uncovered = state.storage.tops[stack], state.storage.card(stack, depth)
                features[slot] = _MAKE_SLOT.at(min(i64(2), depth - 1), self._role(top), self._role(uncovered))

    def _describe_swap(self, state: LoveState, features: vec[i64]) -> None:
        own, theirs, seat = self._own, self._theirs, state.to_move
        values = self._held | own.tops | self._dug
        near = values | obtainable(theirs.offers, numbers_of(own.offers))
        exposed = theirs.tops | obtainable(own.offers, numbers_of(theirs.offers))
        pizza, middle = _lacking(self._pizza, values), _lacking(self._middle, values)
        features[0] = _SWAP.at(
            pizza, middle, _heart(state.pizza[seat]), _heart(state.exchange_pizza), _left(state, seat)
        )
        features[1] = _SWAP_NEAR.at(pizza, middle, _lacking(self._pizza, near), _lacking(self._middle, near))
        features[2] = _SWAP_RIVAL.at(
            _lacking(self._pizza, theirs.tops),
            _lacking(self._middle, theirs.tops),
            _lacking(self._pizza, exposed),
            _lacking(self._middle, exposed),
        )
        features[3] = _SWAP_PIZZA.at(0, state.pizza[seat])
        features[4] = _SWAP_PIZZA.at(1, state.exchange_pizza)


def _left(state: LoveState, seat: i64) -> i64:
    return min(i64(4), max(i64(1), state.score(seat))) - 1


def _exchanges_left(state: LoveState) -> i64:
    return min(i64(6), state.options.max_exchanges - state.exchanges)
