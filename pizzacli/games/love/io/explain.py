"""The outcomes of Pizza Love, in words.

What can be counted once a move of Pizza Love, and the rest of its turn, is played.
"""

from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.love.io import turns
from pizzacli.games.love.io.turns import end_of, lacking, owned, tops
from pizzacli.games.love.rules.moves import ACTING, END, MAKE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Measure, Names, Phrase, Reasons, at_least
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


_OWN = ("short", "fantasy", "slots")
_RIVALS = ("theirs", "shown", "middle", "slots")


def phrase(state: LoveState, name: str, step: int, seat: int) -> Phrase:
    causes = _OWN if seat == state.to_move else tuple(f"{cause} {seat}" for cause in _RIVALS)
    overall = (*_OWN, *(f"{cause} {rival}" for cause in _RIVALS for rival in range(state.players)))
    pizzas = at_least(step, "pizza")
    rival, soon = ("your rival", "within two turns") if state.players == 2 else ("your best rival", "by your next turn")
    return {
        "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
        "wins_next_turn": Phrase("win next turn", 1, causes, is_threat=True),
        "makes_this_turn": Phrase(f"make {pizzas} this turn", 1, is_at_once=True),
        "makes_next_turn": Phrase(f"make {pizzas} next turn", 1, causes),
        "makes_in_two_turns": Phrase(f"make {pizzas} in the next two turns", 1, causes),
        "wins_in_two_turns": Phrase("win in the next two turns", 1, causes),
        "gains_ground": Phrase(f"gain {pizzas} on {rival} {soon}", 1, overall),
        "loses_ground": Phrase(f"drop {pizzas} to {rival} {soon}", -1, overall),
    }[name]


def null_move(state: LoveState) -> int | None:
    return END if state.step == ACTING else None


def means(state: LoveState, rival: int) -> str:
    left, own, middle = state.score(rival), state.pizza[rival], state.exchange_pizza
    if left == 1:
        return ""
    if left == 2 and pizzas.is_heart(own):
        return "their pizza is a heart, which counts double"
    hearts = ", and a heart counts double" * (left > 2)
    return f"a swap lets them make {pizza_name(middle)} too{hearts}"


REASONS = Reasons(phrase, turns.own_part, turns.aim, turns.defence, null_move, means, turns.turn)
