"""The words that Pizza Party and Pizza Basso share."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.solver import QUICK_CARDS
from pizzacli.core import bits, pizzas
from pizzacli.core.coverage import pizzas_covered
from pizzacli.core.pizzas import pizza_name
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
from pizzacli.io.interfaces import Measure, Names
from pizzacli.io.schema import toppings
from pizzacli.io.text import grammar


def advise(state: PartyBassoState, move: int, names: Names) -> str:
    if move == PASS:
        return "pass"
    way = notation.way_of(state, detail_of(move))
    cards = "a fantasy card" if cardset.size(way.named) == 1 else "fantasy cards"
    named = f", using {cards} as {listing(cardset.unpack(way.named))}" if way.named else ""
    result = f" = {pizzas.VALUE[state.pizza]}" if way.calculation.operator else ""
    return f"make the pizza with {way.text()}{result}{named}"


def shared_events(before: PartyBassoState, move: int, after: PartyBassoState, names: Names, scores: str) -> list[str]:
    """`scores` is told if the round has ended."""
    kind, detail, name = kind_of(move), detail_of(move), names[before.to_move]
    told = []
    if kind == TURN:
        told.append(f"the pizza {pizza_name(detail)} is turned")
    elif kind == DRAW and before.step != DEALING and detail != UNKNOWN_CARD:
        told.append(grammar.does(name, f"draw {toppings.spoken_card(detail)}"))
    elif kind == DRAW and before.step == DRAWING != after.step:
        told.append(grammar.does(name, f"draw, and hold {plural(after.hands[before.to_move].size(), 'card')}"))
    if after.round != before.round or after.over:
        winners = [names[seat] for seat in range(after.players) if after.rounds_won[seat] > before.rounds_won[seat]]
        told += [f"round {before.round} goes to {listing(winners)}", scores]
    return told


def chance_prompt(state: PartyBassoState, names: Names) -> str:
    if state.step == TURNING:
        return "Which pizza is turned? (like 2+3)"
    if state.step == SHOWING:
        return f"Which cards are left with {names[state.to_move]}? ({state.hands[state.to_move].unknown} to go)"
    return "Which cards did you draw? (like 2 7 x)"


def keeps(state: PartyBassoState, move: int) -> tuple[int, str]:
    """The cards that a move leaves in the hand, and the same in words."""
    kept = state.hands[state.to_move].cards - (detail_of(move) if kind_of(move) == MAKE else 0)
    size = cardset.size(kept)
    return kept, plural(size, "card") if size > 6 else " ".join(map(str, toppings.write_cards(kept))) or "nothing"


def kept_measures(state: PartyBassoState, move: int) -> list[Measure]:
    kept, unseen = keeps(state, move)[0], bits.members(state.pizzas.unseen)
    fantasy = cardset.count(kept, FANTASY)
    found = [Measure("fantasy", fantasy, 1, "uses up a fantasy card", None)]
    if state.recipe.solver.is_quick(1) or cardset.size(kept) <= QUICK_CARDS + 1:  # or else counting takes a search
        made = pizzas_covered(state.recipe, kept, unseen)
        found.insert(
            0,
            Measure("covered", made, 1, f"keeps a hand that makes {made} of the {plural(len(unseen), 'unseen pizza')}"),
        )
    return found
