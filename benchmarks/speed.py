"""Simulations a second, beside OpenSpiel's C++ ISMCTS."""

import random
import statistics
import time

import pyspiel
from common import markdown

from pizzacli import registry
from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import Budget
from pizzacli.io.game import io_for
from pizzacli.io.tables import new_position

DEALS = 7
PEER_SIMS = 30_000
CARDS = 52  # oh_hell numbers its bids after its cards


def peer_rate(seed: int) -> float:
    game = pyspiel.load_game("oh_hell", {"players": 4, "num_tricks_fixed": 10})
    state = game.new_initial_state()
    rng = random.Random(seed)
    while state.is_chance_node() or state.legal_actions()[0] >= CARDS:
        state.apply_action(rng.choice(state.legal_actions()))
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    final = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(seed, rollouts, 2.0, PEER_SIMS, -1, final, False, False)
    started = time.perf_counter()
    bot.step(state)
    return PEER_SIMS / (time.perf_counter() - started)


def own_rate(game: str, seed: int, jobs: int) -> float:
    analysis = analyse(new_position(game, None, {}, seed).apply(seed=seed).state, Budget(seconds=1.0, jobs=jobs), seed)
    return analysis.sims / analysis.seconds


def section() -> str:
    rows = []
    for game in registry.GAMES:
        runs = [(peer_rate(seed), own_rate(game, seed, 1), own_rate(game, seed, 2)) for seed in range(DEALS)]
        rows.append(
            [
                f"{game}, {io_for(game).usual_players} players",
                f"{statistics.median(one for _, one, _ in runs):,.0f}",
                f"{statistics.median(peer for peer, _, _ in runs):,.0f}",
                f"{statistics.median(one / peer for peer, one, _ in runs):.1f}",
                f"{statistics.median(two / one for _, one, two in runs):.2f}",
            ]
        )
    return f"""
## Speed

Simulations a second in a one-second search with the bot's real settings, from the first decision of a new game.
The peer is OpenSpiel's C++ ISMCTS with one random rollout, from the first card of `oh_hell` (4 players, 10 tricks).
The runs take turns, and each figure is the median over {DEALS} deals.

{markdown(rows, ["game", "one core", "OpenSpiel", "ratio", "two cores / one"])}
"""
