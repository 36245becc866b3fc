"""Whether the chance of winning that `best` gives comes true."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from common import SEED, markdown, table_sizes
from librt.random import Random

from pizzacli.ai.analysis import analyse
from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.parallel import workers
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.ai.search.policy import Policy, play_out
from pizzacli.ai.search.verdicts import Z95
from pizzacli.app.new import new_table
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import MAX_DECISIONS, State, deal_game, only_move, settle_chance
from pizzacli.io.game import io_for

BEST = Budget(sims=1_000)
# In Master of Pizza the hidden hands decide much. A position's endings agree, so only more positions narrow a margin.
POSITIONS = {"party": 10_000, "basso": 10_000, "love": 10_000, "bellows": 10_000, "master": 40_000}
ENDINGS = 10  # of each position
FEWEST = 200  # positions in a tenth, for its gap to count


@dataclass(frozen=True)
class Study:
    table: State

    def trial(self, number: int) -> tuple[float, float]:
        """For one decision of a new game, the chance that `best` gives and the share that the seat then wins."""
        rng = stream(SEED, "calibration", number)
        decisions = list(self._decisions(rng))
        state = decisions[rng.randrange(len(decisions))]
        seat = state.actor()
        analysis = analyse(state, BEST, derive(SEED, number))
        best = analysis.verdicts[0]
        state.apply(best.move)
        # The analysis's own policy knows the rest of a planned turn, which the chance counts on.
        endings = [self._ending(state.copy(), analysis.policy, rng) for _ in range(ENDINGS)]
        return best.win, statistics.mean(ending.share(seat) for ending in endings)

    def _decisions(self, rng: Random) -> Iterator[State]:
        state, policy = deal_game(self.table, rng), policy_for(self.table)
        settle_chance(state, rng)
        while not state.over:
            if only_move(state) is None:
                yield state.copy()
            state.apply(policy.choose(state))
            settle_chance(state, rng)

    def _ending(self, state: State, policy: Policy, rng: Random) -> State:
        settle_chance(state, rng)
        while not state.over:
            play_out(policy, state, MAX_DECISIONS, Luck(rng.randrange(SEEDS)))
            settle_chance(state, rng)
        return state


def column(study: Study, positions: int) -> list[str]:
    """For each tenth, the observed rate less the predicted one; and last the widest gap that counts."""
    tenths: list[list[float]] = [[] for _ in range(10)]
    for predicted, observed in workers.run_in_order(study.trial, range(positions), all_cores()):
        tenths[min(9, int(10 * predicted))].append(100 * (observed - predicted))
    widest = max(abs(statistics.mean(gaps)) for gaps in tenths if len(gaps) >= FEWEST)
    return [*map(cell, tenths), f"{widest:.1f}"]


def cell(gaps: list[float]) -> str:
    if len(gaps) < FEWEST:
        return f"({len(gaps)})"
    margin = Z95 * statistics.stdev(gaps) / math.sqrt(len(gaps))
    return f"{statistics.mean(gaps):+.1f} ± {margin:.1f} ({len(gaps):,})"


def section(game: str) -> str:
    sizes = table_sizes(game)
    columns = [column(Study(new_table(game, players, {})), POSITIONS[game]) for players in sizes]
    labels = [*(f"{low} to {low + 10} %" for low in range(0, 100, 10)), "widest gap"]
    table = markdown(list(zip(labels, *columns, strict=True)), ["predicted", *(f"{n} players" for n in sizes)])
    return f"## {io_for(game).title}: calibration\n\n{table}"
