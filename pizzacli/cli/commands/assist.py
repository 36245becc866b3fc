"""`pizzacli assist`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.loading import load_record
from pizzacli.app.session import seating, transcript
from pizzacli.app.session.assist import AssistSession, describe_table, join_mid_game
from pizzacli.app.session.ui import UI
from pizzacli.app.table.interview import Setting
from pizzacli.cli import console, options, output, table_flags
from pizzacli.errors import InputError, at
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import saver_for
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import safe


@click.command("assist")
@options.optional_game
@options.players
@click.option("--seat", type=int, metavar="N", help="Your seat, clockwise from the one that starts.")
@click.option("--names", default="", metavar="NAME,NAME", help="What to call the seats, in order.")
@click.option("--join", is_flag=True, help="Joins a game in progress at your turn, by asking about the table.")
@options.settings
@options.start
@options.save
@options.resume
@console.plain
@options.time
@options.sims
@options.jobs
@options.seed
@table_flags.flags
def assist_command(
    game: str | None,
    players: int | None,
    seat: int | None,
    names: str,
    join: bool,
    settings: dict[str, Any],
    start: str | None,
    save: str | None,
    resume: Path | None,
    plain: bool,
    seconds: float | None,
    sims: int | None,
    jobs: int,
    seed: int,
    **flags: Any,
) -> None:
    """Follows a game at a real table, and advises you.

    It asks what you can see, and then you type what happens. To join a game in progress, use --join or the flags
    of best.

    \b
    Example:
      pizzacli assist basso --players 3 --seat 2
    """
    ui = console.open_ui(plain)
    record: Record | None = None
    if resume is not None:
        options.refuse_with_resume(
            players=players, seat=seat, option=settings, start=start, names=names, join=join, **flags
        )
        resume = seating.path_to_resume(resume, game, output.warn, assisted=True)
        record = load_record(resume)
        seating.check_game(game, record.now)
        if record.assisted is None:
            raise InputError("this game was not played at a real table. Go on with play --resume", "resume")
        saver = saver_for(record.now.game.name, save, resume)
    else:
        given = start and seating.load_start_position(game, start, players, settings)
        named = given.game if given else seating.named_game(game)
        saver = saver_for(named.name, save, None)
        table_values = table_flags.given(flags)
        with at("names"):
            labels = [fields.read_text(label, limits.NAME_LENGTH) for label in options.comma_list(names)]
        record = _from_position(given, seat, labels) if given else None

    def ask_for_table() -> Record:
        if not (join or table_values):
            return _set_up(ui, named, players, seat, settings, labels)
        first = (seat or 1) - 1
        in_turn = [*labels[first:], *labels[:first]] if not first or len(labels) == players else []
        setting = Setting([safe(label) for label in in_turn] if all(in_turn) else [])
        described = describe_table(ui, named, table_values, players, settings, setting)
        own = _own_seat(seat or 1, len(described.data["players"]))
        saver.is_requested = True  # The table would otherwise have to be typed again.
        return join_mid_game(ui, described, own, labels)

    def follow() -> None:
        with suppress(EOFError):
            AssistSession(ui, record or ask_for_table(), saver, Budget(sims, seconds, jobs), seed).run()

    output.note_slow_engine()
    ui.run(follow)


def _own_seat(seat: int, players: int) -> int:
    with at("seat"):
        return fields.read_whole(seat, 1, players) - 1


def _from_position(position: Position, seat: int | None, names: list[str]) -> Record:
    """Returns a record that starts from the position, as the user's seat sees it."""
    own = position.state.to_move if seat is None else _own_seat(seat, position.state.players)
    if lacking := position.missing_cards(own):
        key, what = lacking
        raise InputError(f"advice for seat {own + 1} needs {what}. List them, or use --seat", f"players[{own}].{key}")
    return transcript.new_record(position.seen_by(own + 1), own, names)


def _set_up(
    ui: UI, game: AnyGame, players: int | None, seat: int | None, settings: dict[str, Any], names: list[str]
) -> Record:
    """Returns the record of a new game, after asking for the number of players and the seat if they are not given."""
    if players is None:
        game.new_table(None, settings)  # This reports a bad option before any question.
        fewest, most = game.players[0], game.players[-1]
        table = ui.ask(
            "How many are playing?", lambda text: game.new_table(fields.read_whole(text, fewest, most), settings)
        )
    else:
        table = game.new_table(players, settings)
    if seat is None:
        question = "Which seat is yours? (1 starts, and the others follow clockwise)"
        seat = ui.ask(question, lambda text: fields.read_whole(text, 1, table.players))
    own = _own_seat(seat, table.players)
    game.files.take_seat(table, own, ui.ask)
    return transcript.new_record(Position.of(game, table), own, names)
