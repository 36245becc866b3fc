"""The outcomes of Pizza Party, in words.

What can be counted after a move of Pizza Party.

Says what a Pizza Party move does.
"""

from pizzacli.arithmetic import cardset
from pizzacli.core.state import Line, detail_of
from pizzacli.errors import plural
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.io.explain import keeps, kept_measures, shared_events
from pizzacli.games.party_basso.rules.state import PASS
from pizzacli.io.interfaces import Measure, Names, Phrase, Reasons, at_least
from pizzacli.io.text import grammar


def why(state: PartyState, move: int, names: Names) -> str:
    stake = plural(state.stake(), "point")
    if move == PASS:
        if state.passes + 1 < state.players:
            return f"saves your cards for later pizzas, and leaves {stake} to {names[state.after(state.to_move)]}"
        return "ends the round" if 0 in (state.deck.pile, state.pizzas.size) else f"leaves {stake} under a new pizza"
    if state.pizzas.size == 0:
        return f"takes {stake} and ends the round"
    draws = min(state.deck.pile, HAND_SIZE - cardset.size(state.hands[state.to_move].cards - detail_of(move)))
    drawing = f"draws {draws}" + ", emptying the pile" * (draws == state.deck.pile) if draws else "draws none"
    return f"takes {stake}, keeps {keeps(state, move)[1]}, {drawing}"


def events(before: PartyState, move: int, after: PartyState, names: Names) -> list[str]:
    points, rounds = (grammar.scores(names, list(scores)) for scores in (after.last_points, after.rounds_won))
    return shared_events(before, move, after, names, f"points: {points}. Rounds won: {rounds}")


_MOST_DRAWN = 2  # after a larger draw, the cards kept say little about the next hand


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    points, kept = 0 if move == PASS else state.stake(), cardset.size(keeps(state, move)[0])
    drawn = 0 if move == PASS else min(state.deck.pile, HAND_SIZE - kept)
    pile = state.deck.pile - drawn
    found = [
        Measure("points", points, 1, f"leaves the pizza, worth {plural(state.stake(), 'point')}, to the others", None)
    ]
    found += [each for each in kept_measures(state, move) if each.name != "covered" or drawn <= _MOST_DRAWN]
    if pile == 0 or move == PASS:
        last = plural(kept + drawn, "card")
        found.append(Measure("held", kept + drawn, 1, f"leaves you {last} with nothing to draw"))
    return [
        *found,
        Measure("drawn", drawn, 1, f"draws {plural(drawn, 'new card')}", is_sure=False),
        Measure("pile", pile, -1, f"leaves {plural(pile, 'card')} for the others to draw", is_sure=False),
        *_pace(state, points, pile),
    ]


def _pace(state: PartyState, points: int, pile: int) -> list[Measure]:
    """The round ends soon after the pile does, which suits whoever leads."""
    seat = state.to_move
    lead = state.points[seat] + points - max(state.points[other] for other in range(state.players) if other != seat)
    if lead == 0:
        return []
    why = "draws out a round that you lead" if lead > 0 else "shortens a round in which you trail"
    return [
        Measure("pace", pile, -1 if lead > 0 else 1, f"{why}: leaves {plural(pile, 'card')} in the pile", is_sure=False)
    ]


def phrase(state: PartyState, name: str, step: int, seat: int) -> Phrase:
    is_own = seat == state.to_move
    if name == "takes_pizza":
        return Phrase("get this pizza", 1, ("points",), is_at_once=True)
    if name == "makes_next_turn":
        return Phrase("make a pizza next turn", 1, ("covered", "fantasy", "drawn"))
    if name == "makes_late":
        when = "from here on" if state.deck.pile == 0 else "after the pile runs out"
        return Phrase(
            f"make {at_least(step, 'pizza')} {when}", 1, ("held", "covered", "fantasy") if is_own else ("pile",)
        )
    return Phrase("win the round (alone or shared)", 1, ("points", "held", "covered", "fantasy", "pace", "drawn"))


REASONS = Reasons(phrase)
