"""Pizza Love's `greedy`: it makes what it can with the swap and one exchange, and stores its least useful card."""

from typing import Final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.state import NO_MOVE, encode, kind_of
from pizzacli.games.love.ai.storage_summary import WILD
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.legal import makings
from pizzacli.games.love.rules.moves import END, EXCHANGE, GIFT, GIVING, PLACE, PLACING, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS

_OVERSIGHTS: Final = 0.6


def easy_move(view: LoveState, rng: Random) -> i64:
    """Like `greedy`, but it often overlooks an exchange."""
    state = view.copy()
    if rng.random() < _OVERSIGHTS:
        state.exchanges = max(state.exchanges, i64(1))
    return greedy_move(state, rng)


def greedy_move(state: LoveState, rng: Random) -> i64:
    seat = state.to_move
    if state.step == GIVING:
        rivals = [(int(state.score(other)), other) for other in range(int(state.players)) if other != seat]
        return encode(GIFT, min(rivals)[1])
    if state.step == PLACING:
        for pizza in _pizzas(state) if seat == state.turn else []:
            placing = _placing_for(state, pizza)
            if placing != NO_MOVE:
                return placing
        return _put_least_useful(state, PLACE, state.to_place)
    for pizza in _pizzas(state):
        making = _making(state, pizza)
        if making != NO_MOVE:
            return making if pizza == state.pizza[seat] else i64(SWAP)
    exchange = _exchange(state) if state.exchanges == 0 else i64(NO_MOVE)
    if exchange != NO_MOVE:
        return exchange
    return i64(END) if state.hands[seat].is_empty() else _put_least_useful(state, STORE, state.hands[seat].cards)


def _pizzas(state: LoveState) -> list[int]:
    return [state.pizza[state.turn]] if state.swapped else [state.pizza[state.turn], state.exchange_pizza]


def _making(state: LoveState, pizza: i64) -> i64:
    """The fewest fantasy cards, then the most from the hand. A stored fantasy card could be taken, so it goes first."""

    def cost(move: int) -> tuple[int, list[int], int]:
        depths = [moves.from_slot(move, slot) for slot in range(SLOTS)]
        stacks = range(state.to_move * SLOTS, (state.to_move + 1) * SLOTS)
        stored = [
            state.storage.card(stack, at) for stack, depth in zip(stacks, depths, strict=True) for at in range(depth)
        ]
        return (
            10 * cardset.count(moves.from_hand(move), FANTASY) + 8 * stored.count(FANTASY) + len(stored),
            depths,
            move,
        )

    return min(makings(state, pizza, state.hands[state.to_move].cards), key=cost, default=NO_MOVE)


def _exchange(state: LoveState) -> i64:
    """The one with the fewest cards after which a pizza can be made."""
    exchanges = [move for move in state.moves() if kind_of(move) == EXCHANGE]
    sized = sorted([(int(bits.size(moves.own_slots(m)) + bits.size(moves.their_slots(m))), m) for m in exchanges])
    after = state.copy()
    for pizza in _pizzas(state):
        for _, move in sized:
            after.copy_from(state)
            after.apply(move)
            if not after.storage.unknown_tops and _placing_for(after, pizza) != NO_MOVE:
                return move
    return NO_MOVE


def _placing_for(state: LoveState, pizza: i64) -> i64:
    """The first placing of a way that lets the pizza be made: other cards on one slot, then its own."""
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
        # With digging its own cards can share a slot; without, each needs one.
        spread = [0 if state.options.dig else max(0, place - len(order) + len(own)) for place in range(len(order))]
        stacks = [state.to_move * SLOTS + (first + step) % SLOTS for step in spread]
        for stack, card in zip(stacks, order, strict=True):
            storage.push(stack, card)
        works = _making(state, pizza) != NO_MOVE
        for stack in stacks:
            storage.pop(stack)
        if works:
            return moves.putting(PLACE, order[0], first)
    return NO_MOVE


def _put_least_useful(state: LoveState, kind: int, cards: i64) -> i64:
    """On an empty slot, or else on the least useful top card. Common cards are the least useful."""
    seat = state.to_move
    toppings = pizzas.MASK[state.pizza[seat]]

    def use(card: int, copies: int) -> int:
        if card == FANTASY or card == NO_CARD:
            return 1000 if card == FANTASY else -1000
        return card - 20 if copies > 1 else card + (100 if bits.has(toppings, card) else 0)

    least = min([(use(card, cardset.count(cards, card)), card) for card in cardset.unpack(cards)])[1]
    slot = min([(use(state.storage.tops[seat * SLOTS + slot], 1), slot) for slot in range(SLOTS)])[1]
    return moves.putting(kind, least, slot)
