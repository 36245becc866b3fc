"""What can be counted after a move of Pizza Party."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.party.state import HAND_SIZE
from pizzacli.games.party_basso.state import PASS
from pizzacli.games.state import Line
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.party_basso.wording import keeps, kept_measures


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    points = 0 if move == PASS else state.stake()
    drawn = 0 if move == PASS else min(state.deck.pile, HAND_SIZE - cardset.size(keeps(state, move)[0]))
    pile = state.deck.pile - drawn
    return [
        Measure("points", points, 1, f"takes {plural(points, 'point')}"),
        *kept_measures(state, move),
        Measure("pile", pile, 0, f"leaves {plural(pile, 'card')} in the pile"),
    ]
