"""Analyses a decision: solves the moves that can be solved, searches the rest, and ranks them all.

A bot plays the move with the best estimate. For a person, four things differ.

- The rollouts steer the search. The two moves that most clearly beat the most played one in all playouts, ignoring the
  prior, are played on every determinization. That finds a move that the network has written off.
- Any move may lead. A move with few playouts, or one that only shifts cards about, leads if it is ahead by 2 points and
  by 1.5 standard errors. The record of this turn's exchanges, which keeps a bot from going in circles, is cleared.
- Of equal moves, the simplest is advised, by `GameAI.effort` summed over the turn. It never uses more fantasy cards. An
  obvious turn (`GameAI.is_obvious`) is advised unless another is ahead by 2 points or by more than the margin.
- In a decided game, up to half a point of the chance to win is given up for a better score.

For the odds, the player to move chooses from their own view, and rollouts then run on all that the position shows.
Opponents are always assumed to play as well as that player.
"""

import enum
import functools
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import interrupts
from pizzacli.ai.budget import Budget, compiled_seconds
from pizzacli.ai.estimates import Estimate, Evidence, sample_estimate, with_cutoff_error
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.move_info import MoveInfo, build_move_infos, with_equivalents
from pizzacli.ai.parallel import jobs
from pizzacli.ai.parallel.jobs import OVERTIME_SECONDS, Job, JobResult, ProgressReporter, run_jobs, search_pool
from pizzacli.ai.search.evaluator import MAX_MOVES
from pizzacli.ai.search.exact import SolvedMove, prove, solve
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import Prior
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, NO_MOVE, Line, State

MIN_VISITS = 30  # a move with fewer playouts has unreliable estimates
CLOSE_LOSS = 0.02  # the largest estimated loss of a move that is called about as good as the best
EQUAL_LOSS = 0.005  # the largest estimated loss of a move that is advised instead of the best for being simpler
_EQUAL_LIMIT = 0.01  # the 95 % interval of that loss must end here or below
DECIDED = 0.01  # a game is as good as lost or won if the win probability is this close to 0 or 1
_SCORE_VALUE = 0.001  # the win probability that one point of the score is then worth
_MIN_SCORE_GAIN = 0.5  # a smaller difference between two moves' mean scores does not count
_INTERVAL_SLACK = 0.02  # how far the 95 % interval of a move's loss may reach beyond a tolerated loss
MAX_PV_LENGTH = 12
_MAX_SOLVED_ROLLED_OUT = 3  # solved moves that get rollouts while unsolved ones, which need them more, remain


class Verdict(enum.Enum):
    """What the search has shown about a move, compared with the best one."""

    EQUAL = enum.auto()  # the loss plus its margin is under `CLOSE_LOSS`
    CLOSE = enum.auto()  # the loss is within its margin, and is shown to be small
    UNCLEAR = enum.auto()  # the loss is within its margin, but may be large
    WORSE = enum.auto()

    @property
    def is_close(self) -> bool:
        """Whether the move is about as good as the best."""
        return self in (Verdict.EQUAL, Verdict.CLOSE)


@dataclass(frozen=True)
class Analysis:
    """The result of analysing one decision."""

    ai: GameAI[Any]
    view: State
    model: SearchModel
    moves: list[MoveInfo]  # best first
    root: Root
    evidence: Evidence  # the statistics behind `moves`
    sims: int
    seconds: float
    notes: tuple[str, ...] = ()  # remarks for the user on what the analysis had to do without

    @property
    def distinct_moves(self) -> list[MoveInfo]:
        """The moves, best first, without those that are equivalent to an earlier one."""
        return [info for info in self.moves if not info.is_equivalent]

    def verdict(self, info: MoveInfo) -> Verdict:
        """Returns what the search has shown about a move's loss."""
        best = self.moves[0]
        loss = best.win - info.win
        if (info.surely_loses and not best.surely_loses) or (best.surely_wins and not info.surely_wins):
            return Verdict.WORSE
        is_small = self.loses_at_most(info, CLOSE_LOSS)
        if is_small and loss + info.gap_margin < CLOSE_LOSS:
            return Verdict.EQUAL
        if loss > info.gap_margin:
            return Verdict.WORSE
        return Verdict.CLOSE if is_small else Verdict.UNCLEAR

    @property
    def contenders(self) -> list[MoveInfo]:
        """The other moves that may be the best one, if only for lack of playouts."""
        best, *others = self.distinct_moves
        within_margin = [other for other in others if best.win - other.win <= other.gap_margin]
        return [other for other in within_margin if self.verdict(other) is not Verdict.WORSE]

    @property
    def too_close(self) -> list[MoveInfo]:
        """The other moves that the search has shown to be about as good as the best."""
        return [other for other in self.distinct_moves[1:] if self.verdict(other).is_close]

    def loses_at_most(self, info: MoveInfo, tolerance: float) -> bool:
        """Returns whether the search has shown that the move loses no more than about `tolerance`.

        This is an equivalence test, so a wide margin counts against the move.
        """
        loss = self.moves[0].win - info.win
        is_studied = info.exact or info.visits >= MIN_VISITS
        return is_studied and loss < tolerance and loss + info.gap_margin <= tolerance + _INTERVAL_SLACK

    @functools.cached_property
    def simplest(self) -> MoveInfo:
        """The move that starts the easiest turn of those shown to be about as good as the best. It may be the best."""
        return self._easiest(CLOSE_LOSS, self.moves)

    @functools.cached_property
    def obvious(self) -> MoveInfo | None:
        """The best of the turns that any player would think of first, unless the best move starts one."""
        studied = (info for info in self.distinct_moves if info.event_stats)
        lines = ((info, self.principal_variation(info, whole_turn=True)) for info in studied)
        found = next((info for info, line in lines if self.ai.is_obvious(line)), None)
        return None if found is self.moves[0] else found

    def preferred(self) -> MoveInfo:
        """Returns the move to advise to a person, out of those that are equal to the best.

        That is the obvious one, or the easiest or, in a decided game, the one with a clearly better score.
        """
        best = self.moves[0]
        if self.is_decided:
            equal = [info for info in self.moves if self._has_score(info) and self.loses_at_most(info, EQUAL_LOSS)]
            highest = max(equal, key=self._score_gain, default=best)
            if self._score_gain(highest) >= _MIN_SCORE_GAIN:
                return highest
        if self.obvious in self.contenders and self.obvious in self.easier_moves(CLOSE_LOSS):
            return self.obvious
        narrow = [info for info in self.contenders if best.win - info.win + info.gap_margin <= _EQUAL_LIMIT]
        return best if best.exact else self._easiest(EQUAL_LOSS, narrow)

    @property
    def is_decided(self) -> bool:
        """Whether the game is as good as lost or won, so that the score matters. A sure win is simply taken."""
        best = self.moves[0]
        return min(best.win, 1 - best.win) < DECIDED and not best.surely_wins and self._has_score(best)

    def _has_score(self, info: MoveInfo) -> bool:
        """Returns whether the move's score is solved, or was read in enough rollouts."""
        if info.exact or info.is_equivalent:
            return not info.is_equivalent
        index = self.root.moves.index(info.move)
        return self.evidence.rollouts.count(index, index) >= MIN_VISITS

    def _score_gain(self, info: MoveInfo) -> float:
        """Returns how much better the move scores than the best, less what its loss of win probability is worth."""
        best, sign = self.moves[0], int(self.model.params.score_sign)
        return sign * (info.score - best.score) - max(0.0, best.win - info.win) / _SCORE_VALUE

    def _easiest(self, tolerance: float, among: list[MoveInfo]) -> MoveInfo:
        best = self.moves[0]
        easier = (info for info in self.easier_moves(tolerance) if info in among)
        found = next((info for info in easier if self.loses_at_most(info, tolerance)), best)
        return best if found is best or self.effort(best) == math.inf else found

    def easier_moves(self, tolerance: float) -> list[MoveInfo]:
        """Returns the moves that are easier than the best and seem to lose less than `tolerance`, easiest first.

        Unless the tolerance is larger than CLOSE_LOSS, they must not use more wild cards than the best and, in a
        decided game, they must score as well.
        """
        best, *others = self.moves
        if self.is_decided and tolerance <= CLOSE_LOSS:
            others = [info for info in others if self._score_gain(info) > -_MIN_SCORE_GAIN]
        efforts = [
            (self.effort(info), info)
            for info in others
            if not info.is_equivalent
            and (info.visits or info.exact)
            and best.win - info.win < tolerance
            and (info.surely_wins, info.surely_loses) == (best.surely_wins, best.surely_loses)
        ]
        limit = self.effort(best) if efforts else 0.0
        easier = [info for effort, info in sorted(efforts, key=lambda pair: pair[0]) if effort < limit]
        return [info for info in easier if tolerance > CLOSE_LOSS or self._wild_cards(info) <= self._wild_cards(best)]

    def _wild_cards(self, info: MoveInfo) -> int:
        return sum(self.ai.wild_cards_used(*step) for step in self.principal_variation(info, whole_turn=True))

    def effort(self, info: MoveInfo) -> float:
        """Returns how hard it is for a person to play the turn that starts with the move."""
        line = self.principal_variation(info, whole_turn=True)
        return sum(self.ai.effort(state, move) for state, move in line if state.to_move == self.view.to_move)

    @property
    def is_unreliable(self) -> bool:
        """Whether the best move is unsolved and has too few playouts to be trusted."""
        return not self.moves[0].exact and self.moves[0].visits < MIN_VISITS

    def info_on(self, move: int) -> MoveInfo:
        """Returns the entry for a move, which must be among `moves`. Passing it in `study` ensures that."""
        return next(info for info in self.moves if info.move == move)

    def principal_variation(self, info: MoveInfo, whole_turn: bool) -> list[tuple[State, int]]:
        """Returns the principal variation that starts with the move, as pairs of a state and the move made in it.

        With `whole_turn`, the playout policy extends it past the tree, up to the turn's end or a chance event.
        """
        state, move, branch = self.view, info.move, info.branch
        line: list[tuple[State, int]] = []
        while (whole_turn or len(line) < MAX_PV_LENGTH) and not state.why_illegal(move):
            line.append((state, move))
            state = state.copy()
            state.apply(move)
            if not (info.visits or info.exact):
                break
            if whole_turn and (state.over or state.current_player() == CHANCE or state.clock() != self.view.clock()):
                break
            branch = branch.children[0] if branch and branch.children else None
            if branch is None and not whole_turn:
                break
            move = branch.move if branch else self._playout_move(state)
        return line

    def _playout_move(self, state: State) -> int:
        deal = state.copy()
        deal.determinize(stream(0))
        return self.model.evaluator.playout_move(deal)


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
    report: ProgressReporter[Analysis] | None = None,
) -> Analysis:
    """Analyses the decision of the seat to move, using only what that seat can know unless `is_open`.

    - `study` lists legal moves that get as many simulations as the best one.
    - `line` is a plan for this turn, such as a solver's, which is tried first.
    - `spent` is the seconds of the budget that are already used. Loading weights and starting workers is not counted.
    - `only_best` is for bots: there are no rollouts, and only the best move is returned, however hard it is.
    """
    view = state.copy() if is_open else state.view(state.current_player())
    if not only_best:
        ai.forget_path(view)
    seconds = budget.time_limit or math.inf
    model = ai.search_model(view)
    evaluator, size = model.evaluator, _expected_sims(budget, model)
    evaluator.adapt_params(view, size)
    events = [] if only_best else ai.event_tracker(view).events
    with search_pool(ai, view, budget) as pool:
        started = time.monotonic() - spent
        halfway = started + max(seconds / 2, OVERTIME_SECONDS)
        with interrupts.also_when(lambda: time.monotonic() >= halfway):
            plan = model.planner.plan_turn(view, size)
        model.planner.follow([*plan, *line])
        listed = model.root_policy.root_moves(jobs.determinized(view, seed), halfway)
        pins = _canonical_moves(view, model, study)
        first = _canonical_moves(view, model, [*pins, *(move for _, move in [*plan[:1], *line[:1]])])
        moves = _canonical_moves(view, model, [*first, *listed])
        solved = _solve_moves(view, model, view.to_move, moves, is_open, budget, halfway)
        root = _make_root(view, model, moves, len(set(pins) - set(solved)), first, solved, is_open, only_best)

        def rank(found: JobResult, preferred: MoveInfo | None = None) -> Analysis:
            evidence = Evidence(found.tree, found.rollouts, model.params.prior_result_stdev)
            infos = build_move_infos(
                root, model.root_policy, evidence, ai.calibration, events, found.branches, solved, only_best, preferred
            )
            infos = infos if only_best else with_equivalents(view, evaluator, infos, listed)
            return Analysis(ai, view, model, infos, root, evidence, found.sims, time.monotonic() - started)

        def summarize(found: JobResult) -> Analysis:
            analysis = rank(found)
            preferred = analysis.moves[0] if only_best else analysis.preferred()
            return analysis if preferred is analysis.moves[0] else rank(found, preferred)

        if only_best and (not root.num_searched or root.num_searched + len(solved) == 1):
            return summarize(jobs.EMPTY_RESULT)
        if not root.num_searched:  # every move is solved, so a few rollouts will do
            budget = Budget(min(size, int(model.params.solved_move_rollouts) * root.num_played) or 1, budget.time_limit)
        stops_early = only_best and budget.stops_early  # a person's answer needs narrow margins too
        job = Job(ai, root, [*plan, *line], seed, started + seconds, size, not only_best, stops_early=stops_early)
        return summarize(run_jobs(job, budget, pool, report.adapted(summarize) if report else None))


def _canonical_moves(view: State, model: SearchModel, moves: Sequence[int]) -> list[int]:
    return list(dict.fromkeys(model.evaluator.canonical_move(view, move) for move in moves))


def _make_root(
    view: State,
    model: SearchModel,
    moves: list[int],
    pinned: int,
    requested: list[int],
    solved: dict[int, SolvedMove],
    is_open: bool,
    only_best: bool,
) -> Root:
    """Orders and groups the root moves. The `requested` moves come first, and never count as reversible."""
    moves = [move for move in moves if move not in solved]
    reversible = {move for move in moves if move not in requested and model.planner.is_reversible(view, move)}
    if len(reversible) == len(moves):
        reversible = set()
    rollout_only: list[int] = []
    if only_best:
        is_won = any(end.win == 1.0 for end in solved.values())
        moves = [move for move in moves if move not in reversible and not is_won][
            : pinned + model.params.max_root_moves
        ]
    else:
        rollout_only = sorted(solved, key=lambda move: (move not in requested, -solved[move].win))
        limit = max(_MAX_SOLVED_ROLLED_OUT, len(set(requested) & set(solved)))
        del rollout_only[limit if moves else model.params.max_rollout_moves :]
        if reversible:  # the first move is the initial leader, so it must not be reversible
            moves.insert(0, moves.pop(next(index for index, move in enumerate(moves) if move not in reversible)))
    searched = min(len(moves), pinned + MAX_MOVES)
    moves[searched:searched] = rollout_only
    indexes = [index for index, move in enumerate(moves) if move in reversible]
    prior = model.root_policy.prior(view, moves)
    return Root(view, moves, prior, pinned, searched, searched + len(rollout_only), indexes, is_open)


def _expected_sims(budget: Budget, model: SearchModel) -> int:
    """Returns about how many simulations the budget allows."""
    in_time = compiled_seconds(budget.time_limit or math.inf) * int(model.params.sims_per_second)
    return int(min(budget.sims or math.inf, in_time))


def _solve_moves(
    view: State, model: SearchModel, seat: int, moves: list[int], is_open: bool, budget: Budget, deadline: float
) -> dict[int, SolvedMove]:
    """Returns the moves whose result for the seat the endgame solver or the prover finds within the budget."""
    params = model.params
    if budget.sims is not None:
        steps = budget.sims * int(params.solver_steps_per_sim)
    else:
        steps = int(compiled_seconds(budget.time_limit or 0) * int(params.solver_steps_per_second))
    steps = min(int(params.max_solver_steps), max(int(params.min_solver_steps), steps))
    solved = solve(view, model, seat, moves, is_open, steps, deadline)
    return solved | prove(view, model, seat, [move for move in moves if move not in solved], steps, deadline)


def is_proved_loss(ai: GameAI[Any], view: State, move: int, budget: Budget) -> bool:
    """Returns whether the solver or the prover shows, within the budget, that the move loses the game."""
    model = ai.search_model(view)
    model.evaluator.adapt_params(view, _expected_sims(budget, model))
    solved = _solve_moves(view, model, view.to_move, [move], False, budget, math.inf)
    return move in solved and solved[move].win == 0.0


@dataclass(frozen=True)
class SeatChances:
    """Every seat's estimated win probability, and the number of simulations behind them."""

    seats: list[Estimate]  # an exact value has an error of 0
    sims: int


def estimate_seats(ai: GameAI[Any], state: State, line: Line, budget: Budget, seed: int) -> SeatChances:
    """Estimates every seat's win probability, from all that the state shows, if play starts with `line` (if any)."""
    started, seconds = time.monotonic(), budget.time_limit or math.inf
    model, move = ai.search_model(state), line[0][1] if line else NO_MOVE
    model.planner.follow(line)
    known: dict[int, Estimate] = {}
    for seat in sorted(range(state.players), key=lambda seat: seat != state.to_move):
        solved = _solve_moves(state, model, seat, [move], False, budget, started + max(seconds / 2, OVERTIME_SECONDS))
        if not solved:
            break
        known[seat] = Estimate(solved[move].win, 0.0)
    if len(known) == state.players:
        return SeatChances([known[seat] for seat in range(state.players)], 0)
    prior = Prior([0.0], 0.0, 0.0)
    root = Root(state, [move], prior, num_pinned=0, num_searched=0, num_played=1, reversible=[], is_open=False)
    with search_pool(ai, state, budget) as pool:
        found = run_jobs(
            Job(ai, root, line, seed, started + seconds, _expected_sims(budget, model), True), budget, pool
        )
    estimates = [
        known.get(seat)
        or with_cutoff_error(sample_estimate(found.seats, seat, seat), found.seats, seat, ai.calibration)
        for seat in range(state.players)
    ]
    return SeatChances(estimates, found.sims)
