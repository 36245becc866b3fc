"""`pizzacli tournament`."""

from typing import Any

import click

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.arena.tournament import GAMES, Tournament
from pizzacli.cli import options, output
from pizzacli.cli.output import with_progress
from pizzacli.cli.stopping import Interruption
from pizzacli.errors import MatchError
from pizzacli.io.interfaces import io_for


@click.command("tournament")
@options.game
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, limits.GAMES),
    default=GAMES,
    metavar="N",
    help=f"For each pairing.  [default: {GAMES}]",
)
@options.settings
@options.time
@options.bot_time
@options.sims
@options.jobs
@options.cluster
@options.seed
@options.as_json
def command(
    game: str,
    bots: tuple[str, ...],
    games: int,
    settings: dict[str, Any],
    seconds: float | None,
    bot_time: float,
    sims: int | None,
    jobs: int,
    cluster: str | None,
    seed: int,
    as_json: bool,
) -> None:
    """Plays every bot against every other, and rates them.

    A BOT is any that match takes. Ctrl-C reports the games so far.

    \b
    Example:
      pizzacli tournament party normal greedy easy random
    """
    players = [named_bot(name, Budget(sims, seconds), bot_time) for name in bots]
    tournament = Tournament.of(game, settings, list(bots), players, seed)
    output.warn_of(io_for(tournament.table.game).files.warnings(tournament.table))
    output.note_slow_engine()
    played = with_progress(tournament.play(games, jobs, cluster), games * len(tournament.pairs), "Playing")
    interruption = Interruption()
    try:
        for _ in interruption.until_ctrl_c(played, "games"):
            pass
    except MatchError:
        if tournament.has_results and not as_json:
            output.show(tournament.to_text())
        raise
    if as_json:
        output.show_json(interruption.marked(tournament.to_json()))
    elif tournament.has_results:
        output.show(tournament.to_text())
    interruption.exit_if_happened()
