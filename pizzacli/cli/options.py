"""The arguments and flags that several commands share."""

import functools
import math
from pathlib import Path
from typing import Any

import click

from pizzacli import limits, registry
from pizzacli.ai.budget import all_cores
from pizzacli.core.seeds import fresh_seed
from pizzacli.errors import InputError, at
from pizzacli.io.files import outputs
from pizzacli.limits import PLAN_SECONDS


class Amount(click.FloatRange):
    """A parameter type for a number above 0 in some unit."""

    def __init__(self, unit: str, most: float) -> None:
        super().__init__(0, most, min_open=True)
        self.name = unit

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        amount = super().convert(value, param, ctx)
        if math.isnan(amount):
            self.fail(f"{value} is not a number of {self.name}.", param, ctx)
        return amount


class Seconds(Amount):
    def __init__(self) -> None:
        super().__init__("seconds", limits.SECONDS)


class Output(click.Path):
    """A path to write to, which is checked before the command runs. A `kind` of None stands for a folder."""

    def __init__(self, kind: outputs.OutputKind | None) -> None:
        super().__init__()
        self.kind = kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        flag = param.opts[0].lstrip("-") if param else ""
        return outputs.checked_file(value, self.kind, flag) if self.kind else outputs.checked_folder(value, flag)


def _complete_game(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [game for game in registry.GAMES if game.startswith(start)]


game = click.argument("game", shell_complete=_complete_game)
optional_game = click.argument("game", required=False, shell_complete=_complete_game)
players = click.option("--players", type=int, metavar="N", help="How many seats.")
start = click.option(
    "--from", "start", type=click.Path(readable=False), metavar="POSITION", help="Starts from this position."
)
save = click.option(
    "--save",
    type=click.Path(readable=False),
    metavar="FILE",
    help="A file or folder to save in.  [default: your data folder]",
)
resume = click.option(
    "--resume", type=click.Path(path_type=Path), metavar="FILE", help="Goes on with a saved game; last is the newest."
)
folder = click.option(
    "--folder", type=click.Path(path_type=Path), metavar="DIR", help="Where the games are.  [default: your data folder]"
)
html = click.option("--html", type=Output(outputs.PAGE), metavar="FILE", help="Writes one page to this file.")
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
bot_time = click.option(
    "--bot-time",
    type=Seconds(),
    default=limits.BOT_SECONDS,
    help=f"Seconds that your own bot may take for a move.  [default: {limits.BOT_SECONDS}]",
)
sims = click.option(
    "--sims",
    type=click.IntRange(1, limits.SIMS),
    metavar="N",
    help="Simulations over all jobs. Lifts the default time limit.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(1, limits.JOBS), default=all_cores, metavar="N", help="Cores to use.  [default: all]"
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Runs on this dask.distributed scheduler instead.")
positions = click.argument(
    "paths", metavar="POSITION...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False)
)
form = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json", "csv", "markdown"], case_sensitive=False),
    help="How to answer.  [default: table]",
)
_option = click.option(
    "--option", "option_texts", multiple=True, metavar="KEY=VALUE", help="Sets one of the game's options. Repeatable."
)
_options = click.option(
    "--options",
    "options_files",
    multiple=True,
    type=click.Path(readable=False),
    metavar="FILE",
    help="Reads options from a JSON object. Repeatable: a later file wins, and an --option wins over all.",
)
limit = click.option(
    "--limit",
    type=click.IntRange(1, limits.LISTED),
    metavar="N",
    help="The most to list.  [default: 20; 10,000 in JSON]",
)
plan_time = click.option(
    "--time", "seconds", type=Seconds(), default=PLAN_SECONDS, help="The most seconds to search for.  [default: 10]"
)
hand = click.option("--hand", required=True, metavar="CARDS", help="The cards held, like 1,2,2,7,x.")
target = click.option("--target", metavar="N", help="A number to make, instead of a pizza.")
way = click.option("--way", metavar="WAY", help="any, basso or printed.  [default: any]")
operators = click.option("--operators", metavar="SIGNS", help="Any of + - * / ^ log sqrt !, or all.  [default: +-*/]")
must_multiply = click.option("--must-multiply", is_flag=True, help="A calculation needs a * or a /.")


def settings(command: Any) -> Any:
    """Adds --option and --options. The command gets what they set as one dict, `settings`."""

    @functools.wraps(command)
    def with_settings(option_texts: tuple[str, ...], options_files: tuple[str, ...], **values: Any) -> Any:
        from pizzacli.app.positions import load_options, read_options

        from_files = {key: value for path in options_files for key, value in load_options(path).items()}
        return command(settings=from_files | read_options(option_texts), **values)

    return _option(_options(with_settings))


def person(name: str | None, flag: str) -> str | None:
    """Validates a person's name from a flag. Returns None for a blank one."""
    from pizzacli.io.schema import fields

    with at(flag):
        return None if name is None else fields.read_text(name, limits.NAME_LENGTH).strip() or None


def comma_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def refuse_with_resume(**flags: object) -> None:
    """Raises InputError if any of these flags was given, since a resumed game already determines them."""
    for flag, value in flags.items():
        if value:
            name = "from" if flag == "start" else flag
            raise InputError(f"a saved game settles this itself; leave --{name} out, or start a new game", name)


def chosen_form(form: str | None, as_json: bool) -> str:
    """Returns the output format that --format and --json select. Raises InputError if they disagree."""
    if as_json and form not in (None, "json"):
        raise InputError(f"--json and --format {form} disagree; give one", "format")
    return form or ("json" if as_json else "table")
