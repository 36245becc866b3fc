"""Reads and writes the moves of Pizza Party and Pizza Basso."""

import re
from collections.abc import Hashable

from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.operators import SIGNS
from pizzacli.arithmetic.recipes import MOST_FANTASY, Way
from pizzacli.core import pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import IllegalMoveError, InputError, InvalidMoveError
from pizzacli.games.party_basso.rules.state import DRAW, MAKE, PASS, PLAYING, SHOW, TURN, PartyBassoState
from pizzacli.io.interfaces import Notation
from pizzacli.io.schema.toppings import read_card, read_drawn, read_pizza
from pizzacli.io.text.safe import fold

PASS_WORDS = ("pass", "p")
_FANTASY = re.compile(r"\b(fantasy( card)?|joker)\b")
_AROUND_A_CALCULATION = re.compile(r"^make( the pizza)?( with)?|(, using (a fantasy card|fantasy cards) as .*|\.)$")

# With unusual operators, a person may find a calculation for more cards than the solver searches. A move is only
# its cards, so such calculations are kept here to write the move again.
_unsolved_ways: dict[tuple[int, int, int, int], Way] = {}
_MAX_UNSOLVED_WAYS = 10_000


def _key(state: PartyBassoState, cards: int, pizza: int) -> tuple[int, int, int, int]:
    recipe = state.recipe
    return cards, pizza, recipe.way, 2 * recipe.operators + recipe.must_multiply


def way_of(state: PartyBassoState, cards: int, pizza: int | None = None) -> Way:
    """Returns the simplest calculation by which the cards make a pizza, which by default is the face-up one."""
    pizza = state.pizza if pizza is None else pizza
    way = state.recipe.simplest(cards, pizzas.VALUE[pizza], pizzas.SIZE[pizza])
    return way or _unsolved_ways[_key(state, cards, pizza)]


def _parse_calculation(state: PartyBassoState, calculation: str) -> int:
    """Returns the move that makes the pizza by this calculation. Raises InputError if it is wrong."""
    value, toppings = pizzas.VALUE[state.pizza], pizzas.SIZE[state.pizza]
    written = parser.read(calculation, state.recipe, value, toppings)
    hand = state.hands[state.to_move]
    missing = parser.missing_cards(written, state.deck.possible(hand))
    if missing and hand.unknown:
        missing = f"seat {state.to_move + 1} cannot hold these cards, as too many of them are seen elsewhere"
    fault = parser.fault(written, state.recipe, value, toppings, not missing) or missing
    if fault:
        raise IllegalMoveError(fault)
    cards = cardset.pack(parser.cards_of(written))
    if not state.recipe.makes(cards, value, toppings):
        if len(_unsolved_ways) == _MAX_UNSOLVED_WAYS:
            del _unsolved_ways[next(iter(_unsolved_ways))]
        _unsolved_ways[_key(state, cards, state.pizza)] = Way(cards, written.calculation, cardset.pack(written.named))
    return encode(MAKE, cards)


class PartyBassoNotation(Notation[PartyBassoState]):
    chance_words = ("draw ", "turn ", "show ")
    hidden_card_words = ("draw ?", "show ")
    pass_text = "pass"
    reads_instructions = True

    def parse(self, state: PartyBassoState, text: str) -> int:
        """Also accepts a calculation without `make`, in any form that the command `check` takes, and `p` for `pass`."""
        verb, _, rest = text.partition(" ")
        if text.removesuffix(".") in PASS_WORDS:
            return PASS
        if state.step == PLAYING and verb in ("draw", "turn", "show"):
            raise IllegalMoveError(
                f"seat {state.to_move + 1} must make the pizza or pass. Cards and pizzas then come by themselves"
            )
        if verb == "draw":
            return encode(DRAW, read_drawn(rest))
        if verb == "show":
            return encode(SHOW, read_card(rest))
        if verb == "turn":
            return encode(TURN, read_pizza(rest))
        if state.step != PLAYING:
            raise IllegalMoveError(state.why_illegal(PASS))
        calculation = _FANTASY.sub("x", _AROUND_A_CALCULATION.sub("", text))
        if not re.search(r"\d|\bx\b", calculation):
            value = pizzas.VALUE[state.pizza]
            raise InvalidMoveError(f"make the pizza with a calculation of cards that comes to {value}, or pass")
        return _parse_calculation(state, calculation)

    def format(self, state: PartyBassoState, move: int) -> str:
        kind, detail = kind_of(move), detail_of(move)
        if kind == MAKE:
            return f"make {way_of(state, detail).text()}"
        if kind == TURN:
            return f"turn {pizza_name(detail)}"
        return "pass" if kind == PASS else f"{'draw' if kind == DRAW else 'show'} {card_name(detail)}"

    def cache_key(self, state: PartyBassoState) -> Hashable:
        return _key(state, 0, state.pizza)

    def operators_in(self, text: str) -> tuple[str, ...]:
        try:
            used = parser.parse(_AROUND_A_CALCULATION.sub("", fold(text)), [1] * MOST_FANTASY).calculation.operators
        except InputError:
            return ()
        return tuple(sign for operator, sign in SIGNS.items() if operator & used)
