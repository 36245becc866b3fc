"""`pizzacli tips`."""

import click

from pizzacli import registry
from pizzacli.app import tips
from pizzacli.cli import options, output


@click.command("tips")
@options.game
@options.as_json
def tips_command(game: str, as_json: bool) -> None:
    """Gives rules of thumb for a game, and what each is worth.

    \b
    Example:
      pizzacli tips basso
    """
    named = registry.game_named(game)
    if as_json:
        output.show_json(tips.to_json(named))
    else:
        output.page(tips.to_text(named))
