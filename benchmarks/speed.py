"""Simulations a second, beside OpenSpiel's C++ ISMCTS."""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel
from common import markdown, table_sizes

from pizzacli import registry
from pizzacli.ai.analysis import analyse
from pizzacli.ai.search.budget import Budget
from pizzacli.app.new import new_position
from pizzacli.games.state import State
from pizzacli.io.game import io_for

DEALS = 5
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


def first_decision(game: str, players: int, seed: int) -> State:
    state = new_position(game, players, {}, seed).apply(seed=seed).state
    return state.view(state.actor())


def own_rate(view: State, seed: int, jobs: int) -> float:
    analysis = analyse(view, Budget(seconds=1.0, jobs=jobs), seed)
    return analysis.sims / analysis.seconds


def row(name: str, game: str, players: int, rate: Callable[[State, int], float]) -> list[str]:
    views = [first_decision(game, players, seed) for seed in range(DEALS)]
    runs = [(peer_rate(seed), rate(view, seed)) for seed, view in enumerate(views)]
    return [
        name,
        str(players),
        f"{statistics.median(own for _, own in runs):,.0f}",
        f"{statistics.median(peer for peer, _ in runs):,.0f}",
        f"{statistics.median(own / peer for peer, own in runs):.1f}",
    ]


def second_core(game: str) -> float:
    views = [first_decision(game, io_for(game).usual_players, seed) for seed in range(DEALS)]
    return statistics.median(own_rate(view, seed, 2) / own_rate(view, seed, 1) for seed, view in enumerate(views))


def section() -> str:
    rows = [
        row(game, game, players, lambda view, seed: own_rate(view, seed, 1))
        for game in registry.GAMES
        for players in sorted({*table_sizes(game), io_for(game).usual_players})
    ]
    gains = ", ".join(f"{game} {second_core(game):.2f}" for game in registry.GAMES)
    return f"""
## Speed

Simulations a second in a one-second search with the bot's real settings, from the first decision of a new game.
The peer is OpenSpiel's C++ ISMCTS with one random rollout, from the first card of `oh_hell` (4 players, 10 tricks).
The runs take turns, and each figure is the median over {DEALS} deals.

{markdown(rows, ["game", "players", "one core", "OpenSpiel", "ratio"])}

A second core multiplies the rate by: {gains}.
"""
