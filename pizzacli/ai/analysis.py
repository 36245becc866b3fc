"""Analyses a decision: solves the moves that can be solved, searches the rest, and ranks them all."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import interrupts
from pizzacli.ai.budget import Budget, compiled_seconds
from pizzacli.ai.estimates import Estimate, Evidence, measured, with_horizon
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.move_info import Verdict, judge, with_twins
from pizzacli.ai.parallel import jobs
from pizzacli.ai.parallel.jobs import OVERTIME, Findings, Job, Report, helpers, run_jobs
from pizzacli.ai.search.evaluator import MAX_MOVES
from pizzacli.ai.search.exact import Settled, prove, solve
from pizzacli.ai.search.model import Agent
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import Prior
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, NO_MOVE, Line, State

FEWEST_VISITS = 30  # a move with fewer playouts has unreliable estimates
CLOSE_LOSS = 0.02  # the largest estimated loss of a move that is called about as good as the best
_INTERVAL_SLACK = 0.02  # how far the 95 % interval of a move's loss may reach beyond a tolerated loss
LONGEST_LINE = 12
_MAX_SOLVED_ROLLED_OUT = 3  # solved moves that get rollouts while unsolved ones, which need them more, remain


@dataclass(frozen=True)
class Analysis:
    """The result of analysing one decision."""

    view: State
    agent: Agent
    verdicts: list[Verdict]  # best first
    root: Root
    evidence: Evidence  # the statistics behind `moves`
    sims: int
    seconds: float
    notes: tuple[str, ...] = ()  # remarks for the user on what the analysis had to do without

    @property
    def contenders(self) -> list[Verdict]:
        """The other moves that the search has not shown to be worse than the best, if only for lack of playouts."""
        best, *others = [info for info in self.verdicts if not info.is_twin]
        if best.surely_wins:
            return [other for other in others if other.surely_wins]
        rivals = [other for other in others if best.surely_loses or not other.surely_loses]
        return [other for other in rivals if best.win - other.win <= other.gap_margin]

    @property
    def too_close(self) -> list[Verdict]:
        """The other moves that may be as good as the best, and that the search has shown not to be much worse."""
        return [other for other in self.contenders if self.loses_at_most(other, CLOSE_LOSS)]

    def loses_at_most(self, info: Verdict, tolerance: float) -> bool:
        """Returns whether the search has shown that the move loses no more than about `tolerance`.

        This is an equivalence test, so a wide margin counts against the move.
        """
        loss = self.verdicts[0].win - info.win
        is_studied = info.exact or info.visits >= FEWEST_VISITS
        return is_studied and loss < tolerance and loss + info.gap_margin <= tolerance + _INTERVAL_SLACK

    @property
    def is_hasty(self) -> bool:
        """Whether the best move is unsolved and has too few playouts to be trusted."""
        return not self.verdicts[0].exact and self.verdicts[0].visits < FEWEST_VISITS

    def verdict_on(self, move: int) -> Verdict:
        """Returns the entry for a move, which must be among `moves`. Passing it in `study` ensures that."""
        return next(info for info in self.verdicts if info.move == move)

    def line(self, info: Verdict, whole_turn: bool) -> list[tuple[State, int]]:
        """Returns the principal variation that starts with the move, as pairs of a state and the move made in it.

        With `whole_turn`, the playout policy extends it past the tree, up to the turn's end or a chance event.
        """
        state, move, branch = self.view, info.move, info.branch
        line: list[tuple[State, int]] = []
        while (whole_turn or len(line) < LONGEST_LINE) and not state.refusal(move):
            line.append((state, move))
            state = state.copy()
            state.apply(move)
            if not (info.visits or info.exact):
                break
            if whole_turn and (state.over or state.actor() == CHANCE or state.clock() != self.view.clock()):
                break
            branch = branch.children[0] if branch and branch.children else None
            if branch is None and not whole_turn:
                break
            move = branch.move if branch else self._playout_move(state)
        return line

    def _playout_move(self, state: State) -> int:
        deal = state.copy()
        deal.redeal(stream(0))
        return self.agent.evaluator.choose(deal)


def analyse(
    ai: GameAI[Any],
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
    """Analyses the decision of the seat to move, using only what that seat can know unless `is_open`.

    - `study` lists legal moves that get as many simulations as the best one.
    - `line` is a plan for this turn, such as a solver's, which is tried first.
    - `spent` is the seconds of the budget that are already used. Loading weights and starting workers is not counted.
    - `only_best` is for bots: there are no rollouts, and only the best move is returned.
    """
    view = state.copy() if is_open else state.view(state.actor())
    seconds = budget.time_limit or math.inf
    model = ai.search_model(view)
    evaluator, size = model.evaluator, _expected_sims(budget, model)
    evaluator.tune(view, size)
    events = [] if only_best else ai.event_tracker(view).outcomes
    with helpers(ai, view, budget) as pool:
        started = time.monotonic() - spent
        halfway = started + max(seconds / 2, OVERTIME)
        with interrupts.also_when(lambda: time.monotonic() >= halfway):
            plan = model.planner.look_ahead(view, size)
        model.planner.expect([*plan, *line])
        listed = evaluator.root_moves(jobs.dealt(view, seed), halfway)
        pins = _canonical_moves(view, model, study)
        first = _canonical_moves(view, model, [*pins, *(move for _, move in [*plan[:1], *line[:1]])])
        moves = _canonical_moves(view, model, [*first, *listed])
        solved = _solve_moves(view, model, view.to_move, moves, is_open, budget, halfway)
        root = _make_root(view, model, moves, len(set(pins) - set(solved)), first, solved, is_open, only_best)

        def summarize(found: Findings) -> Analysis:
            evidence = Evidence(found.race, found.rollouts, model.settings.surprise)
            infos = judge(root, evaluator, evidence, ai.calibration, events, found.branches, solved, only_best)
            infos = infos if only_best else with_twins(view, evaluator, infos, listed)
            return Analysis(view, model, infos, root, evidence, found.sims, time.monotonic() - started)

        if only_best and (not root.racing or root.racing + len(solved) == 1):
            return summarize(jobs.NOTHING)
        if not root.racing:  # every move is solved, so a few rollouts will do
            budget = Budget(min(size, int(model.settings.settled_trials) * root.played) or 1, budget.time_limit)
        job = Job(ai, root, [*plan, *line], seed, started + seconds, size, not only_best)
        return summarize(run_jobs(job, budget, pool, report.made_from(summarize) if report else None))


def _canonical_moves(view: State, model: Agent, moves: Sequence[int]) -> list[int]:
    return list(dict.fromkeys(model.evaluator.canonical(view, move) for move in moves))


def _make_root(
    view: State,
    model: Agent,
    moves: list[int],
    pinned: int,
    requested: list[int],
    solved: dict[int, Settled],
    is_open: bool,
    only_best: bool,
) -> Root:
    """Orders and groups the root moves. The `requested` moves come first, and never count as reversible."""
    moves = [move for move in moves if move not in solved]
    reversible = {move for move in moves if move not in requested and model.planner.is_idle(view, move)}
    if len(reversible) == len(moves):
        reversible = set()
    rollout_only: list[int] = []
    if only_best:
        is_won = any(end.win == 1.0 for end in solved.values())
        moves = [move for move in moves if move not in reversible and not is_won][
            : pinned + model.settings.most_entries
        ]
    else:
        rollout_only = sorted(solved, key=lambda move: (move not in requested, -solved[move].win))
        limit = max(_MAX_SOLVED_ROLLED_OUT, len(set(requested) & set(solved)))
        del rollout_only[limit if moves else model.settings.rollout_moves :]
        if reversible:  # the first move is the initial leader, so it must not be reversible
            moves.insert(0, moves.pop(next(index for index, move in enumerate(moves) if move not in reversible)))
    searched = min(len(moves), pinned + MAX_MOVES)
    moves[searched:searched] = rollout_only
    indexes = [index for index, move in enumerate(moves) if move in reversible]
    prior = model.evaluator.prior(view, moves)
    return Root(view, moves, prior, pinned, searched, searched + len(rollout_only), indexes, is_open)


def _expected_sims(budget: Budget, model: Agent) -> int:
    """Returns about how many simulations the budget allows."""
    in_time = compiled_seconds(budget.time_limit or math.inf) * int(model.settings.sims_a_second)
    return int(min(budget.sims or math.inf, in_time))


def _solve_moves(
    view: State, model: Agent, seat: int, moves: list[int], is_open: bool, budget: Budget, deadline: float
) -> dict[int, Settled]:
    """Returns the moves whose result for the seat the endgame solver or the prover finds within the budget."""
    params = model.settings
    if budget.sims is not None:
        steps = budget.sims * int(params.exact_steps_a_sim)
    else:
        steps = int(compiled_seconds(budget.time_limit or 0) * int(params.exact_steps_a_second))
    steps = min(int(params.most_exact_steps), max(int(params.fewest_exact_steps), steps))
    solved = solve(view, model, seat, moves, is_open, steps, deadline)
    return solved | prove(view, model, seat, [move for move in moves if move not in solved], steps, deadline)


def is_proved_loss(ai: GameAI[Any], view: State, move: int, budget: Budget) -> bool:
    """Returns whether the solver or the prover shows, within the budget, that the move loses the game."""
    model = ai.search_model(view)
    model.evaluator.tune(view, _expected_sims(budget, model))
    solved = _solve_moves(view, model, view.to_move, [move], False, budget, math.inf)
    return move in solved and solved[move].win == 0.0


@dataclass(frozen=True)
class SeatChances:
    """Every seat's estimated win probability, and the number of simulations behind them."""

    seats: list[Estimate]  # an exact value has an error of 0
    sims: int


def play_on(ai: GameAI[Any], state: State, line: Line, budget: Budget, seed: int) -> SeatChances:
    """Estimates every seat's win probability, from all that the state shows, if play starts with `line` (if any)."""
    started, seconds = time.monotonic(), budget.time_limit or math.inf
    model, move = ai.search_model(state), line[0][1] if line else NO_MOVE
    model.planner.expect(line)
    known: dict[int, Estimate] = {}
    for seat in sorted(range(state.players), key=lambda seat: seat != state.to_move):
        solved = _solve_moves(state, model, seat, [move], False, budget, started + max(seconds / 2, OVERTIME))
        if not solved:
            break
        known[seat] = Estimate(solved[move].win, 0.0)
    if len(known) == state.players:
        return SeatChances([known[seat] for seat in range(state.players)], 0)
    prior = Prior([0.0], 0.0, 0.0)
    root = Root(state, [move], prior, pinned=0, racing=0, played=1, idle=[], is_open=False)
    with helpers(ai, state, budget) as pool:
        found = run_jobs(
            Job(ai, root, line, seed, started + seconds, _expected_sims(budget, model), True), budget, pool
        )
    estimates = [
        known.get(seat) or with_horizon(measured(found.seats, seat, seat), found.seats, seat, ai.calibration)
        for seat in range(state.players)
    ]
    return SeatChances(estimates, found.sims)
