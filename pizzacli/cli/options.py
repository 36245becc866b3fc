"""The arguments and flags that several commands share."""

import functools
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pizzacli import limits, registry
from pizzacli.ai.budget import all_cores
from pizzacli.core.seeds import fresh_seed
from pizzacli.errors import InputError, at, quote, suggest
from pizzacli.io.files import outputs
from pizzacli.limits import PLAN_SECONDS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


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


class _Option(click.Option):
    """An option whose help leaves out the range of its values, which only guards against absurd ones."""

    def get_help_extra(self, ctx: click.Context) -> Any:
        return {key: value for key, value in super().get_help_extra(ctx).items() if key != "range"}


option = functools.partial(click.option, cls=_Option)


def _complete_game(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [game for game in registry.GAMES if game.startswith(start)]


game = click.argument("game", shell_complete=_complete_game)
optional_game = click.argument("game", required=False, shell_complete=_complete_game)
game_filter = option(
    "--game",
    metavar="GAME",
    callback=lambda ctx, param, name: None if name is None else registry.game_name(name),
    shell_complete=_complete_game,
    help="Keeps to this game.",
)
players = option("--players", type=int, metavar="N", help="How many are playing.")
start = option(
    "--from", "start", type=click.Path(readable=False), metavar="POSITION", help="Starts from this position."
)
save = option(
    "--save",
    type=click.Path(readable=False),
    metavar="FILE",
    help="A file or folder to save in.  [default: your data folder]",
)
resume = option(
    "--resume", type=click.Path(path_type=Path), metavar="FILE", help="Goes on with a saved game; last is the newest."
)
folder = option(
    "--folder", type=click.Path(path_type=Path), metavar="DIR", help="Where the games are.  [default: your data folder]"
)
html = option("--html", type=Output(outputs.PAGE), metavar="FILE", help="Writes one page to this file.")
position = click.argument("path", metavar="POSITION", type=click.Path(allow_dash=True, readable=False))
seed = option(
    "--seed",
    type=click.IntRange(0, limits.SEED),
    default=fresh_seed,
    metavar="N",
    help="Makes the random choices repeatable.",
)
time = option("--time", "seconds", type=Seconds(), help="Seconds to think.  [default: 1]")
bot_time = option(
    "--bot-time",
    type=Seconds(),
    default=limits.BOT_SECONDS,
    help=f"Seconds that your own bot may take for a move.  [default: {limits.BOT_SECONDS}]",
)
sims = option(
    "--sims",
    type=click.IntRange(1, limits.SIMS),
    metavar="N",
    help="Thinks for this many simulated games, instead of for a time.",
)
jobs = option(
    "--jobs", type=click.IntRange(1, limits.JOBS), default=all_cores, metavar="N", help="Cores to use.  [default: all]"
)
cluster = option("--cluster", metavar="ADDRESS", help="Runs on this dask.distributed scheduler instead.")
positions = click.argument(
    "paths", metavar="POSITION...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False)
)
_one_setting = option(
    "--option",
    "option_texts",
    multiple=True,
    metavar="KEY=VALUE",
    help="Sets a house rule, as pizzacli rules lists them. Repeatable.",
)
_settings_files = option(
    "--options",
    "options_files",
    multiple=True,
    type=click.Path(readable=False),
    metavar="FILE",
    help="Reads house rules from a JSON file. A later file overrides an earlier one, and --option overrides both.",
)
limit = option(
    "--limit",
    type=click.IntRange(1, limits.LISTED),
    metavar="N",
    help="The most to list.  [default: 20; 10,000 in JSON]",
)
plan_time = option(
    "--time", "seconds", type=Seconds(), default=PLAN_SECONDS, help="The most seconds to search for.  [default: 10]"
)
hand = option("--hand", required=True, metavar="CARDS", help="The cards held, like 1,2,2,7,x.")
target = option("--target", metavar="N", help="A number to make, instead of a pizza.")
way = option(
    "--way",
    metavar="WAY",
    help="Which cards may make a pizza: any; basso (exactly as many different numbers as toppings); or "
    "printed (as many cards as toppings).  [default: any]",
)
operators = option("--operators", metavar="SIGNS", help="Any of + - * / ^ log sqrt !, or all.  [default: +-*/]")
must_multiply = option("--must-multiply", is_flag=True, help="Each calculation must multiply or divide.")


def settings(command: Any) -> Any:
    """Adds --option and --options. The command gets what they set as one dict, `settings`."""

    @functools.wraps(command)
    def with_settings(option_texts: tuple[str, ...], options_files: tuple[str, ...], **values: Any) -> Any:
        from pizzacli.app.positions import load_options, read_options

        from_files = {key: value for path in options_files for key, value in load_options(path).items()}
        return command(settings=from_files | read_options(option_texts), **values)

    return _one_setting(_settings_files(with_settings))


def settings_for(*keys: str) -> Decorator:
    """Adds --option and --options to a command that has a flag for each of these keys, as other ways to set them."""

    def decorate(command: Any) -> Any:
        @functools.wraps(command)
        def with_flags_set(settings: dict[str, Any], **values: Any) -> Any:
            for key in settings:
                if key not in keys:
                    raise InputError(f"{quote(key)} is not an option of this command; {suggest(key, keys)}", "options")
                if click.get_current_context().get_parameter_source(key) is not ParameterSource.DEFAULT:
                    raise InputError(f"it is set both as an option and by --{key.replace('_', '-')}; keep one", key)
            return command(**values | settings)

        return settings(with_flags_set)

    return decorate


def _format_flags(names: Sequence[str], about: str = "How to answer.", is_passed: bool = True) -> Decorator:
    choice, about = click.Choice(names, case_sensitive=False), f"{about}  [default: {names[0]}]"
    form = option("--format", "form", type=choice, expose_value=is_passed, help=about)
    as_json = option("--json", "as_json", is_flag=True, expose_value=is_passed, help="Answers in JSON.")
    return lambda command: form(as_json(command))


def formats(*names: str, about: str = "How to answer.") -> Decorator:
    """Adds --format with these choices, and --json. The command gets the format that they select as `form`."""

    def decorate(command: Any) -> Any:
        @functools.wraps(command)
        def with_format(form: str | None, as_json: bool, **values: Any) -> Any:
            if as_json and form not in (None, "json"):
                raise InputError(f"--json and --format {form} disagree; give one", "format")
            return command(form="json" if as_json else form or names[0], **values)

        return _format_flags(names, about)(with_format)

    return decorate


any_format = formats("table", "json", "csv", "markdown")
table_or_json = formats("table", "json")
only_json = _format_flags(["json"], is_passed=False)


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
