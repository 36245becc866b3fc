"""The flags that describe a table, for the commands that take a game's name in place of a file."""

import json
from collections.abc import Sequence
from typing import Any

import click

from pizzacli import registry
from pizzacli.app import loading
from pizzacli.app.table import interview
from pizzacli.app.table.draft import FlagValues
from pizzacli.cli import options, output
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.io.files import disk, jsontext, outputs
from pizzacli.io.files.sources import Source, sources
from pizzacli.io.schema.table_fields import Scope, TableField
from pizzacli.io.text import layout


def _by_flag() -> dict[str, dict[str, TableField]]:
    """Returns the table fields of all games, by flag and then by game."""
    found: dict[str, dict[str, TableField]] = {}
    for game in registry.all_games():
        for each in game.table_fields:
            if game.name not in found.setdefault(each.flag, {}) or each.scope is Scope.EACH:
                found[each.flag][game.name] = each
    return found


_FLAGS = _by_flag()


def _help(games: dict[str, TableField]) -> str:
    """Returns the help text of a flag. Games that ask the same question are listed together."""
    asked: dict[tuple[str, str], list[str]] = {}
    for game, each in games.items():
        asked.setdefault((each.question, each.example), []).append(game)
    parts = []
    for (question, _), names in asked.items():
        each = games[names[0]]
        words = question.replace("{whose}", "a player's").replace("{who}", "a player")
        words += f" Like {each.example}." if each.example else " Give it if so."
        words += " Repeat it for each seat." if each.scope is Scope.EACH else ""
        parts.append(f"{', '.join(names)}: {words}")
    return " ".join(parts)


def flags(command: Any) -> Any:
    """Adds every game's table flags to a command, which receives their values as extra keyword arguments."""
    for flag, games in reversed(_FLAGS.items()):
        settings: Any = (
            {"multiple": True, "metavar": "..."} if next(iter(games.values())).example else {"is_flag": True}
        )
        command = click.option(f"--{flag}", help=_help(games), **settings)(command)
    return command


def position_flags(command: Any) -> Any:
    """Adds the table flags, --players, --option, --options and --save to a command."""
    save = click.option(
        "--save", type=options.Output(outputs.POSITION), metavar="FILE", help="Writes the table to this file."
    )
    return options.players(options.settings(flags(save(command))))


def given(values: dict[str, Any]) -> FlagValues:
    """Returns the values of the table flags that the user gave."""
    texts = {flag: values.get(flag.replace("-", "_")) for flag in _FLAGS}
    return {flag: ["yes"] if value is True else list(value) for flag, value in texts.items() if value}


def read_sources(paths: Sequence[str], values: dict[str, Any]) -> tuple[list[Source], str]:
    """Returns the positions in the files or, for a game's name, the one that the flags describe.

    The second result is a note on what was assumed about that table, or "".
    """
    game = interview.named_game(paths[0]) if len(paths) == 1 else None
    if game is None:
        named = {**given(values), "players": values["players"], "option": values["settings"], "save": values["save"]}
        for flag in (flag for flag, value in named.items() if value not in (None, {})):
            raise InputError(f"--{flag} goes with a game's name, not with a file", flag)
        return list(sources(paths)), ""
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
    note = "\n" + layout.dim(layout.wrap(f"Assumed: {'; '.join(described.assumed)}.")) if described.assumed else ""
    asked = click.get_current_context().params
    if note and (asked.get("as_json") or asked.get("form") not in (None, "table")):
        output.show(note.lstrip("\n"), err=True)  # Standard output stays the same as for a file.
    return [Source(game.name, json.dumps(described.data))], note


def read_position(path: str, values: dict[str, Any]) -> tuple[Position, str]:
    """Returns the one position from a file or from the flags, and the note on what was assumed."""
    found, note = read_sources([path], values)
    if len(found) > 1:
        raise InputError(f"{path} holds a list of positions; this command takes one")
    return loading.read_position(found[0].data()), note
