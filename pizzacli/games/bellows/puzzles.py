"""Puzzles that ask for the move of towers that gains the most slices. The answer always moves several towers.

At level 1 two towers come to the line, and at level 2 one comes and one goes. At higher levels, the simplest answer's
towers and pizzas together number one more than the level.
"""

import itertools
import random
from collections.abc import Iterator
from typing import cast

from pizzacli import limits
from pizzacli.arithmetic.operators import ADD, SUMS
from pizzacli.core import bits
from pizzacli.core.pizzas import PIZZAS, pizza_name
from pizzacli.errors import InputError, listing, plural
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import Puzzle, PuzzleGenerator, Topic
from pizzacli.games.bellows.advisor import carry_out, solve_turn
from pizzacli.games.bellows.io.explain import as_sum
from pizzacli.games.bellows.rules import towers
from pizzacli.games.bellows.rules.codes import first_of, second_of
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import COUNT, FACES
from pizzacli.io.schema.toppings import write_pizzas

_RULES = """\
- Move towers so that the sum of the line grows by exactly the number on the die.
- Bring any towers from the storage to the line. You may also send one tower back, which subtracts.
- If you bring the tower that equals the die, no other tower moves.
- Then make the pizzas whose toppings are all on the line. Each tower serves only one pizza.
- A pizza gives you a slice of each of its toppings. Only slices that are not yet in your box are new.
- A pizza with a ♥ gives one more new slice, of your choice."""


def attempt(topic: Topic, rng: random.Random) -> Puzzle | None:
    """Deals a random table, and returns it as a puzzle if it has the topic's level, or else None."""
    level = topic.level
    if topic.signs & SUMS != SUMS and (level > 1 or not topic.signs & ADD):
        raise InputError("tower puzzles need + and -. Only level 1 works with + alone", "operators")
    line, box = (bits.mask_of(rng.sample(range(1, FACES + 1), rng.randint(0, most))) for most in (5, 4))
    die, shown = rng.randint(1, FACES), rng.sample(range(PIZZAS), 4)
    choice = bits.mask_of(shown)
    if towers.is_waste(line, die) or any(towers.is_lined_up(pizza, line) for pizza in shown):
        return None
    slices = {after: most_slices(after, box, choice, 0) for after in towers.lines_after(line, die)}
    most = max(slices.values())
    fewest = min(COUNT[line ^ after] for after, count in slices.items() if count == most)
    if most == COUNT[box] or min(slices.values()) == most or not max(2, level - 2) <= fewest <= max(2, level):
        return None
    efforts = [
        (COUNT[line ^ after] + len(made) - 1, COUNT[line & ~after], after, made)
        for after, count in slices.items()
        if count == most
        for made in _pizza_sets(after, box, shown, most)
    ]
    effort, sent, after, made = min(efforts)
    if (1 + sent if effort == 2 else effort) != level:
        return None
    data = {
        "options": {"monkey_cards": False},
        "die": die,
        "line": bits.members(line),
        "pizzas": write_pizzas(choice),
    }
    position = Position.from_json(topic.games[0], {**data, "players": [{"name": "you", "box": bits.members(box)}, {}]})
    state = cast(BellowsState, position.state)
    _, optimum, proved = solve_turn(state, limits.PLAN_SECONDS)
    solution, gained = carry_out(state, after, list(made))
    if not proved or optimum != gained:
        return None
    goal = f"The die shows {die}. Move towers, and make pizzas that give you {plural(gained, 'new slice')}."
    return Puzzle(
        "towers",
        level,
        goal,
        position,
        solution,
        lambda now, move: slices[line ^ first_of(move) ^ second_of(move)] == most,
        trim=lambda scene: scene.alone(0),
        rules=_RULES,
        brief=f"{_move_text(after & ~line, line & ~after)}. Make {listing(map(pizza_name, made))}.",
        answer_key=(after & ~line, line & ~after, made),
        traits=[die, (after & ~line, line & ~after)],
    )


def _move_text(brought: int, sent: int) -> str:
    back = f", and send {bits.lowest(sent)} back" if sent else ""
    return f"Bring {listing(bits.members(brought))}{back}: {as_sum(brought, sent)}"


def _pizza_sets(line: int, box: int, shown: list[int], slices: int) -> Iterator[tuple[int, ...]]:
    """Yields each set of the shown pizzas that can bring the box to this number of slices."""
    ready = [pizza for pizza in shown if towers.is_lined_up(pizza, line)]
    for size in range(1, len(ready) + 1):
        yield from (
            made
            for made in itertools.combinations(ready, size)
            if most_slices(line, box, bits.mask_of(list(made)), 0) == slices
        )


KIND = PuzzleGenerator(attempt, attempts=1_000_000, choices=2)
