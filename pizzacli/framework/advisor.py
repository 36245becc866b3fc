"""What a game may add to the uses. `app/games/GAME.py` names them `EXTRAS`.

A planned turn, as JSON and as text.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from librt.random import Random

from pizzacli import registry
from pizzacli.ai.search.model import Dealer
from pizzacli.core.pizzas import ALL_PIZZAS, SMALL_PIZZAS
from pizzacli.core.state import Line, State
from pizzacli.framework.inference import Read
from pizzacli.io.interfaces import Names, Reasons
from pizzacli.io.text import grammar, layout


def status(proved: bool) -> str:
    return "optimal" if proved else "feasible"


def proof(proved: bool) -> str:
    return "This is proved optimal." if proved else "This is the best found, but it is not proved optimal."


@dataclass(frozen=True)
class TurnPlan:
    proved: bool
    summary: str
    moves: list[str]  # for `apply`
    steps: list[str]  # the same, in words
    counts: dict[str, int]  # "pizzas", and the game's own measures
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # why the table cannot occur; no plan for it is called optimal

    def to_json(self) -> dict[str, Any]:
        return {
            "status": status(self.proved and not self.warnings),
            "moves": self.moves,
            **self.counts,
            "steps": self.steps,
            "notes": [*self.warnings, *self.notes],
        }

    def to_text(self) -> str:
        steps = layout.numbered(self.steps)
        verdict = "Check the table before you rely on this plan." if self.warnings else proof(self.proved)
        parts = [
            [layout.bold(layout.wrap(grammar.sentence(self.summary)))],
            steps,
            [*map(layout.wrap, [*self.warnings, *self.notes, verdict])],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


class RealTime(NamedTuple):
    """In real time, a seat takes the turn as if those before it had passed."""

    passing: int  # the move
    effort: Callable[[Any, int], float]  # about how many seconds a quick person needs to find a move in a state


class Roll(NamedTuple):
    """What a die could bring."""

    faces: Sequence[State]  # the roller's decision after each
    pizzas: list[tuple[str, list[int], float]]  # each pizza's name, toppings and chance of being lined up


def _greedy_move(view: State, rng: Random) -> int:
    return registry.spec(view.game).greedy_move(view, rng)


@dataclass(frozen=True)
class Extras:
    plan: Callable[[Any, Names, str | None, float], TurnPlan] | None = None  # from a view, for a goal, within seconds
    # Loads the solver if its line could help a search of so many seconds. The result takes a deadline.
    line_finder: Callable[[Any, float], Callable[[float], Line] | None] = lambda view, seconds: None
    roll: Callable[[Any], Roll | None] = lambda state: None  # if a die is about to be rolled
    real_time: RealTime | None = None
    operators_in: Callable[[str], tuple[str, ...]] = lambda line: ()  # of a typed line, if it is a calculation
    example: Callable[[Any, Random], int] = _greedy_move  # a sensible move for a newcomer to copy
    shorten: Callable[[Any], None] = lambda state: None  # makes a new game shorter for children, where no option does
    reasons: Reasons = field(default_factory=Reasons)
    reads: Callable[[Any, Dealer, int], list[Read]] = lambda view, dealer, best: []  # given the advised move
    has_strange_deck: Callable[[Any], bool] = lambda state: False  # one with which the margins are not known to hold
    score_means: Callable[[Any], str] = lambda state: "points"  # what a seat's score counts at the game's end


def has_strange_pizzas(state: Any) -> bool:
    """The margins are measured with all pizzas, and with the small ones."""
    return state.options.pizzas not in (ALL_PIZZAS, SMALL_PIZZAS)


def extras_for(game: str) -> Extras:
    return registry.spec(game).extras()
