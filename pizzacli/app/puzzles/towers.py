"""The best use of a roll. The level is the towers moved plus the pizzas made, less one, in the simplest best use."""

import itertools
import random
from collections.abc import Iterator
from typing import cast

from pizzacli import limits
from pizzacli.app.games.bellows import carry_out
from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.bellows import towers
from pizzacli.games.bellows.baking import most_slices
from pizzacli.games.bellows.codes import first_of, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import COUNT, FACES
from pizzacli.games.pizzas import PIZZAS
from pizzacli.io.position import Position
from pizzacli.io.schema.toppings import write_pizzas
from pizzacli.solver.bellows.planner import best_harvest


def attempt(level: int, rng: random.Random) -> Puzzle | None:
    line, box = (bits.mask_of(rng.sample(range(1, FACES + 1), rng.randint(0, most))) for most in (5, 4))
    die, shown = rng.randint(1, FACES), rng.sample(range(PIZZAS), 4)
    choice = bits.mask_of(shown)
    if towers.is_waste(line, die) or any(towers.is_lined_up(pizza, line) for pizza in shown):
        return None
    slices = {after: most_slices(after, box, choice, 0) for after in towers.lines_after(line, die)}
    most = max(slices.values())
    fewest = min(COUNT[line ^ after] for after, count in slices.items() if count == most)
    if most == COUNT[box] or min(slices.values()) == most or not level - 2 <= fewest <= level:
        return None
    efforts = [
        (COUNT[line ^ after] + len(made) - 1, after, made)
        for after, count in slices.items()
        if count == most
        for made in _enough(after, box, shown, most)
    ]
    effort, after, made = min(efforts)
    if effort != level:
        return None
    data = {
        "game": "bellows",
        "options": {"monkey_cards": False},
        "die": die,
        "line": bits.members(line),
        "pizzas": write_pizzas(choice),
    }
    position = Position.from_json({**data, "players": [{"name": "you", "box": bits.members(box)}, {}]})
    state = cast(BellowsState, position.state)
    proof = best_harvest(state, limits.PLAN_SECONDS)
    solution, gained = carry_out(state, after, list(made))
    if not proof.proved or carry_out(state, proof.line, proof.pizzas)[1] != gained:
        return None
    goal = f"Move towers for the {die} so that you gain {plural(gained, 'new slice')}."
    return Puzzle(
        "towers",
        level,
        goal,
        position,
        solution,
        lambda now, move: slices[line ^ first_of(move) ^ second_of(move)] == most,
        rows=5,
    )


def _enough(line: int, box: int, shown: list[int], slices: int) -> Iterator[tuple[int, ...]]:
    """The sets of pizzas that bring the box to so many slices."""
    ready = [pizza for pizza in shown if towers.is_lined_up(pizza, line)]
    for size in range(1, len(ready) + 1):
        yield from (
            made
            for made in itertools.combinations(ready, size)
            if most_slices(line, box, bits.mask_of(list(made)), 0) == slices
        )
