"""The outcomes of the board game, in words."""

from pizzacli.games.bellows import codes
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import FACES
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.bellows.measures import main_step, measures
from pizzacli.io.games.bellows.notation import format_move
from pizzacli.io.games.bellows.wording import NO_PIZZA_LINED_UP, why
from pizzacli.io.reasons import Phrase, Reasons, at_least


def phrase(state: BellowsState, name: str, step: int, seat: int) -> Phrase:
    is_race, is_own = state.options.variant == codes.SECRET_RACE, seat == state.to_move
    amount = at_least(step, "hidden pizza" if is_race else "slice")
    gain = f"{'make' if is_race else 'gain'} {amount}"
    now, later = ("lost", "slices"), ("rarity", "kept")
    causes = later if is_own else (f"gaining {seat}",)
    overall = (*now, *(f"gaining {rival}" for rival in range(state.players)), *later)
    return {
        "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
        "wins_next_turn": Phrase(
            "win next turn", 1, (*now, *later) if is_own else (f"winning {seat}",), is_threat=True
        ),
        "starves": Phrase("starve by the end of the next turn", -1),
        "gains_this_turn": Phrase(f"{gain} this turn", 1, now * is_own, is_at_once=True),
        "loses_this_turn": Phrase(f"lose {amount} this turn", -1, now * is_own, is_at_once=True),
        "goes_again": Phrase("get another turn at once", 1, is_at_once=True),
        "gains_next_turn": Phrase(f"{gain} next turn", 1, causes),
        "wins_soon": Phrase(f"win in the next {state.players + 2} turns", 1, overall),
        "gains_ground": Phrase(f"gain {amount} on {_rival(state)} in the next {state.players + 2} turns", 1, overall),
        "loses_ground": Phrase(f"drop {amount} to {_rival(state)} in the next {state.players + 2} turns", -1, overall),
    }[name]


def _rival(state: BellowsState) -> str:
    return "your rival" if state.players == 2 else "your best rival"


def aim(line: Line, names: Names) -> str:
    """A move that lines up nothing may be made for how little it leaves the next roller."""
    step = main_step(line)
    if step is not line[0] and kind_of(line[0][1]) == codes.DECLINE:
        return f"{why(*line[0], names)}, and saves your card"
    if step is not line[0]:
        return f"{why(*line[0], names)}; then {format_move(*step)} {why(*step, names)}"
    if kind_of(step[1]) != codes.MOVE or why(*step, names) != NO_PIZZA_LINED_UP:
        return ""
    rolls = (measure for measure in measures(line, names) if measure.name.startswith("gaining"))
    return next((measure.words for measure in rolls if 2 * measure.value <= FACES), "")


REASONS = Reasons(phrase, aim=aim)
