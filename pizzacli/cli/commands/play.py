"""`pizzacli play`."""

from pathlib import Path

import click
from click.core import ParameterSource

from pizzacli import registry
from pizzacli.ai.search.budget import Budget
from pizzacli.app import seating
from pizzacli.app.bots import named_bot
from pizzacli.app.extras import extras_for
from pizzacli.app.new import read_options
from pizzacli.cli import options
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console
from pizzacli.cli.terminal.playing import Playing
from pizzacli.cli.terminal.practice import practise
from pizzacli.cli.terminal.real_time import RealTimePlaying
from pizzacli.io.files.saving import saver_for
from pizzacli.io.game import teaching_for
from pizzacli.io.record import Record
from pizzacli.io.schema import fields


@click.command("play")
@options.optional_game
@click.option(
    "--bots", default="", metavar="BOT,BOT", help="Such as expert,easy.  [default: normal in every free seat]"
)
@click.option("--humans", type=click.IntRange(0, 5), metavar="N", help="How many people play.  [default: 1]")
@click.option("--names", default="", metavar="NAME,NAME", help="What to call the people.")
@options.players
@click.option("--seat", type=int, metavar="N", help="Where the first person sits.  [default: the seat to move]")
@options.settings
@options.start
@options.save
@options.resume
@click.option("--tutor", is_flag=True, help="Warns before a bad move, and lets you take it back.")
@click.option("--turns", is_flag=True, help="Plays Pizza Party in turns, not in real time.")
@click.option("--preset", type=click.Choice(["children"]), help="children: + and - only, a short game, easy bots.")
@click.option("--practice", is_flag=True, help="Pizza Party alone, against the clock.")
@click.option("--clock", type=options.Seconds(), default=120, help="Seconds of practice.  [default: 120]")
@options.time
@options.bot_time
@options.sims
@options.jobs
@options.seed
def command(
    game: str | None,
    bots: str,
    humans: int | None,
    names: str,
    players: int | None,
    seat: int | None,
    settings: tuple[str, ...],
    start: str | None,
    save: str | None,
    resume: Path | None,
    tutor: bool,
    turns: bool,
    preset: str | None,
    practice: bool,
    clock: float,
    seconds: float | None,
    bot_time: float,
    sims: int | None,
    jobs: int,
    seed: int,
) -> None:
    """Plays a game against bots.

    With no GAME, it offers them. A BOT is easy, normal or expert, or any other that match takes.
    The game is saved after every move. --time
    and --sims set the budget of expert, of hints and of the tutor.

    \b
    Example:
      pizzacli play basso --bots expert,easy --option target=30
    """
    levels, people = options.comma_list(bots), options.comma_list(names)
    console, rules = Console(), read_options(settings)
    if resume is not None:
        options.refuse_with_resume(
            names=names, players=players, seat=seat, option=settings, start=start, preset=preset, practice=practice
        )
        resume = seating.to_resume(resume, game, output.warn, assisted=False)
        record = Record.load(resume)
        seating.check_game(game, record.now)
        seating.resume_with(record, levels, humans)
        if (
            record.seed is not None
            and click.get_current_context().get_parameter_source("seed") is ParameterSource.DEFAULT
        ):
            seed = record.seed
    else:
        if game is None and start is None:
            game = "party" if practice else _choose_game(console)
        if preset:
            rules = seating.for_children(game, start, rules)
        humans = max(1, len(people)) if humans is None else humans
        count = players if start else seating.count_players(game, players, humans, levels, rules)
        position = seating.start_position(game, start, count, rules, seed)
        if preset:
            extras_for(position.state.game).shorten(position.state)
        if practice:
            practise(console, position, clock, seed)
            return
        record = seating.seat_people(position, humans, seat, levels or ["easy"] * bool(preset), people)
    record.seed = seed
    budget = Budget(sims, seconds, jobs)
    seated = {place: named_bot(name, budget, bot_time) for place, name in enumerate(record.bots) if name is not None}
    state = record.now.state
    can_race = console.is_rich and state.players - len(seated) == 1 and extras_for(state.game).real_time is not None
    racing = can_race and not (turns or tutor) and (resume is None or record.real_time)
    record.real_time = record.real_time or racing
    saver = saver_for(state.game, save, resume)
    (RealTimePlaying if racing else Playing)(console, record, saver, budget, seed, seated, tutor).run()


def _choose_game(console: Console) -> str | None:
    def read(text: str) -> str:
        number = fields.as_whole(text)
        return (
            registry.game_name(text)
            if number is None
            else registry.GAMES[fields.read_whole(number, 1, len(registry.GAMES)) - 1]
        )

    for number, game in enumerate(registry.GAMES, 1):
        output.show(f"{number}. {game:8} {teaching_for(game).blurb}")
    try:
        return console.ask("Which game?", read)
    except EOFError:
        return None
