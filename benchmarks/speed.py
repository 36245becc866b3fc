"""Simulations a second: beside OpenSpiel's C++ ISMCTS and the last release, and under house rules."""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import playouts
import pyspiel
from common import scaled

DEALS = 5
PEER_SIMS = 30_000
HOUSE_RULES = ("operators=+", "operators=+-", "operators=+*", "operators=all", "must_multiply=true", "way=printed")
CARDS = 52  # oh_hell numbers its bids after its cards


def peer_rate(seed: int, sims: int) -> float:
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
    """In a process of its own, as a user's command runs, so that no table is filled yet."""
    command = [python, playouts.__file__, game, seed, seconds]
    return float(subprocess.run([*map(str, command)], check=True, capture_output=True).stdout)


def against_others(game: str, scale: float) -> list[str]:
    """The runs take turns, and each figure is a median over the deals."""
    pythons = sys.executable, shutil.which("python", path=Path(os.environ["PIZZACLI_RELEASE"]).parent)
    runs = [
        (*(fresh_rate(python, game, seed, scale) for python in pythons), peer_rate(seed, scaled(PEER_SIMS, scale)))
        for seed in range(scaled(DEALS, scale))
    ]
    return [
        f"{round(statistics.median(own for own, _, _ in runs), -3):,.0f}",
        f"{statistics.median(own / release for own, release, _ in runs):.1f}",
        f"{statistics.median(own / peer for own, _, peer in runs):.1f}",
    ]


def house_rules(game: str, scale: float) -> list[str]:
    """For each rule, its share of the usual speed."""
    shares: list[list[float]] = [[] for _ in HOUSE_RULES]
    for seed in range(scaled(DEALS, scale)):
        usual = playouts.rate(game, seed, scale / 2)
        for rule, found in zip(HOUSE_RULES, shares, strict=True):
            found.append(playouts.rate(game, seed, scale / 2, rule) / usual)
    return [f"{statistics.median(found):.2f}" for found in shares]
