"""Trains a game's weights from nothing, by seeded self-play, and writes them into this checkout.

scripts/setup --dev
.venv/bin/python scripts/train.py master
"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from pizzacli import registry
from pizzacli.ai.training import fit
from pizzacli.app.new import new_table
from pizzacli.io.game import io_for

GAMES = Path(__file__).parent.parent / "pizzacli" / "ai" / "games"


@click.command()
@click.argument("game", type=click.Choice(registry.GAMES))
@click.option("--seed", default=1)
def main(game: str, seed: int) -> None:
    """Trains GAME's weights for every table."""
    tables = [
        new_table(game, players, options)
        for options in [{}, *[{"rounds_to_win": 5}] * (game == "basso")]
        for players in io_for(game).players
    ]
    # The processes use every core already, and sums in one thread repeat exactly.
    with threadpool_limits(1), ProcessPoolExecutor() as pool:
        (GAMES / game / "weights.json").write_text(fit.fit(pool, tables, fit.EFFORTS[game], seed, click.echo))


if __name__ == "__main__":
    main()
