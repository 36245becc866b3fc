"""Converts between board game states and position files, and refuses positions that cannot occur.

With a `die` and no `step`, the roller may still play kept cards, and the others have declined. The step `monkey`
without a card in `monkey` is the draw. A card that needs no choice takes effect when the position is read.
"""

from collections.abc import Collection, Iterator
from typing import Any

from pizzacli.core import bits
from pizzacli.core.pizzas import PIZZAS, PizzaPile
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.games.bellows.io.schema import (
    DIRECTIONS,
    REPLACINGS,
    STEPS,
    BellowsOptions,
    BellowsPosition,
    has_endless_turn,
    why_hard_to_fill,
    write_monkey_choice,
)
from pizzacli.games.bellows.rules import codes, monkeys, phases, turn
from pizzacli.games.bellows.rules.codes import HUNGRY, SECRET, SECRET_RACE, VARIANT_NAMES
from pizzacli.games.bellows.rules.monkeys import ONE_LESS
from pizzacli.games.bellows.rules.phases import FACE_UP
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import FaceDown
from pizzacli.games.bellows.rules.towers import ALL, FACES
from pizzacli.io.interfaces import Ask, PositionFormat
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import CardCounter, check_winners, read_hand, read_seat, read_turn, write_hand
from pizzacli.io.schema.options import write_pizza_choice
from pizzacli.io.schema.piles import PizzaReader, pile_notes
from pizzacli.io.schema.toppings import write_pizzas

_AFTER_THE_ROLL = (codes.MAKING, codes.PICKING, codes.FOLLOWING, codes.SHUFFLING, codes.TURNING)
_TURNS_IF_HARD_TO_FILL = 60  # a game under the usual rules takes about 20
_ENDLESS_TURN = (
    "a turn need never end: card 15 is drawn again after every pizza, and these pizzas cannot fill a box; "
    "add a monkey card that is not kept, or more pizzas"
)


def _implausible_values(state: BellowsState, model: BellowsPosition) -> Iterator[InputError]:
    """Yields errors for values that can be played, but that the rules could not have produced."""
    if state.has_die() and model.die == 0 and not bits.has(state.used_monkeys, ONE_LESS):
        is_in_play = bits.has(state.options.monkeys, ONE_LESS)
        played = f"; if card {ONE_LESS} has made it 0, list that among the used monkey cards" if is_in_play else ""
        yield InputError(f"many dice print {FACES} as 0, so for that face give {FACES}{played}", "die")
    if state.options.monkey_cards:
        return
    if (model.die or 0) > FACES:
        yield InputError(f"without monkey cards a die counts 1 to {FACES}, not {model.die}", "die")
    effects = {"direction": model.direction, "early": model.early, "second_roll": model.second_roll is not None}
    effects |= {f"players[{seat}].skips": player.skips for seat, player in enumerate(model.players)}
    for key in filter(effects.get, effects):
        yield InputError(f"only a monkey card sets {key.rpartition('.')[2]}, and this game has none", key)


def _read_boxes(state: BellowsState, model: BellowsPosition) -> None:
    is_hungry = state.options.variant == HUNGRY
    if model.box is not None and not is_hungry:
        raise InputError("only hungry has a shared box; give each player their own", "box")
    for index, (seat, player) in enumerate(zip(state.seats, model.players, strict=True)):
        if is_hungry and player.box:
            raise InputError(
                'in hungry the box is shared; move it to the position\'s own "box"', f"players[{index}].box"
            )
        seat.box, seat.skips, seat.due, seat.takes = player.box, player.skips, player.due, player.takes
    state.seats[0].box |= model.box or 0


def _read_pizzas(state: BellowsState, model: BellowsPosition) -> None:
    pizzas = PizzaReader(state.options.pizzas)
    secrets = state.options.secrets

    def read_hidden(hidden: FaceDown, value: Any, place: str, most: int) -> bool:
        read = read_hand(value, lambda pizza: pizzas.one(pizza, place), most)
        hidden.known, hidden.unknown = bits.mask_of(read.known), read.unknown
        return read.secret

    with at("pizzas"):
        state.face_up = bits.mask_of(pizzas.several(model.pizzas, "face up"))
        if bits.size(state.face_up) > FACE_UP:
            raise InputError(f"only {FACE_UP} pizzas lie face up; remove the others")
    for index, (seat, player) in enumerate(zip(state.seats, model.players, strict=True)):
        with at("players", index, "secret"):
            if player.secret and not secrets:
                raise InputError("only the variants secret and secret-race have hidden pizzas; set the option variant")
            given = secrets if player.secret is None else player.secret
            seat.masked = read_hidden(seat.secret, given, f"hidden by seat {index + 1}", secrets)
    with at("offered"):
        read_hidden(state.offered, model.offered, "offered", 2 if secrets else 0)
    with at("under_deck"):
        read_hidden(state.deck.under, model.under_deck, "under the deck", PIZZAS if secrets else 0)
    pile = PizzaPile()
    hidden = [state.offered, state.deck.under, *(seat.secret for seat in state.seats)]
    pizzas.fill(pile, model, sum(part.unknown for part in hidden))
    state.deck.unseen, state.deck.size, state.deck.used = pile.unseen, pile.size, pile.used
    if _shows_empty_deck(model):
        state.deck.unseen, state.deck.size, state.deck.used = 0, 0, pile.used | pile.unseen


def _shows_empty_deck(model: BellowsPosition) -> bool:
    """Returns whether a game of `hungry` has so few pizzas face up that all the others must have been made."""
    is_short = (
        isinstance(model.pizzas, list)
        and len(model.pizzas) < FACE_UP
        and model.step in (None, codes.MOVING, codes.MAKING, codes.ROLLING)
    )
    return model.options.variant == HUNGRY and model.pizza_pile is None and bool(model.box) and is_short


def _read_monkeys(state: BellowsState, model: BellowsPosition) -> None:
    stock = CardCounter(lambda card: 1, lambda card: f"monkey card {card}")

    def take(cards: list[int], place: str) -> int:
        if cards and not state.options.monkey_cards:
            raise InputError("this game is played without monkey cards; leave the key out")
        if absent := bits.mask_of(cards) & ~state.options.monkeys:
            raise InputError(f"monkey card {bits.lowest(absent)} is not in play in this game; check the options")
        return bits.mask_of([stock.take(card, place) for card in cards])

    for index, (seat, player) in enumerate(zip(state.seats, model.players, strict=True)):
        with at("players", index, "kept"):
            seat.kept = take(player.kept, f"kept by seat {index + 1}")
            if seat.kept & ~monkeys.KEEP_CARDS:
                raise InputError(f"only the cards {listing(bits.members(monkeys.KEEP_CARDS))} can be kept")
    with at("monkey"):
        state.monkey = bits.highest(take([model.monkey] if model.monkey else [], "just drawn") | 1)
    with at("used_monkey_cards"):
        state.used_monkeys = take(model.used_monkey_cards, "among the used cards")
    state.monkeys &= ~bits.mask_of(list(stock.taken))


def _read_progress(state: BellowsState, model: BellowsPosition) -> None:
    """Sets the step and the turn's flags, and infers those that the file leaves out."""
    step = model.step
    if step is None:
        step = codes.FOLLOWING if model.monkey else codes.STARTING if model.die is None else codes.MOVING
    if step == codes.FOLLOWING and not model.monkey:
        step = codes.SHUFFLING
    if step == codes.FOLLOWING and state.to_move != state.turn and not any(seat.due for seat in state.seats):
        step = codes.REACTING if bits.has(state.seats[state.to_move].kept, monkeys.CANCEL) else step
    state.step = step
    has_die = state.has_die()
    if has_die and model.die is None:
        raise InputError(f'at step "{STEPS[step]}" the die must be given', "die")
    state.die = model.die if has_die and model.die else 0
    state.made, state.early, state.moved = model.made or step == codes.PICKING, model.early, model.moved
    state.traded, state.changed = model.traded, model.changed
    state.second_roll = model.second_roll is not None
    state.rolls = has_die + (model.second_roll == 1)
    is_past_roll = step in _AFTER_THE_ROLL or bool(model.monkey)
    state.rolled = is_past_roll and not (state.options.secrets or model.early) if model.rolled is None else model.rolled
    state.may_play = model.step is None and has_die and phases.roll_cards(state, state.turn) != 0
    state.replacement_step = (model.then or codes.TURNING) if step == codes.PICKING else 0
    seems_started = bool(state.seats[0].box or state.deck.used or state.made)
    state.started = seems_started if model.started is None else model.started


def _check_end(state: BellowsState) -> None:
    won = [seat for steps in range(state.players) if turn.has_won(state, seat := state.seat_from(state.turn, steps))]
    if state.options.variant == HUNGRY or state.turns >= state.options.max_turns:
        check_winners(state, turn.leaders(state))
    elif not won:
        raise InputError("nobody has won yet; leave the key out", "winners")
    else:
        check_winners(state, bits.bit(won[0]))


def _check_unfinished(state: BellowsState) -> None:
    if state.turns >= state.options.max_turns:
        raise InputError("by the option max_turns the game would be over; give fewer", "turns")
    is_race = state.options.variant == SECRET_RACE
    for index, seat in enumerate(state.seats):
        is_drawing = state.step == codes.DEALING or (
            index == state.turn and state.step in (codes.OFFERING, codes.KEEPING)
        )
        if turn.has_won(state, index) and not (is_race and is_drawing):
            field = "box" if state.options.variant == HUNGRY else f"players[{index}].{'secret' if is_race else 'box'}"
            raise InputError("this has already won the game; check it, or add winners", field)
        is_due_one = index == state.turn and (is_drawing or codes.DRAWING in (state.step, state.replacement_step))
        if is_due_one and state.step != codes.DEALING and seat.secret.size() >= state.options.secrets:
            raise InputError("at this step a hidden pizza is missing; list one fewer", f"players[{index}].secret")
        if state.options.variant == SECRET and seat.secret.size() == 0 and state.step != codes.DEALING:
            raise InputError("hidden pizzas are replaced at once; list them, or give 2", f"players[{index}].secret")


def _check_step(state: BellowsState, model: BellowsPosition) -> None:
    """Raises InputError if the step of the turn does not fit the rest of the position."""
    step = state.step
    if state.to_move != state.turn and step not in (codes.REACTING, codes.FOLLOWING, codes.DEALING):
        raise InputError("another seat moves only to react, or to follow a monkey card; check to_move and step", "turn")
    if state.monkey and step not in (codes.REACTING, codes.FOLLOWING):
        raise InputError('a drawn card belongs to the step "monkey" or "react"; leave one of the keys out', "monkey")
    kept = sum(seat.kept for seat in state.seats)
    changer = {0: monkeys.ONE_LESS, FACES + 1: monkeys.ONE_MORE}.get(state.die)
    if state.rolls and step != codes.ROLLING and changer and bits.has(kept, changer):
        raise InputError(f"a die only counts {state.die} once card {changer} is played, but that is still kept", "die")
    face_up_due = FACE_UP - bits.size(state.face_up)
    dealt = sum(state.options.secrets - seat.secret.size() for seat in state.seats)
    cards = (
        state.seats[state.to_move].kept & bits.bit(monkeys.CANCEL)
        if state.monkey
        else phases.roll_cards(state, state.to_move)
    )
    possible = {
        codes.REACTING: cards != 0,
        codes.TRADING: turn.can_trade(state),
        codes.PICKING: state.box_owner(state.turn).box != ALL
        and state.replacement_step in REPLACINGS
        and (face_up_due or state.replacement_step != codes.TURNING),
        codes.KEEPING: state.offered.size() > 0,
        codes.SHUFFLING: state.monkeys != 0,
        codes.TURNING: face_up_due > 0 and state.deck.size > 0,
        codes.DRAWING: state.deck.size > 0,
        codes.OFFERING: state.deck.size > 0 and state.offered.size() < 2,
        codes.DEALING: 0 < face_up_due + dealt <= state.deck.size
        and (face_up_due or state.seats[state.to_move].secret.size() < state.options.secrets),
    }
    if not possible.get(step, True) or (state.offered.size() and step not in (codes.OFFERING, codes.KEEPING)):
        raise InputError(f'the rest of the position does not allow the step "{STEPS[step]}"; check it', "step")


def _apply_forced_steps(state: BellowsState, model: BellowsPosition) -> None:
    """Checks the slices that are due, and applies what needs no decision: skips, and a card that was just drawn."""
    owes = [index for index, seat in enumerate(state.seats) if seat.due or seat.takes]
    if owes and (state.step != codes.FOLLOWING or state.monkey not in monkeys.SLICE_CARDS):
        raise InputError(
            "slices are only due while a monkey card asks for them; leave the key out", f"players[{owes[0]}]"
        )
    for index, seat in enumerate(state.seats):
        source = state.seats[state.seat_from(index, -1)].box & ~seat.box if state.monkey == monkeys.PASS_SLICES else 0
        if seat.takes and not bits.has(source, seat.takes):
            raise InputError("this slice cannot have been picked; check the boxes", f"players[{index}].takes")
    if state.step == codes.STARTING:
        turn.begin(state)
    elif state.step == codes.FOLLOWING:
        (phases.ask_for_slices if owes else phases.take_effect)(state)


def _write_face_down(hidden: FaceDown, masked: bool = True) -> Any:
    return write_hand(write_pizzas(hidden.known), hidden.unknown, masked)


def _needs_step_key(state: BellowsState) -> bool:
    """Returns whether the file needs the key `step`.

    Without it, a file means the start of a turn or, with a die, a move before which the roller may still play cards.
    """
    if state.step != codes.ROLLING:
        return not state.may_play
    start = state.copy()
    turn.begin(start)
    return (start.step, start.turn) != (codes.ROLLING, state.turn) or state.early or state.second_roll


def _write_player(state: BellowsState, index: int) -> dict[str, Any]:
    seat = state.seats[index]
    if state.options.variant == HUNGRY:
        return {"skips": seat.skips} if seat.skips else {}
    player: dict[str, Any] = {"box": bits.members(seat.box), "kept": bits.members(seat.kept), "skips": seat.skips}
    if state.options.secrets:
        player["secret"] = _write_face_down(seat.secret, seat.masked)
    return player | {key: value for key, value in (("due", seat.due), ("takes", seat.takes)) if value}


class BellowsFormat(PositionFormat[BellowsState]):
    model = BellowsPosition

    def new_state(self, players: int, options: dict[str, Any]) -> BellowsState:
        with at("options"):
            settings = fields.validate(BellowsOptions, options)
        return BellowsState(players, settings.for_table(players))

    def read(self, model: BellowsPosition) -> BellowsState:
        state = BellowsState(len(model.players), model.options.for_table(len(model.players)))
        read_turn(state, model, model.players)
        with at("turn"):
            state.turn = state.to_move if model.turn is None else read_seat(model.turn, model.players)
        state.line, state.turns, state.extra_turns = model.line, model.turns, model.extra_turns
        state.direction = -1 if model.direction else 1
        _read_boxes(state, model)
        _read_pizzas(state, model)
        _read_monkeys(state, model)
        _read_progress(state, model)
        if state.over:
            _check_end(state)
        else:
            _check_unfinished(state)
            _check_step(state, model)
            _apply_forced_steps(state, model)
        model.doubts.extend(_implausible_values(state, model))
        return state

    def write(self, state: BellowsState) -> dict[str, Any]:
        options = state.options
        is_hungry = options.variant == HUNGRY
        data: dict[str, Any] = {
            "options": {
                "variant": VARIANT_NAMES[options.variant],
                "monkey_cards": write_monkey_choice(options.monkeys),
                "slice_trade": options.slice_trade,
                "max_turns": options.max_turns,
                **({} if is_hungry else write_pizza_choice(options.pizzas)),
            },
            "turn": state.turn + 1,
            "direction": DIRECTIONS[state.direction < 0],
            "turns": state.turns,
        }
        if _needs_step_key(state):
            data["step"] = STEPS[state.step]
        if state.has_die():
            data["die"] = state.die
        flags = ("monkey", "extra_turns", "made", "early", "moved", "traded", "changed")
        optional = {
            **{key: getattr(state, key) for key in flags},
            "second_roll": state.second_roll and ("due" if "die" in data and state.rolls == 1 else "now"),
            "then": REPLACINGS.get(state.replacement_step),
            "offered": _write_face_down(state.offered),
            "under_deck": _write_face_down(state.deck.under),
        }
        data.update((key, value) for key, value in optional.items() if value)
        if state.rolled and (options.secrets or state.early):
            data["rolled"] = True
        if is_hungry:
            data.update(box=bits.members(state.seats[0].box), started=state.started)
        data.update(line=bits.members(state.line), pizzas=write_pizzas(state.face_up))
        data["players"] = [_write_player(state, index) for index in range(state.players)]
        data.update(pizza_pile=state.deck.size, used_pizzas=write_pizzas(state.deck.used))
        placed = state.face_up | state.deck.unseen | state.deck.used | state.deck.under.known | state.offered.known
        if out := options.pizzas & ~placed & ~sum(seat.secret.known for seat in state.seats):
            data["pizzas_out"] = write_pizzas(out)
        if options.monkey_cards:
            data["used_monkey_cards"] = bits.members(state.used_monkeys)
        return data

    def assumptions(self, state: BellowsState, model: BellowsPosition) -> list[str]:
        return [] if _shows_empty_deck(model) else pile_notes(model, ["pizza_pile"])

    def take_seat(self, state: BellowsState, seat: int, ask: Ask) -> None:
        state.seats[seat].masked = False

    def missing_cards(self, state: BellowsState, seat: int) -> tuple[str, str] | None:
        return "secret", "its hidden pizzas"

    def check_playable(self, state: BellowsState) -> None:
        """Raises InputError if a face-up pizza is missing. Only in `hungry` can the deck run out."""
        due = FACE_UP - (codes.TURNING in (state.step, state.replacement_step))
        has_run_out = state.options.variant == HUNGRY and state.deck.size == 0
        if bits.size(state.face_up) < due and state.step != codes.DEALING and not (has_run_out or state.over):
            count = bits.size(state.face_up)
            missing = "pizza" if due - count == 1 else "pizzas"
            raise InputError(f"{due} pizzas lie face up here, not {count}; add the missing {missing}", "pizzas")

    def warnings(self, state: BellowsState) -> list[str]:
        if has_endless_turn(state.options):
            return [f"{_ENDLESS_TURN}."]
        if not (obstacle := why_hard_to_fill(state.options)):
            return []
        return [
            f"{obstacle}, so a box is hard to fill, or cannot be filled. "
            f"After {plural(state.options.max_turns, 'turn')}, whoever has the most slices wins."
        ]

    def options_to_end(self, state: BellowsState, given: Collection[str]) -> dict[str, Any]:
        if has_endless_turn(state.options):
            raise InputError(_ENDLESS_TURN, "options.monkey_cards")
        return {"max_turns": _TURNS_IF_HARD_TO_FILL} if why_hard_to_fill(state.options) else {}
