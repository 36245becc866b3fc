"""Measures what `best` gets done in a second on one core, in the middle of a game.

Each figure is the median over nine positions. The comparison is with OpenSpiel's C++ search in `oh_hell`, with four
players and ten tricks. It is rough, since OpenSpiel plays all ten tricks at random, while pizzacli chooses its moves
and stops where its evaluator can judge the position. The speed under a house rule is a share of the usual speed.
"""

import json
import os
import random
import statistics
import subprocess
import time
from collections.abc import Sequence
from typing import NamedTuple

import pyspiel
from common import SEED, pizzacli, scaled, self_play

from pizzacli import analyse, load
from pizzacli.app.positions import read_options
from pizzacli.core.seeds import derive
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position

POSITIONS = 9  # for each size of table
TABLE_SIZES = (2, 3, 4, 5)
PEER_SIMS = 10_000
HOUSE_RULES = ("operators=+", "operators=+-", "operators=+*", "operators=all", "must_multiply=true", "way=printed")
CARDS = 52  # oh_hell numbers its bids after its cards


class Second(NamedTuple):
    """The simulations a second of one answer, and the margin of its best move in points."""

    rate: float
    margin: float


def peer_rate(seed: int, sims: int) -> float:
    """Returns the simulations a second of OpenSpiel's ISMCTS at the first card of `oh_hell`."""
    game = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
    state = game.new_initial_state()
    rng = random.Random(seed)
    while state.is_chance_node() or state.legal_actions()[0] >= CARDS:
        state.apply_action(rng.choice(state.legal_actions()))
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    final = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, rollouts, 2.0, sims, -1, final, False, False)
    started = time.perf_counter()
    bot.step(state)
    return sims / (time.perf_counter() - started)


def table_sizes(game: AnyGame) -> list[int]:
    return [players for players in TABLE_SIZES if players in game.players]


def mid_game(game: AnyGame, players: int, scale: float) -> list[Position]:
    """Returns one decision from the middle half of each of a few games, as the player to move sees it."""
    positions = []
    for number in range(scaled(POSITIONS, scale)):
        decisions = self_play(game, game.new_table(players, {}), ("mid-game", number))
        middle = decisions[len(decisions) // 4 : 3 * len(decisions) // 4 + 1]
        state = middle[derive(SEED, number) % len(middle)]
        positions.append(Position.of(game, state).seen_by(state.current_player() + 1))
    return positions


def best_in(command: list[str], position: Position, seconds: float) -> Second:
    """Runs `best` in a new process, whose caches start empty as they do for a user."""
    flags = ["best", "-", "--json", "--jobs", "1", "--seed", str(SEED), "--time", str(seconds)]
    text = json.dumps(position.to_json()).encode()
    answer = json.loads(subprocess.run([*command, *flags], input=text, check=True, capture_output=True).stdout)
    return Second(answer["sims"] / answer["seconds"], 100 * answer["moves"][0]["margin"])


def _median(runs: Sequence[Second]) -> Second:
    return Second(*map(statistics.median, zip(*runs, strict=True)))


def in_a_second(game: AnyGame, scale: float) -> list[str]:
    """Returns the median speed and margin for each size of table, and the median ratio to OpenSpiel's speed."""
    cells, ratios = [], []
    for players in table_sizes(game):
        runs = []
        for seed, position in enumerate(mid_game(game, players, scale)):
            runs.append(best_in(pizzacli(), position, scale))
            ratios.append(runs[-1].rate / peer_rate(seed, scaled(PEER_SIMS, scale)))
        rate, margin = _median(runs)
        cells.append(f"{round(rate, -2):,.0f} (±{margin:.1f})")
    return [*cells, f"{statistics.median(ratios):.2g}"]


def against_release(game: AnyGame, scale: float) -> list[str]:
    """Returns our speed and margin beside the last release's, over runs at all sizes of table that take turns."""
    positions = [position for players in table_sizes(game) for position in mid_game(game, players, scale)]
    release = [os.environ["PIZZACLI_RELEASE"]]
    runs = [(best_in(pizzacli(), position, scale), best_in(release, position, scale)) for position in positions]
    own, old = (_median(each) for each in zip(*runs, strict=True))
    return [
        f"{statistics.median(own.rate / old.rate for own, old in runs if old.rate):.2f} times the speed",
        f"a median margin of {own.margin:.2f} instead of {old.margin:.2f}",
    ]


def house_rules(game: AnyGame, scale: float) -> list[str]:
    """Returns the median speed under each house rule, as a share of that under the usual rules at the same tables."""
    tables = [position.to_json() for position in mid_game(game, game.usual_players, scale)]

    def rate(rules: list[str]) -> float:
        positions = [load(table | {"options": table["options"] | read_options(rules)}) for table in tables]
        answers = [analyse(position, time=scale / 4, jobs=1) for position in positions]
        return float(statistics.median(answer["sims"] / answer["seconds"] for answer in answers))

    usual = rate([])
    return [f"{rate([rule]) / usual:.2f}" for rule in HOUSE_RULES]
