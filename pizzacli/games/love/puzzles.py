"""Makes puzzles in which the player must find the exchanges that let a pizza be made.

Levels 1 and 2 take one exchange, 3 and 4 take two, and 5 takes three. At the even levels two toppings are out of reach.
"""

import functools
import itertools
import math
import random
from typing import cast

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import operators_text
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import PIZZAS, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.core.toppings import DECK
from pizzacli.errors import plural
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import Puzzle, PuzzleGenerator, Topic
from pizzacli.games.love.io.wording import equation, format_spoken
from pizzacli.games.love.planning import solution_line, turn_problem
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import END, EXCHANGE, MAKE, PLACE, STORE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.scene import Rank, Row, Scene
from pizzacli.io.schema.options import operators_in_words
from pizzacli.io.schema.toppings import write_pizza
from pizzacli.io.text.grammar import sentence
from pizzacli.solver.love.planner import solve_turn

_EFFORT = 0.05  # A table that needs more of CP-SAT's deterministic time than this is discarded.


def attempt(topic: Topic, rng: random.Random) -> Puzzle | None:
    """Deals a random table, and returns it as a puzzle if it needs exactly the level's number of exchanges."""
    level = topic.level
    exchanges, lacking = (level + 1) // 2, 2 - level % 2
    pizza, middle = rng.sample(
        [pizza for pizza in range(PIZZAS) if pizzas.SIZE[pizza] >= 2 and not pizzas.is_heart(pizza)], 2
    )
    needed = rng.sample(pizzas.TOPPINGS[pizza], pizzas.SIZE[pizza])
    others = [card for card in cardset.unpack(cardset.plain(DECK)) if card not in needed]
    rng.shuffle(others)
    own, theirs = [[others.pop()] for _ in range(3)], [[others.pop()] for _ in range(3)]
    if exchanges > 1:  # An exchange lifts one card from a slot, so fewer exchanges cannot dig this one out.
        own[0] = [needed.pop(), *(others.pop() for _ in range(exchanges))]
    for slot in range(lacking - (exchanges > 1)):
        theirs[slot] = [needed.pop()]
    rng.shuffle(own)
    rng.shuffle(theirs)
    hand = sorted([*needed, *(others.pop() for _ in range(5 - len(needed)))])
    other_pizza = rng.choice([other for other in range(PIZZAS) if other not in (pizza, middle)])
    players = [
        {"name": "you", "pizza": write_pizza(pizza), "hand": hand, "storage": own},
        {"pizza": write_pizza(other_pizza), "storage": theirs},
    ]
    options = {"max_exchanges": exchanges, "operators": operators_text(topic.signs)}
    position = Position.from_json(
        topic.games[0], {"options": options, "exchange_pizza": write_pizza(middle), "swapped": True, "players": players}
    )
    state = cast(LoveState, position.state)
    turn = solve_turn(turn_problem(state), math.inf, _EFFORT)
    if not (turn.proved and turn.goal and turn.exchanges == exchanges):
        return None
    line = solution_line(state, turn)
    goal = f"Make your pizza {pizza_name(pizza)} in this turn, with {plural(exchanges, 'exchange')}."
    return Puzzle(
        "exchange",
        level,
        goal,
        position,
        line,
        _is_solved,
        functools.partial(_reply, position),
        trim=_trim,
        rules=_rules(topic.signs, exchanges),
        brief=_brief(line, position),
    )


def _trim(scene: Scene) -> Scene:
    """Cuts a scene down to the slots, and the player's own pizza and hand."""
    rival, *middle, own = (area._replace(facts=()) for area in scene.areas)
    lifted = [area._replace(rows=area.rows[1:]) for area in middle if area.rows[1:]]
    (theirs,), (ours, *hand) = rival.rows, own.rows
    pizza = Row("pizza", ours.pieces[:1], Rank.NEAR)
    theirs, ours = (
        row._replace(label=label, pieces=row.pieces[1:]) for label, row in (("rival", theirs), ("slots", ours))
    )
    return Scene(scene.title, (), [rival._replace(rows=[theirs]), *lifted, own._replace(rows=[ours, *hand, pizza])])


def _rules(operators: int, exchanges: int) -> str:
    signs = operators_in_words(operators, "or")
    lines = [
        "Your pizza needs one card of each of its toppings. No sum will do for that.",
        "They may come from your hand and the tops of your slots. A card that this uncovers may be used too.",
        "A slot is a stack. Its top card is at the right, and the cards beneath peep out at the left.",
        "In an exchange, you give some of your top cards for some of your rival's, never cards from your hand.",
        f"Both sides must make the same number, each card once, with {signs}. One card alone makes its own number.",
        "Put the cards that you get on any of your slots, in any order. They cover the cards beneath.",
    ]
    if exchanges > 1:
        lines.append(
            "Your rival puts their new cards on the slots that they gave from: "
            "the lowest on the first, and so on in turn."
        )
    return "\n".join(f"- {line}" for line in lines)


def _brief(line: Line, start: Position) -> str:
    """Returns a short answer that gives each exchange's equation, and the slots that its cards go to."""
    steps: list[list[str]] = []
    for state, move in line:
        table, kind = cast(LoveState, state), kind_of(move)
        if kind == EXCHANGE:
            left, _, right = equation(table, move).partition(" = ")
            steps.append([format_spoken(table, move, start.labels) + (f": {left} = {right}" if left != right else "")])
        elif kind == PLACE and state.current_player() == start.state.current_player():
            steps[-1].append(f"{moves.card_put(move)} on slot {moves.slot_put(move) + 1}")
    return " ".join(sentence(f"{trade}; put {', '.join(puts)}") for trade, *puts in steps) + " Then make it."


def _is_solved(now: Position, move: int) -> bool | None:
    return True if kind_of(move) == MAKE else False if kind_of(move) in (STORE, END) else None


def _reply(start: Position, now: Position) -> int:
    """Returns the rival's move, which puts its lowest new card on a slot that it gave from, as the plan assumes."""
    position, slots = start, itertools.cycle([0])
    for text in now.history or ():
        move = position.parse(text)
        if kind_of(move) == EXCHANGE:
            slots = itertools.cycle(bits.members(moves.their_slots(move)))
        elif position.seat != start.seat:
            next(slots)
        position = position.after(move)
    return moves.putting(PLACE, cardset.unpack(cast(LoveState, now.state).to_place)[0], next(slots))


KIND = PuzzleGenerator(attempt, attempts=2_000)
