"""Every number that steers the search. A game's evaluator changes the few that differ for it.

Lengths of playouts are in ticks of the state's clock: rounds, tricks or turns.
"""

from __future__ import annotations

from typing import final

from mypy_extensions import i64


@final
class Settings:
    def __init__(self) -> None:
        self.sims_a_second: i64 = 50_000  # roughly, on one core; it says how large a timed search will be
        self.score_sign: i64 = 1  # -1 where a low score is good
        self.longest_playout: i64 = 5_000  # moves; a guard against tables at which nobody can end the round

        # The race between the root's moves
        self.horizon: i64 = 1  # ticks after which a playout of the race is evaluated
        self.last_ticks: i64 = 0  # in so many of those, it stops early where big luck is due
        self.first_entries: i64 = 10  # moves in the first trial
        self.sims_per_entry: i64 = 100  # after each so many simulations, one more move joins
        self.most_entries: i64 = 64  # moves that ever join
        self.fewest_trials = 8.0  # that a move plays before it may lead, or rest
        self.patience = 0.6  # a move rests when it is sqrt(patience * ln(trials)) standard errors behind the leader
        self.floor = 0.03  # the share of the trials that even a resting move plays
        self.surprise = 1.0  # how far from the mean a result of the race may lie that was not met yet

        # The prior: what the evaluator expects of the root's moves
        self.value_scale = 0.01  # the chance of winning that one unit of a move's value stands for
        self.widest_gap = 0.1  # the most that a move is expected to lose against the evaluator's best
        self.prior_error = 0.02  # the standard deviation of what it misjudges between two moves
        self.prior_gap_variance = 0.4  # the share of a gap's square that adds to the variance of that error

        # The tree below the root
        self.growth: i64 = 24  # visits before a node gets children; rarer ones would cost more than they teach
        self.widening = 12.0  # a node weighs n + 1 moves from widening * n * n visits on
        self.exploration = 0.7  # the weight of UCB's bonus, in standard deviations of a playout's result
        self.prior_visits = 0.0  # where values are chances: the visits that a move's value counts for
        self.perfect_information = False  # whether nothing is hidden, so that rivals may choose by the tree too
        self.most_nodes: i64 = 1_000_000  # over all jobs; a full tree goes on simulating without growing

        # Rollouts, which measure the chances for a reader
        self.rollout_share = 0.35  # of the simulations
        self.short_search = 2_000.0  # simulations; a smaller search gives rollouts a smaller share, down to a quarter
        self.rollout_horizon: i64 = 1  # ticks after which a rollout is evaluated, in a search of the usual size
        self.usual_search = 20_000.0  # simulations; that horizon grows with the fourth root of a search's size
        self.score_horizon: i64 = 1  # ticks after which a rollout's score is read
        self.rollout_moves: i64 = 12  # so many of the best moves are rolled out
        self.settled_trials: i64 = 200  # rollouts of a move whose chance is exact, to see what follows it

        # The beam search through one turn
        self.beam = 0.9  # it keeps this many lines, times the square root of the simulations
        self.widest_beam: i64 = 32  # lines that it keeps at most

        # Exact endings and proofs, in steps: a move tried, or a position evaluated
        self.exact_steps_a_sim: i64 = 10  # with a budget of simulations
        self.exact_steps_a_second: i64 = 300_000  # with a budget of time
        self.fewest_exact_steps: i64 = 10_000  # on any budget
        self.most_exact_steps: i64 = 1_000_000  # on any budget
        self.most_deals: i64 = 2_000  # of the hidden cards, for an exact average
        self.most_branches: i64 = 64  # a decision with more moves is not solved
        self.proof_width: i64 = 4  # a winner's moves that a proof tries at each decision, the evaluator's best first
