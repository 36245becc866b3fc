"""Every number that steers the search. A game's policy changes the few that differ for it."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64


@final
class Settings:
    def __init__(self) -> None:
        # A simulation
        self.horizon: i64 = 1  # how many ticks of the state's clock it lasts: rounds, or turns
        self.longest_playout: i64 = 5_000  # moves; a guard against tables at which nobody can end the round
        self.score_sign: i64 = 1  # -1 where a low score is good
        self.first_scored = 0.0  # where a score is costly, it is taken from so many of a move's playouts,
        self.scored_share = 1.0  # and from this share of the rest
        self.judged_a_sim: i64 = 16  # a playout in which a network judges more positions counts as several simulations

        # The look ahead through one turn
        self.beam = 0.4  # it keeps this many lines, times the square root of the simulations,
        self.widest_beam: i64 = 32  # up to so many
        self.sims_a_second: i64 = 50_000  # roughly; for sizing it in a timed search

        # The race between the root's moves
        self.first_entries: i64 = 10  # moves in the first heat
        self.sims_per_entry: i64 = 100  # after each so many simulations, one more move joins
        self.most_entries: i64 = 64  # the other moves have only the policy's opinion
        self.fewest_heats = 8.0  # before a move may lead, or rest
        self.patience = 0.6  # a move rests when it is sqrt(patience * ln(heats)) standard errors behind
        self.floor = 0.03  # the share of the heats in which even a resting move runs, so that all margins shrink

        # The policy's opinion of the root's moves
        self.judges_all = False  # whether it judges every legal move, and its merits are chances of winning
        self.merit_worth = 0.01  # the chance of winning that one unit of a move's merit stands for
        self.widest_gap = 0.1  # the most that a move is expected to lose against the policy's best
        self.fallibility = 0.02  # the standard deviation of what the policy misjudges between two moves
        self.gap_doubt = 0.4  # it misjudges large gaps more: this share of their square adds to the variance
        self.refutation = 3.0  # standard errors; a result further from its opinion shows that it is wrong here

        self.level_doubt = 0.0  # where merits are chances: the standard deviation of their error, in an even game

        # Margins
        self.surprise = 1.0  # how far from the others a result may lie that was not met yet
        self.drift = 0.0  # the standard deviation of what a far longer search would change, in an even game
        self.gap_drift = 0.0  # the same for the difference between two moves
        self.unfound = 0.0  # the same for better moves of its own later on, which a search of `short_sims` misses
        self.unfound_gain = 0.45  # what they add on average, as a share of that
        self.short_sims = 2_000.0  # beyond these, `unfound` fades with the fourth root of the simulations

        # The tree below the root
        self.growth: i64 = 24  # visits before a node gets children; rarer ones would cost more than they teach
        self.widening = 12.0  # a node weighs n + 1 moves from widening * n * n visits on
        self.exploration = 0.7  # in standard deviations of a simulation's result
        self.opinion_visits = 0.0  # the policy's opinion of a move counts like so many visits
        self.rivals_search = False  # whether rivals choose by the tree; only fair where they hide nothing
        self.most_nodes: i64 = 1_000_000  # over all jobs; a full tree goes on simulating without growing

        # Exact endings, in moves tried
        self.exact_steps_a_sim: i64 = 10  # a step costs well under a tenth of a simulation
        self.exact_steps_a_second: i64 = 300_000
        self.fewest_exact_steps: i64 = 10_000
        self.most_exact_steps: i64 = 1_000_000
        self.most_deals: i64 = 2_000  # of the hidden cards, for an exact average
        self.most_branches: i64 = 64  # a decision with more moves is not solved

        self.proof_width: i64 = 4  # a winner's moves that a proof tries at each decision, the policy's best first
