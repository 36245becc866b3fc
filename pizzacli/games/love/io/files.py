"""Reads, checks and writes the position files of Pizza Love."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.exchange import exchange_rules_for
from pizzacli.arithmetic.operators import operators_text
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, PIZZAS
from pizzacli.core.state import MAX_PLAYERS
from pizzacli.core.toppings import DECK_SIZE, UNKNOWN_CARD
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.games.love.rules.moves import ACTING, DEALING, DRAWING, GIVING, PLACING, TURNING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.love.rules.table import HAND_SIZE, PIZZAS_EACH, Options
from pizzacli.io.interfaces import Ask, PositionFormat
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel, check_winners, read_seat, read_turn
from pizzacli.io.schema.fields import Bool, SeatName, list_of, unchecked
from pizzacli.io.schema.options import RecipeOptions, WithPizzaChoice, write_pizza_choice
from pizzacli.io.schema.piles import CardReader, PizzaReader, WithDeck, WithPizzas, pile_notes, write_deck, written_hand
from pizzacli.io.schema.toppings import (
    TOPPING,
    Cards,
    HandField,
    PizzaField,
    write_card,
    write_cards,
    write_pizza,
    write_pizzas,
)

STEPS = ("act", "place", "gift", "turn", "draw", "deal")  # A file's name for each value of `LoveState.step`.
USUAL_EXCHANGES, MOST_EXCHANGES = 6, 100


class LoveOptions(WithPizzaChoice, RecipeOptions):
    """`way` and `must_multiply` are accepted, so that one set of house rules serves all games, but do not apply."""

    dig: Bool = Field(True, description="Whether a card uncovered for a pizza may be used for it too.")
    max_exchanges: Annotated[int, fields.whole(0, MOST_EXCHANGES)] = Field(
        USUAL_EXCHANGES, description="The limit for each turn."
    )
    pizzas_each: Annotated[int, fields.whole(1, PIZZAS_EACH)] = Field(
        PIZZAS_EACH, description="How many pizzas each player is dealt."
    )

    def for_table(self, players: int) -> Options:
        self.check_enough(players + 1, f"{players} players and the exchange")
        return Options(exchange_rules_for(self.operators), self.dig, self.max_exchanges, self.pizzas, self.pizzas_each)


class LovePlayer(PlayerModel):
    pizza: PizzaField = Field(None, description="The top pizza.")
    pile: Annotated[int | None, fields.whole(0, PIZZAS)] = Field(
        None, description="Pizzas under it. Default: as after the deal, which is 7 under the usual options."
    )
    hand: HandField = Field(HAND_SIZE - 1, description='Toppings, "x" or "?", or a count. Default: 4.')
    storage: Annotated[Any, unchecked(list_of(list_of(TOPPING)))] = Field([], description="Four stacks, bottom to top.")


class LovePosition(WithDeck, WithPizzas):
    """A position of Pizza Love."""

    exchange_pizza: PizzaField = Field(None, description="The pizza in the middle.")
    step: Annotated[int, fields.one_of(STEPS)] = Field(ACTING, description="Where the turn stands. Default: act.")
    turn: SeatName = Field(None, description="Whose turn it is. Default: to_move.")
    swapped: Bool = Field(False, description="Whether this turn's swap is spent.")
    made: Bool = Field(False, description="Whether a pizza was made this turn.")
    exchanges: Annotated[int, fields.whole(0, MOST_EXCHANGES)] = Field(0, description="Exchanges made this turn.")
    idle: Annotated[int, fields.whole(0, MAX_PLAYERS)] = Field(
        0, description="Turns in a row without making or storing."
    )
    to_place: Cards = Field([], description="At step `place`, the cards that the seat to move has to place.")
    partner: SeatName = Field(None, description="The other seat of the exchange, while it waits to place its cards.")
    partner_gets: Cards = Field([], description="The cards that the partner will place.")
    options: LoveOptions = fields.options(LoveOptions)
    players: list[LovePlayer] = Field(description="The seats, clockwise.")


def _implausibilities(state: LoveState, model: LovePosition) -> Iterator[InputError]:
    """Yields the reasons why a position that can be played cannot have come about by the rules."""
    left = [state.score(seat) for seat in range(state.players)]
    dealt = state.options.pizzas_dealt(state.players)
    made = dealt * state.players - sum(left)
    gifts = sum(max(0, count - dealt) for count in left)
    if gifts > made:
        yield InputError(
            f"{listing(left)} pizzas cannot be left: each starts with {dealt}, "
            "and only gains one when another player makes a pizza",
            "players[0].pile",
        )
    elif bits.size(state.pizzas.used) > made and any("pile" in player.model_fields_set for player in model.players):
        yield InputError(f"with {listing(left)} left, only {plural(made, 'pizza')} can have gone", "used_pizzas")
    for seat, hand in enumerate(state.hands):
        if seat != state.turn and hand.size() == HAND_SIZE:
            yield InputError(
                f"seat {seat + 1} holds {HAND_SIZE} cards, but a turn ends by storing one", f"players[{seat}].hand"
            )


def _read_pizzas(state: LoveState, model: LovePosition) -> None:
    pizzas = PizzaReader(state.options.pizzas)
    for seat, player in enumerate(model.players):
        state.pile[seat] = state.options.pizzas_dealt(state.players) - 1 if player.pile is None else player.pile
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
    """Raises InputError unless exactly those pizzas are face up that the step calls for."""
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
    """Raises InputError unless the step agrees with the seat to move and with the cards."""
    if bool(state.to_place) != (state.step == PLACING) or (state.partner_gets and not state.to_place):
        raise InputError('step "place" and "to_place" go together; give both or neither', "to_place")
    if state.partner_gets and state.partner == state.to_move:
        raise InputError("the partner is another seat than the one to move", "partner")
    places_second = state.step == PLACING and not state.partner_gets
    if state.step != DEALING and (state.to_move != state.turn) != places_second:
        raise InputError("another seat moves only to place its cards, after the seat whose turn it is", "turn")
    if state.step == DRAWING and (state.deck.pile == 0 or state.hands[state.to_move].size() == HAND_SIZE):
        raise InputError("no card can be drawn now; leave the key out", "step")


class LoveFormat(PositionFormat[LoveState]):
    model = LovePosition

    def new_state(self, players: int, options: dict[str, Any]) -> LoveState:
        with at("options"):
            settings = fields.validate(LoveOptions, options)
        return LoveState(players, settings.for_table(players))

    def read(self, model: LovePosition) -> LoveState:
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
        model.doubts.extend(_implausibilities(state, model))
        return state

    def write(self, state: LoveState) -> dict[str, Any]:
        options = state.options
        data: dict[str, Any] = {
            "options": {
                "operators": operators_text(options.barter.operators),
                "dig": options.dig,
                "max_exchanges": options.max_exchanges,
                **write_pizza_choice(options.pizzas),
                **({} if options.pizzas_each == PIZZAS_EACH else {"pizzas_each": options.pizzas_each}),
            },
            "step": STEPS[state.step],
            "turn": state.turn + 1,
            "swapped": state.swapped,
            "exchanges": state.exchanges,
        }
        optional = {
            "made": state.made,
            "idle": state.idle,
            "to_place": write_cards(state.to_place),
            "partner": state.partner_gets and state.partner + 1,
            "partner_gets": write_cards(state.partner_gets),
            "exchange_pizza": state.exchange_pizza != NO_PIZZA and write_pizza(state.exchange_pizza),
        }
        data.update((key, value) for key, value in optional.items() if value)
        data["players"] = [
            {
                **({} if state.pizza[seat] == NO_PIZZA else {"pizza": write_pizza(state.pizza[seat])}),
                "pile": state.pile[seat],
                "hand": written_hand(state.hands[seat]),
                "storage": [list(map(write_card, state.storage.cards(seat * SLOTS + slot))) for slot in range(SLOTS)],
            }
            for seat in range(state.players)
        ]
        return data | write_deck(state.deck) | {"used_pizzas": write_pizzas(state.pizzas.used)}

    def assumptions(self, state: LoveState, model: Any) -> list[str]:
        return pile_notes(model, ["draw_pile"])

    def take_seat(self, state: LoveState, seat: int, ask: Ask) -> None:
        state.hands[seat].secret = False
