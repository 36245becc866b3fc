"""What can be counted after a move of the board game, going by the pizzas in view."""

from collections.abc import Iterator
from typing import Any

from pizzacli.errors import plural
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, towers, turn
from pizzacli.games.bellows.baking import most_slices
from pizzacli.games.bellows.codes import SECRET_RACE, first_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import COUNT, FACES
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.bellows.wording import pizzas_with


def _harvests(line: int, choice: int) -> Iterator[list[int]]:
    """Every set of pizzas that can be made together, the empty one first."""
    yield []
    for pizza in bits.members(choice):
        choice ^= bits.bit(pizza)
        if towers.is_lined_up(pizza, line):
            yield from ([pizza, *rest] for rest in _harvests(line ^ pizzas.MASK[pizza], choice))


def _best_rolls(state: BellowsState, seat: int, line: int, choice: int) -> list[int]:
    """For each face, the most slices that the seat could end with."""
    box = state.owner(seat).box
    return [
        max(
            (
                most_slices(after, box & ~(line & ~after) if towers.is_waste(line, die) else box, choice, 0)
                for after in towers.lines_after(line, die)
            ),
            default=0,
        )
        for die in range(1, FACES + 1)
    ]


def main_step(line: Line) -> tuple[Any, int]:
    """A card that is played on the roll is judged by the move of the towers that follows it."""
    first, move = line[0]
    if kind_of(move) not in (codes.PLAY, codes.DECLINE):
        return line[0]
    return next((step for step in line if kind_of(step[1]) == codes.MOVE and step[0].actor() == first.actor()), line[0])


def measures(line: Line, names: Names) -> list[Measure]:
    before, move = main_step(line)
    seat, kind, state = before.actor(), kind_of(move), before.copy()
    state.apply(move)
    kept = bits.size(state.seats[seat].kept)
    found = [Measure("kept", kept, 1, "uses up a kept card", None)]
    if kind in (codes.SLICE, codes.TAKE, codes.LOSE, codes.GIVE):
        shown = pizzas_with(first_of(move))
        is_gain = kind in (codes.SLICE, codes.TAKE)
        return [
            Measure(
                "rarity",
                shown,
                -1 if is_gain else 1,
                f"{'takes' if is_gain else 'gives up'} a slice that is on {plural(shown, 'pizza')}",
            )
        ]
    box, hearts = state.owner(seat).box, int(state.step == codes.PICKING)
    may_make = (
        state.turns == before.turns
        and seat == state.turn
        and state.step in (codes.MAKING, codes.TURNING, codes.PICKING, codes.DRAWING)
    )

    def slices(made: list[int]) -> int:
        return min(
            FACES, COUNT[box | sum(pizzas.MASK[pizza] for pizza in made)] + hearts + sum(map(pizzas.is_heart, made))
        )

    harvest = max(_harvests(state.line, state.makeable(seat) if may_make else 0), key=slices)
    if state.options.variant != SECRET_RACE:
        gain = slices(harvest) - COUNT[before.owner(seat).box]
        lost, gain = max(0, -gain), max(0, gain)
        words = f"gains {plural(gain, 'slice') if gain else 'no slice'} from the pizzas in view"
        found[:0] = [Measure("lost", lost, -1, f"loses {plural(lost, 'slice')}"), Measure("slices", gain, 1, words)]
    roller = before.turn if state.extra_turns or state.is_cooperative() else before.onwards(before.turn, 1)
    if (
        not state.over
        and turn.rolls_first(state)
        and seat == before.turn != roller
        and kind in (codes.MOVE, codes.MAKE, codes.STOP)
    ):
        rolls = _best_rolls(
            state,
            roller,
            state.line ^ sum(pizzas.MASK[pizza] for pizza in harvest),
            state.face_up & ~bits.mask_of(harvest),
        )
        winning, gaining = rolls.count(FACES), sum(most > COUNT[state.owner(roller).box] for most in rolls)
        found[-1:-1] = [
            Measure(
                f"winning {roller}", winning, -1, f"leaves {names[roller]} a win on {winning} of the {FACES} rolls"
            ),
            Measure(
                f"gaining {roller}",
                gaining,
                -1,
                f"leaves {names[roller]} a new slice on {gaining} of the {FACES} rolls",
            ),
        ]
    return found
