"""A hash of all that the board game's networks and quick play go by."""

from mypy_extensions import i64

from pizzacli.ai.games.bellows.features import monkey_digest
from pizzacli.games.bellows.pieces import Hidden
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bits import mix


def table_key(state: BellowsState) -> i64:
    """Of the turns played, it only says whether this is the last. So a table met again later has the same key."""
    flags = i64(state.turns + 1 >= state.options.max_turns) | i64(state.started) << 1 | i64(state.may_play) << 2
    flags |= i64(state.second_roll) << 3 | i64(state.moved) << 4 | i64(state.rolled) << 5 | i64(state.early) << 6
    flags |= i64(state.made) << 7 | i64(state.traded) << 8 | i64(state.changed) << 9 | (state.direction + 1) << 10
    turn = state.step | state.replacing << 5 | state.turn << 10 | state.to_move << 13 | state.die << 16
    turn |= state.rolls << 20 | state.monkey << 24 | state.line << 30 | state.extra_turns << 41
    deck = state.deck
    key = mix(mix(mix(turn, 0), state.face_up | flags << 40), deck.unseen | deck.size << 40)
    key = mix(mix(key, deck.used), monkey_digest(state.monkeys) << 34 | (1 if state.monkeys else state.used_monkeys))
    for seat in state.seats:
        key = mix(mix(key, seat.box | seat.takes << 11 | (seat.due & 31) << 15 | seat.skips << 20), seat.kept)
    if state.options.secrets:
        key = _with(_with(key, deck.under), state.offered)
        for seat in state.seats:
            key = _with(key, seat.secret)
    return mix(key, 0)


def _with(key: i64, pizzas: Hidden) -> i64:
    return mix(key, pizzas.known | pizzas.unknown << 40)
