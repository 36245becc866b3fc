"""One move is clearly best. The level goes by how many points of winning chance the second best loses."""

import functools
import random
from dataclasses import replace

from pizzacli import registry
from pizzacli.ai import budget
from pizzacli.ai.analysis import Analysis, analyse
from pizzacli.ai.arena.bots import NormalPlayer
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.app.advice.compare import Versus
from pizzacli.app.advice.think import think
from pizzacli.app.arena.match import record_of
from pizzacli.app.positions import new_table
from pizzacli.app.review.review import gradable
from pizzacli.arithmetic.operators import operators_text
from pizzacli.core.state import State
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import LEVELS, Kind, Puzzle, Topic
from pizzacli.io.interfaces import io_for

GAPS = (1.0, 0.20, 0.12, 0.08, 0.05, 0.03)  # level n lies between the nth and the next
QUICK, LONG = 0.006, 0.6  # seconds' worth of simulations
_FEWEST_SIMS = 100
_LOOKS = 12  # decisions of a game that are looked at


def level_of(gap: float) -> int:
    return next((level for level in range(1, LEVELS) if gap >= GAPS[level]), LEVELS)


def _gap(analysis: Analysis) -> float:
    best, *others = [verdict for verdict in analysis.verdicts if not verdict.is_twin]
    return best.win - others[0].win if len(others) > 1 else 0.0


def _table(topic: Topic, rng: random.Random) -> State:
    """Chosen operators keep to the games that have that option."""
    if topic.operators is None:
        return new_table(rng.choice(topic.games), None, {})
    games = [game for game in topic.games if "operators" in Position.of(new_table(game, None, {})).to_json()["options"]]
    if not games:
        raise InputError(f"{io_for(topic.games[0]).title} has no choice of operators; leave them out", "operators")
    return new_table(rng.choice(games), None, {"operators": operators_text(topic.operators)})


def attempt(topic: Topic, rng: random.Random) -> Puzzle | None:
    if not budget.IS_COMPILED:
        raise InputError("move puzzles take too long to find until pizzacli is compiled; try another kind of puzzle")
    table = _table(topic, rng)
    least, most = GAPS[topic.level], GAPS[topic.level - 1]
    game = Match(table, [NormalPlayer()] * table.players, rng.getrandbits(32)).play_game(0)
    record = record_of(game, ["normal"] * table.players)
    places = gradable(record)
    quick, long = (Budget(max(_FEWEST_SIMS, sims_worth(table, seconds))) for seconds in (QUICK, LONG))
    for place in rng.sample(places, min(_LOOKS, len(places))):
        seat = record.positions[place].state.actor()
        names = tuple("you" if other == seat else None for other in range(table.players))
        position = replace(record.with_history(place), names=names).view(seat)
        if not 0.8 * least <= _gap(analyse(position.state, quick, 0)) < 1.2 * most:
            continue
        analysis = think(position.state, long, rng.getrandbits(32))
        if least <= _gap(analysis) < most and not analysis.contenders:
            return _puzzle(position, analysis)
    return None


def _puzzle(position: Position, analysis: Analysis) -> Puzzle:
    best, twin = analysis.verdicts[0].move, functools.partial(analysis.agent.evaluator.canonical, position.state)
    versus, second = Versus(position, analysis), next(each for each in analysis.verdicts[1:] if not each.is_twin)
    why = [versus.told(versus.best)]
    why += [f"not {position.spoken(second.move)}: {versus.told(second)}"] * versus.of(second).is_explained
    return Puzzle(
        "move",
        level_of(_gap(analysis)),
        f"{position.io.title}: find the best move.",
        position,
        [(position.state, best)],
        lambda now, move: twin(move) == best,
        why=why,
    )


KIND = Kind(attempt, registry.GAMES, attempts=200)
