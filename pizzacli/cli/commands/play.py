"""`pizzacli play`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pizzacli.ai.budget import Budget
from pizzacli.app.session import seating, setup
from pizzacli.app.session.menu import Menu
from pizzacli.app.session.people import remembered_player
from pizzacli.app.session.practice import GAME, practise
from pizzacli.cli import console, options, output


@click.command("play")
@options.optional_game
@click.option(
    "--bots", default="", metavar="BOT,BOT", help="Such as auto, or level5,easy.  [default: normal in every free seat]"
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
@click.option(
    "--turns/--race", default=None, help="How to play Pizza Party.  [default: a race, but in turns for children]"
)
@click.option("--preset", type=click.Choice(["children"]), help="children: + and - only, a short game, easy bots.")
@click.option("--practice", is_flag=True, help="Pizza Party alone, against the clock.")
@click.option(
    "--clock",
    type=options.Seconds(),
    default=setup.PlayConfig.practice_seconds,
    help="Seconds of practice.  [default: 120]",
)
@console.plain
@options.time
@options.bot_time
@options.sims
@options.jobs
@options.seed
def play_command(
    game: str | None,
    bots: str,
    humans: int | None,
    names: str,
    players: int | None,
    seat: int | None,
    settings: dict[str, Any],
    start: str | None,
    save: str | None,
    resume: Path | None,
    tutor: bool,
    turns: bool | None,
    preset: str | None,
    practice: bool,
    clock: float,
    plain: bool,
    seconds: float | None,
    bot_time: float,
    sims: int | None,
    jobs: int,
    seed: int,
) -> None:
    """Plays a game against bots.

    With no GAME, a menu offers games, practice, puzzles and your progress. A BOT is level1 to level6, easy, normal or
    expert, auto for the level nearest to your rating, or any other that match takes.
    The game is saved after every move. --time and --sims set the budget of expert, of hints and of the tutor.

    \b
    Example:
      pizzacli play basso --bots expert,easy --option target=30
    """
    if resume is not None:
        options.refuse_with_resume(
            names=names, players=players, seat=seat, option=settings, start=start, preset=preset, practice=practice
        )
        resume = seating.path_to_resume(resume, game, output.warn, assisted=False)
    is_seeded = click.get_current_context().get_parameter_source("seed") is not ParameterSource.DEFAULT
    config = setup.PlayConfig(
        game=game,
        resume=resume,
        start=start,
        humans=humans,
        names=[name for each in options.comma_list(names) if (name := options.person(each, "names"))],
        bots=options.comma_list(bots),
        players=players,
        seat=seat,
        options=settings,
        for_children=bool(preset),
        tutor=tutor,
        race=None if turns is None else not turns,
        save=save,
        budget=Budget(sims, seconds, jobs),
        bot_time=bot_time,
        seed=seed if is_seeded else None,
        practice_seconds=clock,
    )
    ui = console.open_ui(plain)
    if practice:
        position = setup.first_position(config if game or start else replace(config, game=GAME), seed)
        name = config.names[0] if config.names else remembered_player()
        ui.run(lambda: practise(ui, position, clock, seed, name))
        return
    output.note_slow_engine()
    if game is None and start is None and resume is None:
        ui.run(lambda: Menu(ui, config).run())
    else:
        session = setup.start_session(ui, config)  # This reports a bad flag before the screen opens.
        ui.run(lambda: setup.play_games(session, config))
