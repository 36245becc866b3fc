"""What can be counted after a move of Pizza Basso."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.party_basso.state import PASS
from pizzacli.games.state import Line
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.basso.wording import going_out, outs
from pizzacli.io.games.party_basso.wording import keeps, kept_measures


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    kept = keeps(state, move)[0]
    cards = cardset.size(kept) + (move == PASS and (state.deck.pile > 0 or state.deck.used != 0))
    found = [Measure("cards", cards, -1, f"leaves you {plural(cards, 'card')}")]
    if move == PASS or not kept:  # after a pass, the hand is not known yet
        return found
    points = cardset.points(kept)
    return [
        Measure("outs", outs(state, kept), 1, f"keeps a hand that {going_out(state, kept)}"),
        *found,
        *kept_measures(state, move),
        Measure("points", points, -1, f"keeps cards worth {plural(points, 'point')} to a rival"),
    ]
