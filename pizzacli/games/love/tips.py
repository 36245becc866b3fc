"""The strategy tips for Pizza Love. Each tip's function returns those of the given moves that follow it."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.state import kind_of
from pizzacli.framework.tips import TipBook, prefer
from pizzacli.games.love import FOLDER
from pizzacli.games.love.rules.legal import ways_to_make
from pizzacli.games.love.rules.moves import (
    ACTING,
    EXCHANGE,
    MAKE,
    PLACE,
    PLACING,
    STORE,
    SWAP,
    card_put,
    from_hand,
    own_slots,
    partner_of,
    slot_put,
    their_slots,
)
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS

BOOK = TipBook(FOLDER / "tips.json")


def _hand(view: LoveState) -> int:
    return view.hands[view.to_move].cards


def _available_pizzas(view: LoveState) -> list[int]:
    own = view.pizza[view.to_move]
    return [own] if view.swapped or view.to_move != view.turn else [own, view.exchange_pizza]


def _can_make(view: LoveState, pizza: int) -> bool:
    return len(ways_to_make(view, pizza, _hand(view))) > 0


def _lacking(pizza: int, cards: list[int]) -> int:
    return sum(topping not in cards for topping in pizzas.TOPPINGS[pizza]) - cards.count(FANTASY)


def _tops(view: LoveState, lifted: int = 0) -> list[int]:
    """Returns the mover's top cards as they would be after lifting those of the set of slots `lifted`."""
    return [view.storage.card(view.to_move * SLOTS + slot, lifted >> slot & 1) for slot in range(SLOTS)]


@BOOK.tip(
    "Make a pizza whenever you can",
    "Look at the exchange pizza too: if you cannot make your own, but can make that one, swap.",
)
def make(view: LoveState, moves: list[int]) -> list[int]:
    ways = [move for move in moves if kind_of(move) == MAKE]
    return ways or ([SWAP] if SWAP in moves and _can_make(view, view.exchange_pizza) else [])


@BOOK.tip(
    "Exchange for the toppings that you lack",
    "Look for an exchange that completes your pizza or the exchange pizza. Put the cards that you need on top, "
    "and cover none that you need.",
)
def complete(view: LoveState, moves: list[int]) -> list[int]:
    hand, goals = cardset.unpack(_hand(view)), _available_pizzas(view)

    def completes(move: int) -> bool:
        gained = cardset.unpack(view.storage.group(partner_of(move), their_slots(move)))
        cards = hand + _tops(view, own_slots(move)) + gained
        return any(_lacking(pizza, cards) <= 0 for pizza in goals)

    if view.step == ACTING:
        is_ready = any(_can_make(view, pizza) for pizza in goals)
        return [move for move in moves if kind_of(move) == EXCHANGE and not is_ready and completes(move)]
    if view.step != PLACING:
        return []
    tops = _tops(view)
    for pizza in goals:
        if _lacking(pizza, hand + tops + cardset.unpack(view.to_place)) <= 0:
            needed = {FANTASY, *pizzas.TOPPINGS[pizza]} - {card for card in hand if card != FANTASY}
            return prefer(moves, [PLACE], lambda m: (card_put(m) not in needed, tops[slot_put(m)] not in needed))  # noqa: B023
    return []


@BOOK.tip(
    "Give few cards for many",
    "Take every exchange that brings more cards than it costs, such as a 7 for a 3 and a 4. "
    "Make no other, unless it completes a pizza.",
)
def profit(view: LoveState, moves: list[int]) -> list[int]:
    gains = {m: bits.size(their_slots(m)) - bits.size(own_slots(m)) for m in moves if kind_of(m) == EXCHANGE}
    most = max(gains.values(), default=0)
    others = [move for move in moves if move not in gains]
    return others if most <= 0 and others else [move for move in gains if gains[move] == most]


@BOOK.tip(
    "Take a heart pizza from the middle",
    "With a heart pizza you get rid of two pizzas, and a rival gets one more. Swap for it even if you cannot make it "
    "yet, unless you have one. Make no other swap that does not bring a pizza at once.",
)
def take_heart(view: LoveState, moves: list[int]) -> list[int]:
    if SWAP not in moves or any(kind_of(move) == MAKE for move in moves) or _can_make(view, view.exchange_pizza):
        return []
    is_better = pizzas.is_heart(view.exchange_pizza) and not pizzas.is_heart(view.pizza[view.to_move])
    return [move for move in moves if (move == SWAP) == is_better]


@BOOK.tip(
    "Keep fantasy cards in your hand",
    "In your storage, anyone can take one for any card. Use one for a pizza only if there is no other way.",
)
def keep_fantasy(view: LoveState, moves: list[int]) -> list[int]:
    moves = prefer(moves, [MAKE], lambda move: -cardset.count(from_hand(move), FANTASY))
    return prefer(moves, [STORE], lambda move: card_put(move) != FANTASY)


@BOOK.tip(
    "Store a card that you can spare",
    "No pizza needs a topping twice, so store a card of which you hold two. Failing that, store one that is not "
    "on your pizza.",
)
def store_spare(view: LoveState, moves: list[int]) -> list[int]:
    if view.step != ACTING:
        return []
    hand, own = _hand(view), pizzas.TOPPINGS[view.pizza[view.to_move]]
    return prefer(moves, [STORE], lambda m: 2 if cardset.count(hand, card_put(m)) > 1 else card_put(m) not in own)


@BOOK.tip(
    "Store nothing that a rival needs",
    "They can take your top cards, and you cannot refuse. Avoid the toppings of the next player's pizza, and "
    "of the exchange pizza.",
)
def starve(view: LoveState, moves: list[int]) -> list[int]:
    if view.step != ACTING:
        return []
    wanted = pizzas.MASK[view.pizza[view.seat_after(view.to_move)]] | pizzas.MASK[view.exchange_pizza]
    return prefer(moves, [STORE], lambda move: not bits.has(wanted, card_put(move)))


@BOOK.tip(
    "Pile your cards up, and leave slots empty",
    "Put each card on a slot that is already in use. The fewer top cards you show, the fewer exchanges a rival has.",
)
def pile_up(view: LoveState, moves: list[int]) -> list[int]:
    filled = view.storage.filled(view.to_move)
    return prefer(moves, [STORE, PLACE], lambda move: bits.has(filled, slot_put(move)))
