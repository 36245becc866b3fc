"""The flags that describe a table, for the commands that take a game's name in place of a file."""

import json
from collections.abc import Sequence
from typing import Any

import click

from pizzacli import registry
from pizzacli.app.table import interview
from pizzacli.app.table.draft import Given
from pizzacli.cli import options, output
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.io.files import disk, jsontext, outputs
from pizzacli.io.files.sources import Source, sources
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Scope, TableField
from pizzacli.io.text import layout


def _by_flag() -> dict[str, dict[str, TableField]]:
    found: dict[str, dict[str, TableField]] = {}
    for game in registry.GAMES:
        for each in table_fields.fields_of(game):
            if game not in found.setdefault(each.flag, {}) or each.scope is Scope.EACH:
                found[each.flag][game] = each
    return found


_FLAGS = _by_flag()


def _help(games: dict[str, TableField]) -> str:
    """Games that ask the same question share its words."""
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
    """Their values come as the keyword arguments that the command does not name."""
    for flag, games in reversed(_FLAGS.items()):
        settings: Any = (
            {"multiple": True, "metavar": "..."} if next(iter(games.values())).example else {"is_flag": True}
        )
        command = click.option(f"--{flag}", help=_help(games), **settings)(command)
    return command


def position_flags(command: Any) -> Any:
    save = click.option(
        "--save", type=options.Output(outputs.POSITION), metavar="FILE", help="Writes the table to this file."
    )
    return options.players(options.settings(flags(save(command))))


def given(values: dict[str, Any]) -> Given:
    texts = {flag: values.get(flag.replace("-", "_")) for flag in _FLAGS}
    return {flag: ["yes"] if value is True else list(value) for flag, value in texts.items() if value}


def read_sources(paths: Sequence[str], values: dict[str, Any]) -> tuple[list[Source], str]:
    """The positions in the files, or the one that the flags describe; and for that, a line on what was assumed."""
    game = interview.named_game(paths[0]) if len(paths) == 1 else None
    if game is None:
        named = {**given(values), "players": values["players"], "option": values["settings"], "save": values["save"]}
        for flag in (flag for flag, value in named.items() if value not in (None, {})):
            raise InputError(f"--{flag} goes with a game's name, not with a file", flag)
        return list(sources(paths)), ""
    from pizzacli.cli.console import Console  # a file needs no questions

    console = Console()
    try:
        described = interview.describe(
            game,
            given(values),
            values["players"],
            values["settings"],
            console.ask if console.is_terminal else None,
        )
    except EOFError:
        raise click.Abort from None
    if values["save"] is not None:
        disk.write_text(values["save"], jsontext.dump(described.data) + "\n")
    note = "\n" + layout.dim(layout.wrap(f"Assumed: {'; '.join(described.assumed)}.")) if described.assumed else ""
    asked = click.get_current_context().params
    if note and (asked.get("as_json") or asked.get("form") not in (None, "table")):
        output.show(note.lstrip("\n"), err=True)  # the answer itself stays that of the same position as a file
    return [Source(game, json.dumps(described.data))], note


def read_position(path: str, values: dict[str, Any]) -> tuple[Position, str]:
    found, note = read_sources([path], values)
    if len(found) > 1:
        raise InputError(f"{path} holds a list of positions; this command takes one")
    return Position.from_json(found[0].data()), note
