"""Gives Pizza Love its search model, the bot `greedy`, and the limits on what the levels may overlook."""

from dataclasses import astuple

from librt.random import Random

from pizzacli.ai.estimates import Calibration, HeavyTailedCalibration
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import SearchModel
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.state import NO_MOVE, Line, encode, kind_of
from pizzacli.games.love import WEIGHTS
from pizzacli.games.love.ai.beam import new_search_model
from pizzacli.games.love.ai.events import LoveEventTracker
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.legal import ways_to_make
from pizzacli.games.love.rules.moves import ACTING, END, EXCHANGE, GIFT, GIVING, MAKE, PLACE, PLACING, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS, WILD

_EFFORTS = {SWAP: 1, STORE: 2, END: 2}
_EXCHANGE_EFFORT = 10_000  # This exceeds the cost of any turn's calculations.


def _available_pizzas(state: LoveState) -> list[int]:
    return [state.pizza[state.turn]] if state.swapped else [state.pizza[state.turn], state.exchange_pizza]


def _stored_cards_used(state: LoveState, make: int) -> list[int]:
    first = state.to_move * SLOTS
    return [state.storage.card(first + slot, at) for slot in range(SLOTS) for at in range(moves.from_slot(make, slot))]


def _cheapest_make(state: LoveState, pizza: int) -> int:
    """Returns the MAKE that best spares fantasy cards and then stored cards, or NO_MOVE if there is none.

    A stored fantasy card is used before one in the hand, because a rival could take it.
    """

    def cost(move: int) -> tuple[int, list[int], int]:
        depths = [moves.from_slot(move, slot) for slot in range(SLOTS)]
        stored = _stored_cards_used(state, move)
        return (
            10 * cardset.count(moves.from_hand(move), FANTASY) + 8 * stored.count(FANTASY) + len(stored),
            depths,
            move,
        )

    return min(ways_to_make(state, pizza, state.hands[state.to_move].cards), key=cost, default=NO_MOVE)


def _completing_exchange(state: LoveState) -> int:
    """Returns the smallest exchange that lets the seat's pizza be made, or else the exchange pizza, or NO_MOVE."""
    exchanges = [move for move in state.legal_moves() if kind_of(move) == EXCHANGE]
    sized = sorted([(bits.size(moves.own_slots(m)) + bits.size(moves.their_slots(m)), m) for m in exchanges])
    after = state.copy()
    for pizza in _available_pizzas(state):
        for _, move in sized:
            after.copy_from(state)
            after.apply(move)
            if not after.storage.unknown_tops and _placing_for(after, pizza) != NO_MOVE:
                return move
    return NO_MOVE


def _placing_for(state: LoveState, pizza: int) -> int:
    """Returns the first PLACE of a series that lets the pizza be made, or NO_MOVE. Unneeded cards go first."""
    useful = pizzas.MASK[pizza] | WILD
    cards = cardset.unpack(state.to_place)
    own = [
        card
        for place, card in enumerate(cards)
        if bits.has(useful, card) and (card == FANTASY or card not in cards[:place])
    ]
    order = [*cardset.unpack(state.to_place - cardset.pack(own)), *own]
    storage = state.storage
    for first in range(SLOTS):
        # With digging, the pizza's cards can share a slot. Without it, each needs its own.
        spread = [0 if state.options.dig else max(0, place - len(order) + len(own)) for place in range(len(order))]
        stacks = [state.to_move * SLOTS + (first + step) % SLOTS for step in spread]
        for stack, card in zip(stacks, order, strict=True):
            storage.push(stack, card)
        works = _cheapest_make(state, pizza) != NO_MOVE
        for stack in stacks:
            storage.pop(stack)
        if works:
            return moves.putting(PLACE, order[0], first)
    return NO_MOVE


def _put_least_useful(state: LoveState, kind: int, cards: int) -> int:
    """Returns the move that puts the least useful card on an empty slot, or else on the least useful top card."""
    seat = state.to_move
    toppings = pizzas.MASK[state.pizza[seat]]

    def use(card: int, copies: int) -> int:
        if card == FANTASY or card == NO_CARD:
            return 1000 if card == FANTASY else -1000
        return card - 20 if copies > 1 else card + (100 if bits.has(toppings, card) else 0)

    least = min([(use(card, cardset.count(cards, card)), card) for card in cardset.unpack(cards)])[1]
    slot = min([(use(state.storage.tops[seat * SLOTS + slot], 1), slot) for slot in range(SLOTS)])[1]
    return moves.putting(kind, least, slot)


def _placing(state: LoveState) -> int:
    """Returns a PLACE that leads to a pizza in the mover's own turn, or else that of the least useful card."""
    for pizza in _available_pizzas(state) if state.to_move == state.turn else []:
        placing = _placing_for(state, pizza)
        if placing != NO_MOVE:
            return placing
    return _put_least_useful(state, PLACE, state.to_place)


class LoveAI(GameAI[LoveState]):
    weights_folder = WEIGHTS

    @property
    def calibration(self) -> Calibration:
        return HeavyTailedCalibration(*astuple(super().calibration))

    def search_model(self, view: LoveState) -> SearchModel:
        return new_search_model(view)

    def event_tracker(self, view: LoveState) -> EventTracker:
        return LoveEventTracker(view)

    def forget_path(self, view: LoveState) -> None:
        view.exchange_history.clear()

    def effort(self, state: LoveState, move: int) -> float:
        """Orders turns by their number of exchanges, then by the calculations, and then by how soon a pizza is made."""
        if kind_of(move) != EXCHANGE:
            return _EFFORTS.get(kind_of(move), 0)
        given = state.storage.group(state.to_move, moves.own_slots(move))
        taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
        sides = state.options.barter.equation(given, taken) or ()
        return _EXCHANGE_EFFORT + sum(side.calculation.cost for side in sides)

    def plausible_moves(self, view: LoveState, ranked: list[int]) -> list[int]:
        """Makes a pizza that is ready. Otherwise it exchanges or swaps only if that is best, and follows that up."""
        if view.step == ACTING:
            ready = [pizza for pizza in _available_pizzas(view) if _cheapest_make(view, pizza) != NO_MOVE]
            if ready:
                kinds = [MAKE if pizza == view.pizza[view.turn] else SWAP for pizza in ready]
                return [move for move in ranked if kind_of(move) in kinds]
        is_following_up = view.to_move == view.turn and view.exchanges > 0
        if is_following_up and kind_of(ranked[0]) in (PLACE, EXCHANGE, SWAP):
            return ranked[:1]
        return [move for move in ranked if move == ranked[0] or kind_of(move) not in (EXCHANGE, SWAP)]

    def beginner_moves(self, view: LoveState) -> list[int]:
        """Sees an exchange only if it completes a pizza by itself, and then places the cards for that pizza."""
        if view.step == PLACING and view.to_move == view.turn:
            return [_placing(view)]
        others = [move for move in view.legal_moves() if kind_of(move) != EXCHANGE]
        exchange = _completing_exchange(view) if view.step == ACTING and view.exchanges == 0 else NO_MOVE
        return others if exchange == NO_MOVE else [*others, exchange]

    def wild_cards_used(self, state: LoveState, move: int) -> int:
        if kind_of(move) != MAKE:
            return 0
        return int(cardset.count(moves.from_hand(move), FANTASY)) + _stored_cards_used(state, move).count(FANTASY)

    def is_obvious(self, line: Line) -> bool:
        """Returns whether the turn makes a pizza that is ready, so that it needs no exchange."""
        kinds = {kind_of(move) for _, move in line}
        return MAKE in kinds and EXCHANGE not in kinds

    def greedy_move(self, view: LoveState, rng: Random) -> int:
        """Makes what it can with the swap and one exchange, and then stores its least useful card."""
        seat = view.to_move
        if view.step == GIVING:
            rivals = [(view.score(other), other) for other in range(view.players) if other != seat]
            return encode(GIFT, min(rivals)[1])
        if view.step == PLACING:
            return _placing(view)
        for pizza in _available_pizzas(view):
            making = _cheapest_make(view, pizza)
            if making != NO_MOVE:
                return making if pizza == view.pizza[seat] else SWAP
        exchange = _completing_exchange(view) if view.exchanges == 0 else NO_MOVE
        if exchange != NO_MOVE:
            return exchange
        return END if view.hands[seat].is_empty() else _put_least_useful(view, STORE, view.hands[seat].cards)
