"""Measures how often the advice explains why a move is worse, and whether its inferences about hidden cards hold.

A move is clearly worse if it loses at least 3 points, and more than the margin of that gap. A reason names an outcome,
and accounts for the difference in how often that follows the two moves, times what it does to the chance of winning.
The same search, of about 0.4 seconds, supplies both numbers. A proved win or loss accounts for the whole gap, and a
reason that only counts cards or rolls accounts for none of it.

The inferences are checked with four players in Party and Master of Pizza. Those about orders say nothing about
`greedy`.
"""

import functools
import math
import re
import statistics
from dataclasses import replace

from common import SEED, scaled
from played_out import some_decision

from pizzacli import registry
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.explain import REASON_FRACTION
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.report import Advice
from pizzacli.core.seeds import derive
from pizzacli.framework.game import AnyGame
from pizzacli.framework.inference import HandInference
from pizzacli.framework.position import Position

POSITIONS = 100
SECONDS = 0.4  # The search gets about as many simulations as one core runs in this time.
CLEAR_GAP = 0.03
# The games whose reads `is_true` can check, with the number of players. Pizza Party has four, because with two
# its cards can be counted by the time that anybody passes.
READ_GAMES = {"party": 4, "basso": 2, "love": 2, "master": 4}
READ_POSITIONS = 1_000


def advice_on(game: AnyGame, seconds: float, seed: int, number: int) -> Advice:
    state = some_decision(game, game.new_table(None, {}), seed, number)
    position = replace(Position.of(game, state), state=state.view(state.current_player()))
    return advise(position, Budget(sims=max(50, sims_for_seconds(game.ai, state, seconds))), derive(seed, number))


def _shares(game: AnyGame, seconds: float, seed: int, number: int) -> list[float]:
    """Returns, for each shown move that is clearly worse, the share of the gap that its reason explains."""
    advice = advice_on(game, seconds, seed, number)
    best, *others = advice.default_rows()
    worse = [info for info in others if best.win - info.win >= max(CLEAR_GAP, info.gap_margin)]
    return [advice.comparison.contrast(info).explained_share for info in worse]


def explained(game: AnyGame, scale: float, seed: int = SEED) -> list[str]:
    work = functools.partial(_shares, game, SECONDS * scale, seed)
    found = list(workers.run_in_order(work, range(scaled(POSITIONS, scale)), all_cores()))
    rows = sum(map(len, found))
    return [
        f"{rows:,}",
        _share([[share >= REASON_FRACTION for share in shares] for shares in found]) if rows else "none",
    ]


def is_true(read: HandInference, whole: Position) -> bool:
    """Says whether the words of an inference are true of a position that shows every card."""
    data = whole.to_json()
    player = data["players"][read.seat]
    if found := re.fullmatch(r"has a small order with (.*)", read.words):
        return set(re.split(", | and ", found[1])) <= set(min(player["orders"], key=len))
    if found := re.fullmatch(r"holds no ([a-z]+)(?: above (\d))?", read.words):
        return not any(card[:-1] == found[1] and int(card[-1]) > int(found[2] or -1) for card in player["hand"])
    if found := re.fullmatch(r"holds no (\d+|fantasy card)", read.words):
        return (int(found[1]) if found[1].isdigit() else "x") not in player["hand"]
    state = whole.state.copy()
    state.to_move = read.seat
    makes = [move for move in replace(whole, state=state).moves() if move != "pass"]
    if read.words == "cannot make this pizza without a fantasy card":
        return all("[" in move for move in makes)
    assert read.words == "cannot make this pizza"
    return not makes


def checked_reads(name: str, seed: int, number: int) -> list[tuple[HandInference, bool]]:
    """Returns the inferences at one decision from self-play, each with whether it is true."""
    game = registry.game_named(name)
    state = some_decision(game, game.new_table(READ_GAMES[name], {}), seed, number)
    view = state.view(state.current_player())
    model = game.ai.search_model(view)
    reads = game.advisor.reads(view, model.determinizer, model.evaluator.playout_move(state))
    return [(read, is_true(read, Position.of(game, state))) for read in reads]


def reads_come_true(name: str, scale: float, seed: int = SEED) -> list[str]:
    work = functools.partial(checked_reads, name, seed)
    found = list(workers.run_in_order(work, range(scaled(READ_POSITIONS, scale)), all_cores()))
    reads = [read for own in found for read, _ in own]
    if not reads:
        return ["0", "none", "none", "none"]
    before, told = statistics.mean(read.before for read in reads), statistics.mean(read.chance for read in reads)
    return [f"{len(reads):,}", f"{before:.0%}", f"{told:.0%}", _share([[held for _, held in own] for own in found])]


def _share(found: list[list[bool]]) -> str:
    """Formats the share of true values. The margin counts each position as one sample, as its values are correlated."""
    size = sum(map(len, found))
    share = sum(map(sum, found)) / size
    if share == 1:  # there is no spread to take a margin from
        return "all"
    error = math.sqrt(sum((sum(own) - share * len(own)) ** 2 for own in found)) / size
    return f"{share:.0%} ± {100 * Z95 * error:.0f}"
