"""Generates puzzles that ask for a calculation which makes a pizza. The easiest solution sets a puzzle's level.

If the operators are only + and -, or include neither, levels 1 to 4 need two, three, three and four cards. Level 3 is
then harder than level 2 because its hand has five cards instead of three.
"""

import random

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import Calculation
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import BASIC, DIVIDE, PRODUCTS, SUBTRACT, SUMS, Number, operators_text
from pizzacli.arithmetic.recipes import ANY, BASSO, Way, WayFinder, recipe_for
from pizzacli.core import pizzas
from pizzacli.core.pizzas import PIZZAS
from pizzacli.core.state import detail_of, encode
from pizzacli.core.toppings import DECK
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import LEVELS, Puzzle, PuzzleGenerator, Topic
from pizzacli.games.party_basso.rules.state import MAKE, PASS
from pizzacli.io.scene import Scene
from pizzacli.io.schema.options import operators_in_words
from pizzacli.io.schema.toppings import write_cards, write_pizza

_LOW_DECK = cardset.unpack(cardset.plain(DECK))  # It suits operators that only make numbers grow.
_EVEN_DECK = [*range(1, HIGHEST + 1)] * 3
_MIN_TOP_LEVEL_CARDS = 3  # If fewer cards made a top-level pizza, the rest would only be padding.


def _is_mixed(operators: int) -> bool:
    """Returns whether the operators include both + or - and a harder one."""
    return bool(operators & SUMS and operators & ~SUMS)


def _level_of(calculation: Calculation) -> int:
    """Returns a calculation's level.

    Level 1 has one + or -. Level 2 has one harder operator, or two of + and -. Level 3 has three cards and a harder
    operator. Levels 4 and 5 have that many cards.
    """
    if calculation.size > 3:
        return calculation.size
    return calculation.size - 1 + bool(calculation.operators & ~SUMS)


def _terms(calculation: Calculation, family: int, sign: int = 1) -> list[tuple[Number, int]]:
    """Flattens a chain of sums or of products into its terms, each with -1 if it is subtracted or divided by."""
    left, right = calculation.left, calculation.right
    if left is None or right is None or not calculation.operator & family:
        return [(calculation.value, sign)]
    flip = -1 if calculation.operator & (SUBTRACT | DIVIDE) else 1
    return _terms(left, family, sign) + _terms(right, family, sign * flip)


def _is_padded(calculation: Calculation) -> bool:
    """Returns whether some step only gets rid of cards, as in 4/4, 4+1-4 and 4*1."""
    parts = [part for part in (calculation.left, calculation.right) if part]
    for family, identity in ((SUMS, (0, 1)), (PRODUCTS, (1, 1))):
        terms = _terms(calculation, family)
        if len(terms) > 1 and any(value == identity or (value, -sign) in terms for value, sign in terms):
            return True
    changes_nothing = not calculation.operator & BASIC and any(part.value == calculation.value for part in parts)
    return changes_nothing or any(map(_is_padded, parts))


def _easiest(topic: Topic, ways: WayFinder) -> Way | None:
    """Returns the easiest solution, or None if it does not suit the level. The top level needs all five cards."""
    level, first = topic.level, next(ways.with_calculations(), None)
    if first is None:
        return None
    size = first.calculation.size
    if level == LEVELS:
        whole = next(ways.with_calculations([LEVELS]), None) if size >= _MIN_TOP_LEVEL_CARDS else None
        is_hard = whole and (whole.calculation.operators & ~SUMS or not _is_mixed(topic.signs))
        return whole if is_hard else None
    if not _is_mixed(topic.signs):
        return first if size == (level + 1 if level < 3 else level) else None
    if not level - 1 <= _level_of(first.calculation) <= level + 1:
        return None
    easiest = min(ways.with_calculations(), key=lambda way: (_level_of(way.calculation), way.calculation.cost))
    return easiest if _level_of(easiest.calculation) == level and easiest.calculation.size > 1 else None


def attempt(topic: Topic, rng: random.Random) -> Puzzle | None:
    """Deals a random hand and pizza, and returns them as a puzzle if they suit the topic."""
    level, game = topic.level, topic.games[0]
    size = 3 if level < 3 else 5 if level == 3 and not _is_mixed(topic.signs) else max(4, level)
    deck = _EVEN_DECK if topic.signs & (SUBTRACT | DIVIDE) else _LOW_DECK
    hand, value = cardset.pack(rng.sample(deck, size)), rng.randint(1, HIGHEST)
    if not cardset.holds(DECK, hand):
        return None
    is_basso, fitting = game.name == "basso", [pizza for pizza in range(PIZZAS) if pizzas.VALUE[pizza] == value]
    pizza = rng.choice(fitting)
    recipe = recipe_for(BASSO if is_basso else ANY, topic.signs, False)
    way = _easiest(topic, WayFinder(recipe, hand, value, pizzas.SIZE[pizza]))
    if way is None or not way.calculation.has_natural_steps() or _is_padded(way.calculation):
        return None
    players = [{"name": "you", "hand": write_cards(hand)}, {}]
    options = {"operators": operators_text(topic.signs)}
    position = Position.from_json(game, {"options": options, "pizza": write_pizza(pizza), "players": players})
    cards = "all five cards" if level == LEVELS else "some of your cards"
    numbers = ""
    if is_basso and pizzas.SIZE[pizza] == 1:
        numbers = " They must all show the same number."
    elif is_basso:
        numbers = f" They must show exactly {pizzas.SIZE[pizza]} different numbers."
    return Puzzle(
        "calculation",
        level,
        f"Make {value} from {cards}.{numbers} Use {operators_in_words(topic.signs, 'or')}.",
        position,
        [(position.state, encode(MAKE, way.cards))],
        lambda state, move: move != PASS and (level < LEVELS or detail_of(move) == hand),
        trim=_trim,
        rules=_rules(topic),
        brief=f"{way.text()} = {value}",
        answer_key=(way.cards, value),
        traits=[value, operators_text(way.calculation.operators)],
    )


def _trim(scene: Scene) -> Scene:
    """Reduces the scene to the player's hand and the pizza, with its value but without its points."""
    middle, own = scene.alone(0).areas
    rows = [row._replace(note=row.note.partition(",")[0]) for row in middle.rows]
    return scene.alone(0)._replace(areas=[middle._replace(rows=rows), own])


def _rules(topic: Topic) -> str:
    lines = ["A pizza's value is the sum of its toppings. Write a calculation that makes this number from your cards."]
    if topic.level == LEVELS:
        lines.append("Use all five cards, each of them once.")
    else:
        lines.append("Use each card at most once. Cards may be left over.")
    if topic.games[0].name == "basso":
        lines.append(
            "Use exactly as many different numbers as the pizza has toppings. "
            "Repeats are free: 2, 2 and 7 are two numbers."
        )
    order = operators_in_words(topic.signs & PRODUCTS)
    first = f" Brackets come first, and then {order}." if order and topic.signs & SUMS else ""
    lines.append(
        f"You may use {operators_in_words(topic.signs)}, and brackets.{first} Two cards never join into one number."
    )
    return "\n".join(f"- {line}" for line in lines)


KIND = PuzzleGenerator(attempt, attempts=20_000, choices=8)
