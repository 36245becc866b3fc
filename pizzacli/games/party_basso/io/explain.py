"""Puts into words the moves and events that Pizza Party and Pizza Basso share."""

from abc import abstractmethod
from typing import TypeVar

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.solver import QUICK_CARDS
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name, pizzas_covered
from pizzacli.core.state import detail_of, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.errors import listing, plural
from pizzacli.games.party_basso.io import notation
from pizzacli.games.party_basso.rules.state import (
    DEALING,
    DRAW,
    DRAWING,
    MAKE,
    PASS,
    SHOWING,
    TURN,
    TURNING,
    PartyBassoState,
)
from pizzacli.io.interfaces import Explainer, Measure, Names
from pizzacli.io.schema import toppings
from pizzacli.io.text import grammar

S = TypeVar("S", bound=PartyBassoState)
_MAX_LISTED_CARDS = 6
NOTABLE = 3  # Two hands are only told apart by this many pizzas that they can make, or points that they cost.


def describe_move(state: PartyBassoState, move: int) -> str:
    """Returns a player's move as an instruction, such as "make the pizza with 2+3 = 5"."""
    if move == PASS:
        return "pass"
    way = notation.way_of(state, detail_of(move))
    cards = "a fantasy card" if cardset.size(way.named) == 1 else "fantasy cards"
    named = f", using {cards} as {listing(cardset.unpack(way.named))}" if way.named else ""
    result = f" = {pizzas.VALUE[state.pizza]}" if way.calculation.operator else ""
    return f"make the pizza with {way.text()}{result}{named}"


def cards_kept(state: PartyBassoState, move: int) -> int:
    """Returns the mover's known cards after the move, before drawing, as a packed card set."""
    return state.hands[state.to_move].cards - (detail_of(move) if kind_of(move) == MAKE else 0)


def describe_cards(cards: int) -> str:
    """Returns a small set of cards as a list, such as "2, 7 and x", and a large one as a count."""
    count = cardset.size(cards)
    if count > _MAX_LISTED_CARDS:
        return plural(count, "card")
    named = listing(toppings.write_cards(cards))
    return f"the {named}" if count == 1 else named or "no card"


def coming_pizzas(state: PartyBassoState) -> str:
    """Returns words such as "the 41 pizzas that may come next"."""
    return f"the {plural(bits.size(state.pizzas.unseen), 'pizza')} that may come next"


def fantasy_measure(state: PartyBassoState, move: int) -> Measure:
    """Counts the fantasy cards that a move keeps."""
    held, kept = (cardset.count(cards, FANTASY) for cards in (cards_kept(state, PASS), cards_kept(state, move)))
    words = f"you use up {'a fantasy card' if held - kept == 1 else plural(held - kept, 'fantasy card')}"
    if kept:
        saved = "your fantasy card" if held == 1 else plural(kept, "fantasy card")
        words = f"you save {saved} for a harder pizza" if kept == held else f"{words} and keep {kept} of your {held}"
    return Measure("fantasy", kept, 1, words, None, is_merit=0 < kept == held)


def coverage_measures(state: PartyBassoState, move: int) -> list[Measure]:
    """Counts the unseen pizzas that the cards kept can make, if that is quick to do."""
    kept = cards_kept(state, move)
    if not state.recipe.solver.is_quick(1) and cardset.size(kept) > QUICK_CARDS + 1:
        return []
    made = pizzas_covered(state.recipe, kept, bits.members(state.pizzas.unseen))
    words = f"you keep {describe_cards(kept)}, which can make {made or 'none'} of {coming_pizzas(state)}"
    words = words if kept else "you keep no card for the next pizza"
    return [Measure("covered", made, 1, words, f"{made or 'none'}", least=NOTABLE)]


class PartyBassoExplainer(Explainer[S]):
    @abstractmethod
    def scores_after_round(self, state: S, names: Names) -> str:
        """Returns the scores that are announced when a round has just ended."""

    def instruction(self, state: S, move: int, names: Names) -> str:
        return describe_move(state, move)

    def events(self, before: S, move: int, after: S, names: Names) -> list[str]:
        kind, detail, name = kind_of(move), detail_of(move), names[before.to_move]
        events = []
        if kind == TURN:
            events.append(f"the pizza {pizza_name(detail)} is turned")
        elif kind == DRAW and before.step != DEALING and detail != UNKNOWN_CARD:
            events.append(grammar.does(name, f"draw {toppings.spoken_card(detail)}"))
        elif kind == DRAW and before.step == DRAWING != after.step:
            events.append(grammar.does(name, f"draw, and hold {plural(after.hands[before.to_move].size(), 'card')}"))
        if after.round != before.round or after.over:
            winners = [names[seat] for seat in range(after.players) if after.rounds_won[seat] > before.rounds_won[seat]]
            events += [f"round {before.round} goes to {listing(winners)}", self.scores_after_round(after, names)]
        return events

    def chance_prompt(self, state: S, names: Names) -> str:
        if state.step == TURNING:
            return "Which pizza is turned? (like 2+3)"
        if state.step == SHOWING:
            return f"Which cards are left with {names[state.to_move]}? ({state.hands[state.to_move].unknown} to go)"
        return "Which cards did you draw? (like 2 7 x)"
