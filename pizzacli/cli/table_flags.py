"""The flags that describe a table, for the commands that take a game's name in place of a file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from pizzacli import registry
from pizzacli.app import table
from pizzacli.app.new import read_options
from pizzacli.cli import options
from pizzacli.cli.terminal.console import Console
from pizzacli.errors import InputError
from pizzacli.io.files.sources import Source, sources
from pizzacli.io.position import Position
from pizzacli.io.schema import asking
from pizzacli.io.schema.asking import Scope, TableField
from pizzacli.io.text import layout


def _by_flag() -> dict[str, dict[str, TableField]]:
    found: dict[str, dict[str, TableField]] = {}
    for game in registry.GAMES:
        for each in asking.fields_of(game):
            found.setdefault(each.flag, {}).setdefault(game, each)
    return found


_FLAGS = _by_flag()


def flags(command: Any) -> Any:
    """Their values come as the keyword arguments that the command does not name."""
    for flag, games in reversed(_FLAGS.items()):
        first = next(iter(games.values()))
        words = first.question.replace("{whose}", "a seat's") + (f" Like {first.example}." if first.example else "")
        repeated = [game for game, each in games.items() if each.scope is Scope.EACH]
        words += f" Repeat it for each seat{f' in {repeated[0]}' * (len(repeated) < len(games))}." if repeated else ""
        settings: Any = {"multiple": True, "metavar": "..."} if first.example else {"is_flag": True}
        command = click.option(f"--{flag}", help=f"{', '.join(games)}: {words}", **settings)(command)
    return command


def position_flags(command: Any) -> Any:
    save = click.option(
        "--save", type=click.Path(path_type=Path), metavar="FILE", help="Writes the table to this file."
    )
    return options.players(options.settings(flags(save(command))))


def given(values: dict[str, Any]) -> table.Given:
    texts = {flag: values.get(flag.replace("-", "_")) for flag in _FLAGS}
    return {flag: ["yes"] if value is True else list(value) for flag, value in texts.items() if value}


def read_sources(paths: Sequence[str], values: dict[str, Any]) -> tuple[list[Source], str]:
    """The positions in the files, or the one that the flags describe; and for that, a line on what was assumed."""
    game = table.named_game(paths[0]) if len(paths) == 1 else None
    if game is None:
        named = {**given(values), "players": values["players"], "option": values["settings"], "save": values["save"]}
        for flag in filter(named.get, named):
            raise InputError(f"--{flag} goes with a game's name, not with a file", flag)
        return list(sources(paths)), ""
    console = Console()
    try:
        described = table.describe(
            game,
            given(values),
            values["players"],
            read_options(values["settings"]),
            console.ask if console.is_terminal else None,
        )
    except EOFError:
        raise click.Abort from None
    if values["save"] is not None:
        table.save(described, values["save"])
    note = "\n" + layout.dim(layout.wrap(f"Assumed: {'; '.join(described.assumed)}.")) if described.assumed else ""
    return [Source(game, json.dumps(described.data))], note


def read_position(path: str, values: dict[str, Any]) -> tuple[Position, str]:
    found, note = read_sources([path], values)
    if len(found) > 1:
        raise InputError(f"{path} holds a list of positions; this command takes one")
    return Position.from_json(found[0].data()), note
