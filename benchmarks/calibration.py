"""Measures whether the winning chances that `best` and `odds` give come true, and agree with each other.

Every move that `best` shows is played out to the end of the game, 1,200 times for the best move and 200 times for the
others. The hidden cards are dealt as the search deals them, and the turn is played as advised. The playout policy plays
the rest, and also the games from which the decisions come.

The luck of n games is taken as sqrt((variance + 1/n) / n), since their variance alone understates it where wins are
rare, as at Master of Pizza's table of four.

`best` and `odds` get 2,000 simulations on the same decisions, half of them with other table sizes and house rules. They
agree if their intervals overlap.
"""

import functools
import math
import statistics
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from common import SEED, scaled
from played_out import BUDGETS, GAMES, Results, Sample, samples, some_decision

from pizzacli import registry
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.parallel import workers
from pizzacli.app.advice.odds import odds
from pizzacli.app.advice.think import think
from pizzacli.core.seeds import derive
from pizzacli.core.state import State
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position

POSITIONS = 100
# Half of the positions in which `odds` is compared with `best` come from these tables. A game that is not listed
# uses its smallest and largest number of players.
OTHER_TABLES: dict[str, list[tuple[int, dict[str, Any]]]] = {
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


def _samples(game: AnyGame, table: State, budgets: Sequence[int], scale: float, number: int) -> list[Sample]:
    budgets = [scaled(sims, scale) for sims in budgets]
    return samples(game, some_decision(game, table, SEED, number), derive(SEED, number), budgets, scaled(GAMES, scale))


def sampling_error(games: Results) -> float:
    """Returns the standard error of the games' mean result.

    Their own variance alone would give too small an error for a rare win, and none at all if no game was won.
    """
    return math.sqrt((games.var() + 1 / len(games)) / len(games))


def is_inside(win: float, margin: float, games: Results) -> bool:
    """Returns whether the games agree with a chance and its margin, allowing for their luck."""
    return bool(abs(win - games.mean()) <= math.hypot(margin, Z95 * sampling_error(games)))


def summary(found: Sequence[Sample]) -> list[str]:
    """Returns the share of moves whose result is inside their margin, and the best move's bias and median margin."""
    inside = [is_inside(info.win, info.margin, games) for sample in found for info, games in sample.rows]
    tops = [sample.rows[0] for sample in found]
    favours = [100 * (info.win - games.mean()) for info, games in tops]
    return [
        f"{statistics.mean(map(float, inside)):.1%} of {len(inside):,}",
        f"{statistics.mean(favours):+.1f} ± {Z95 * statistics.stdev(favours) / math.sqrt(len(favours)):.1f}",
        f"{100 * statistics.median(info.margin for info, _ in tops):.1f}",
    ]


def _played_out(game: AnyGame, table: State, budgets: Sequence[int], positions: int, scale: float) -> list[str]:
    work = functools.partial(_samples, game, table, budgets, scale)
    found = workers.run_in_order(work, range(scaled(positions, scale)), all_cores())
    return [cell for of_one_budget in zip(*found, strict=True) for cell in summary(of_one_budget)]


def against_games(game: AnyGame, scale: float) -> list[str]:
    """Compares the advised chances with played games under the usual rules, for each budget."""
    return _played_out(game, game.new_table(None, {}), BUDGETS, POSITIONS, scale)


def with_deck(name: str, scale: float) -> list[str]:
    """Compares the advised chances with played games under one entry of DECKS."""
    game_name, options, positions = DECKS[name]
    game = registry.game_named(game_name)
    return _played_out(game, game.new_table(None, options), BUDGETS[:1], positions, scale)


def _agree(game: AnyGame, sims: int, number: int) -> bool:
    tables = OTHER_TABLES.get(game.name, [(game.players[0], {}), (game.players[-1], {})])
    players, options = tables[number // 2 % 2] if number % 2 else (None, {})
    state = some_decision(game, game.new_table(players, options), SEED, number)
    best = think(game, state, Budget(sims=sims), derive(SEED, number)).moves[0]
    position = replace(Position.of(game, state), state=state.view(state.current_player()))
    mover = odds(position, Budget(sims=sims), derive(SEED, number, "odds"))["seats"][state.current_player()]
    return bool(abs(best.win - mover["win"]) <= best.margin + mover["margin"] + 1e-6)


def odds_against_best(game: AnyGame, scale: float) -> list[str]:
    """Counts the positions in which the intervals of `odds` and `best` overlap."""
    work = functools.partial(_agree, game, scaled(BUDGETS[0], scale))
    agreeing = list(workers.run_in_order(work, range(scaled(POSITIONS, scale)), all_cores()))
    return [f"{sum(agreeing)} of {len(agreeing)}"]
