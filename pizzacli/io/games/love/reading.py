"""Turns a Pizza Love file into a state, and refuses one that cannot occur."""

from typing import Any

from pizzacli.arithmetic import cardset
from pizzacli.errors import InputError, at, plural
from pizzacli.games import bits
from pizzacli.games.love.moves import DEALING, DRAWING, GIVING, PLACING, TURNING
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.love.table import HAND_SIZE
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.toppings import DECK_SIZE, UNKNOWN_CARD
from pizzacli.io.game import Ask
from pizzacli.io.games.love.doubts import doubts
from pizzacli.io.games.love.model import LoveOptions, LovePosition
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import check_winners, read_seat, read_turn
from pizzacli.io.schema.piles import CardReader, PizzaReader, pile_notes


def read_position(model: LovePosition) -> LoveState:
    state = LoveState(len(model.players), model.options.for_table(len(model.players)))
    read_turn(state, model, model.players)
    with at("turn"):
        state.turn = state.to_move if model.turn is None else read_seat(model.turn, model.players)
    state.step, state.swapped, state.made = model.step, model.swapped, model.made
    state.exchanges, state.idle = model.exchanges, model.idle
    _read_pizzas(state, model)
    _read_cards(state, model)
    if state.exchanges > state.options.max_exchanges:
        raise InputError(f"the option max_exchanges allows only {state.options.max_exchanges}", "exchanges")
    if state.idle > state.players - (not state.over):
        raise InputError("after so many idle turns the game would be over; give fewer", "idle")
    has_ended = state.idle == state.players or state.score(state.to_move) == 0
    check_winners(state, state.leaders(-1) if has_ended else 0)
    _check_pizzas(state)
    _check_step(state)
    model.doubts.extend(doubts(state, model))
    return state


def _read_pizzas(state: LoveState, model: LovePosition) -> None:
    pizzas = PizzaReader(state.options.pizzas)
    for seat, player in enumerate(model.players):
        state.pile[seat] = state.options.pizzas_each(state.players) - 1 if player.pile is None else player.pile
        if player.pizza is not None:
            with at("players", seat, "pizza"):
                state.pizza[seat] = pizzas.one(player.pizza, f"seat {seat + 1}'s pizza")
    if model.exchange_pizza is not None:
        with at("exchange_pizza"):
            state.exchange_pizza = pizzas.one(model.exchange_pizza, "the exchange pizza")
    with at("used_pizzas"):
        state.pizzas.used = bits.mask_of(pizzas.several(model.used_pizzas, "among the used pizzas"))
    state.pizzas.unseen = pizzas.unseen()
    state.pizzas.size = bits.size(state.pizzas.unseen)
    needed = sum(state.pile) + (state.exchange_pizza == NO_PIZZA)
    if needed > state.pizzas.size:
        raise InputError(f"the piles need {plural(needed, 'pizza')}, but {state.pizzas.size} are unseen", "players")


def _read_cards(state: LoveState, model: LovePosition) -> None:
    cards = CardReader()

    def read_stack(value: Any) -> list[int]:
        stack = fields.read_list(
            [] if value is None else value,
            lambda card: UNKNOWN_CARD if fields.is_unknown(card) else cards.one(card, "stored"),
        )
        if len(stack) > DECK_SIZE:
            raise InputError(f"the game has only {DECK_SIZE} cards")
        cards.unknown += stack.count(UNKNOWN_CARD)
        return stack

    for seat, player in enumerate(model.players):
        cards.hand(state.hands[seat], player.hand, seat, HAND_SIZE)
        with at("players", seat, "storage"):
            stacks = fields.read_list(player.storage, read_stack)
            if len(stacks) > SLOTS:
                raise InputError(f"a storage has {SLOTS} slots, not {len(stacks):,}")
        for slot, stack in enumerate(stacks):
            for card in stack:
                state.storage.push(seat * SLOTS + slot, card)
    for key in ("to_place", "partner_gets"):
        with at(key):
            lifted = fields.read_list(getattr(model, key), lambda card: cards.one(card, "being exchanged"))
            if len(lifted) > SLOTS:
                raise InputError(f"an exchange brings at most {SLOTS} cards")
        setattr(state, key, cardset.pack(lifted))
    if (model.partner is not None) != bool(state.partner_gets):
        raise InputError('"partner" and "partner_gets" go together; give both or neither', "partner")
    with at("partner"):
        state.partner = state.to_move if model.partner is None else read_seat(model.partner, model.players)
    cards.fill(state.deck, model)


def _check_pizzas(state: LoveState) -> None:
    if (state.exchange_pizza == NO_PIZZA) != (state.step == DEALING):
        raise InputError('give the exchange pizza, unless the step is "deal"', "exchange_pizza")
    dealt = sum(pizza != NO_PIZZA for pizza in state.pizza)
    for seat in range(state.players):
        if state.step == DEALING:
            is_due = (seat - state.turn) % state.players >= dealt
        else:
            is_due = seat == state.to_move and (
                state.step in (GIVING, TURNING) or (state.over and not state.score(seat))
            )
        if (state.pizza[seat] == NO_PIZZA) != is_due:
            problem = (
                "at this step its next pizza is not turned yet" if is_due else '"pizza" is missing; add the top one'
            )
            raise InputError(problem, f"players[{seat}].pizza")
        if is_due and state.pile[seat] == 0 and not state.over:
            raise InputError("with no pizzas left, this seat would have won", f"players[{seat}].pile")
    if state.step == DEALING and state.to_move != (state.turn + dealt) % state.players:
        raise InputError("the first pizzas are turned in order; check to_move", "to_move")


def _check_step(state: LoveState) -> None:
    if bool(state.to_place) != (state.step == PLACING) or (state.partner_gets and not state.to_place):
        raise InputError('step "place" and "to_place" go together; give both or neither', "to_place")
    if state.partner_gets and state.partner == state.to_move:
        raise InputError("the partner is another seat than the one to move", "partner")
    places_second = state.step == PLACING and not state.partner_gets
    if state.step != DEALING and (state.to_move != state.turn) != places_second:
        raise InputError("another seat moves only to place its cards, after the seat whose turn it is", "turn")
    if state.step == DRAWING and (state.deck.pile == 0 or state.hands[state.to_move].size() == HAND_SIZE):
        raise InputError("no card can be drawn now; leave the key out", "step")


def new_state(players: int, options: dict[str, Any]) -> LoveState:
    with at("options"):
        settings = fields.validate(LoveOptions, options)
    return LoveState(players, settings.for_table(players))


def take_seat(state: LoveState, seat: int, ask: Ask) -> None:
    state.hands[seat].secret = False


def assumptions(state: LoveState, model: LovePosition) -> list[str]:
    return pile_notes(model, ["draw_pile"])
