"""The optional game-specific parts of the search. Each base class is a default that needs no game knowledge."""

from __future__ import annotations

from abc import abstractmethod
from typing import final

from librt.random import Random
from mypy_extensions import i64, mypyc_attr

from pizzacli.ai.search.evaluator import Evaluator, Ranking
from pizzacli.ai.search.stats import Prior
from pizzacli.core.state import NO_MOVE, Line, State
from pizzacli.core.toppings import Deck, Hand


@mypyc_attr(allow_interpreted_subclasses=True)
class Determinizer:
    """Samples the hidden cards of a view. A subclass can infer them from the opponents' moves."""

    def observe(self, view: State) -> None:
        """Precomputes what the opponents' moves reveal. It is called once, before many calls of `determinize`."""

    def determinize(self, view: State, rng: Random) -> None:
        """Fills in the view's hidden cards at random, in place."""
        view.determinize(rng)


@mypyc_attr(allow_interpreted_subclasses=True)
class Endgame:
    """Game knowledge that prunes the endgame solver and the prover in `exact.py`."""

    def determinizations(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Returns at most `limit` weighted determinizations that cover every case, or none to skip solving.

        The view itself is a valid answer: the solver then tries every move that a hidden hand could make.
        """
        return [(view, 1.0)]

    def dominant_move(self, state: State) -> i64:
        """Returns a move that is provably best whatever the hidden cards are, or NO_MOVE."""
        return NO_MOVE

    def solve_moves(self, view: State, moves: list[int], steps: int) -> list[float]:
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

    def plan_turn(self, view: State, sims: int) -> Line:
        """Returns a promising line for this turn, in a small part of the time that `sims` simulations take."""
        return []

    def follow(self, line: Line) -> None:
        """Makes the playout policy follow the line. If a state occurs twice in it, the later move is used."""

    def is_reversible(self, view: State, move: i64) -> bool:
        """Returns whether the player could undo the move. Such a move is advised only if a plan starts with it."""
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class RootPolicy:
    """Lists the root's moves, gives their prior, and breaks ties between them. It runs outside the simulations."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """Returns the candidate root moves of a determinized state, best first."""
        ranking = Ranking()
        self.evaluator.rank_moves(deal, ranking)
        return ranking.to_list()

    def prior(self, view: State, moves: list[int]) -> Prior:
        """Returns the prior on the root moves' win probabilities, from their values in one determinization."""
        deal = view.copy()
        deal.determinize(Random(0))
        ranking, params = Ranking(), self.evaluator.params
        self.evaluator.rank_moves(deal, ranking)
        gaps = {
            ranking.moves[index]: (ranking.values[index] - ranking.values[0]) * params.value_scale
            for index in range(ranking.size)
        }
        means = [max(-params.max_prior_gap, gaps.get(move, -1.0)) for move in moves]
        return Prior(means, params.prior_gap_stdev, params.prior_gap_variance)

    def is_stalling(self, state: State, move: i64) -> bool:
        """Returns whether the move brings the game no nearer its end. Such a move is advised only if clearly best."""
        return False

    def difficulty(self, state: State, move: i64) -> int:
        """Returns how hard the move is for a person to work out. Among equal moves, the easiest is advised."""
        return 0


@final
class SearchModel:
    """Bundles everything that one search knows about its game beyond the rules."""

    def __init__(
        self,
        evaluator: Evaluator,
        determinizer: Determinizer | None = None,
        endgame: Endgame | None = None,
        planner: TurnPlanner | None = None,
        root_policy: RootPolicy | None = None,
    ) -> None:
        self.evaluator = evaluator
        self.params = evaluator.params
        self.determinizer = determinizer or Determinizer()
        self.endgame = endgame or Endgame()
        self.planner = planner or TurnPlanner()
        self.root_policy = root_policy or RootPolicy(evaluator)


class RejectionSampler(Determinizer):
    """Keeps a random hand with a probability that reflects how well it fits its holder's moves."""

    def __init__(self, tries: i64) -> None:
        self.tries = tries  # the most hands drawn for one seat; the last is always kept
        self._spare = Deck()

    @abstractmethod
    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        """Decides at random whether to keep this hand for the seat."""

    def deal_hands(self, state: State, deck: Deck, hands: list[Hand], rng: Random) -> None:
        """Fills in the hidden cards of each hand from the deck, and then determinizes the rest of the state."""
        for seat in range(state.players):
            hand = hands[seat]
            for attempt in range(self.tries if hand.unknown else i64(0)):
                self._spare.copy_from(deck)
                cards = hand.cards + self._spare.deal_hidden(hand.unknown, rng)
                if attempt == self.tries - 1 or self.accepts(state, seat, cards, rng):
                    deck.copy_from(self._spare)
                    hand.cards = cards
                    hand.unknown = 0
                    break
        state.determinize(rng)
