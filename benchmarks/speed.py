"""Measures simulations a second: against OpenSpiel's C++ ISMCTS and the last release, and under house rules."""

import random
import statistics
import subprocess
import sys
import time

import playouts
import pyspiel
from common import release_python, scaled

from pizzacli.app.positions import read_options

DEALS = 5
PEER_SIMS = 30_000
HOUSE_RULES = ("operators=+", "operators=+-", "operators=+*", "operators=all", "must_multiply=true", "way=printed")
CARDS = 52  # oh_hell numbers its bids after its cards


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


def fresh_rate(python: str, game: str, seed: int, seconds: float) -> float:
    """Returns the simulations a second in a new process, whose caches start empty as those of a command do."""
    command = [python, playouts.__file__, game, seed, seconds]
    return float(subprocess.run([*map(str, command)], check=True, capture_output=True).stdout)


def against_openspiel(game: str, scale: float) -> list[str]:
    """Returns our speed and its ratio to OpenSpiel's, as medians over runs that take turns."""
    runs = [
        (fresh_rate(sys.executable, game, seed, scale), peer_rate(seed, scaled(PEER_SIMS, scale)))
        for seed in range(scaled(DEALS, scale))
    ]
    return [
        f"{round(statistics.median(own for own, _ in runs), -3):,.0f}",
        f"{statistics.median(own / peer for own, peer in runs):.1f}",
    ]


def against_release(game: str, scale: float) -> list[str]:
    """Returns the ratio of our speed to the last release's, as the median over runs that take turns."""
    ratios = [
        fresh_rate(sys.executable, game, seed, scale) / fresh_rate(release_python(), game, seed, scale)
        for seed in range(scaled(DEALS, scale))
    ]
    return [f"{statistics.median(ratios):.1f}"]


def house_rules(game: str, scale: float) -> list[str]:
    """Returns the speed under each house rule, as a share of the speed under the usual rules."""
    shares: list[list[float]] = [[] for _ in HOUSE_RULES]
    for seed in range(scaled(DEALS, scale)):
        usual = playouts.rate(game, seed, scale / 2)
        for rule, found in zip(HOUSE_RULES, shares, strict=True):
            found.append(playouts.rate(game, seed, scale / 2, read_options([rule])) / usual)
    return [f"{statistics.median(found):.2f}" for found in shares]
