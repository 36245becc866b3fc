"""The arguments and flags that several commands share."""

import math
from typing import Any

import click

from pizzacli import limits, registry
from pizzacli.ai.budget import all_cores
from pizzacli.ai.seeds import fresh_seed


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(0, limits.SECONDS, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


def _complete_game(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [game for game in registry.GAMES if game.startswith(start)]


game = click.argument("game", shell_complete=_complete_game)
position = click.argument("path", metavar="POSITION", type=click.Path(allow_dash=True, readable=False))
as_json = click.option("--json", "as_json", is_flag=True, help="Answer with one JSON object.")
seed = click.option(
    "--seed",
    type=click.IntRange(0, limits.SEED),
    default=fresh_seed,
    metavar="N",
    help="Makes the random choices repeatable.",
)
time = click.option("--time", "seconds", type=Seconds(), help="Seconds to think.  [default: 1]")
sims = click.option(
    "--sims",
    type=click.IntRange(1, limits.SIMS),
    metavar="N",
    help="Simulations over all jobs. Lifts the default time limit.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, limits.JOBS),
    default=all_cores,
    metavar="N",
    help="Cores to use.  [default: all]",
)
settings = click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="Sets one of the game's options. Repeatable.",
)
limit = click.option(
    "--limit",
    type=click.IntRange(1, limits.LISTED),
    metavar="N",
    help="The most to list.  [default: 20; 10,000 in JSON]",
)
