"""Simulations a second: beside OpenSpiel's C++ ISMCTS, and under house rules."""

import random
import statistics
import time

import pyspiel
from common import scaled

from pizzacli.ai.analysis import analyse
from pizzacli.ai.search.budget import Budget
from pizzacli.app.new import new_position, read_options
from pizzacli.games.state import State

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


def first_decision(game: str, seed: int, *rules: str) -> State:
    state = new_position(game, None, read_options(rules), seed).apply(seed=seed).state
    return state.view(state.actor())


def own_rate(view: State, seed: int, seconds: float) -> float:
    analysis = analyse(view, Budget(seconds=seconds), seed, only_best=True)
    return analysis.sims / analysis.seconds


def against_openspiel(game: str, scale: float) -> list[str]:
    """The runs take turns, and each figure is a median over the deals."""
    views = [first_decision(game, seed) for seed in range(scaled(DEALS, scale))]
    runs = [(peer_rate(seed, scaled(PEER_SIMS, scale)), own_rate(view, seed, scale)) for seed, view in enumerate(views)]
    return [
        f"{round(statistics.median(own for _, own in runs), -3):,.0f}",
        f"{statistics.median(own / peer for peer, own in runs):.1f}",
    ]


def house_rules(game: str, scale: float) -> list[str]:
    """For each rule, its share of the usual speed."""
    shares: list[list[float]] = [[] for _ in HOUSE_RULES]
    for seed in range(scaled(DEALS, scale)):
        usual = own_rate(first_decision(game, seed), seed, scale / 2)
        for rule, found in zip(HOUSE_RULES, shares, strict=True):
            found.append(own_rate(first_decision(game, seed, rule), seed, scale / 2) / usual)
    return [f"{statistics.median(found):.2f}" for found in shares]
