"""The optional interface through which a game adds plans, previews of a roll and inferences to the advice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pizzacli.ai.search.model import Determinizer
from pizzacli.core.pizzas import ALL_PIZZAS, SMALL_PIZZAS
from pizzacli.core.state import Line, State
from pizzacli.framework.inference import HandInference
from pizzacli.io.interfaces import Names
from pizzacli.io.text import grammar, layout

S = TypeVar("S", bound=State)


def proof_status(proved: bool) -> str:
    """Returns the JSON word for whether a plan is proved optimal."""
    return "optimal" if proved else "feasible"


def proof_sentence(proved: bool) -> str:
    """Returns the sentence that says whether a plan is proved optimal."""
    return "This is proved optimal." if proved else "This is the best found, but it is not proved optimal."


@dataclass(frozen=True)
class TurnPlan:
    """A turn that the solver has planned, which can be written as JSON and as text."""

    proved: bool
    summary: str
    moves: list[str]  # The moves' standard texts, which `apply` accepts.
    steps: list[str]  # The same moves as instructions.
    counts: dict[str, int]  # What the turn achieves: "pizzas", and the game's own counts.
    aim: str  # What the turn is optimal for, such as "using the most cards".
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # Why the table cannot occur, if it cannot.

    def to_json(self) -> dict[str, Any]:
        return {
            "status": proof_status(self.proved and not self.warnings),
            "moves": self.moves,
            **self.counts,
            "steps": self.steps,
            "notes": [*self.warnings, *self.notes],
        }

    def to_text(self) -> str:
        steps = layout.numbered(self.steps)
        quality = "proved optimal" if self.proved else "the best found, but not proved optimal,"
        conclusion = f'This is {quality} for {self.aim}. For the move that wins most often, use "pizzacli best".'
        if self.warnings:
            conclusion = "Check the table before you rely on this plan."
        parts = [
            [layout.bold(layout.wrap(grammar.sentence(self.summary)))],
            steps,
            [*map(layout.wrap, [*self.warnings, *self.notes, conclusion])],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)


class Roll(NamedTuple):
    """The possible results of a die that is about to be rolled."""

    faces: Sequence[State]  # For each face, the state in which the roller decides.
    pizzas: list[tuple[str, list[int], float]]  # Each pizza's name, toppings and chance of being lined up.


def has_custom_pizzas(state: Any) -> bool:
    """Returns whether the table uses a custom pizza deck. The margins were measured only with the two standard ones."""
    return state.options.pizzas not in (ALL_PIZZAS, SMALL_PIZZAS)


class Advisor(Generic[S]):
    """What a game can add to the search's advice: plans from the solver, previews of a roll, and inferences."""

    def plan(self, view: S, names: Names, goal: str | None, seconds: float) -> TurnPlan | None:
        """Returns the optimal turn for a goal, or None if a turn of this game leaves nothing to plan."""
        return None

    def line_finder(self, view: S, seconds: float) -> Callable[[float], Line] | None:
        """Loads the solver if its line could help a search of so many seconds.

        Returns a function that finds that line by a deadline, or None if the solver is not worth asking.
        """
        return None

    def roll(self, state: S) -> Roll | None:
        """Returns what each face of the die would lead to, or None unless a die is about to be rolled."""
        return None

    def reads(self, view: S, dealer: Determinizer, best: int) -> list[HandInference]:
        """Returns what the rivals' moves suggest about their hidden cards. `best` is the advised move."""
        return []

    def score_meaning(self, state: S) -> str:
        """Returns a short sentence that explains the column of expected scores."""
        return ""

    def has_unusual_deck(self, state: S) -> bool:
        """Returns whether the table uses cards with which the margins are not known to hold."""
        return False
