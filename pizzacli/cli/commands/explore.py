"""`pizzacli explore`."""

from typing import Any

import click

from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.loading import read_record
from pizzacli.app.review.background_analysis import DEFAULT_SECONDS
from pizzacli.app.review.board import AnalysisBoard, viewer_of
from pizzacli.app.review.review import seat_index_of
from pizzacli.app.table import interview
from pizzacli.cli import console, options, output, table_flags
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.io.files import disk, jsontext
from pizzacli.io.schema import fields


def check_terminal() -> None:
    if not console.supports_full_screen():
        raise InputError("the analysis board needs a terminal with a full screen. For plain lines, use best or review")


def show(board: AnalysisBoard, budget: Budget) -> None:
    from pizzacli.cli.tui.analysis_screen import ExploreScreen
    from pizzacli.cli.tui.app import PizzaApp
    from pizzacli.cli.tui.ui import FullScreenUI

    PizzaApp(lambda: ExploreScreen(board, budget, is_alone=True)).show()
    if board.wants_game:
        ui = FullScreenUI(console.PlainUI())
        ui.explorer.keep(board, budget)
        ui.run(lambda: None)


def _record(path: str, flags: dict[str, Any]) -> tuple[Record, bool]:
    """Returns the record to explore, and whether it is a saved game. A position becomes a record without moves."""
    if interview.named_game(path) is None:
        path = saved.find(path, output.warn)
        table_flags.read_sources([path], flags)  # This refuses flags that only go with a game's name.
        data = jsontext.parse(disk.read_text(path))
        if isinstance(data, dict) and "start" in fields.tidy_keys(data):
            return read_record(data), True
    position, _ = table_flags.read_position(path, flags)
    return Record([position], [None] * position.state.players), False


@click.command("explore")
@click.argument("path", metavar="WHAT", type=click.Path(readable=False))
@click.option("--seat", type=int, metavar="N", help="Shows this player's side, chances and mistakes.")
@click.option("--open", "is_open", is_flag=True, help="Shows the hidden cards of a game that is not finished.")
@click.option(
    "--time",
    "seconds",
    type=options.Seconds(),
    help=f"Seconds to think about a position.  [default: {DEFAULT_SECONDS:g}]",
)
@options.sims
@options.jobs
@options.seed
@table_flags.position_flags
def explore_command(
    path: str,
    seat: int | None,
    is_open: bool,
    seconds: float | None,
    sims: int | None,
    jobs: int,
    seed: int,
    **flags: Any,
) -> None:
    """Opens the analysis board: step through a game, and try moves.

    WHAT is a saved game, last for your newest one, a position, or a game's name with flags for the table. It needs a
    terminal. Type help there for the keys and commands.

    \b
    Examples:
      pizzacli explore last
      pizzacli explore examples/love.json
      pizzacli explore basso --hand 1,4,4,6,x --pizza 1,3
    """
    check_terminal()
    record, is_game = _record(path, flags)
    record.now.game.files.check_playable(record.positions[0].state)
    seat_index = seat_index_of(record, seat)
    board = AnalysisBoard.from_game(record, viewer_of(record, seat_index) if is_game and not is_open else None, seed)
    board.is_open = is_open
    if seat_index is not None:
        board.seat = seat_index
    board.go(board.start)
    output.note_slow_engine()
    show(board, Budget(sims, seconds, jobs))
