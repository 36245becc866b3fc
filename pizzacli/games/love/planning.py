"""Converts a state into a problem for the planner in `solver.love`, and the planner's solution back into moves.

The other players choose where their new cards go. A plan assumes that they put them on the slots that they gave
from, and it never counts on such a slot again.
"""

from librt.random import Random

from pizzacli.arithmetic import cardset
from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, encode, resolve_chance
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import DEPTH_BITS, GIFT, GIVING, PLACE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.solver.love.problem import Exchange, Goal, Placing, Solution, TurnProblem


def turn_problem(state: LoveState) -> TurnProblem:
    """Describes the rest of the turn for the seat whose turn it is."""
    storage, closed = state.storage, [(state.partner, slot) for slot in _partners_slots(state)]
    return TurnProblem(
        goals=_goals(state),
        hand=state.hands[state.turn].cards,
        to_place=state.to_place,
        stacks=[storage.cards(state.turn * SLOTS + slot) for slot in range(SLOTS)],
        rival_tops={
            (seat, slot): storage.tops[seat * SLOTS + slot]
            for seat in range(state.players)
            for slot in bits.members(storage.filled(seat))
            if seat != state.turn and (seat, slot) not in closed
        },
        exchanges_left=state.options.max_exchanges - state.exchanges,
        dig=state.options.dig,
        exchange_rule=state.options.barter,
    )


def _goals(state: LoveState) -> list[Goal]:
    """Returns the seat's pizza, the exchange pizza, and both in a row, as far as the swap and the pile allow."""
    own, other = state.pizza[state.turn], state.exchange_pizza
    if state.swapped:
        return [(own,)]
    goes_on = state.pile[state.turn] > pizzas.is_heart(own)
    return [(own,), (other,), (own, other)] if goes_on else [(own,), (other,)]


def _partners_slots(state: LoveState) -> list[int]:
    """Returns where the partner of an exchange in progress is assumed to put its cards: on its lowest stack."""
    if not state.partner_gets:
        return []
    return [min(range(SLOTS), key=lambda slot: state.storage.heights[state.partner * SLOTS + slot])]


def solution_line(start: LoveState, solution: Solution) -> Line:
    """Returns the moves that carry a solution out. Chance outcomes are made up, and no move depends on them."""
    state, rng, their_slots = start.copy(), Random(0), _partners_slots(start)
    line: Line = []

    def play(move: int) -> None:
        line.append((state.copy(), move))
        state.apply(move)
        resolve_chance(state, rng)

    for action in solution.actions:
        if isinstance(action, Exchange):
            their_slots = action.their_slots
            play(moves.exchange(bits.mask_of(action.own_slots), action.partner, bits.mask_of(their_slots)))
        elif isinstance(action, Placing):
            theirs = cardset.unpack(state.partner_gets)
            for card, slot in action.cards:
                play(moves.putting(PLACE, card, slot))
            for index, card in enumerate(theirs):
                play(moves.putting(PLACE, card, their_slots[index % len(their_slots)]))
        else:
            if action.pizza == state.exchange_pizza:
                play(SWAP)
            depths = sum(1 << slot * DEPTH_BITS for slot in action.slots)
            play(moves.making(bits.mask_of(action.toppings), action.fantasy, depths))
            if state.step == GIVING:
                play(encode(GIFT, min((seat for seat in range(state.players) if seat != state.turn), key=state.score)))
    return line
