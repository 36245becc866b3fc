"""Prints the usual answer of `best` on fresh positions from self-play, for a reader to judge.

Usage: python benchmarks/answers.py SEED [--count 50] [--game NAME] [--seconds 1]
"""

import click
from played_out import some_decision

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.report import SCREEN_LINES
from pizzacli.core.seeds import derive
from pizzacli.framework.position import Position

GAMES = ("party", "basso", "love", "bellows", "master")


@click.command()
@click.argument("seed", type=int)
@click.option("--count", default=50, help="How many positions to print. The games take turns.")
@click.option("--game", "games", multiple=True, default=GAMES, help="Keeps to this game. Repeatable.")
@click.option("--seconds", default=1.0, help="Each search gets the simulations that one core runs in this time.")
def main(seed: int, count: int, games: tuple[str, ...], seconds: float) -> None:
    for number in range(count):
        game = registry.game_named(games[number % len(games)])
        state = some_decision(game, game.new_table(None, {}), seed, number)
        budget = Budget(sims=sims_for_seconds(game.ai, state, seconds))
        advice = advise(Position.of(game, state), budget, derive(seed, number))
        above = f"{advice.position.draw()}\n\n"
        answer = advice.to_text(room=SCREEN_LINES - above.count("\n"))
        click.echo(f"===== Position {number + 1} =====\n{above}{answer}\n")


if __name__ == "__main__":
    main()
