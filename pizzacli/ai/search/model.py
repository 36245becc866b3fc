"""The optional game-specific parts of the search. Each base class is a default that needs no game knowledge."""

from __future__ import annotations

from typing import final

from librt.random import Random
from mypy_extensions import i64, mypyc_attr

from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.core.state import NO_MOVE, Line, State


@mypyc_attr(allow_interpreted_subclasses=True)
class Dealer:
    """Samples the hidden cards of a view. A subclass can infer them from the opponents' moves."""

    def watch(self, view: State) -> None:
        """Precomputes what the opponents' moves reveal. It is called once, before many calls of `determinize`."""

    def deal(self, view: State, rng: Random) -> None:
        """Fills in the view's hidden cards at random, in place."""
        view.redeal(rng)


@mypyc_attr(allow_interpreted_subclasses=True)
class Endgame:
    """Game knowledge that prunes the endgame solver and the prover in `exact.py`."""

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Returns at most `limit` weighted determinizations that cover every case, or none to skip solving.

        The view itself is a valid answer: the solver then tries every move that a hidden hand could make.
        """
        return [(view, 1.0)]

    def dominant(self, state: State) -> i64:
        """Returns a move that is provably best whatever the hidden cards are, or NO_MOVE."""
        return NO_MOVE

    def solved(self, view: State, moves: list[int], steps: int) -> list[float]:
        """Returns each move's exact win probability by the game's own solver, or [] if `steps` are too few."""
        return []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Returns whether to look for a forced win for the seat in its current or next turn."""
        return False

    def has_won(self, state: State, seat: i64) -> bool:
        """Returns whether the seat is certain to win alone, although the game is not over."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnPlanner:
    """Plans a whole turn, in games where a turn is a series of moves whose first may look poor by itself."""

    def look_ahead(self, view: State, sims: int) -> Line:
        """Returns a promising line for this turn, in a small part of the time that `sims` simulations take."""
        return []

    def expect(self, line: Line) -> None:
        """Makes the playout policy follow the line. If a state occurs twice in it, the later move is used."""

    def is_idle(self, view: State, move: i64) -> bool:
        """Returns whether the player could undo the move. Such a move is advised only if a plan starts with it."""
        return False


@final
class Agent:
    """Bundles everything that one search knows about its game beyond the rules."""

    def __init__(
        self,
        evaluator: Evaluator,
        determinizer: Dealer | None = None,
        endgame: Endgame | None = None,
        planner: TurnPlanner | None = None,
    ) -> None:
        self.evaluator = evaluator
        self.settings = evaluator.settings
        self.dealer = determinizer or Dealer()
        self.endgame = endgame or Endgame()
        self.planner = planner or TurnPlanner()
