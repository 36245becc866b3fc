"""The board game's `greedy`: it moves for the most new slices now, and makes every pizza it can."""

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits, pizzas
from pizzacli.core.state import encode, random_move
from pizzacli.games.bellows.rules import codes, towers, turn
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState


def greedy_move(state: BellowsState, rng: Random) -> i64:
    """Its other choices, and those between equal moves, are random."""
    box = state.owner(state.turn).box
    choice = state.makeable(state.turn)
    values: dict[int, int] = {}
    if state.step == codes.MOVING:
        at_risk = state.line if towers.is_waste(state.line, state.die) else i64(0)
        choice = choice if turn.makes_after_roll(state) else i64(0)
        for after in towers.lines_after(state.line, state.die):
            values[codes.moving(state.line, after)] = most_slices(after, box & ~(at_risk & ~after), choice, 0)
    elif state.step == codes.MAKING:
        for pizza in bits.members(choice):
            mask = pizzas.MASK[pizza]
            if not mask & ~state.line:
                hearts = 1 if pizzas.is_heart(pizza) else 0
                values[encode(codes.MAKE, pizza)] = most_slices(state.line ^ mask, box | mask, choice, hearts)
        if not values:
            return codes.STOP
    if not values:
        return random_move(state, rng)
    most = max(values.values())
    best = [move for move, value in values.items() if value == most]
    return best[rng.randrange(len(best))]
