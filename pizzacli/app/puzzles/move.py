"""Generates puzzles in which one move is clearly best. The less the second best loses, the higher the level."""

import random
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai import budget
from pizzacli.ai.analysis import Analysis, analyse
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.compare import Comparison
from pizzacli.app.advice.think import think
from pizzacli.app.arena.built_in import built_in_bot
from pizzacli.app.arena.match import record_of
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.review.review import MoveReview, gradable, review_from_analysis
from pizzacli.arithmetic.operators import operators_text
from pizzacli.errors import InputError
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import LEVELS, Puzzle, PuzzleGenerator, Topic

GAPS = (1.0, 0.20, 0.12, 0.08, 0.05, 0.03)  # At level n, the second best loses from GAPS[n] to GAPS[n - 1].
_QUICK_SECONDS, _LONG_SECONDS = (
    0.006,
    0.6,
)  # The sizes of the screening and the confirming search, in seconds' worth of simulations.
_MIN_SIMS = 100
_DECISIONS_PER_GAME = 12  # How many decisions of one game are screened.
_GAMES_PER_ATTEMPT = 12  # This is fixed, so that a seed gives the same puzzle on any number of cores.


def level_of(gap: float) -> int:
    """Returns the level of a puzzle in which the wrong move loses this much winning chance."""
    return next((level for level in range(1, LEVELS) if gap >= GAPS[level]), LEVELS)


def _gap(analysis: Analysis) -> float:
    """Returns how much the second best move loses, or 0 if there are fewer than three distinct moves."""
    best, *others = analysis.distinct_moves
    return best.win - others[0].win if len(others) > 1 else 0.0


def _empty_table(game: AnyGame, options: dict[str, str]) -> Position:
    return Position.of(game, game.new_table(None, options))


def _table(topic: Topic, rng: random.Random) -> Position:
    """Returns an undealt table of a random game. If operators were chosen, the game must have that option."""
    if topic.operators is None:
        return _empty_table(rng.choice(topic.games), {})
    games = [game for game in topic.games if "operators" in _empty_table(game, {}).to_json()["options"]]
    if not games:
        raise InputError(f"{topic.games[0].title} has no choice of operators; leave them out", "operators")
    return _empty_table(rng.choice(games), {"operators": operators_text(topic.operators)})


class _Found(NamedTuple):
    """The parts of a puzzle, in a form that a worker process can send back."""

    position: Position
    level: int
    worse: int  # The move with which the best one is compared.
    review: MoveReview  # The review of that move.
    budget: Budget  # The budget for judging a wrong try.


def attempt(topic: Topic, rng: random.Random) -> Puzzle | None:
    """Looks through a few games on all cores, and returns a puzzle from the first game that has one."""
    if not budget.IS_COMPILED:
        raise InputError("move puzzles take too long to find until pizzacli is compiled; try another kind of puzzle")
    tasks = [(_table(topic, rng), topic.level, rng.getrandbits(32)) for _ in range(_GAMES_PER_ATTEMPT)]
    with closing(workers.run_in_order(_find_in_game, tasks, min(budget.all_cores(), len(tasks)))) as results:
        return next((_puzzle(found) for found in results if found), None)


def _find_in_game(task: tuple[Position, int, int]) -> _Found | None:
    """Plays a game between bots, and returns a decision of the right level if one turns up."""
    start, level, seed = task
    if interrupts.is_due():
        return None
    game, table, rng = start.game, start.state, random.Random(seed)
    least, most = GAPS[level], GAPS[level - 1]
    bot = built_in_bot(game, "normal", Budget())
    played = Match(game.ai, table, [bot] * table.players, rng.getrandbits(32)).play_game(0)
    record = record_of(game, played, ["normal"] * table.players)
    indices = gradable(record)
    quick, long = (
        Budget(max(_MIN_SIMS, sims_for_seconds(game.ai, table, seconds))) for seconds in (_QUICK_SECONDS, _LONG_SECONDS)
    )
    for index in rng.sample(indices, min(_DECISIONS_PER_GAME, len(indices))):
        seat = record.positions[index].state.current_player()
        names = tuple("you" if other == seat else None for other in range(table.players))
        position = replace(record.with_history(index), names=names).seen_by(seat + 1)
        gaps = (_gap(analyse(game.ai, position.state, each, 0)) for each in (quick, long.for_screening()))
        if not all(0.8 * least <= gap < 1.2 * most for gap in gaps):
            continue
        analysis = think(game, position.state, long, rng.getrandbits(32))
        if least <= _gap(analysis) < most and not analysis.contenders:
            worse = (Comparison(position, analysis).foil or analysis.distinct_moves[1]).move
            return _Found(position, level, worse, review_from_analysis(position, analysis, worse), long)
    return None


def _puzzle(found: _Found) -> Puzzle:
    judge = AnswerJudge(found.position, found.worse, found.review, found.budget, 0)
    return Puzzle(
        "move",
        found.level,
        f"{found.position.game.title}: find the best move.",
        found.position,
        [(found.position.state, found.review.grade.best)],
        lambda now, move: judge.is_best(move),
        why=judge.why_best,
        comment=judge.comment,
    )


KIND = PuzzleGenerator(attempt, attempts=200 // _GAMES_PER_ATTEMPT)
