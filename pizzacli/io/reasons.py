"""The words in which a game says why a move is good or bad. `io/games/GAME/reasons.py` names them `REASONS`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pizzacli.errors import plural
from pizzacli.games.state import Line


class Phrase(NamedTuple):
    """An outcome in words."""

    words: str  # after "you": "win the round"
    sign: int  # 1 if it is good for the seat that it happens to, -1 if bad, and 0 where that depends
    causes: tuple[str, ...] = ()  # the names of the measures that may bring it about, the weightiest first
    is_at_once: bool = False  # whether it belongs to this turn or trick, so that its first cause says the same
    is_threat: bool = False  # whether a player must be warned that a rival is about to do it
    needs_cause: bool = False  # whether it would puzzle a player unless one of its causes is told with it


class Step(NamedTuple):
    words: str  # "give 4 and 6 for 10"
    purpose: str = ""  # "gets the 10 for the pizza"
    is_puzzling: bool = False  # whether a reader needs the purpose to follow the turn


class Turn(NamedTuple):
    """A line of moves, as a person would tell it."""

    steps: list[Step]
    purpose: str  # of the whole, where its first step does not show it: "makes the pizza 2+3"
    gists: list[Hashable]  # ever finer ways in which a player would tell it from other turns
    table: Hashable  # that it leaves
    is_aimless: bool  # whether it has a puzzling step without a purpose


@dataclass(frozen=True)
class Reasons:
    # For the state, an outcome's name without its step, that step, and the seat that it happens to.
    phrase: Callable[[Any, str, int, int], Phrase] = lambda state, name, step, seat: Phrase(name, 0)
    # The part of a turn that the seat which starts the line can plan for.
    own_part: Callable[[Line], Line] = lambda line: line
    # What a line's first move does, where the rest of the turn shows that; else "".
    aim: Callable[[Line, Sequence[str]], str] = lambda line, names: ""
    # How a line holds off a rival, as an instruction, or "" if it does not. By default, by its first move.
    defence: Callable[[Line, int], str] | None = None
    # Ends the turn with nothing done, though the rules may forbid that; or None. It shows what the rivals threaten.
    null_move: Callable[[Any], int | None] = lambda state: None
    means: Callable[[Any, int], str] = lambda state, rival: ""  # how a rival could win, if that is not plain
    turn: Callable[[Line, Sequence[str]], Turn] | None = None  # where advice is given in whole turns


def at_least(step: int, noun: str) -> str:
    return f"a {noun}" if step == 1 else f"{plural(step, noun)} or more"
