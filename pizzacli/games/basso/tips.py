"""Pizza Basso's tips for players. Each has a function that returns the moves which follow it."""

from collections.abc import Callable

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.recipes import BASSO
from pizzacli.core import pizzas
from pizzacli.core.state import detail_of
from pizzacli.framework.tips import TipBook, prefer
from pizzacli.games.basso import FOLDER
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.rules.state import MAKE, PASS

BOOK = TipBook(FOLDER / "tips.json", holds=lambda view: view.recipe.way == BASSO and view.recipe.solver.has_basic)


def _kept(view: BassoState, move: int) -> int:
    return view.hands[view.to_move].cards - detail_of(move)


def _numbers(cards: int) -> int:
    """Returns how many different numbers the cards show, without the fantasy cards."""
    return cardset.different(cardset.plain(cards))


def _keeping(view: BassoState, moves: list[int], worth: Callable[[int], int]) -> list[int]:
    """Returns the moves that make the pizza and keep the cards of the highest `worth`, and the pass."""
    return prefer(moves, [MAKE], lambda move: worth(_kept(view, move)))


def _rival_cards(view: BassoState) -> int:
    """Returns the size of the smallest hand among the rivals."""
    return min(view.hands[seat].size() for seat in range(view.players) if seat != view.to_move)


@BOOK.tip(
    "Try your whole hand first",
    "If it has exactly as many different numbers as the pizza has toppings, "
    "look hard for a way to use every card and go out. "
    "With five cards or more there usually is one.",
)
def go_out(view: BassoState, moves: list[int]) -> list[int]:
    return [move for move in moves if not _kept(view, move)]


@BOOK.tip(
    "Make every pizza with two toppings or more",
    "A pass would leave it to your rival, and these are the pizzas that clear numbers from a hand.",
)
def make_larger(view: BassoState, moves: list[int]) -> list[int]:
    return [move for move in moves if move != PASS and pizzas.SIZE[view.pizza] > 1]


@BOOK.tip(
    "Pass on a pizza with one topping",
    "It takes only one number off your hand, and gives your rival a new pizza to go out on. Make it only if that "
    "leaves you four cards or more with at most three different numbers, if a rival is down to two cards, or if "
    "you hold twelve.",
)
def pass_on_one(view: BassoState, moves: list[int]) -> list[int]:
    if pizzas.SIZE[view.pizza] > 1:
        return []
    is_pressed = _rival_cards(view) <= 2 or view.hands[view.to_move].size() >= 12
    kept = {move: _kept(view, move) for move in moves if move != PASS}
    good = [move for move, cards in kept.items() if is_pressed or (cardset.size(cards) >= 4 and _numbers(cards) <= 3)]
    return good or [move for move in moves if move == PASS]


@BOOK.tip(
    "Keep at least three cards",
    "Unless you go out, do not go down to one or two. They make very few pizzas, and you would have to draw again.",
)
def keep_three(view: BassoState, moves: list[int]) -> list[int]:
    return _keeping(view, moves, lambda kept: min(3, cardset.size(kept)))


@BOOK.tip(
    "Use up your costly cards when a rival is close",
    "Once a rival holds six cards or fewer, use the cards that would score most for them. A fantasy card counts 20.",
)
def dump(view: BassoState, moves: list[int]) -> list[int]:
    return _keeping(view, moves, lambda kept: -cardset.points(kept)) if _rival_cards(view) <= 6 else []


@BOOK.tip(
    "Get down to two different numbers",
    "Count numbers, not cards, and use all your cards of a number together. A hand of two numbers can go out on "
    "a pizza with two toppings, and 20 of the 42 pizzas have two.",
)
def two_numbers(view: BassoState, moves: list[int]) -> list[int]:
    return _keeping(view, moves, lambda kept: -max(2, _numbers(kept)))


@BOOK.tip(
    "Until then, save your fantasy cards",
    "One can repeat a number or add a new one, so your hand fits far more pizzas.",
)
def save_fantasy(view: BassoState, moves: list[int]) -> list[int]:
    return _keeping(view, moves, lambda kept: cardset.count(kept, FANTASY))


@BOOK.tip(
    "Get rid of high cards first",
    "They are harder to fit into a calculation, and they score more for a rival who goes out.",
)
def shed_high(view: BassoState, moves: list[int]) -> list[int]:
    return _keeping(view, moves, lambda kept: -cardset.points(cardset.plain(kept)))
