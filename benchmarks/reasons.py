"""How often the advice says why a move is worse, and whether what it reads in the rivals' play comes true."""

import functools
import math
from dataclasses import replace

from common import SEED, scaled
from played_out import some_decision

from pizzacli.ai.explaining import ENOUGH
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.ai.search.chances import Z95
from pizzacli.app.advice import Advice
from pizzacli.app.best import advise
from pizzacli.app.new import new_table
from pizzacli.games.seeds import derive
from pizzacli.io.position import Position

POSITIONS = 100
SECONDS = 0.7  # worth of simulations on one core
CLEAR_GAP = 0.03


def advice_on(game: str, seconds: float, seed: int, number: int) -> Advice:
    state = some_decision(new_table(game, None, {}), seed, number)
    position = replace(Position.of(state), state=state.view(state.actor()))
    return advise(position, Budget(sims=max(50, sims_worth(state, seconds))), derive(seed, number))


def _shares(game: str, seconds: float, seed: int, number: int) -> list[float]:
    """For each row of the usual answer that is clearly worse than the best, how much of the gap its reason explains."""
    advice = advice_on(game, seconds, seed, number)
    best, *others = advice.usual_rows()
    worse = [verdict for verdict in others if best.win - verdict.win >= max(CLEAR_GAP, verdict.gap_margin)]
    return [advice.versus.of(verdict).share for verdict in worse]


def explained(game: str, scale: float, seed: int = SEED) -> list[str]:
    """The margin treats each position as one sample, since its rows tend to share a fate."""
    work = functools.partial(_shares, game, SECONDS * scale, seed)
    found = list(workers.run_in_order(work, range(scaled(POSITIONS, scale)), all_cores()))
    counts = [(sum(share >= ENOUGH for share in shares), len(shares)) for shares in found]
    good, rows = map(sum, zip(*counts, strict=True))
    if not rows:
        return ["0", "none"]
    error = math.sqrt(sum((own - good / rows * size) ** 2 for own, size in counts)) / rows
    return [f"{rows:,}", f"{good / rows:.0%} ± {100 * Z95 * error:.0f}"]
