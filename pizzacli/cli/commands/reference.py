"""The commands that print reference material: `rules`, `tips`, `schema` and `examples`."""

from pathlib import Path

import click

from pizzacli import registry
from pizzacli.cli import options, output
from pizzacli.io.files import examples
from pizzacli.io.text.layout import from_markdown


@click.command("rules")
@options.game
@options.table_or_json
def rules_command(game: str, form: str) -> None:
    """Explains a game's rules, rulings, options and moves.

    \b
    Example:
      pizzacli rules master
    """
    named = registry.game_named(game)
    page = named.rules_page()
    if form == "json":
        output.show_json({"game": named.name, "rules": page})
    else:
        output.page(from_markdown(page))


@click.command("tips")
@options.game
@options.table_or_json
def tips_command(game: str, form: str) -> None:
    """Gives rules of thumb for a game, and what each is worth.

    \b
    Example:
      pizzacli tips basso
    """
    from pizzacli.app import tips  # The other commands here start faster without it.

    named = registry.game_named(game)
    if form == "json":
        output.show_json(tips.to_json(named))
    else:
        output.page(tips.to_text(named))


@click.command("schema")
@options.only_json
def schema_command() -> None:
    """Writes the JSON Schema of positions and records.

    \b
    Example:
      pizzacli schema
    """
    from pizzacli.app.json_schema import json_schema  # The other commands here start faster without it.

    output.show_json(json_schema())


@click.command("examples")
@click.argument("name", required=False)
@click.option("--copy", "folder", type=options.Output(None), metavar="DIR", help="Copies them all into this folder.")
def examples_command(name: str | None, folder: Path | None) -> None:
    """Lists the example files, or prints one.

    \b
    Example:
      pizzacli examples love | pizzacli plan -
    """
    if folder is not None:
        output.show("\n".join(map(str, examples.copy_to(folder))))
    elif name is not None:
        output.show(examples.text_of(name), newline=False)
    else:
        output.show("\n".join(examples.by_name()))
