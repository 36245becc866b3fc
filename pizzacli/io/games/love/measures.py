"""What can be counted once a move of Pizza Love, and the rest of its turn, is played."""

from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.errors import listing, plural
from pizzacli.games.love.moves import MAKE
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Measure, Names
from pizzacli.io.games.love.turns import end_of, lacking, owned, tops
from pizzacli.io.text import grammar


def measures(line: Line, names: Names) -> list[Measure]:
    """Where chance cuts the line short, the turn may go on in any way, so only a pizza made so far counts."""
    seat, state = line[0][0].actor(), end_of(line)
    made = Measure("made", any(kind_of(move) == MAKE for _, move in line), 1, "makes no pizza this turn", None)
    if state.turns == line[0][0].turns and seat == state.turn:
        return [made] if made.value else []
    fantasy, filled = owned(state, seat).count(FANTASY), len(tops(state, seat))
    short = lacking(state.pizza[seat], owned(state, seat)) if state.pizza[seat] != NO_PIZZA else 0
    return [
        made,
        *(each for rival in range(state.players) if rival != seat for each in _rivals(state, seat, rival, names)),
        Measure("short", short, -1, f"leaves your pizza {plural(short, 'topping')} short"),
        Measure("fantasy", fantasy, 1, f"leaves you {plural(fantasy, 'fantasy card')}"),
        Measure("slots", filled, 1, f"leaves you {plural(filled, 'top card')} to exchange"),
    ]


def _rivals(state: LoveState, seat: int, rival: int, names: Names) -> list[Measure]:
    pizza, theirs, whose = state.pizza[rival], tops(state, rival), grammar.whose(names[rival])
    if pizza == NO_PIZZA:
        return []
    short, mine = lacking(pizza, theirs), tops(state, seat)
    shown = sorted({card for card in mine if card != FANTASY and lacking(pizza, [*theirs, card]) < short})
    middle = lacking(state.exchange_pizza, theirs)
    return [
        Measure(
            f"theirs {rival}", short, 1, f"leaves {whose} top cards {plural(short, 'topping')} short of their pizza"
        ),
        Measure(f"shown {rival}", len(shown), -1, f"shows the {listing(shown)} that {whose} pizza needs", None),
        Measure(
            f"middle {rival}",
            middle,
            1,
            f"leaves {whose} top cards {plural(middle, 'topping')} short of the exchange pizza",
        ),
        Measure(
            f"slots {rival}", len(theirs), -1, f"leaves {names[rival]} {plural(len(theirs), 'top card')} to exchange"
        ),
    ]
