"""The parameters of the search. A game's evaluator overrides those that differ for it.

Horizons are in ticks of `State.clock`, and standard deviations are in win probability.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64


@final
class SearchParams:
    def __init__(self) -> None:
        self.sims_per_second: i64 = 50_000  # rough speed on one core, to predict a timed search's size
        self.score_sign: i64 = 1  # -1 where a low score is good
        self.max_playout_moves: i64 = 5_000  # guards against positions in which nobody can end the round

        # Selection among the root moves (root.py)
        self.playout_horizon: i64 = 1  # a playout is cut off and evaluated after this many ticks
        self.early_cutoff_ticks: i64 = 0  # in this many last ticks, it also stops at `Evaluator.is_cutoff_point`
        self.initial_root_moves: i64 = 10  # progressive widening starts with this many root moves
        self.root_widening_sims: i64 = 100  # it adds one root move per this many simulations
        self.max_root_moves: i64 = 64  # it stops at this many root moves
        self.min_paired_samples = 8.0  # samples against the leader before a move may lead or be skipped
        self.root_exploration = 0.6  # c in the confidence bound: sqrt(c * ln(determinizations)) standard errors
        self.min_visit_fraction = 0.03  # even a poor move is played on this fraction of the determinizations
        self.prior_result_stdev = 1.0  # prior standard deviation of a result, which matters with few samples

        # The evaluator's Gaussian prior on the gap in win probability between two root moves
        self.value_scale = 0.01  # win probability per unit of the values from `Evaluator.rank_moves`
        self.max_prior_gap = 0.1  # no move's prior mean is further than this below the best move's
        self.prior_gap_stdev = 0.02  # standard deviation of the prior on a gap of zero
        self.prior_gap_variance = 0.4  # the prior's variance grows by this times the squared gap

        # The tree below the root moves (ismcts.py)
        self.expansion_threshold: i64 = 24  # visits that a node needs before it gets children
        self.widening_visits = 12.0  # progressive widening: a node has n + 1 moves after this * n * n visits
        self.uct_exploration = 0.7  # UCT's constant, in standard deviations of a playout's result
        self.prior_visits = 0.0  # virtual visits at a move's value; only for values that are probabilities
        self.perfect_information = False  # whether nothing is hidden, so that opponents also select by UCT
        self.max_nodes: i64 = 1_000_000  # over all jobs; a full tree is still searched, but stops growing

        # Rollouts, which measure the win probabilities that users see (rollouts.py)
        self.rollout_fraction = 0.35  # the fraction of all simulations that are rollouts
        self.full_rollout_sims = 2_000.0  # in a smaller search that fraction shrinks, down to a quarter of it
        self.rollout_horizon: i64 = 1  # a rollout is cut off after this many ticks, at `reference_sims`
        self.reference_sims = 20_000.0  # that horizon scales with (sims / reference_sims) ** 0.25
        self.score_horizon: i64 = 1  # a rollout's score is read after this many ticks
        self.max_rollout_moves: i64 = 12  # only this many of the best root moves get rollouts
        self.leader_rollouts: i64 = 1  # the leader gets this many rollouts for each one of the runner-up
        self.solved_move_rollouts: i64 = 200  # the most rollouts for a solved move, to measure its events and score

        # The beam search of a `TurnPlanner`
        self.beam_width_factor = 0.9  # the beam width is this times the square root of the simulations
        self.max_beam_width: i64 = 32

        # The endgame solver and the prover (exact.py). A step is one move tried or one position evaluated.
        self.solver_steps_per_sim: i64 = 10  # used when the budget is in simulations
        self.solver_steps_per_second: i64 = 300_000  # used when the budget is in seconds
        self.min_solver_steps: i64 = 10_000
        self.max_solver_steps: i64 = 1_000_000
        self.max_solver_determinizations: i64 = 2_000  # the most that the solver averages over
        self.max_solver_branching: i64 = 64  # a decision with more legal moves is not solved
        self.proof_width: i64 = 4  # how many of the winner's best-ranked moves the prover tries at a decision
