"""`pizzacli tips`."""

import click

from pizzacli import registry
from pizzacli.app import tips
from pizzacli.cli import options, output


@click.command("tips")
@options.game
@options.as_json
def command(game: str, as_json: bool) -> None:
    """Gives rules of thumb for a game, and what each is worth.

    \b
    Example:
      pizzacli tips basso
    """
    book = registry.spec(registry.game_name(game)).tips()
    if as_json:
        output.show_json(tips.to_json(book))
    else:
        output.page(tips.to_text(book))
