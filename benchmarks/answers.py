"""Prints the usual answer of `best` on fresh positions from self-play, for a reader to judge.

Usage: python benchmarks/answers.py SEED [--count 50] [--game NAME] [--seconds 1] [--confirm]
"""

import re

import click
from played_out import some_decision

from pizzacli import registry
from pizzacli.ai.analysis import CLOSE_LOSS
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.report import SCREEN_LINES, Advice
from pizzacli.app.advice.think import think
from pizzacli.core.seeds import derive
from pizzacli.framework.position import Position

GAMES = ("party", "basso", "love", "bellows", "master")


def widest_gap(advice: Advice, answer: str, sims: int) -> float | None:
    """Searches again, and returns the spread of the chances of the moves between which it "hardly matters", if any."""
    claim = re.search(r"choice hardly matters|hardly matters whether(.*?)\.(?: |$)", " ".join(answer.split()))
    if not claim:
        return None
    best, *others = advice.analysis.moves
    named = [info for info in others if not claim[1] or advice.comparison.quoted(info) in claim[1]]
    moves = [best.move, *(info.move for info in named)]
    longer = think(advice.position.game, advice.position.state, Budget(sims=sims), derive(advice.seed, 1), study=moves)
    wins = [longer.info_on(move).win for move in moves]
    return max(wins) - min(wins)


@click.command()
@click.argument("seed", type=int)
@click.option("--count", default=50, help="How many positions to print. The games take turns.")
@click.option("--game", "games", multiple=True, default=GAMES, help="Keeps to this game. Repeatable.")
@click.option("--seconds", default=1.0, help="Each search gets the simulations that one core runs in this time.")
@click.option("--confirm", is_flag=True, help='Checks each "hardly matters" with a search ten times as long.')
def main(seed: int, count: int, games: tuple[str, ...], seconds: float, confirm: bool) -> None:
    gaps = {}
    for number in range(count):
        game = registry.game_named(games[number % len(games)])
        state = some_decision(game, game.new_table(None, {}), seed, number)
        sims = sims_for_seconds(game.ai, state, seconds)
        advice = advise(Position.of(game, state), Budget(sims=sims), derive(seed, number))
        above = f"{advice.position.draw()}\n\n"
        answer = advice.to_text(room=SCREEN_LINES - above.count("\n"))
        click.echo(f"===== Position {number + 1} =====\n{above}{answer}\n")
        if confirm and (gap := widest_gap(advice, click.unstyle(answer), 10 * sims)) is not None:
            gaps[number + 1] = gap
    if confirm:
        failed = ", ".join(f"{number} ({100 * gap:.1f})" for number, gap in gaps.items() if gap > CLOSE_LOSS)
        click.echo(f'Answers with "hardly matters": {len(gaps)}. The gap is over 2 points in: {failed or "none"}.')


if __name__ == "__main__":
    main()
