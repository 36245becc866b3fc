"""Which cards a plan could ever use. It needs no solver, and so is quick to import."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS

Goal = tuple[int, ...]  # the pizzas to make, in order


def goals(state: LoveState) -> list[Goal]:
    """One's own pizza; the exchange pizza, by swapping; or both, by swapping away the pizza that is turned next."""
    own, other = state.pizza[state.turn], state.exchange_pizza
    if state.swapped:
        return [(own,)]
    goes_on = state.pile[state.turn] > pizzas.is_heart(own)
    return [(own,), (other,), (own, other)] if goes_on else [(own,), (other,)]


def closed_slots(state: LoveState) -> list[tuple[int, int]]:
    """In mid-exchange, the (seat, slot) on which the partner is assumed to put their cards: the lowest stack."""
    if not state.partner_gets:
        return []
    return [(state.partner, min(range(SLOTS), key=lambda slot: state.storage.heights[state.partner * SLOTS + slot]))]


def open_tops(state: LoveState) -> dict[tuple[int, int], int]:
    """The card on each (seat, slot) of the others that a plan may exchange for."""
    return {
        (seat, slot): state.storage.tops[seat * SLOTS + slot]
        for seat in range(state.players)
        for slot in bits.members(state.storage.filled(seat))
        if seat != state.turn and (seat, slot) not in closed_slots(state)
    }


def most_exchanges(state: LoveState) -> int:
    return min(state.options.max_exchanges - state.exchanges, len(open_tops(state)))


def reachable(state: LoveState, slot: int, goal: Goal, exchanges: int) -> list[int]:
    """The slot's cards from the top, as far down as the pizzas and so many exchanges could dig."""
    wanted = [topping for pizza in goal for topping in pizzas.TOPPINGS[pizza]]
    cards: list[int] = []
    for card in reversed(state.storage.cards(state.turn * SLOTS + slot)):
        if card == UNKNOWN_CARD or exchanges < 0:
            break
        if card in wanted:
            wanted.remove(card)
        elif card != FANTASY:
            exchanges -= 1
        if exchanges >= 0:
            cards.append(card)
    return cards


def supply(state: LoveState, goal: Goal, exchanges: int) -> int:
    """A card set with every card that could go into the goal."""
    exchanges = min(exchanges, most_exchanges(state))
    cards = [card for slot in range(SLOTS) for card in reachable(state, slot, goal, exchanges)]
    cards += open_tops(state).values() if exchanges else []
    return state.hands[state.turn].cards + state.to_place + cardset.pack(cards)


def lacking(state: LoveState, goal: Goal, exchanges: int) -> list[int]:
    """The goal's toppings that are nowhere in the supply."""
    return cardset.unpack(cardset.lacking(supply(state, goal, exchanges), sum(pizzas.CARDS[pizza] for pizza in goal)))


def may_supply(state: LoveState, goal: Goal, exchanges: int) -> bool:
    """False proves that so many exchanges cannot make the goal."""
    return len(lacking(state, goal, exchanges)) <= cardset.count(supply(state, goal, exchanges), FANTASY)
