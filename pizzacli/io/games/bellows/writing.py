"""Turns a board game state into a file's keys."""

from typing import Any

from pizzacli.games import bits
from pizzacli.games.bellows import codes, turn
from pizzacli.games.bellows.codes import HUNGRY, VARIANT_NAMES
from pizzacli.games.bellows.pieces import Hidden
from pizzacli.games.bellows.state import BellowsState
from pizzacli.io.games.bellows.model import DIRECTIONS, REPLACINGS, STEPS, write_monkey_choice
from pizzacli.io.schema.common import write_hand
from pizzacli.io.schema.decks import write_pizza_choice
from pizzacli.io.schema.toppings import write_pizzas


def _hidden(hidden: Hidden, masked: bool = True) -> Any:
    return write_hand(write_pizzas(hidden.known), hidden.unknown, masked)


def _shows_step(state: BellowsState) -> bool:
    """No step stands for a plain turn before its roll, and for a move before which the roller may play cards."""
    if state.step != codes.ROLLING:
        return not state.may_play
    start = state.copy()
    turn.begin(start)
    return (start.step, start.turn) != (codes.ROLLING, state.turn) or state.early or state.second_roll


def write_position(state: BellowsState) -> dict[str, Any]:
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
    if _shows_step(state):
        data["step"] = STEPS[state.step]
    if state.has_die():
        data["die"] = state.die
    flags = ("monkey", "extra_turns", "made", "early", "moved", "traded", "changed")
    optional = {
        **{key: getattr(state, key) for key in flags},
        "second_roll": state.second_roll and ("due" if "die" in data and state.rolls == 1 else "now"),
        "then": REPLACINGS.get(state.replacing),
        "offered": _hidden(state.offered),
        "under_deck": _hidden(state.deck.under),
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


def _write_player(state: BellowsState, index: int) -> dict[str, Any]:
    seat = state.seats[index]
    if state.options.variant == HUNGRY:
        return {"skips": seat.skips} if seat.skips else {}
    player: dict[str, Any] = {"box": bits.members(seat.box), "kept": bits.members(seat.kept), "skips": seat.skips}
    if state.options.secrets:
        player["secret"] = _hidden(seat.secret, seat.masked)
    return player | {key: value for key, value in (("due", seat.due), ("takes", seat.takes)) if value}
