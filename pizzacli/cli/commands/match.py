"""`pizzacli match` and `pizzacli tournament`."""

import json
from pathlib import Path
from typing import Any

import click

from pizzacli import limits, registry
from pizzacli.ai.arena.match import Match
from pizzacli.ai.arena.sprt import DEFAULT_GAIN, MAX_GAIN, MAX_GAMES
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.arena.match import Scoreboard, match_table, record_of
from pizzacli.app.arena.tournament import GAMES, Tournament
from pizzacli.app.loading import load_position
from pizzacli.cli import options, output
from pizzacli.cli.output import Interruption, with_progress
from pizzacli.core.state import MAX_DECISIONS
from pizzacli.errors import InputError, MatchError
from pizzacli.io.files import disk
from pizzacli.io.text.safe import csv_line


@click.command("match")
@options.game
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@options.option(
    "--games",
    type=click.IntRange(1, limits.GAMES),
    metavar="N",
    help=f"How many games.  [default: 25 a seat; with --sprt, at most {MAX_GAMES:,}]",
)
@options.option("--sprt", is_flag=True, help="Stops as soon as the first bot is shown better than the other, or not.")
@options.option(
    "--gain",
    type=options.Amount("points", MAX_GAIN),
    help=f"The edge that --sprt looks for, in percentage points of the wins.  [default: {DEFAULT_GAIN:g}]",
)
@options.settings
@options.start
@options.option(
    "--records",
    type=options.Output(None),
    metavar="DIR",
    help="Saves every game's record in this folder. With -, prints one record a line, for review.",
)
@options.option(
    "--max-moves",
    type=click.IntRange(1, limits.GAMES),
    default=MAX_DECISIONS,
    metavar="N",
    help=f"Stops a game after this many decisions, as a draw.  [default: {MAX_DECISIONS:,}]",
)
@options.time
@options.bot_time
@options.sims
@options.jobs
@options.cluster
@options.seed
@options.formats("table", "json", "csv", about="csv gives a row for each game.")
def match_command(
    game: str,
    bots: tuple[str, ...],
    games: int | None,
    sprt: bool,
    gain: float | None,
    settings: dict[str, Any],
    start: str | None,
    form: str,
    records: Path | None,
    max_moves: int,
    seconds: float | None,
    bot_time: float,
    sims: int | None,
    jobs: int,
    cluster: str | None,
    seed: int,
) -> None:
    """Plays bots against each other, a seat each.

    A BOT is level1 to level6, easy, normal, expert, random, greedy, mcts:sims=N, mcts:time=S, module:Class for your
    own, or engine:PATH for another program. --time and --sims set the budget of expert (level6) and of engines. Each
    deal is played with the seats rotated, and the order round the table changes between deals. Ctrl-C reports the
    games so far.

    \b
    Examples:
      pizzacli match master normal greedy random --games 30
      pizzacli match basso normal greedy --sprt
    """
    prints_records = records == Path(disk.STANDARD_INPUT)
    if prints_records and form != "table":
        raise InputError(f"--records - prints the records, so it cannot print {form} too; name a folder", "records")
    named = registry.game_named(game)
    table = match_table(named, len(bots), settings, load_position(start) if start else None)
    match = Match(
        named.ai, table, [named_bot(named, name, Budget(sims, seconds), bot_time) for name in bots], seed, max_moves
    )
    scoreboard = Scoreboard(named, match, list(bots), records=None if prints_records else records)
    if sprt:
        scoreboard.start_test(gain)
    elif gain is not None:
        raise InputError("--gain is a setting of the test; add --sprt", "gain")
    games = games or scoreboard.default_games
    output.note_slow_engine()
    output.warn_of(named.files.warnings(table))
    if form == "csv":
        output.show_utf8(csv_line(scoreboard.columns()))
    interruption = Interruption()
    results = with_progress(
        scoreboard.play(games, jobs, cluster), games, "Playing", streams=form == "csv" or prints_records
    )
    try:
        for played in interruption.until_ctrl_c(results, "games"):
            if form == "csv":
                output.show_utf8(csv_line(list(scoreboard.row(played).values())))
            elif prints_records:
                output.show(json.dumps(record_of(named, played, list(bots)).to_json()))
    except MatchError:
        if scoreboard.shares and form == "table":
            output.show(scoreboard.to_text(), err=prints_records)
        raise
    if form == "json":
        output.show_json(interruption.marked(scoreboard.to_json()))
    elif form == "table" and scoreboard.shares:
        output.show(scoreboard.to_text(), err=prints_records)
    interruption.exit_if_happened()


@click.command("tournament")
@options.game
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
@options.option(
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
@options.table_or_json
def tournament_command(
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
    form: str,
) -> None:
    """Plays every bot against every other, and rates them.

    A BOT is any that match takes. Ctrl-C reports the games so far.

    \b
    Example:
      pizzacli tournament party normal greedy easy random
    """
    named = registry.game_named(game)
    players = [named_bot(named, name, Budget(sims, seconds), bot_time) for name in bots]
    tournament = Tournament.of(named, settings, list(bots), players, seed)
    output.warn_of(named.files.warnings(tournament.table))
    output.note_slow_engine()
    played = with_progress(tournament.play(games, jobs, cluster), games * len(tournament.pairs), "Playing")
    interruption = Interruption()
    try:
        for _ in interruption.until_ctrl_c(played, "games"):
            pass
    except MatchError:
        if tournament.has_results and form == "table":
            output.show(tournament.to_text())
        raise
    if form == "json":
        output.show_json(interruption.marked(tournament.to_json()))
    elif tournament.has_results:
        output.show(tournament.to_text())
    interruption.exit_if_happened()
