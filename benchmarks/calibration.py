"""Whether the chances that `best` and `odds` give come true, and agree."""

import functools
import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from common import SEED, scaled
from played_out import BUDGETS, GAMES, Sample, samples, some_decision

from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.parallel import workers
from pizzacli.app.advice.odds import odds
from pizzacli.app.advice.think import think
from pizzacli.app.positions import new_table
from pizzacli.core.seeds import derive
from pizzacli.core.state import State
from pizzacli.framework.position import Position

POSITIONS = 100
# Half of the positions in which `odds` is set against `best` are from these tables, as players and options.
OTHER_TABLES = {
    "party": [(3, {"way": "printed"}), (4, {"operators": "+", "scoring": "toppings"})],
    "basso": [(3, {"way": "printed"}), (2, {"must_multiply": True, "rounds_to_win": 2})],
    "love": [(3, {"dig": False}), (2, {"max_exchanges": 1, "operators": "+-"})],
    "bellows": [(4, {"variant": "secret", "slice_trade": True, "max_turns": 20}), (2, {"monkey_cards": False})],
    "master": [(3, {"hand_size": 8}), (5, {"rounds": 2})],
}
# The changes for which advice gives no warning: the game, its options, and how many positions are played out.
DECKS = {
    "party": ("party", {"pizzas": "small"}, POSITIONS),
    "party.value": ("party", {"scoring": "value"}, POSITIONS),
    "basso": ("basso", {"pizzas": "small"}, POSITIONS),
    "love": ("love", {"pizzas": "small"}, POSITIONS // 2),
    "bellows": ("bellows", {"pizzas": "small"}, POSITIONS),
}


def _samples(table: State, budgets: Sequence[int], scale: float, number: int) -> list[Sample]:
    budgets = [scaled(sims, scale) for sims in budgets]
    return samples(some_decision(table, SEED, number), derive(SEED, number), budgets, scaled(GAMES, scale))


def summary(found: Sequence[Sample]) -> list[str]:
    """The rows inside their margin, which allows for the games' own error; the mover's favour; the top row's margin."""
    inside = [
        abs(verdict.win - games.mean()) <= math.hypot(verdict.margin, Z95 * games.std() / math.sqrt(len(games))) + 1e-9
        for sample in found
        for verdict, games in sample.rows
    ]
    tops = [sample.rows[0] for sample in found]
    favours = [100 * (verdict.win - games.mean()) for verdict, games in tops]
    return [
        f"{statistics.mean(map(float, inside)):.1%} of {len(inside):,}",
        f"{statistics.mean(favours):+.1f} ± {Z95 * statistics.stdev(favours) / math.sqrt(len(favours)):.1f}",
        f"{100 * statistics.median(verdict.margin for verdict, _ in tops):.1f}",
    ]


def _played_out(table: State, budgets: Sequence[int], positions: int, scale: float) -> list[str]:
    work = functools.partial(_samples, table, budgets, scale)
    found = workers.run_in_order(work, range(scaled(positions, scale)), all_cores())
    return [cell for of_one_budget in zip(*found, strict=True) for cell in summary(of_one_budget)]


def against_games(game: str, scale: float) -> list[str]:
    return _played_out(new_table(game, None, {}), BUDGETS, POSITIONS, scale)


def with_deck(name: str, scale: float) -> list[str]:
    game, options, positions = DECKS[name]
    return _played_out(new_table(game, None, options), BUDGETS[:1], positions, scale)


def _agree(game: str, sims: int, number: int) -> bool:
    players, options = OTHER_TABLES[game][number // 2 % 2] if number % 2 else (None, {})
    state = some_decision(new_table(game, players, options), SEED, number)
    best = think(state, Budget(sims=sims), derive(SEED, number)).verdicts[0]
    position = replace(Position.of(state), state=state.view(state.actor()))
    mover = odds(position, Budget(sims=sims), derive(SEED, number, "odds"))["seats"][state.actor()]
    return bool(abs(best.win - mover["win"]) <= best.margin + mover["margin"] + 1e-6)


def odds_against_best(game: str, scale: float) -> list[str]:
    work = functools.partial(_agree, game, scaled(BUDGETS[0], scale))
    agreeing = list(workers.run_in_order(work, range(scaled(POSITIONS, scale)), all_cores()))
    return [f"{sum(agreeing)} of {len(agreeing)}"]
