"""`pizzacli rules`."""

import click

from pizzacli import registry
from pizzacli.cli import options, output
from pizzacli.io.interfaces import rules_page
from pizzacli.io.text.layout import from_markdown


@click.command("rules")
@options.game
@options.as_json
def command(game: str, as_json: bool) -> None:
    """Explains a game's rules, rulings, options and moves.

    \b
    Example:
      pizzacli rules master
    """
    name = registry.game_name(game)
    page = rules_page(name)
    if as_json:
        output.show_json({"game": name, "rules": page})
    else:
        output.page(from_markdown(page))
