"""Make the pizza. The level goes by the easiest calculation that does it."""

import random

from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import Calculation
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import BASIC, PRODUCTS
from pizzacli.arithmetic.recipe import ANY, recipe_for
from pizzacli.arithmetic.ways import Ways
from pizzacli.games import pizzas
from pizzacli.games.party_basso.state import MAKE, PASS
from pizzacli.games.pizzas import PIZZAS
from pizzacli.games.state import encode
from pizzacli.games.toppings import DECK
from pizzacli.io.position import Position
from pizzacli.io.schema.toppings import write_cards, write_pizza


def level_of(calculation: Calculation) -> int:
    """1: one + or -. 2: one * or /, or two of + and -. 3: three cards with a * or /. 4: four cards. 5: five."""
    if calculation.size > 3:
        return calculation.size
    return calculation.size - 1 + bool(calculation.operators & PRODUCTS)


def attempt(level: int, rng: random.Random) -> Puzzle | None:
    values = rng.sample(range(1, HIGHEST + 1), rng.randint(2, 4))
    hand = cardset.pack(rng.choices(values, k=max(level, 3 if level < 3 else 4)))
    pizza = rng.randrange(PIZZAS)
    if not cardset.holds(DECK, hand):
        return None
    ways = Ways(recipe_for(ANY, BASIC, False), hand, pizzas.VALUE[pizza], pizzas.SIZE[pizza]).with_calculations()
    easiest = min(ways, key=lambda way: level_of(way.calculation), default=None)
    if easiest is None or level_of(easiest.calculation) != level or not easiest.calculation.is_gentle():
        return None
    players = [{"name": "you", "hand": write_cards(hand)}, {}]
    position = Position.from_json({"game": "party", "pizza": write_pizza(pizza), "players": players})
    line = [(position.state, encode(MAKE, easiest.cards))]
    goal = f"Make {pizzas.VALUE[pizza]} from some of your cards, with + - * and /."
    return Puzzle("calculation", level, goal, position, line, lambda now, move: move != PASS, rows=2)
