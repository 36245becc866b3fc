"""The outcomes of the board game, in words."""

from typing import Any

from pizzacli.games.bellows import codes
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.bellows.notation import format_move
from pizzacli.io.games.bellows.wording import why
from pizzacli.io.reasons import Phrase, Reasons, at_least


def phrase(state: BellowsState, name: str, step: int, seat: int) -> Phrase:
    is_race, is_own = state.options.variant == codes.SECRET_RACE, seat == state.to_move
    amount = at_least(step, "hidden pizza" if is_race else "slice")
    gain = f"{'make' if is_race else 'gain'} {amount}"
    own = ("slices", "rarity", "kept")
    causes = own[1:] if is_own else (f"gaining {seat}",)
    overall = ("slices", *(f"gaining {rival}" for rival in range(state.players)), *own[1:])
    return {
        "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
        "wins_next_turn": Phrase("win next turn", 1, own if is_own else (f"winning {seat}",), is_threat=True),
        "starves": Phrase("starve by the end of the next turn", -1),
        "gains_this_turn": Phrase(f"{gain} this turn", 1, ("slices",) * is_own, is_at_once=True),
        "loses_this_turn": Phrase(f"lose {amount} this turn", -1, ("slices",) * is_own, is_at_once=True),
        "goes_again": Phrase("get another turn at once", 1, is_at_once=True),
        "gains_next_turn": Phrase(f"{gain} next turn", 1, causes),
        "wins_soon": Phrase(f"win in the next {state.players + 2} turns", 1, overall),
        "gains_ground": Phrase(f"gain {amount} on {_rival(state)} in the next {state.players + 2} turns", 1, overall),
        "loses_ground": Phrase(f"drop {amount} to {_rival(state)} in the next {state.players + 2} turns", -1, overall),
    }[name]


def _rival(state: BellowsState) -> str:
    return "your rival" if state.players == 2 else "your best rival"


def main_step(line: Line) -> tuple[Any, int]:
    """A card that is played on the roll is judged by the move of the towers that follows it."""
    first, move = line[0]
    if kind_of(move) not in (codes.PLAY, codes.DECLINE):
        return line[0]
    return next((step for step in line if kind_of(step[1]) == codes.MOVE and step[0].actor() == first.actor()), line[0])


def aim(line: Line, names: Names) -> str:
    step = main_step(line)
    if step is line[0]:
        return ""
    return f"{why(*line[0], names)}; then {format_move(*step)} {why(*step, names)}"


REASONS = Reasons(phrase, aim)
