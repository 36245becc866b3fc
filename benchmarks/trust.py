"""Measures whether the advice is right, against longer searches and an exact solution.

For the close moves, `best` gets about 0.4 seconds' worth of simulations. A second search with another seed then studies
the best move, every move that was called close, and the three runners-up, with about 0.3 seconds' worth for each.
"""

import functools
import math
import statistics

from common import SEED, scaled, self_play
from played_out import advised_turn, play_games, some_decision

from pizzacli import registry
from pizzacli.ai.analysis import analyse
from pizzacli.ai.arena.match import win_interval
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.think import think
from pizzacli.core import bits
from pizzacli.core.chance import SEED_RANGE
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import deal_game, only_move, resolve_chance
from pizzacli.framework.game import AnyGame
from pizzacli.games.bellows.ai.endgame import HungrySolver
from pizzacli.games.bellows.rules.state import BellowsState

SHORT = 2_000  # simulations
LATE_POSITIONS, LATE_SIMS, STUDY_SIMS, LATE_GAMES = 60, 5_000, 40_000, 4_000
SUSPECT, BLIND_SPOT = 0.03, 0.05  # A gain that a study sees, and one that games played out must then confirm.
HUNGRY_GAMES = 300
DECISIONS, FAR_LONGER = 30, 10  # The decisions of each game, and how many times longer the judging search runs.
CLOSE_POSITIONS = 100  # They come from all games in turn.
ADVICE_SECONDS, STUDY_SECONDS = 0.4, 0.3  # Turned into simulations, for the advice and for each studied move.
RUNNERS_UP = 3  # moves after the best that are studied even if they are not named
CLEARLY_WORSE, EQUAL = 0.04, 0.005


def _missed_gain(scale: float, number: int) -> float | None:
    """Returns what a long study's best turn gains over the advice in games played out, or None if it sees no gain."""
    game = registry.game_named("love")
    decisions = self_play(game, game.new_table(2, {}), ("late", number))
    late = [state for state in decisions if min(state.score(0), state.score(1)) <= 2]
    state = late[derive(SEED, number) % len(late)]
    advice = think(game, state, Budget(sims=scaled(LATE_SIMS, scale)), derive(SEED, number))
    if advice.moves[0].surely_wins:
        return None
    budget, moves = Budget(sims=scaled(STUDY_SIMS, scale)), list(state.legal_moves())
    study = think(game, state, budget, derive(SEED, number, "study"), study=moves)
    if study.moves[0].win - study.info_on(advice.moves[0].move).win < SUSPECT:
        return None
    better, advised = (
        play_games(game, each.view, advised_turn(each, each.moves[0]), scaled(LATE_GAMES, scale), SEED).mean()
        for each in (study, advice)
    )
    return float(better - advised)


def blind_spots(scale: float) -> list[str]:
    """Counts the late positions of Pizza Love in which another move seems, and really is, clearly better."""
    count = scaled(LATE_POSITIONS, scale)
    found = workers.run_in_order(functools.partial(_missed_gain, scale), range(count), all_cores())
    suspects = [gain for gain in found if gain is not None]
    return [f"{len(suspects)} of {count}", f"{sum(gain >= BLIND_SPOT for gain in suspects)} of {count}"]


def _loss(game: AnyGame, seconds: float, number: int) -> float:
    """Returns the points of winning chance that the advice loses, as a far longer search judges it."""
    state = some_decision(game, game.new_table(None, {}), SEED, number)
    advice = think(game, state, Budget(seconds=seconds), derive(SEED, number)).moves[0]
    if advice.surely_wins:
        return 0.0
    study = think(game, state, Budget(seconds=FAR_LONGER * seconds), derive(SEED, number, "study"), study=[advice.move])
    return 100 * (study.moves[0].win - study.info_on(advice.move).win)


def loss_in_a_second(game: AnyGame, scale: float) -> list[str]:
    work = functools.partial(_loss, game, scale)
    losses = list(workers.run_in_order(work, range(scaled(DECISIONS, scale)), all_cores()))
    margin = Z95 * statistics.stdev(losses) / math.sqrt(len(losses))
    return [
        f"{statistics.mean(losses):.2f} ± {margin:.2f}",
        f"{max(losses):.1f}",
        f"{losses.count(0)} of {len(losses)}",
    ]


def _close_moves(scale: float, number: int) -> list[tuple[bool, float]]:
    """Returns, for the close moves and the runners-up, whether each was named and what it loses in a new study."""
    game = registry.all_games()[number % len(registry.GAMES)]
    state = some_decision(game, game.new_table(None, {}), derive(SEED, "close"), number)
    advice = think(
        game, state, Budget(scaled(sims_for_seconds(game.ai, state, ADVICE_SECONDS), scale)), derive(SEED, number)
    )
    named = [info.move for info in advice.too_close]
    best, *others = [info.move for info in advice.moves if not info.is_equivalent]
    moves = list(dict.fromkeys([*named, *others[:RUNNERS_UP]]))
    sims = scaled(sims_for_seconds(game.ai, state, STUDY_SECONDS * (len(moves) + 1)), scale)
    study = think(game, state, Budget(sims), derive(SEED, number, "study"), study=[best, *moves])
    return [(move in named, study.moves[0].win - study.info_on(move).win) for move in moves]


def _with_interval(outcomes: list[bool]) -> str:
    _, low, high = win_interval(outcomes, 1)
    return f"{sum(outcomes)} of {len(outcomes)} ({100 * low:.1f} to {high:.1%})"


def close_moves(scale: float) -> list[str]:
    """Measures whether the moves that the advice calls about as good as the best really are."""
    work = functools.partial(_close_moves, scale)
    positions = list(workers.run_in_order(work, range(scaled(CLOSE_POSITIONS, scale)), all_cores()))
    wrong = [any(is_named and loss > CLEARLY_WORSE for is_named, loss in moves) for moves in positions]
    naming = sum(any(is_named for is_named, _ in moves) for moves in positions)
    equal = [is_named for moves in positions for is_named, loss in moves if loss < EQUAL]
    return [f"{naming} of {len(positions)}", _with_interval(wrong), f"{sum(equal)} of {len(equal)}"]


def hungry(scale: float, most_pizzas: int = 10) -> list[str]:
    """Compares advice in Hungry Monkeys with the exact solution, which takes minutes and gigabytes for many pizzas."""
    game = registry.game_named("bellows")
    table, solution = game.new_table(1, {"variant": "hungry"}), HungrySolver()
    inside, losses = [], []
    for number in range(scaled(HUNGRY_GAMES, scale)):
        rng = stream(SEED, "hungry", number)
        state, lost = deal_game(table, rng), 0.0
        assert isinstance(state, BellowsState)
        resolve_chance(state, rng)
        while not state.over:
            best = analyse(game.ai, state, Budget(sims=SHORT), rng.randrange(SEED_RANGE)).moves[0]
            if only_move(state) is None and bits.size(state.face_up | state.deck.unseen) <= most_pizzas:
                truths = {}
                for move in state.legal_moves():
                    after = state.copy()
                    after.apply(move)
                    truths[move] = solution.win_probability(after)
                inside.append(abs(best.win - truths[best.move]) <= best.margin + 1e-6)
                lost += max(truths.values()) - truths[best.move]
            state.apply(best.move)
            resolve_chance(state, rng)
        losses.append(100 * lost)
    margin = Z95 * statistics.stdev(losses) / math.sqrt(len(losses))
    return [f"{sum(inside)} of {len(inside)} chances; {statistics.mean(losses):.2f} ± {margin:.2f} points lost a game"]
