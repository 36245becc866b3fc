"""Ranks the moves of a position: exactly where it can, and otherwise by search."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli import interrupts
from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.parallel.jobs import OVERTIME, Findings, Job, Report, dealt, helpers, run_jobs
from pizzacli.ai.search import exact
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.exact import Settled
from pizzacli.ai.search.node import merged
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.proofs import prove
from pizzacli.ai.search.settings import Settings
from pizzacli.ai.search.tally import Tally
from pizzacli.ai.search.verdicts import Verdict, judge, with_twins
from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE, Line, State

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
        best, *others = [verdict for verdict in self.verdicts if not verdict.is_twin]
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
            if not (verdict.visits or verdict.exact):
                break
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
    only_best: bool = False,
    report: Report[Analysis] | None = None,
) -> Analysis:
    """Analyses the decision of the seat to move, from what that seat may know unless `is_open`.

    The legal moves in `study` get as many simulations as the best one. A solver's `line` for this turn is tried
    first. The clock starts once all is loaded, with so many seconds `spent`. With `only_best`, no time goes
    into figures for other moves.
    """
    view = state.copy() if is_open else state.view(state.actor())
    policy = policy_for(view)
    settings, seconds = policy.settings, budget.time_limit or math.inf
    size = int(min(budget.sims or math.inf, seconds * int(settings.sims_a_second)))
    policy.suit(view, size, only_best)
    with helpers(view, budget) as pool:
        started = time.monotonic() - spent
        deadline, halfway = started + seconds, started + max(seconds / 2, OVERTIME)
        ahead: Line = []
        with interrupts.until(halfway):
            ahead = policy.look_ahead(view, size)
        planned = [policy.twin(view, move) for _, move in [*ahead[:1], *line[:1]]]
        line = [*ahead, *line]
        policy.expect(line)
        pins = list(dict.fromkeys(policy.twin(view, move) for move in study))
        moves = list(dict.fromkeys([*pins, *planned, *policy.root_moves(dealt(view, seed), halfway)]))
        settled = _settle(view, policy, moves, is_open, _exact_steps(budget, settings), halfway)

        moves = [move for move in moves if move not in settled]
        # An idle move is as good as the best of the others, so in the race luck would often put it first.
        is_won = any(end.win == 1.0 for end in settled.values())
        idle = [] if is_won else [move for move in moves if policy.is_idle(view, move) and move not in pins + planned]
        idle = idle if len(idle) < len(moves) else []
        moves = [move for move in moves if move not in idle]
        pinned = len(set(pins) & set(moves))
        entries = pinned + int(settings.most_entries)
        if only_best and is_won:
            moves = []
        elif only_best:
            moves = moves[:entries]
        opinions = policy.opinions(view, moves)
        racing, room = moves[:entries], settings.most_nodes
        job = Job(view, racing, opinions[:entries], pinned, line, is_open, seed, deadline, room, size, only_best)
        is_clear = not moves or (only_best and len(moves) == 1 and not settled)

        def sum_up(findings: list[Findings]) -> Analysis:
            tally = Tally(len(job.moves))
            for found in findings:
                tally.absorb(found.tally)
            branches = merged([branch for found in findings for branch in found.branches])
            verdicts = judge(view, policy, moves, opinions, pinned, tally, branches, settled)
            if settings.judges_all and not only_best:
                verdicts = with_twins(view, policy, verdicts, idle)
            return Analysis(view, policy, verdicts, sum(found.sims for found in findings), time.monotonic() - started)

        early: Report[Findings] | None = report.made_from(lambda found: sum_up([found])) if report else None
        return sum_up([] if is_clear else run_jobs(job, budget, pool, early))


def _settle(
    view: State, policy: Policy, moves: list[int], is_open: bool, steps: int, deadline: float
) -> dict[int, Settled]:
    """The moves whose chance is known exactly."""
    if not policy.settings.judges_all:
        solved = exact.solve(view, policy, moves, is_open, steps, deadline)
        proved = prove(view, policy, [move for move in moves if move not in solved], steps, deadline)
        return solved | {
            move: end._replace(score=exact.usual_score(view, policy, move)) for move, end in proved.items()
        }
    settled = exact.ends_at_once(view, moves)
    with interrupts.until(deadline):
        for move, win in zip(moves, policy.solved(view, moves, steps), strict=False):
            settled.setdefault(move, Settled(round(win, 9), exact.usual_score(view, policy, move), exact.MAX_DEPTH))
    return settled | prove(view, policy, [move for move in moves if move not in settled], steps, deadline)


def _exact_steps(budget: Budget, settings: Settings) -> int:
    if budget.sims is not None:
        steps = budget.sims * int(settings.exact_steps_a_sim)
    else:
        steps = int((budget.time_limit or 0) * int(settings.exact_steps_a_second))
    return min(int(settings.most_exact_steps), max(int(settings.fewest_exact_steps), steps))
