"""Whether the chance of winning that `best` gives comes true."""

import functools
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

from common import SEED, scaled, self_play

from pizzacli.ai.analysis import analyse
from pizzacli.ai.parallel import workers
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.ai.search.evaluator import play_out
from pizzacli.ai.search.verdicts import Z95
from pizzacli.app.new import new_table
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import MAX_DECISIONS, State

BEST = Budget(sims=1_000)
POSITIONS = 4_000
ENDINGS = 10  # of each position


def trial(table: State, number: int) -> tuple[float, float]:
    """For one decision of a new game, the chance that `best` gives and the share that the seat then wins."""
    rng = stream(SEED, "calibration", number)
    decisions = self_play(table, ("calibration", number))
    state = decisions[rng.randrange(len(decisions))]
    seat, analysis = state.actor(), analyse(state, BEST, derive(SEED, number), only_best=True)
    state.apply(analysis.verdicts[0].move)
    shares = []
    for _ in range(ENDINGS):
        ending = state.copy()
        while not ending.over:
            play_out(analysis.evaluator, ending, MAX_DECISIONS, Luck(rng.randrange(SEEDS)))
        shares.append(ending.share(seat))
    return analysis.verdicts[0].win, statistics.mean(shares)


def _gap(gaps: Sequence[float]) -> str:
    return f"{statistics.mean(gaps):+.1f} ± {Z95 * statistics.pstdev(gaps) / math.sqrt(len(gaps)):.1f}"


def gaps(game: str, scale: float) -> list[str]:
    """The observed share less the predicted one, in points: over all positions, and in the worst fifth of the range."""
    work = functools.partial(trial, new_table(game, None, {}))
    fifths = defaultdict(list)
    for predicted, observed in workers.run_in_order(work, range(scaled(POSITIONS, scale)), all_cores()):
        fifths[min(4, int(5 * predicted))].append(100 * (observed - predicted))
    worst = max(fifths.values(), key=lambda fifth: abs(statistics.mean(fifth)))
    return [_gap([gap for fifth in fifths.values() for gap in fifth]), _gap(worst)]
