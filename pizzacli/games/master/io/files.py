"""Reads and writes the position files of Master of Pizza, and refuses positions that cannot occur.

A `history` must end with the cards of `trick`, and its earlier cards count as used. Where the stacks list fewer cards
than the tricks taken, the rest are taken to lie under them, and the advice says so.
"""

import functools
from collections.abc import Iterator
from typing import Any

from pizzacli.core import bits
from pizzacli.core.state import detail_of, kind_of
from pizzacli.errors import InputError, at, plural, quote
from pizzacli.games.master.io.completion import most_points
from pizzacli.games.master.io.notation import (
    order_names,
    parse_move,
    read_card,
    read_kind,
    read_order,
    read_typed_order,
)
from pizzacli.games.master.io.schema import STEPS, MasterOptions, MasterPlayer, MasterPosition, write_options
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import (
    ALL_CARDS,
    FIRST_ORDER,
    HIDDEN,
    KINDS,
    LARGE,
    ORDERS,
    SCORED,
    SIZE_NAMES,
    SIZES,
    UNKNOWN_VALUE,
    UNSURE,
    VALUES,
    Seat,
    card_kind,
    card_of,
    cards_of_kind,
    order_size,
    pushed,
    stack_values,
)
from pizzacli.games.master.rules.state import DEALING, PLAY, SCORING, SHOWING, TRICKS, MasterState
from pizzacli.io.interfaces import Ask, PositionFormat
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import CardCounter, check_winners, read_hand, read_turn, write_hand
from pizzacli.io.schema.fields import UNKNOWN
from pizzacli.io.text.safe import fold


def _inconsistencies(state: MasterState, model: MasterPosition) -> Iterator[InputError]:
    """Yields the signs that a position cannot have come about by the rules. They are warnings, as it can be played."""
    for index, seat in enumerate(state.seats):
        count = SIZES - seat.orders_left
        most = most_points([*bits.members(seat.sizes(SCORED)), *reversed(bits.members(seat.sizes(UNSURE)))][:count])
        if seat.score > most:
            cause = f"its {plural(count, 'scored order')} can give at most {most}" if count else "has scored no order"
            yield InputError(
                f"seat {index + 1} has {plural(seat.score, 'point')}, but {cause}", f"players[{index}].score"
            )
    is_first_trick = state.step == TRICKS and state.seats[state.to_move].hand_size() == state.options.hand_size
    leader = (state.to_move - state.trick_size) % state.players
    if is_first_trick and "starter" in model.model_fields_set and state.starter != leader:
        yield InputError(f"the starter leads the first trick, and that is seat {leader + 1}", "starter")


class _Reader:
    """Fills in a new state from a file's model, and checks that its cards, orders and round fit together."""

    def __init__(self, state: MasterState, model: MasterPosition) -> None:
        self.state = state
        self.model = model
        self.kinds = state.options.kinds
        self.stock = CardCounter(lambda card: 1, state.options.card_name)

    def read(self) -> None:
        state = self.state
        with at("trick"):
            self._read_trick()
        for seat, player in enumerate(self.model.players):
            with at("players", seat, "stacks"):
                self._read_stacks(seat, player.stacks)
            with at("players", seat):
                self._read_orders(state.seats[seat], player)
            state.seats[seat].score = player.score
        used = self._read_used()
        plays = self._read_history(used)
        state.played = bits.mask_of(list(self.stock.taken))
        for seat, player in enumerate(self.model.players):
            with at("players", seat, "hand"):
                self._read_hand(seat, player.hand)
        state.unseen &= ~bits.mask_of(list(self.stock.taken))
        self._count_played(self._settle_hands(), used)
        self._remember(plays)
        self._read_used_orders()
        self._settle_round()
        check_winners(state, state.leaders(1) if state.step == SCORING and state.is_last_round() else 0)

    # Cards

    def _take(self, value: Any, place: str) -> int:
        return self.stock.take(read_card(value, self.kinds), place)

    def _read_trick(self) -> None:
        state = self.state
        cards = fields.read_list(self.model.trick, lambda card: self._take(card, "in the trick"))
        if len(cards) >= state.players:
            raise InputError(f"a trick of {len(cards)} cards is over; put its cards on its winner's stacks")
        for index, card in enumerate(cards):
            state.add_to_trick((state.to_move - len(cards) + index) % state.players, card)

    def _read_stacks(self, seat: int, stacks: Any) -> None:
        if not isinstance(stacks, dict):
            raise InputError(f'expected an object like {{"{self.kinds[0]}": [6, 2]}}, not {quote(stacks)}')
        given: set[int] = set()
        for name, stack in stacks.items():
            with at(str(name)):
                kind = read_kind(name, self.kinds)
                if kind in given:
                    raise InputError(f"the {self.kinds[kind]} stack is given twice; keep one")
                given.add(kind)
                if stack is not None:
                    self._read_stack(seat, kind, stack)

    def _read_stack(self, seat: int, kind: int, stack: Any) -> None:
        def read_value(value: Any) -> int:
            if fields.is_unknown(value):
                return UNKNOWN_VALUE
            if isinstance(value, str) and fields.as_whole(value) is None:
                card = read_card(value, self.kinds)
                if card_kind(card) != kind:
                    raise InputError(f"{quote(value)} does not belong on the {self.kinds[kind]} stack; move it")
            else:
                card = card_of(kind, fields.read_whole(value, 0, VALUES - 1))
            return self.stock.take(card, f"on seat {seat + 1}'s stack") % VALUES

        values = fields.read_list(stack, read_value) if isinstance(stack, list) else [read_value(stack)]
        if len(values) > VALUES:
            raise InputError(f"there are only {VALUES} cards of a kind, not {len(values):,}")
        if values and values[-1] == UNKNOWN_VALUE:
            raise InputError("the top card of a stack, the last one listed, lies face up; give its value")
        for value in values:
            if value == UNKNOWN_VALUE:
                self.state.stacks[seat * KINDS + kind] = pushed(self.state.stacks[seat * KINDS + kind], value)
            else:
                self.state.add_to_stack(seat, card_of(kind, value))
        self.state.buried[kind] += values.count(UNKNOWN_VALUE)

    def _read_used(self) -> list[int]:
        with at("used"):
            return fields.read_list(self.model.used, lambda card: self._take(card, "among the used cards"))

    def _read_history(self, used: list[int]) -> list[int]:
        """Returns the cards played in the history, in order. It adds to `used` those that lie nowhere on the table."""
        played: list[int] = []
        for index, text in enumerate(self.model.history or []):
            with at("history", index):
                move = parse_move(self.state, fold(text))
                card = detail_of(move)
                if kind_of(move) != PLAY:
                    continue
                if card in played:
                    raise InputError(f"{self.state.options.card_name(card)} is played twice; remove one")
                played.append(card)
                if not self.stock.taken[card]:
                    used.append(self.stock.take(card, "played in the history"))
        return played

    def _remember(self, plays: list[int]) -> None:
        """Stores the history in the state if it ends with this trick. Only then does it tell who played each card."""
        trick = trick_cards(self.state)[-len(plays) :]
        if plays[len(plays) - len(trick) :] == trick:
            for card in plays:
                self.state.remember(card)

    def _read_hand(self, index: int, value: Any) -> None:
        if value is not None:
            place = f"in seat {index + 1}'s hand"
            hand = read_hand(value, lambda card: self._take(card, place), self.state.options.hand_size)
            seat = self.state.seats[index]
            seat.hand, seat.unknown, seat.secret = bits.mask_of(hand.known), hand.unknown, hand.secret

    def _settle_hands(self) -> int:
        """Checks the hand sizes, fills in those left out, sets the step, and returns the number of tricks taken."""
        state, model = self.state, self.model
        full = state.options.hand_size
        dealing = model.step == DEALING
        turns = [(seat - state.to_move) % state.players for seat in range(state.players)]
        # `extra` is how many more cards each seat holds than the seat to move.
        if dealing:
            extra = [int(turn >= (state.starter - state.to_move) % state.players > 0) for turn in turns]
        else:
            extra = [-int(turn >= state.players - state.trick_size) for turn in turns]
        given = [seat for seat, player in enumerate(model.players) if player.hand is not None]
        if not given:
            raise InputError("no hand is given; list the cards of the seat to move", f"players[{state.to_move}].hand")
        sizes = [state.seats[seat].hand_size() - extra[seat] for seat in sorted(given, key=turns.__getitem__)]
        cards = max(sizes, key=sizes.count)
        for seat in range(state.players):
            held, due = state.seats[seat].hand_size(), cards + extra[seat]
            if not 0 <= due <= full or cards > full - dealing:
                raise InputError(
                    f"with {plural(state.trick_size, 'card')} in the trick and seat {state.to_move + 1} to move, "
                    f"hands of these sizes cannot occur; check the hands, trick and to_move",
                    f"players[{given[0]}].hand",
                )
            if seat not in given:
                state.seats[seat].unknown = due
            elif held != due:
                raise InputError(
                    f"seat {seat + 1} holds {plural(held, 'card')}, but going by the other hands, the trick and "
                    f"to_move it should hold {due}; correct one of them",
                    f"players[{seat}].hand",
                )
        self._settle_step(cards)
        return 0 if dealing else full - cards

    def _settle_step(self, cards: int) -> None:
        state, step = self.state, self.model.step
        usual = TRICKS if cards else SCORING
        if step is not None and step != usual and (state.trick_size if step == DEALING else step != SHOWING or cards):
            raise InputError(f'the hands and the trick make this step "{STEPS[usual]}"; leave the key out', "step")
        state.step = usual if step is None else step
        if (step == SHOWING) != (self.model.showing is not None):
            raise InputError('step "show" and "showing" go together; give both or neither', "showing")
        if self.model.showing is not None:
            state.showing = self.model.showing
            if state.seats[state.to_move].order(state.showing) != HIDDEN:
                raise InputError(f"seat {state.to_move + 1} holds no hidden order of that size", "showing")

    def _count_played(self, tricks: int, used: list[int]) -> None:
        """Checks the stacks against the tricks taken, and counts the played cards that the file does not name."""
        state = self.state
        won = listed = 0
        for seat in range(state.players):
            cards = sum(len(stack_values(state.stacks[seat * KINDS + kind])) for kind in range(KINDS))
            listed += cards
            won += -(-cards // state.players)
            if won > tricks:
                raise InputError(
                    f"the stacks need at least {plural(won, 'trick')}, but with hands of {state.options.hand_size} "
                    f"dealt, {tricks} can have been taken; check the hands, the stacks and the option hand_size",
                    f"players[{seat}].stacks",
                )
        for kind in range(KINDS):
            named = sum(card_kind(card) == kind for card in used)
            listed += max(0, named - state.buried[kind])  # A used card may be one of the stacks' "?".
            state.buried[kind] = max(0, state.buried[kind] - named)
            if state.buried[kind] > bits.size(state.unseen & cards_of_kind(kind)):
                raise InputError(
                    f'the stacks hold more than the {VALUES} {self.kinds[kind]} cards; remove a "?"',
                    "players",
                )
        state.unlisted = tricks * state.players - listed
        if state.unlisted < 0:
            raise InputError(
                f"{plural(listed, 'card')} are named as played, more than the {plural(tricks, 'trick')} taken can hold",
                "used" if self.model.used else "history",
            )

    # Orders

    def _read_orders(self, seat: Seat, player: MasterPlayer) -> None:
        scored = set(player.scored)
        with at("orders"):
            if isinstance(player.orders, list):
                held = self._read_order_list(player.orders)
                seat.orders_left = len(held)
            else:
                held = {size: UNSURE for size in range(SIZES) if size not in scored}
                count = len(held) if player.orders is None else player.orders
                seat.orders_left = fields.read_whole(count, 0, len(held))
        if scored & set(held):
            raise InputError("a size cannot be both held and scored; remove one", "scored")
        for size in range(SIZES):
            seat.set_order(size, held.get(size, SCORED))
        seat.deduce_sizes()

    def _read_order_list(self, values: list[Any]) -> dict[int, int]:
        held: dict[int, int] = {}
        for index, value in enumerate(values):
            with at(index):
                if isinstance(value, str) and "+" not in value and "," not in value:
                    size, order = fields.read_word(value, SIZE_NAMES), HIDDEN
                else:
                    order = read_order(value, self.kinds)
                    size = order_size(order)
                if size in held:
                    raise InputError(f"this is a second {SIZE_NAMES[size]} order; a player has one of each size")
                held[size] = order
        return held

    def _read_used_orders(self) -> None:
        state = self.state
        with at("used_orders"):
            used = fields.read_list(self.model.used_orders, lambda order: read_order(order, self.kinds))
            fits = all(sum(order_size(order) == size for order in used) <= state.players for size in range(SIZES))
            state.used_orders = sum(orders.one(order) for order in used) if fits else 0
            if not fits or not orders.scored_layouts(state.seats, state.used_orders):
                raise InputError("more orders of a size are listed than the players have scored; check their orders")

    def _settle_round(self) -> None:
        state = self.state
        scoring = state.step in (SCORING, SHOWING)
        waiting = (state.to_move - state.starter) % state.players
        for index, seat in enumerate(state.seats):
            has_chosen = scoring and (state.over or (index - state.starter) % state.players < waiting)
            if seat.orders_left == 0 and not has_chosen:
                raise InputError(
                    "with all three orders scored, the game would be over; check the orders, to_move and starter",
                    f"players[{index}].orders",
                )
            earliest = SIZES - seat.orders_left + 1 - has_chosen
            if self.model.round is not None and self.model.round < earliest:
                raise InputError(
                    f"holding {plural(seat.orders_left, 'order')} takes until round {earliest}, as only one is "
                    f"scored a round; check the orders and the round",
                    f"players[{index}].orders",
                )
            state.round = self.model.round or max(state.round, earliest)

        if state.round > state.options.rounds:
            raise InputError(
                f"this is round {state.round}, but by the option rounds the game has only {state.options.rounds}",
                "round",
            )


def trick_cards(state: MasterState) -> list[int]:
    return [state.trick_card(index) for index in range(state.trick_size)]


def _used_cards(state: MasterState) -> int:
    """Returns the set of cards that are neither unseen nor anywhere on the table."""
    placed = state.unseen | bits.mask_of(trick_cards(state))
    for seat in state.seats:
        placed |= seat.hand
    for place, stack in enumerate(state.stacks):
        placed |= bits.mask_of([card_of(place % KINDS, v) for v in stack_values(stack) if v != UNKNOWN_VALUE])
    return ALL_CARDS & ~placed


def _write_player(state: MasterState, index: int) -> dict[str, Any]:
    seat, kinds = state.seats[index], state.options.kinds
    cards = [state.options.card_name(card) for card in bits.members(seat.hand)]
    player: dict[str, Any] = {"hand": write_hand(cards, seat.unknown, seat.secret)}
    if seat.sizes(UNSURE):
        player["orders"] = seat.orders_left
        if seat.sizes(SCORED):
            player["scored"] = [SIZE_NAMES[size] for size in bits.members(seat.sizes(SCORED))]
    else:
        player["orders"] = [
            order_names(seat.order(size), kinds) if seat.order(size) < ORDERS else SIZE_NAMES[size]
            for size in bits.members(seat.held_sizes())
        ]
    stacks = {name: stack_values(state.stacks[index * KINDS + kind]) for kind, name in enumerate(kinds)}
    player["stacks"] = {
        name: [UNKNOWN if value == UNKNOWN_VALUE else value for value in values]
        for name, values in stacks.items()
        if values
    }
    player["score"] = seat.score
    return player


class MasterFormat(PositionFormat[MasterState]):
    model = MasterPosition

    def new_state(self, players: int, options: dict[str, Any]) -> MasterState:
        with at("options"):
            return MasterState(players, fields.validate(MasterOptions, options).for_table(players))

    def read(self, model: MasterPosition) -> MasterState:
        with at("options"):
            state = MasterState(len(model.players), model.options.for_table(len(model.players)))
        read_turn(state, model, model.players)
        _Reader(state, model).read()
        model.doubts.extend(_inconsistencies(state, model))
        return state

    def write(self, state: MasterState) -> dict[str, Any]:
        name = state.options.card_name
        data: dict[str, Any] = {"options": write_options(state.options), "round": state.round}
        if state.step in (DEALING, SHOWING):
            data["step"] = STEPS[state.step]
        if state.step == SHOWING:
            data["showing"] = SIZE_NAMES[state.showing]
        data["trick"] = [name(card) for card in trick_cards(state)]
        data["players"] = [_write_player(state, seat) for seat in range(state.players)]
        if used := _used_cards(state):
            data["used"] = [name(card) for card in bits.members(used)]
        if state.used_orders:
            data["used_orders"] = [
                order_names(order, state.options.kinds) for order in orders.listed(state.used_orders)
            ]
        return data

    def assumptions(self, state: MasterState, model: Any) -> list[str]:
        if state.step != TRICKS:
            return []
        notes = []
        if state.unlisted > 0:
            cards = plural(state.unlisted, "card")
            notes.append(f"Assumed: the stacks hide {cards} from earlier tricks that you did not list.")
        if not orders.all_known(state.seats[state.to_move]):
            notes.append("You did not say which orders you hold, so the advice is an average over all possible ones.")
        return notes

    def take_seat(self, state: MasterState, seat: int, ask: Ask) -> None:
        state.seats[seat].secret = False
        state.seats[seat].set_order(LARGE, FIRST_ORDER[LARGE])
        for size in range(LARGE):
            read = functools.partial(read_typed_order, kinds=state.options.kinds, size=size)
            state.seats[seat].set_order(size, ask(f"Which kinds does your {SIZE_NAMES[size]} order show?", read))

    def missing_cards(self, state: MasterState, seat: int) -> tuple[str, str] | None:
        if state.seats[seat].unknown:
            return "hand", "the cards in its hand"
        return None if state.step == TRICKS else ("orders", "the kinds on its orders")

    def history(self, state: MasterState) -> tuple[str, ...] | None:
        return tuple(f"play {state.options.card_name(state.plays[index])}" for index in range(state.remembered))
