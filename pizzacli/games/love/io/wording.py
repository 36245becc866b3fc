"""Says what a Pizza Love move is, and what it does."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.operators import ADD
from pizzacli.arithmetic.recipes import Way
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import detail_of, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.errors import listing, plural
from pizzacli.games.love.io.spoken import side
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import DRAW, DRAWING, END, EXCHANGE, GIFT, MAKE, PLACE, SWAP, TURN
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS
from pizzacli.games.love.rules.table import HAND_SIZE
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.toppings import spoken_card
from pizzacli.io.text.grammar import does


def card_words(card: int) -> str:
    return "fantasy card" if card == FANTASY else str(card)


def _cards(cards: int) -> str:
    return listing(map(card_words, cardset.unpack(cards)))


def groups(state: LoveState, move: int) -> tuple[int, int]:
    storage = state.storage
    return storage.group(state.to_move, moves.own_slots(move)), storage.group(
        moves.partner_of(move), moves.their_slots(move)
    )


def _in_order(way: Way) -> str:
    """A sum of two reads in the order in which the cards are named."""
    text = way.text()
    is_pair = way.calculation.size == 2 and way.calculation.operators == ADD
    return "+".join(reversed(text.split("+"))) if is_pair else text


def equation(state: LoveState, move: int) -> str:
    sides = state.options.barter.equation(*groups(state, move))
    return " = ".join(map(_in_order, sides or ()))


def advise(state: LoveState, move: int, names: Names, your: str = "your") -> str:
    kind = kind_of(move)
    if kind == MAKE:
        parts = [f"the {_cards(held)} from {your} hand"] if (held := moves.from_hand(move)) else []
        for slot in range(SLOTS):
            dug = [
                card_words(state.storage.card(state.to_move * SLOTS + slot, depth))
                for depth in range(moves.from_slot(move, slot))
            ]
            parts += [f"the {listing(dug)} from slot {slot + 1}"] if dug else []
        return f"make the pizza {pizza_name(state.pizza[state.to_move])} with {listing(parts)}"
    if kind == EXCHANGE:
        given = side(state, state.to_move, moves.own_slots(move), card_words)
        taken = side(state, moves.partner_of(move), moves.their_slots(move), card_words)
        cards = f"your {given} for their {taken}" if your == "your" else f"the {given} for the {taken}"
        return f"give {names[moves.partner_of(move)]} {cards}: {equation(state, move)}"
    if kind == SWAP:
        return f"swap {your} top pizza for the exchange pizza, {pizza_name(state.exchange_pizza)}"
    if kind == GIFT:
        return f"give {your} next pizza to {names[detail_of(move)]}"
    if kind == END:
        return "end the turn"
    verb = "put" if kind == PLACE else "store"
    return f"{verb} the {card_words(moves.card_put(move))} on slot {moves.slot_put(move) + 1}"


def why(state: LoveState, move: int, names: Names) -> str:
    kind, seat = kind_of(move), state.to_move
    if kind == MAKE:
        is_heart = pizzas.is_heart(state.pizza[seat])
        left = state.pile[seat] - is_heart
        return (
            f"{'gives a pizza away too, and ' * is_heart}leaves you {plural(left, 'pizza')}"
            if left > 0
            else "wins the game"
        )
    if kind == EXCHANGE:
        return f"gets the {_cards(groups(state, move)[1])} by {equation(state, move)}"
    if kind == SWAP:
        return f"takes {pizza_name(state.exchange_pizza)}, and leaves {pizza_name(state.pizza[seat])} in the middle"
    if kind == GIFT:
        return f"{names[detail_of(move)]} then has {plural(state.score(detail_of(move)) + 1, 'pizza')}"
    if kind == END:
        return "you have no card to store"
    top = state.storage.tops[seat * SLOTS + moves.slot_put(move)]
    return "fills an empty slot" if top == NO_CARD else f"covers the {card_words(top)}"


def report(state: LoveState, move: int, names: Names) -> str:
    name = names[state.to_move]
    return does(name, advise(state, move, names, "your" if name.lower() == "you" else "their"))


def events(before: LoveState, move: int, after: LoveState, names: Names) -> list[str]:
    kind, detail, name = kind_of(move), detail_of(move), names[before.to_move]
    if kind == TURN and before.exchange_pizza != after.exchange_pizza:
        return [f"the exchange pizza is {pizza_name(detail)}"]
    if kind == TURN:
        return [does(name, f"turn the pizza {pizza_name(detail)}, with {after.score(before.to_move)} left")]
    return [does(name, f"draw {spoken_card(detail)}")] if kind == DRAW and detail != UNKNOWN_CARD else []


def chance_prompt(state: LoveState, names: Names) -> str:
    if state.storage.unknown_tops:
        seat, slot = divmod(bits.lowest(state.storage.unknown_tops), SLOTS)
        return f"Which card is on top of slot {slot + 1} of {names[seat]}?"
    if state.step == DRAWING:
        return f"Which cards did you draw? ({HAND_SIZE - state.hands[state.to_move].size()} to go, like 2 7 x)"
    if state.pizza[state.to_move] != NO_PIZZA:
        return "Which is the exchange pizza? (like 2+3)"
    return f"Which pizza is turned for {names[state.to_move]}? (like 2+3)"
