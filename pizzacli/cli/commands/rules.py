"""`pizzacli rules`."""

import click

from pizzacli import registry
from pizzacli.cli import options, output
from pizzacli.io.text.layout import from_markdown


@click.command("rules")
@options.game
@options.as_json
def rules_command(game: str, as_json: bool) -> None:
    """Explains a game's rules, rulings, options and moves.

    \b
    Example:
      pizzacli rules master
    """
    named = registry.game_named(game)
    page = named.rules_page()
    if as_json:
        output.show_json({"game": named.name, "rules": page})
    else:
        output.page(from_markdown(page))
