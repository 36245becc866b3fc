"""What can be counted after a move of Pizza Party."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.state import PASS
from pizzacli.games.state import Line
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.party_basso.wording import keeps, kept_measures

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
