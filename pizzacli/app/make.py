"""Answers the `make` and `check` commands, which need a hand of cards but no game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import interrupts
from pizzacli.app.positions import first
from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST, MOST_COPIES
from pizzacli.arithmetic.operators import ALL, MAX_RESULT, number_text
from pizzacli.arithmetic.recipes import ANY, BASSO, MOST_FANTASY, WAY_NAMES, Recipe, Way, WayFinder, recipe_for
from pizzacli.core import pizzas
from pizzacli.core.pizzas import PIZZAS, SCORING_NAMES, pizza_name, pizza_points
from pizzacli.core.toppings import DECK_SIZE, card_name
from pizzacli.errors import InputError, InvalidMoveError, at, plural
from pizzacli.framework.advisor import proof_sentence, proof_status
from pizzacli.io.schema import fields, toppings
from pizzacli.io.schema.options import RecipeOptions, incomplete_note, recipe_rules, write_recipe
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

_HINT_CHECKPOINTS = 1_000  # This is well under a second for most hands.


@dataclass(frozen=True)
class Answer:
    """A result as JSON (`data`) and as text (`words`). If `yes` is false, the command's exit status is 1."""

    yes: bool
    data: dict[str, Any]
    words: str = ""


@dataclass(frozen=True)
class Question:
    """A hand of cards, the rules for calculations, and the pizzas or the number to make."""

    recipe: Recipe
    hand: int
    pizzas: list[int]
    target: int
    toppings: int

    @classmethod
    def read(cls, hand: Any, wanted: Sequence[Any], target: Any, options: dict[str, Any]) -> "Question":
        recipe = fields.validate(RecipeOptions, options).recipe(ANY)
        with at("hand"):
            cards = _read_hand(hand)
        if bool(wanted) == (target is not None):
            raise InputError("give either a pizza or a target", "pizza")
        if target is not None:
            if recipe.way != ANY:
                raise InputError(f"the way {WAY_NAMES[recipe.way]} counts a pizza's toppings; give a pizza", "target")
            with at("target"):
                return cls(recipe, cards, [], fields.read_whole(target, 0, MAX_RESULT), 1)
        if len(wanted) > PIZZAS:
            raise InputError(f"at most {PIZZAS} pizzas can share a hand", "pizza")
        with at("pizza"):
            read = [toppings.read_pizza(pizza) for pizza in wanted]
        return cls(recipe, cards, read, pizzas.VALUE[read[0]], pizzas.SIZE[read[0]])

    @property
    def what(self) -> str:
        return f"the pizza {pizza_name(self.pizzas[0])}" if self.pizzas else str(self.target)


def _read_hand(value: Any) -> int:
    """Parses a hand into a card set. It may hold more copies of a value than the deck has, as puzzles do."""
    cards = fields.read_list(toppings.split(value) if isinstance(value, str) else value, toppings.read_card)
    if not 1 <= len(cards) <= DECK_SIZE:
        raise InputError(f"a hand has 1 to {DECK_SIZE} cards, not {len(cards):,}")
    for card in range(HIGHEST + 1):
        most = MOST_FANTASY if card == FANTASY else MOST_COPIES
        if cards.count(card) > most:
            raise InputError(f"a hand holds {card_name(card)} at most {most} times, not {cards.count(card)}")
    return cardset.pack(cards)


def _way_json(way: Way) -> dict[str, Any]:
    return {"cards": toppings.write_cards(way.cards), "calculation": way.text()}


def _way_row(way: Way) -> list[str]:
    return [" ".join(map(toppings.painted, cardset.unpack(way.cards))), f"{way.text()} = {way.calculation.value[0]}"]


def _heading(title: str, recipe: Recipe) -> str:
    return "\n".join(filter(None, [layout.bold(layout.wrap(title)), layout.wrap(" ".join(recipe_rules(recipe, ANY)))]))


def make(question: Question, use_all: bool, limit: int, seconds: float, in_words: bool) -> Answer:
    """Lists up to `limit` sets of cards that make the question's one pizza or number."""
    ways = WayFinder(question.recipe, question.hand, question.target, question.toppings)
    found, more, stopped = first(
        ways.with_calculations([cardset.size(question.hand)] if use_all else None), limit, seconds
    )
    complete = ways.complete and not stopped
    data = {**write_recipe(question.recipe), "target": question.target, "more": more, "complete": complete}
    data["ways"] = [_way_json(way) for way in found]
    if not in_words:
        return Answer(bool(found), data)
    count = plural(len(found), "way") if found else "No way"
    if more and found:
        count = f"The first {count}"
    found_only = "" if complete else " found"
    parts = [_heading(f"{count}{found_only} to make {question.what}.", question.recipe)]
    if found:
        parts.append(layout.table([_way_row(way) for way in found], ["cards", "calculation"], "ll"))
    if stopped:
        parts.append("The search was stopped early, so there may be more. --time gives it longer.")
    elif more:
        parts.append("There are more. --limit shows them.")
    if not ways.complete:
        parts.append(layout.wrap(incomplete_note(question.recipe, question.target)))
    if not (found or stopped) and (other_way := _with_all_operators(question, use_all)):
        parts.append(layout.wrap(f"With --option operators=all there is one: {other_way.text()}."))
    return Answer(bool(found), data, "\n\n".join(parts))


def _with_all_operators(question: Question, use_all: bool) -> Way | None:
    """Searches briefly for a way that would work if all operators were allowed."""
    recipe = question.recipe
    if recipe.operators == ALL:
        return None
    ways = WayFinder(
        recipe_for(recipe.way, ALL, recipe.must_multiply), question.hand, question.target, question.toppings
    )
    with interrupts.after_checkpoints(_HINT_CHECKPOINTS):
        found, _, _ = first(ways.with_calculations([cardset.size(question.hand)] if use_all else None), 1)
    return found[0] if found else None


def share_among_pizzas(question: Question, use_all: bool, scoring: Any, seconds: float) -> Answer:
    """Divides one hand among several pizzas so as to score the most points."""
    from pizzacli.solver.combinations import share_hand

    with at("scoring"):
        points = [pizza_points(pizza, fields.read_word(scoring, SCORING_NAMES)) for pizza in question.pizzas]
    ways, proved = share_hand(question.recipe, question.hand, question.pizzas, points, use_all, seconds)
    made = [(pizza, way, worth) for pizza, way, worth in zip(question.pizzas, ways, points, strict=True) if way]
    total = sum(worth for _, _, worth in made)
    data = {**write_recipe(question.recipe), "status": proof_status(proved), "points": total, "more": False}
    data["ways"] = [{"pizza": toppings.write_pizza(pizza), **_way_json(way)} for pizza, way, _ in made]
    head = f"The hand makes {len(made)} of the {len(ways)} pizzas, for {plural(total, 'point')}."
    rows = [
        [pizza_name(p), *(_way_row(way) if way else ["", "not made"])]
        for p, way in zip(question.pizzas, ways, strict=True)
    ]
    words = [
        _heading(head, question.recipe),
        layout.table(rows, ["pizza", "cards", "calculation"], "lll"),
        proof_sentence(proved),
    ]
    return Answer(bool(made), data, "\n\n".join(words))


def check(calculation: str, question: Question) -> Answer:
    """Says whether a typed calculation makes the pizza or number from the hand, and if not, why."""
    if len(question.pizzas) > 1:
        raise InputError("a calculation makes one pizza, so give only one", "pizza")
    value = None
    try:
        written = parser.read(calculation, question.recipe, question.target, question.toppings)
    except InvalidMoveError as error:
        reason = error.message
    else:
        value = None if written.fault else number_text(written.calculation.value)
        missing = parser.missing_cards(written, question.hand)
        fault = parser.fault(written, question.recipe, question.target, question.toppings, not missing)
        reason = ". Also, ".join(filter(None, [fault, missing]))
    verdict = grammar.sentence(f"not good: {safe(reason)}" if reason else f"good: it makes {question.what}")
    if not reason and question.pizzas and question.recipe.way == ANY:
        basso = recipe_for(BASSO, question.recipe.operators, question.recipe.must_multiply)
        written = parser.read(calculation, basso, question.target, question.toppings)
        if fault := parser.fault(written, basso, question.target, question.toppings):
            verdict += f" It would not count in Pizza Basso: {fault}."
    data = {
        "ok": not reason,
        "value": value,
        "reason": reason or f"it makes {question.what}",
        **write_recipe(question.recipe),
    }
    return Answer(not reason, data, layout.wrap(verdict))
