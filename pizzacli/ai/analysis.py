"""The one source of chances: exact where it can be, and otherwise by search."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli import interrupts, registry
from pizzacli.ai import budget as speed
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Estimate, Evidence, measured, with_horizon
from pizzacli.ai.move_info import Verdict, judge, with_twins
from pizzacli.ai.parallel.jobs import NOTHING, OVERTIME, Findings, Job, Report, dealt, helpers, run_jobs
from pizzacli.ai.search import exact
from pizzacli.ai.search.evaluator import MAX_MOVES
from pizzacli.ai.search.exact import Settled, prove
from pizzacli.ai.search.model import Agent
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import Prior
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, NO_MOVE, Line, State

FEWEST_VISITS = 30  # playouts of a move, for its figures to be taken seriously
CLOSE_LOSS = 0.02  # the largest estimated loss of a move that is called about as good as the best
_ALLOWED_DOUBT = 0.02  # how far the 95 % interval of a move's loss may reach beyond a tolerated loss
LONGEST_LINE = 12
_FEW_EXACT = 3  # settled moves that are rolled out while others still race, and need the rollouts more


@dataclass(frozen=True)
class Analysis:
    view: State
    agent: Agent
    verdicts: list[Verdict]  # best first
    root: Root
    evidence: Evidence  # that they rest on
    sims: int
    seconds: float
    notes: tuple[str, ...] = ()  # what it had to do without

    @property
    def contenders(self) -> list[Verdict]:
        """The other moves that the search has not shown to be worse than the best, if only for lack of playouts."""
        best, *others = [verdict for verdict in self.verdicts if not verdict.is_twin]
        if best.surely_wins:
            return [other for other in others if other.surely_wins]
        rivals = [other for other in others if best.surely_loses or not other.surely_loses]
        return [other for other in rivals if best.win - other.win <= other.gap_margin]

    @property
    def too_close(self) -> list[Verdict]:
        """The other moves that may be as good as the best, and that the search has shown not to be much worse."""
        return [other for other in self.contenders if self.loses_at_most(other, CLOSE_LOSS)]

    def loses_at_most(self, verdict: Verdict, tolerance: float) -> bool:
        """Whether the move was studied well enough to say that it loses no more than about `tolerance`.

        This is an equivalence test, so a wide margin counts against the move.
        """
        loss = self.verdicts[0].win - verdict.win
        is_studied = verdict.exact or verdict.visits >= FEWEST_VISITS
        return is_studied and loss < tolerance and loss + verdict.gap_margin <= tolerance + _ALLOWED_DOUBT

    @property
    def is_hasty(self) -> bool:
        """Whether the search was too short to mean much."""
        return not self.verdicts[0].exact and self.verdicts[0].visits < FEWEST_VISITS

    def verdict_on(self, move: int) -> Verdict:
        """For a move that was studied."""
        return next(verdict for verdict in self.verdicts if verdict.move == move)

    def line(self, verdict: Verdict, whole_turn: bool) -> list[tuple[State, int]]:
        """The move and then what the search met most often, each with the state that it is made in.

        A `whole_turn` goes on by quick play where the tree ends, and stops at the turn's end or a chance event.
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
            move = branch.move if branch else self._quick_move(state)
        return line

    def _quick_move(self, state: State) -> int:
        deal = state.copy()
        deal.redeal(stream(0))
        return self.agent.evaluator.choose(deal)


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
    into figures: there are no rollouts, and only one move is listed.
    """
    view = state.copy() if is_open else state.view(state.actor())
    spec, seconds = registry.spec(view.game), budget.time_limit or math.inf
    agent = spec.agent(view)
    evaluator, size = agent.evaluator, _size(budget, agent)
    evaluator.tune(view, size)
    outcomes = [] if only_best else spec.observer(view).outcomes
    with helpers(view, budget) as pool:
        started = time.monotonic() - spent
        halfway = started + max(seconds / 2, OVERTIME)
        with interrupts.also_when(lambda: time.monotonic() >= halfway):
            ahead = agent.planner.look_ahead(view, size)
        agent.planner.expect([*ahead, *line])
        listed = evaluator.root_moves(dealt(view, seed), halfway)
        pins = _distinct(view, agent, study)
        first = _distinct(view, agent, [*pins, *(move for _, move in [*ahead[:1], *line[:1]])])
        moves = _distinct(view, agent, [*first, *listed])
        settled = _settle(view, agent, view.to_move, moves, is_open, budget, halfway)
        root = _root(view, agent, moves, len(set(pins) - set(settled)), first, settled, is_open, only_best)

        def sum_up(found: Findings) -> Analysis:
            evidence = Evidence(found.race, found.rollouts, agent.settings.surprise)
            verdicts = judge(root, evaluator, evidence, spec.calibration, outcomes, found.branches, settled, only_best)
            verdicts = verdicts if only_best else with_twins(view, evaluator, verdicts, listed)
            return Analysis(view, agent, verdicts, root, evidence, found.sims, time.monotonic() - started)

        if only_best and (not root.racing or root.racing + len(settled) == 1):
            return sum_up(NOTHING)
        if not root.racing:  # every chance is exact, so a few rollouts will do
            budget = Budget(min(size, int(agent.settings.settled_trials) * root.played) or 1, budget.time_limit)
        job = Job(root, [*ahead, *line], seed, started + seconds, size, not only_best)
        return sum_up(run_jobs(job, budget, pool, report.made_from(sum_up) if report else None))


def _distinct(view: State, agent: Agent, moves: Sequence[int]) -> list[int]:
    return list(dict.fromkeys(agent.evaluator.canonical(view, move) for move in moves))


def _root(
    view: State,
    agent: Agent,
    moves: list[int],
    pinned: int,
    asked: list[int],
    settled: dict[int, Settled],
    is_open: bool,
    only_best: bool,
) -> Root:
    """The `asked` moves come first, and are not taken to be idle."""
    moves = [move for move in moves if move not in settled]
    idle = {move for move in moves if move not in asked and agent.planner.is_idle(view, move)}
    if len(idle) == len(moves):
        idle = set()
    exact_ones: list[int] = []
    if only_best:
        is_won = any(end.win == 1.0 for end in settled.values())
        moves = [move for move in moves if move not in idle and not is_won][: pinned + agent.settings.most_entries]
    else:
        exact_ones = sorted(settled, key=lambda move: (move not in asked, -settled[move].win))
        del exact_ones[max(_FEW_EXACT, len(set(asked) & set(settled))) if moves else agent.settings.rollout_moves :]
        if idle:  # the race starts with its first move in the lead
            moves.insert(0, moves.pop(next(place for place, move in enumerate(moves) if move not in idle)))
    racing = min(len(moves), pinned + MAX_MOVES)
    moves[racing:racing] = exact_ones
    places = [place for place, move in enumerate(moves) if move in idle]
    return Root(
        view, moves, agent.evaluator.prior(view, moves), pinned, racing, racing + len(exact_ones), places, is_open
    )


def _size(budget: Budget, agent: Agent) -> int:
    """About how many simulations the search will have."""
    in_time = speed.compiled_seconds(budget.time_limit or math.inf) * int(agent.settings.sims_a_second)
    return int(min(budget.sims or math.inf, in_time))


def _settle(
    view: State, agent: Agent, seat: int, moves: list[int], is_open: bool, budget: Budget, deadline: float
) -> dict[int, Settled]:
    """The moves after which the seat's chance is known exactly."""
    settings = agent.settings
    if budget.sims is not None:
        steps = budget.sims * int(settings.exact_steps_a_sim)
    else:
        steps = int(speed.compiled_seconds(budget.time_limit or 0) * int(settings.exact_steps_a_second))
    steps = min(int(settings.most_exact_steps), max(int(settings.fewest_exact_steps), steps))
    solved = exact.solve(view, agent, seat, moves, is_open, steps, deadline)
    return solved | prove(view, agent, seat, [move for move in moves if move not in solved], steps, deadline)


def is_proved_loss(view: State, move: int, budget: Budget) -> bool:
    """Whether the solver or the prover shows, within the budget's steps, that the move loses the game."""
    agent = registry.spec(view.game).agent(view)
    agent.evaluator.tune(view, _size(budget, agent))
    settled = _settle(view, agent, view.to_move, [move], False, budget, math.inf)
    return move in settled and settled[move].win == 0.0


@dataclass(frozen=True)
class SeatChances:
    seats: list[Estimate]  # with no error where exact
    sims: int


def play_on(state: State, line: Line, budget: Budget, seed: int) -> SeatChances:
    """Every seat's chance, from all that the state shows, if play starts with the line. That may be empty."""
    spec, started, seconds = registry.spec(state.game), time.monotonic(), budget.time_limit or math.inf
    agent, move = spec.agent(state), line[0][1] if line else NO_MOVE
    agent.planner.expect(line)
    known: dict[int, Estimate] = {}
    for seat in sorted(range(state.players), key=lambda seat: seat != state.to_move):
        settled = _settle(state, agent, seat, [move], False, budget, started + max(seconds / 2, OVERTIME))
        if not settled:
            break
        known[seat] = Estimate(settled[move].win, 0.0)
    if len(known) == state.players:
        return SeatChances([known[seat] for seat in range(state.players)], 0)
    root = Root(state, [move], Prior([0.0], 0.0, 0.0), pinned=0, racing=0, played=1, idle=[], is_open=False)
    with helpers(state, budget) as pool:
        found = run_jobs(Job(root, line, seed, started + seconds, _size(budget, agent), True), budget, pool)
    estimates = [
        known.get(seat) or with_horizon(measured(found.seats, seat, seat), found.seats, seat, spec.calibration)
        for seat in range(state.players)
    ]
    return SeatChances(estimates, found.sims)
