"""The flags that describe a table, for the commands that take a game's name in place of a file."""

import json
from collections.abc import Sequence
from typing import Any

import click

from pizzacli import registry
from pizzacli.app import loading
from pizzacli.app.history import saved
from pizzacli.app.table import interview
from pizzacli.app.table.draft import FlagValues
from pizzacli.cli import options, output
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.io.files import disk, jsontext, outputs
from pizzacli.io.files.sources import Source, sources
from pizzacli.io.schema.table_fields import Scope, TableField
from pizzacli.io.text import grammar, layout


def _by_flag() -> dict[str, dict[str, TableField]]:
    """Returns the table fields of all games, by flag and then by game."""
    found: dict[str, dict[str, TableField]] = {}
    for game in registry.all_games():
        for each in game.table_fields:
            if game.name not in found.setdefault(each.flag, {}) or each.scope is Scope.EACH:
                found[each.flag][game.name] = each
    return found


_FLAGS = _by_flag()
_FLAG_WIDTH = 24  # In the help, a longer flag and its example get a line of their own.


class _TableOption(click.Option):
    """A table flag. There are too many for the list of a command's options, so `_show_help` lists one game's."""

    def get_help_record(self, ctx: click.Context) -> None:
        return None


def _help_record(each: TableField) -> tuple[str, str]:
    """Returns a flag with an example of its value, and the question that it answers."""
    question = each.question.replace("{whose}", "a player's").replace("{who}", "a player")
    if not each.example:
        return f"--{each.flag}", f"{question} Give the flag if so."
    if each.scope is Scope.EACH:
        question += " Repeat the flag for each player, you first."
    if each.is_needed:
        question += " It is required."
    return f"--{each.flag} {output.as_argument(each.example)}", question


def _show_help(ctx: click.Context, parameter: click.Parameter, is_wanted: bool) -> None:
    """Prints the command's help, followed by the table flags of the game that its arguments name, if any."""
    if not is_wanted or ctx.resilient_parsing:
        return
    formatter = ctx.make_formatter()
    ctx.command.format_help(ctx, formatter)
    names = (word.removeprefix("--game=") for word in ctx.obj or ())
    game = next(filter(None, map(interview.named_game, names)), None)
    if game is None:
        with formatter.section("The table"):
            formatter.write_text("Each game has its own flags for the table. To list them, name the game:")
            formatter.write_text(f"  {ctx.command_path} basso --help")
    else:
        with formatter.section(f"The table ({game.title})"):
            own = dict.fromkeys(each.flag for each in game.table_fields)
            records = [_help_record(_FLAGS[flag][game.name]) for flag in own]
            formatter.write_dl(records or [("", "This game is read from files only.")], col_max=_FLAG_WIDTH)
    output.show(formatter.getvalue().rstrip("\n"))
    ctx.exit()


def flags(command: Any) -> Any:
    """Adds every game's table flags to a command, which receives their values as extra keyword arguments."""
    command = click.help_option("-h", "--help", callback=_show_help)(command)
    for flag, games in reversed(_FLAGS.items()):
        settings: Any = {"multiple": True} if next(iter(games.values())).example else {"is_flag": True}
        command = click.option(f"--{flag}", cls=_TableOption, **settings)(command)
    return command


def position_flags(command: Any) -> Any:
    """Adds the table flags, --players, --option, --options and --save to a command."""
    save = click.option(
        "--save", type=options.Output(outputs.POSITION), metavar="FILE", help="Writes the table to this file."
    )
    return options.players(options.settings(save(flags(command))))


def given(values: dict[str, Any]) -> FlagValues:
    """Returns the values of the table flags that the user gave."""
    texts = {flag: values.get(flag.replace("-", "_")) for flag in _FLAGS}
    return {flag: ["yes"] if value is True else list(value) for flag, value in texts.items() if value}


def _last_game() -> Source:
    position = saved.last_position(output.warn)
    if position.state.over and click.get_current_context().info_name in ("best", "plan"):
        raise InputError("your newest game is over. To go over your moves, type pizzacli review last")
    return Source(saved.LAST, json.dumps(position.to_json()))


def read_sources(paths: Sequence[str], values: dict[str, Any]) -> tuple[Sequence[Source], str]:
    """Returns the positions in the files, that of the game `last` or, for a game's name, the one that the flags give.

    The second result is a note on what was assumed about that table, or "".
    """
    game = interview.named_game(paths[0]) if len(paths) == 1 else None
    if game is None:
        named = {**given(values), "players": values["players"], "option": values["settings"], "save": values["save"]}
        for flag in (flag for flag, value in named.items() if value not in (None, {})):
            raise InputError(f"--{flag} goes with a game's name, not with a file", flag)
        if len(paths) == 1 and saved.is_last(paths[0]):
            return [_last_game()], ""
        return sources(paths), ""
    from pizzacli.cli.console import PlainUI  # Imported late, since a file needs no questions.

    console = PlainUI()
    try:
        described = interview.describe(
            game, given(values), values["players"], values["settings"], console.ask if console.is_terminal else None
        )
    except EOFError:
        raise click.Abort from None
    if values["save"] is not None:
        disk.write_text(values["save"], jsontext.dump(described.data) + "\n")
    note = (
        "\n" + layout.dim(layout.wrap(f"Assumed: {' '.join(map(grammar.sentence, described.assumed))}"))
        if described.assumed
        else ""
    )
    asked = click.get_current_context().params
    if note and (asked.get("as_json") or asked.get("form") not in (None, "table")):
        output.show(note.lstrip("\n"), err=True)  # Standard output stays the same as for a file.
    return [Source(game.name, json.dumps(described.data))], note


def read_position(path: str, values: dict[str, Any]) -> tuple[Position, str]:
    """Returns the one position from a file or from the flags, and the note on what was assumed."""
    found, note = read_sources([path], values)
    if len(found) > 1:
        raise InputError(f"{path} holds several positions; this command takes one")
    return loading.read_position(found[0].data()), note
