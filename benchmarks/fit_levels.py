"""Fits the settings of a game's six levels, measures their ratings, and writes both beside the game's weights.

    scripts/setup --dev
    .venv/bin/python benchmarks/fit_levels.py GAME

The temperatures of levels 1 to 4 are fitted so that the levels are evenly spaced in their results against `greedy`,
which never changes. Level 5 has twice the simulations of level 4, and half its temperature. Each level then plays the
one below it on the seed of the published figures. Those matches give the ratings, and docs/figures.md shows them.

Run it after a change to the game's weights or to the search, and then run fit_error_rates.py and figures.py.

The ratings assume that no level is weaker than the one below it. Level 6 is too slow for a match at its usual second a
move, so it plays with the `top_sims` in levels.json.
"""

import dataclasses
import json
import math
import statistics
from typing import Any, NamedTuple

import click
from common import SEED, scaled
from strength import share_cell

from pizzacli import registry
from pizzacli.ai.arena.bots import GreedyPlayer, Player
from pizzacli.ai.arena.elo import ELO
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.arena.built_in import level_bot
from pizzacli.app.arena.levels import LOWEST_RATING, Level, levels_file
from pizzacli.core.seeds import derive
from pizzacli.framework.game import AnyGame


class Plan(NamedTuple):
    """The targets of one game's fit, and its numbers of games."""

    easy: float = 0.25  # The share of the wins that level 1 should get against `greedy`.
    normal: float = 0.65  # The same for level 4.
    fit_games: tuple[int, ...] = (1200, 1200, 1200, 800)  # For the temperature of each of the levels 1 to 4.
    ladder_games: tuple[int, ...] = (1000, 1000, 400, 240, 80)  # For each of the levels 2 to 6.


# With these targets, levels 1 and 4 are about as strong as `easy` and `normal` of pizzacli 1.2 in direct matches.
# Level 1 is a little weaker, so that a child can beat it.
PLANS = {
    "party": Plan(0.11, 0.705),
    "basso": Plan(0.13, 0.71, (900, 900, 900, 400)),
    "love": Plan(0.36, 0.70, (600, 600, 600, 300), (1000, 1000, 200, 100, 30)),
    "bellows": Plan(0.28, 0.54, (4000, 4000, 4000, 2000), (1000, 1000, 1000, 500, 160)),
    "master": Plan(0.25, 0.68, (900, 900, 900, 600), (1002, 1002, 450, 300, 120)),
}
NORMAL_SECONDS, MIN_SIMS = 0.0006, 16  # Level 4 gets the simulations that take so long, and at least so many.
TOP_FACTOR = 10  # Level 6 is rated with this many times the simulations of level 4, as its own budget is too slow.
_FIRST_TEMPERATURE = 0.04
_GAIN, _DELAY = 8.0, 20  # Game n changes the log of the temperature by _GAIN / (n + _DELAY) for each excess win.


def table_size(game: AnyGame) -> int:
    return max(2, game.players[0])


def top_sims(levels: list[Level]) -> int:
    return TOP_FACTOR * (levels[3].sims or 0)


def match(game: AnyGame, bot: Player, rival: Player, seed: int) -> Match:
    """Returns a match of one bot against rivals of one kind, at the smallest table."""
    players = table_size(game)
    return Match(game.ai, game.new_table(players, {}), [bot, *[rival] * (players - 1)], seed)


def elo_gap(share: float, players: int) -> float:
    """Returns by how much a bot is rated above its rivals if it gets this share of the wins."""
    return ELO * math.log(share * (players - 1) / (1 - share))


def share_for(gap: float, players: int) -> float:
    return 1 / (1 + (players - 1) * math.exp(-gap / ELO))


def rating_step(shares: list[float], players: int) -> float:
    """Returns the posterior mean of a level's lead over the one below it, with a flat prior on positive leads."""
    share = statistics.mean([*shares, 1 / players])  # One more game with an even result keeps a clean sweep finite.
    gap, error = elo_gap(share, players), ELO / math.sqrt(len(shares) * share * (1 - share))
    normal = statistics.NormalDist()
    return gap + error * normal.pdf(gap / error) / normal.cdf(gap / error)


def fit_temperature(game: AnyGame, level: Level, target: float, games: int, seed: int) -> Level:
    """Finds the temperature at which a level gets the target share against `greedy`, by the Robbins-Monro method."""
    logs, spread = [math.log(_FIRST_TEMPERATURE)], 4 * target * (1 - target)
    for number in range(games):
        bot = level_bot(game, dataclasses.replace(level, temperature=math.exp(logs[-1])), Budget())
        share = match(game, bot, GreedyPlayer(game.ai), seed).play_game(number).shares[0]
        logs.append(logs[-1] + _GAIN / (number + _DELAY) * (share - target) / spread)
    temperature = math.exp(statistics.mean(logs[3 * games // 4 :]))
    return dataclasses.replace(level, temperature=float(f"{temperature:.3g}"))


def fit_settings(game: AnyGame, plan: Plan, seed: int, scale: float = 1.0) -> list[Level]:
    """Returns the six levels, without their ratings."""
    players = table_size(game)
    sims = max(MIN_SIMS, sims_for_seconds(game.ai, game.new_table(players, {}), NORMAL_SECONDS))
    lowest, highest = elo_gap(plan.easy, players), elo_gap(plan.normal, players)
    levels = []
    for step, games in enumerate(plan.fit_games):
        target = share_for(lowest + (highest - lowest) * step / 3, players)
        level = Level(step + 1, sims if step == 3 else 0, 0.0, 0)
        levels.append(fit_temperature(game, level, target, scaled(games, scale), derive(seed, step)))
    return [*levels, Level(5, 2 * sims, levels[-1].temperature / 2, 0), Level(6, None, 0.0, 0)]


def measure_ladder(game: AnyGame, plan: Plan, levels: list[Level], scale: float = 1.0) -> dict[str, Any]:
    """Plays each level against the one below it, and returns the contents of the game's file."""
    players, top = table_size(game), Budget(top_sims(levels))
    rated, cells = [dataclasses.replace(levels[0], rating=LOWEST_RATING)], []
    for level, games in zip(levels[1:], plan.ladder_games, strict=True):
        below, seed = rated[-1], derive(SEED, level.number)
        pairing = match(game, level_bot(game, level, top), level_bot(game, below, top), seed)
        shares = [result.shares[0] for result in pairing.play(scaled(games, scale), all_cores())]
        rated.append(dataclasses.replace(level, rating=round(below.rating + rating_step(shares, players))))
        cells.append(share_cell(shares, players))
    return {"levels": [dataclasses.asdict(level) for level in rated], "ladder": cells, "top_sims": top.sims}


def measured(name: str) -> dict[str, Any] | None:
    """Returns the contents of a game's file, or None if the game has not been fitted."""
    path = levels_file(registry.game_named(name))
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


def write(game: AnyGame, contents: dict[str, Any]) -> None:
    path = levels_file(game)
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(contents, indent=2) + "\n", encoding="utf-8")


@click.command()
@click.argument("name", metavar="GAME", type=click.Choice(list(registry.GAMES)))
@click.option("--seed", default=1, help="The seed for fitting the temperatures.")
def main(name: str, seed: int) -> None:
    game, plan = registry.game_named(name), PLANS.get(name, Plan())
    write(game, measure_ladder(game, plan, fit_settings(game, plan, seed)))


if __name__ == "__main__":
    main()
