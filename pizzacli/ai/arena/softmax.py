"""The bot behind the levels below the top, which chooses among the search's results by softmax.

The more a move loses, the less likely it is, so the bot often loses a little and seldom a lot, as people do.

A level has a fixed number of simulations and a temperature, so its games repeat for a seed. With no simulations, the
losses are those of the prior. Where a network gives the chance to win, a loss is scaled to an even game, so that a
level does not get careless when it is far ahead or behind.

A game rules out slips that no person would make in `GameAI.plausible_moves`, and limits what levels 1 and 2 see in
`GameAI.beginner_moves`. The prover then checks the chosen move, and another is drawn if it loses.
"""

import math
from dataclasses import dataclass
from typing import Any

from librt.random import Random

from pizzacli.ai.analysis import analyse, is_proved_loss
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import WinEstimator
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.parallel.jobs import determinized
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.search.stats import Prior
from pizzacli.core.seeds import stream
from pizzacli.core.state import State, only_move, resolve_chance

_PLANNING_SIMS = 5  # Without simulations, a turn is planned as for a search of this size, which has the narrowest beam.
_MAX_FORCED_MOVES = 12  # The look-ahead for an immediate loss ends here, since passes can be forced without end.

Losses = dict[int, float]  # The win probability that each move loses, scaled to an even game. The best comes first.


@dataclass(frozen=True)
class SoftmaxPlayer(Player):
    """Plays a move with a probability in proportion to exp(-loss / temperature), but never one that is seen to lose."""

    ai: GameAI[Any]
    sims: int  # With 0, only the evaluator counts.
    temperature: float  # In win probability, and above 0.
    is_beginner: bool = False  # Whether it keeps to `GameAI.beginner_moves`. It must then have no simulations.

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        seed = rng.randrange(1 << 62)
        seen = self.ai.beginner_moves(view) if self.is_beginner else None
        losses = self._searched(view, seed) if self.sims else self._evaluated(view, seed, seen)
        # Sorting by these keys samples from the softmax without replacement (the Gumbel-max trick).
        keys = {
            move: losses[move] + self.temperature * math.log(_exponential(rng))
            for move in self.ai.plausible_moves(view, list(losses))
        }
        moves = list(dict.fromkeys([*sorted(keys, key=keys.__getitem__), *losses]))
        safe = self._first_safe(view, moves) if seen or len(moves) > 1 else None
        if safe is None and seen:  # A beginner looks further if every move that it sees is proved to lose.
            safe = self._first_safe(view, [move for move in self._evaluated(view, seed, None) if move not in losses])
        return moves[0] if safe is None else safe

    def _evaluated(self, view: State, seed: int, moves: list[int] | None) -> Losses:
        """Returns the losses by the search's prior, of the given moves or else of all."""
        model = self.ai.search_model(view)
        model.planner.plan_turn(view, _PLANNING_SIMS)  # This puts the plan's first move on top of the prior.
        moves = moves or model.root_policy.root_moves(determinized(view, seed), math.inf)
        moves = list(dict.fromkeys(model.evaluator.canonical_move(view, move) for move in moves))
        prior = model.root_policy.prior(view, moves)
        best, stake = max(prior.means), _stake(model, prior)
        losses = [(move, (best - mean) / stake) for move, mean in zip(moves, prior.means, strict=True)]
        return dict(sorted(losses, key=lambda pair: pair[1]))

    def _searched(self, view: State, seed: int) -> Losses:
        """Returns the losses by a search. If its best move is solved, that is the only one."""
        analysis = analyse(self.ai, view, Budget(sims=self.sims), seed, only_best=True)
        best, root = analysis.moves[0], analysis.root
        losses = {best.move: 0.0}
        if not best.exact:
            estimator = WinEstimator(root, analysis.evidence, self.ai.calibration)
            best_index, stake = root.moves.index(best.move), _stake(analysis.model, root.prior)
            for index, move in enumerate(root.moves):
                losses[move] = max(0.0, estimator.gap(best_index, index).mean) / stake
        return losses

    def _first_safe(self, view: State, moves: list[int]) -> int | None:
        """Returns the first move that is not seen to lose, or else the first that is not proved to, if any."""
        unproved = []
        for move in moves:
            if not is_proved_loss(self.ai, view, move, Budget(sims=max(1, self.sims))):
                if not _may_lose_at_once(view, move):
                    return move
                unproved.append(move)
        return unproved[0] if unproved else None


def _exponential(rng: Random) -> float:
    """Returns a sample of the standard exponential distribution, which is never 0."""
    return -math.log(rng.random() or 0.5)


def _stake(model: SearchModel, prior: Prior) -> float:
    """Returns how much smaller the gaps are than in an even game, where a network says that it is nearly decided."""
    return (prior.stdev / model.params.prior_gap_stdev) ** 2


def _may_lose_at_once(view: State, move: int) -> bool:
    """Returns whether the move loses before anybody has another choice, in one determinization.

    This catches losses that the prover misses because of hidden cards.
    """
    state, rng = view.copy(), stream(0)
    state.determinize(rng)
    for _ in range(_MAX_FORCED_MOVES):
        state.apply(move)
        resolve_chance(state, rng)
        if state.over:
            return state.returns(view.current_player()) == 0
        if (forced := only_move(state)) is None:
            break
        move = forced
    return False
