"""How a Pizza Love playout ranks its moves.

Every exchange offered has a purpose, and none can undo another. Either it brings the seat's target pizza
closer, keeping all cards for that pizza; or it gives only cards that nobody wants, for wanted ones or for more.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.love.pantry import WILD, Maker, Need, rival_top_values, rival_toppings, top_values, values_of
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.games import bits, pizzas
from pizzacli.games.bits import real
from pizzacli.games.love import moves
from pizzacli.games.love.moves import END, GIFT, PLACE, STORE, SWAP
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import ALL_SLOTS, NO_CARD, SLOTS
from pizzacli.games.state import NO_MOVE, encode

START: Final[tuple[float, ...]] = (
    1.5,  # 0: keeping in the hand a topping of one's own pizza,
    0.7,  # 1: of the exchange pizza,
    0.5,  # 2: of a rival's pizza,
    0.5,  # 3: or any value not held twice,
    0.0,  # 4: more so the higher it is
    1.5,  # 5: leaving on top of a slot a topping of one's own pizza,
    0.5,  # 6: of the exchange pizza,
    -0.5,  # 7: of a rival's pizza,
    0.3,  # 8: or any value not at hand otherwise
    0.5,  # 9: filling an empty slot
    0.0,  # 10: swapping, beyond the change in difficulty
    0.3,  # 11: how much the next seat's difficulty with the exchange pizza counts
    0.5,  # 12: the ease of a heart pizza
    0.4,  # 13: each card taken in an exchange,
    0.4,  # 14: each card given,
    0.3,  # 15: each value taken that some pizza lacks,
    -0.2,  # 16: and exchanging at all
)
# A card that is within reach makes no difficulty; otherwise a rare topping is harder to come by.
RARITY: Final = vec[float]([0.0, 0.6, 0.65, 0.7, 0.8, 0.9, 1.0, 1.15, 1.4, 1.7, 2.2])
_MAKE: Final = 300.0
_SWAP_TO_MAKE: Final = 200.0
_PURSUE: Final = 100.0
_GRAB: Final = 5.0  # a fantasy card
_NEVER: Final = 25.0  # to store a fantasy card


def difficulty(need: Need, on_offer: i64) -> float:
    """About how many turns' work a pizza is, if the values in `on_offer` can be exchanged for."""
    total = 0.0
    missing = need.missing
    for _topping in range(max(i64(0), need.short)):
        topping = bits.lowest(missing)  # fantasy cards stand in for the rarest
        missing &= missing - 1
        total += 0.3 if bits.has(on_offer, topping) else RARITY[topping]
    return total


@final
class Chooser:
    def __init__(self, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self.maker = Maker()
        self.own = Need()
        self.other = Need()  # for the exchange pizza
        self.rival = Need()
        self.slot_costs = vec[float]([0.0] * SLOTS)
        # Set by `look`, for the seat to move:
        self.target = self.own
        self.held: i64 = 0
        self.on_offer: i64 = 0
        self.rivals_want: i64 = 0

    def look(self, state: LoveState) -> None:
        seat = state.to_move
        self.held = values_of(state.hands[seat].cards)
        self.own.look(state, seat, state.pizza[seat], self.held)
        self.other.look(state, seat, state.exchange_pizza, self.held)
        self.on_offer = rival_top_values(state, seat)
        self.rivals_want = rival_toppings(state, seat)
        can_swap = seat != state.turn or not state.swapped
        is_closer = self._gap(state, self.other) < self._gap(state, self.own)
        self.target = self.other if can_swap and is_closer else self.own

    def _gap(self, state: LoveState, need: Need) -> i64:
        """The cards short, counting ten more if exchanges cannot bring them all."""
        near = self.on_offer | values_of(state.to_place)
        for stack in range(state.to_move * SLOTS, (state.to_move + 1) * SLOTS):
            near |= bits.bit(state.storage.card(stack, 1))
        short = max(i64(0), need.short - bits.size(values_of(state.to_place) & (need.missing | WILD)))
        return short if bits.size(near & (need.missing | WILD)) >= need.short else short + 10

    # A turn

    def rank_actions(self, state: LoveState, ranking: Ranking) -> None:
        self.look(state)
        seat = state.to_move
        if self.own.short <= 0:
            move = self.maker.best(state, state.pizza[seat], self.held)
            if move != NO_MOVE:
                ranking.offer(move, _MAKE)
                if ranking.room == 1:
                    return
        stored = self._rank_stores(state, ranking)
        if not state.swapped:
            can_make = self.other.short <= 0 and self.maker.best(state, state.exchange_pizza, self.held) != NO_MOVE
            ranking.offer(SWAP, _SWAP_TO_MAKE if can_make else stored + self._swap_gain(state))
        if state.exchanges < state.options.max_exchanges and state.storage.filled(seat):
            self._rank_exchanges(state, ranking, stored)

    def _swap_gain(self, state: LoveState) -> float:
        """The next seat's hand is hidden, so it is judged by its storage alone."""
        pizza = state.pizza[state.to_move]
        gain = self.weights[10] + difficulty(self.own, self.on_offer) - difficulty(self.other, self.on_offer)
        gain += self.weights[12] * (real(pizzas.VALUE[state.exchange_pizza] // 10) - real(pizzas.VALUE[pizza] // 10))
        in_view = self.on_offer | top_values(state, state.to_move)
        gain += self.weights[11] * (
            self._open_difficulty(pizza, in_view) - self._open_difficulty(state.exchange_pizza, in_view)
        )
        return gain

    def _open_difficulty(self, pizza: i64, in_view: i64) -> float:
        self.rival.missing = pizzas.MASK[pizza]
        self.rival.short = pizzas.SIZE[pizza]
        return difficulty(self.rival, in_view)

    def _rank_exchanges(self, state: LoveState, ranking: Ranking, stored: float) -> None:
        pursuing = self.target.short > 0 and self._gap(state, self.target) < 10
        seat = state.to_move
        storage = state.storage
        needed = self.target.from_storage | WILD
        wanted = self.own.from_storage | self.other.from_storage | self.rivals_want | WILD
        spare: i64 = 0  # slots whose top the target can do without,
        unwanted: i64 = 0  # slots whose top nobody wants,
        digging: i64 = 0  # and slots whose top covers a card that the target lacks
        for slot in range(i64(SLOTS)):
            top = storage.tops[seat * SLOTS + slot]
            if top != NO_CARD and not bits.has(needed, top):
                spare |= bits.bit(slot)
                unwanted |= (~wanted >> top & 1) << slot
                digging |= ((self.target.missing | WILD) >> storage.card(seat * SLOTS + slot, 1) & 1) << slot
        for partner in range(state.players if unwanted or pursuing else i64(0)):
            filled = storage.filled(partner) if partner != seat else i64(0)
            for theirs in range(i64(1), ALL_SLOTS + 1):
                if theirs & ~filled:
                    continue
                taken = storage.group(partner, theirs)
                values = values_of(taken)
                useful = bits.size(values & (self.target.missing | WILD))
                prizes = values & (self.own.missing | self.other.missing | pizzas.MASK[state.pizza[partner]] | WILD)
                gain = self.weights[13] * real(bits.size(theirs)) + self.weights[15] * real(bits.size(prizes))
                gain += self.weights[16] + _GRAB * real(values & WILD)
                # Only the best offer for each group is worth the search's time.
                best: i64 = 0
                best_merit = -1e9
                for own in range(i64(1), ALL_SLOTS + 1):
                    if own & ~spare:
                        continue
                    closer = min(self.target.short, useful + bits.size(own & digging)) if pursuing else i64(0)
                    merit = gain - self.weights[14] * real(bits.size(own)) - real(bits.size(own & ~unwanted))
                    if closer:
                        merit += _PURSUE + 10.0 * real(closer)
                    elif not own & ~unwanted and (prizes or bits.size(theirs) > bits.size(own)):
                        merit += stored
                    else:
                        continue
                    if merit > best_merit and state.options.barter.allows(storage.group(seat, own), taken):
                        best = own
                        best_merit = merit
                if best:
                    ranking.offer(moves.exchange(best, partner, theirs), best_merit)

    # Putting cards down

    def _on_top(self, card: i64, elsewhere: i64) -> float:
        """What it is worth to have this card on top of a slot, given the values at hand anyway."""
        if card == FANTASY:
            return -2.0
        worth = self.weights[7] * real(self.rivals_want >> card & 1)
        if not bits.has(elsewhere, card):
            worth += self.weights[5] * real(self.own.toppings >> card & 1)
            worth += self.weights[6] * real(self.other.toppings >> card & 1) + self.weights[8]
        return worth

    def _price_slots(self, state: LoveState) -> None:
        """What covering each slot costs. Empty slots are all alike, so only the first one counts."""
        seen = self.held
        has_empty = False
        for slot in range(i64(SLOTS)):
            top = state.storage.tops[state.to_move * SLOTS + slot]
            if top == NO_CARD:
                self.slot_costs[slot] = 1e9 if has_empty else -self.weights[9]
                has_empty = True
            else:
                height = state.storage.heights[state.to_move * SLOTS + slot]
                self.slot_costs[slot] = self._on_top(top, seen) + 0.001 * real(height)
                seen |= bits.bit(top)

    def _rank_stores(self, state: LoveState, ranking: Ranking) -> float:
        """Returns the merit of the best."""
        hand = state.hands[state.to_move].cards
        if hand == 0:
            ranking.offer(END, 0.0)
            return 0.0
        self._price_slots(state)
        tops = top_values(state, state.to_move)
        best = -1e9
        for card in range(i64(HIGHEST + 1)):
            copies = cardset.count(hand, card)
            if copies:
                keep = self.weights[2] * real(self.rivals_want >> card & 1) + self.weights[4] * real(card) / HIGHEST
                if card == FANTASY:
                    keep = _NEVER
                elif copies == 1:
                    keep += self.weights[0] * real(self.own.toppings >> card & 1)
                    keep += self.weights[1] * real(self.other.toppings >> card & 1)
                    keep += self.weights[3] * real(~tops >> card & 1)
                for slot in range(i64(SLOTS)):
                    if self.slot_costs[slot] < 1e9:
                        ranking.offer(moves.putting(STORE, card, slot), -keep - self.slot_costs[slot])
                        best = max(best, -keep - self.slot_costs[slot])
        return best

    def rank_placings(self, state: LoveState, ranking: Ranking) -> None:
        """The least useful card goes first, so that the useful ones end on top."""
        self.look(state)
        self._price_slots(state)
        if state.to_move == state.turn:
            self._offer_placings(state, ranking, self.target.from_storage | WILD)
        if ranking.size == 0:
            self._offer_placings(state, ranking, 0)

    def _offer_placings(self, state: LoveState, ranking: Ranking, needed: i64) -> None:
        """Only those that keep the needed values within reach, or else the exchange was for nothing."""
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(state.to_place, card):
                is_needed = bits.has(needed, card)
                for slot in range(i64(SLOTS)):
                    top = state.storage.tops[state.to_move * SLOTS + slot]
                    buries = bits.has(needed, top) and not (is_needed and state.options.dig and top != card)
                    merit = -self.slot_costs[slot] - 0.1 * self._on_top(card, self.held) - (10.0 if is_needed else 0.0)
                    if self.slot_costs[slot] < 1e9 and not buries:
                        ranking.offer(moves.putting(PLACE, card, slot), merit)


def rank_gifts(state: LoveState, ranking: Ranking) -> None:
    for seat in range(state.players):
        if seat != state.to_move:
            ranking.offer(encode(GIFT, seat), -real(state.score(seat)))
