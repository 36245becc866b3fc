"""Ranks the moves of a position: exactly where it can, and otherwise by search."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.parallel.jobs import OVERTIME, Job, dealt, helpers, run_jobs
from pizzacli.ai.search import exact
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.node import merged
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.settings import Settings
from pizzacli.ai.search.tally import Tally
from pizzacli.ai.search.verdicts import Verdict, judge
from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE, State

FEWEST_VISITS = 30  # of the best move, for advice to be taken seriously
LONGEST_LINE = 12


@dataclass(frozen=True)
class Analysis:
    view: State
    policy: Policy
    verdicts: list[Verdict]  # best first
    sims: int
    seconds: float

    @property
    def too_close(self) -> list[Verdict]:
        """The other moves that may be as good as the best."""
        best, *others = self.verdicts
        if best.surely_wins:
            return [other for other in others if other.surely_wins]
        rivals = [other for other in others if best.surely_loses or not other.surely_loses]
        return [other for other in rivals if best.win - other.win <= other.gap_margin]

    @property
    def is_hasty(self) -> bool:
        """Whether the search was too short to mean much."""
        return not self.verdicts[0].exact and self.verdicts[0].visits < FEWEST_VISITS

    def verdict_on(self, move: int) -> Verdict:
        """For a move that was studied."""
        return next(verdict for verdict in self.verdicts if verdict.move == move)

    def line(self, verdict: Verdict, whole_turn: bool) -> list[tuple[State, int]]:
        """The move and then what the search met most often, each with the state that it is made in.

        A `whole_turn` goes on by the policy where the tree ends, and stops at the turn's end or a chance event.
        """
        state, move, branch = self.view, verdict.move, verdict.branch
        line: list[tuple[State, int]] = []
        while (whole_turn or len(line) < LONGEST_LINE) and not state.refusal(move):
            line.append((state, move))
            state = state.copy()
            state.apply(move)
            if whole_turn and (state.over or state.actor() == CHANCE or state.clock() != self.view.clock()):
                break
            branch = branch.children[0] if branch and branch.children else None
            if branch is None and not whole_turn:
                break
            move = branch.move if branch else self._policy_move(state)
        return line

    def _policy_move(self, state: State) -> int:
        deal = state.copy()
        deal.redeal(stream(0))
        return self.policy.choose(deal)


def analyse(
    state: State,
    budget: Budget,
    seed: int,
    *,
    study: Sequence[int] = (),
    is_open: bool = False,
    line: Sequence[tuple[State, int]] = (),
    spent: float = 0.0,
) -> Analysis:
    """Analyses the decision of the seat to move, from what that seat may know unless `is_open`.

    The legal moves in `study` get as many simulations as the best one. A solver's `line` for this turn is tried
    first. The clock starts once all is loaded, with so many seconds `spent`.
    """
    view = state.copy() if is_open else state.view(state.actor())
    policy = policy_for(view)
    seconds = budget.time_limit or math.inf
    with helpers(view, budget) as pool:
        started = time.monotonic() - spent
        deadline, halfway = started + seconds, started + max(seconds / 2, OVERTIME)
        policy.expect(list(line))
        moves = list(dict.fromkeys([*study, *policy.root_moves(dealt(view, seed), halfway)]))
        settled = exact.solve(view, policy, moves, is_open, _exact_steps(budget, policy.settings), halfway)
        moves = [move for move in moves if move not in settled]
        pinned = len(set(study) - set(settled))
        job = Job(view, moves, pinned, list(line), is_open, seed, deadline, policy.settings.most_nodes)
        findings = run_jobs(job, budget, pool) if moves else []
        tally = Tally(len(moves))
        for found in findings:
            tally.absorb(found.tally)
        branches = merged([branch for found in findings for branch in found.branches])
        verdicts = judge(view, policy, moves, pinned, tally, branches, settled)
        return Analysis(view, policy, verdicts, sum(found.sims for found in findings), time.monotonic() - started)


def _exact_steps(budget: Budget, settings: Settings) -> int:
    if budget.sims is not None:
        steps = budget.sims * int(settings.exact_steps_a_sim)
    else:
        steps = int((budget.time_limit or 0) * int(settings.exact_steps_a_second))
    return min(int(settings.most_exact_steps), max(int(settings.fewest_exact_steps), steps))
