"""What a game may tell the search beside its evaluator. Each part's base class is the default, which knows nothing."""

from __future__ import annotations

from typing import final

from librt.random import Random
from mypy_extensions import i64, mypyc_attr

from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.core.state import NO_MOVE, Line, State


@mypyc_attr(allow_interpreted_subclasses=True)
class Dealer:
    """The model of the rivals' hidden cards. Whoever needs a determinization of a view gets it here."""

    def watch(self, view: State) -> None:
        """Reads what the rivals have done, once, before the view is dealt many times."""

    def deal(self, view: State, rng: Random) -> None:
        """Fills in the view's unknown cards, as the moves seen so far make them likely."""
        view.redeal(rng)


@mypyc_attr(allow_interpreted_subclasses=True)
class Endgame:
    """What makes exact answers and proofs affordable."""

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Every way to fill in the view that could matter, with its weight. Empty if solving is hopeless.

        The view itself will do: its unknown hands then try every move that they could make.
        """
        return [(view, 1.0)]

    def dominant(self, state: State) -> i64:
        """A move that is provably best whatever is hidden, or NO_MOVE."""
        return NO_MOVE

    def solved(self, view: State, moves: list[int], steps: int) -> list[float]:
        """The exact chance after each move, if the game has a solver of its own that finds it in so many steps."""
        return []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Whether to look for a proof that the seat wins in its present or its coming turn."""
        return False

    def has_won(self, state: State, seat: i64) -> bool:
        """Whether the seat will win alone whatever happens, though the game is not over."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnPlanner:
    """For a game whose turn is a series of moves, of which the first may look poor."""

    def look_ahead(self, view: State, sims: int) -> Line:
        """A promising line for this turn, found in a small part of the time that so many simulations take."""
        return []

    def expect(self, line: Line) -> None:
        """Makes quick play follow these moves of this turn. Of two for one state, the later counts."""

    def is_idle(self, view: State, move: i64) -> bool:
        """Whether the mover can put back what the move changes. Only a planned line may start with such a move."""
        return False


@final
class Agent:
    """All that one search knows of its game beyond the rules."""

    def __init__(
        self,
        evaluator: Evaluator,
        dealer: Dealer | None = None,
        endgame: Endgame | None = None,
        planner: TurnPlanner | None = None,
    ) -> None:
        self.evaluator = evaluator
        self.settings = evaluator.settings
        self.dealer = dealer or Dealer()
        self.endgame = endgame or Endgame()
        self.planner = planner or TurnPlanner()
