"""The exchanges that free a pizza.

Levels 1 and 2 take one exchange, 3 and 4 take two, and 5 takes three. At the even levels two toppings are out of reach.
"""

import functools
import itertools
import math
import random
from typing import cast

from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games import bits, pizzas
from pizzacli.games.love import moves
from pizzacli.games.love.moves import END, EXCHANGE, MAKE, PLACE, STORE
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import PIZZAS, pizza_name
from pizzacli.games.state import kind_of
from pizzacli.games.toppings import DECK
from pizzacli.io.position import Position
from pizzacli.io.schema.toppings import write_pizza
from pizzacli.solver.love.planner import plan_turn

_EFFORT = 0.05  # CP-SAT's deterministic time; a table that takes longer is passed over


def attempt(level: int, rng: random.Random) -> Puzzle | None:
    exchanges, lacking = (level + 1) // 2, 2 - level % 2
    pizza, middle = rng.sample(
        [pizza for pizza in range(PIZZAS) if pizzas.SIZE[pizza] >= 2 and not pizzas.is_heart(pizza)], 2
    )
    needed = rng.sample(pizzas.TOPPINGS[pizza], pizzas.SIZE[pizza])
    others = [card for card in cardset.unpack(cardset.plain(DECK)) if card not in needed]
    rng.shuffle(others)
    own, theirs = [[others.pop()] for _ in range(3)], [[others.pop()] for _ in range(3)]
    if exchanges > 1:  # each exchange lifts one card from a slot, so none fewer can dig it out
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
    options = {"max_exchanges": exchanges}
    position = Position.from_json(
        {"game": "love", "options": options, "exchange_pizza": write_pizza(middle), "swapped": True, "players": players}
    )
    turn = plan_turn(cast(LoveState, position.state), math.inf, _EFFORT)
    if not (turn.proved and turn.goal and turn.exchanges == exchanges):
        return None
    goal = f"Make your pizza {pizza_name(pizza)} in this turn, with {plural(exchanges, 'exchange')}."
    goal += " Your rival puts new cards on the slots that they gave from." * (exchanges > 1)
    return Puzzle("exchange", level, goal, position, turn.line, _verdict, functools.partial(_reply, position))


def _verdict(now: Position, move: int) -> bool | None:
    return True if kind_of(move) == MAKE else False if kind_of(move) in (STORE, END) else None


def _reply(start: Position, now: Position) -> int:
    """The rival puts its new cards on the slots that it gave from, lowest first, as the planner's answer assumes."""
    position, slots = start, itertools.cycle([0])
    for text in now.history or ():
        move = position.parse(text)
        if kind_of(move) == EXCHANGE:
            slots = itertools.cycle(bits.members(moves.their_slots(move)))
        elif position.seat != start.seat:
            next(slots)
        position = position.after(move)
    return moves.putting(PLACE, cardset.unpack(cast(LoveState, now.state).to_place)[0], next(slots))
