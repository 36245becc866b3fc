"""The settings of `play`, and the sessions that are started from them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.arena.levels import level_of
from pizzacli.app.loading import load_record
from pizzacli.app.positions import new_position
from pizzacli.app.session import seating
from pizzacli.app.session.play import PlaySession
from pizzacli.app.session.realtime import RealTimeSession
from pizzacli.app.session.ui import UI
from pizzacli.core.seeds import derive, fresh_seed
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, default_path, saver_for


@dataclass(frozen=True)
class PlayConfig:
    """The settings of `play`, from its flags or its menu."""

    game: str | None = None
    resume: Path | None = None
    start: str | None = None  # The file of a position to start from.
    humans: int | None = None
    names: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    players: int | None = None
    seat: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    for_children: bool = False
    tutor: bool = False
    race: bool | None = None  # Whether to play in real time. None leaves it to the game and the other settings.
    save: str | None = None
    budget: Budget = field(default_factory=Budget)
    bot_time: float = limits.BOT_SECONDS
    seed: int | None = None
    practice_seconds: float = 120

    @property
    def human_count(self) -> int:
        return max(1, len(self.names)) if self.humans is None else self.humans


def first_position(config: PlayConfig, seed: int) -> Position:
    game, start = config.game, config.start
    options = seating.childrens_options(game, start, config.options) if config.for_children else config.options
    count = config.players
    if not start:
        count = seating.count_players(game, count, config.human_count, config.bots, options)
    return seating.start_position(game, start, count, options, seed)


def start_session(ui: UI, config: PlayConfig) -> PlaySession:
    """Returns the session for a new or resumed game. A resumed game keeps its seed unless another is given."""
    record = None if config.resume is None else load_record(config.resume)
    saved_seed = record.seed if record else None
    seed = next(seed for seed in (config.seed, saved_seed, fresh_seed()) if seed is not None)
    if record is None:
        bots = config.bots or (["easy"] if config.for_children else [])
        record = seating.assign_seats(first_position(config, seed), config.human_count, config.seat, bots, config.names)
        record.for_children = config.for_children
    else:
        seating.check_game(config.game, record.now)
        seating.prepare_resume(record, config.bots, config.humans)
    game = record.now.game.name
    wants_race = _wants_race(config, record)
    if wants_race and ui.is_terminal and not ui.is_full_screen:
        ui.say("The race needs the full screen, so this game is played in turns.")
    return new_session(ui, config, record, saver_for(game, config.save, config.resume), seed, wants_race)


def _wants_race(config: PlayConfig, record: Record) -> bool:
    """Returns whether to play in real time. Children race only if they ask to, and a resumed game goes on as it was."""
    game = record.now.game
    if config.race and game.real_time_pass is None:
        raise InputError(f"{game.title} is always played in turns; leave --race out", "race")
    if config.race and config.tutor:
        raise InputError("the tutor needs a game in turns; leave --race or --tutor out", "race")
    if game.real_time_pass is None or None not in record.bots or config.tutor:
        return False
    if config.race is not None:
        return config.race
    return record.real_time if config.resume else not record.for_children


def _note_budgets(record: Record, budget: Budget) -> None:
    """Records a budget that the user has set, for each level that uses it. Otherwise the recorded ones stay."""
    if (budget.sims or budget.seconds) and not record.now.state.over:
        for seat, bot in enumerate(record.bots):
            if (level := level_of(record.now.game, bot)) and level.sims is None:
                record.budgets[seat] = Budget(budget.sims, budget.seconds)


def new_session(ui: UI, config: PlayConfig, record: Record, saver: Saver, seed: int, wants_race: bool) -> PlaySession:
    is_race = wants_race and ui.is_full_screen
    record.seed, record.real_time = seed, record.real_time or is_race
    _note_budgets(record, config.budget)
    budgets = {seat: replace(budget, jobs=config.budget.jobs) for seat, budget in record.budgets.items()}
    bots = {
        seat: named_bot(record.now.game, name, budgets.get(seat, config.budget), config.bot_time)
        for seat, name in enumerate(record.bots)
        if name is not None
    }
    return (RealTimeSession if is_race else PlaySession)(ui, record, saver, config.budget, seed, bots, config.tutor)


def play_games(session: PlaySession, config: PlayConfig) -> None:
    """Runs the session, and then as many new games at the same table as the user wants, each with its own file."""
    while session.run():
        end, seed, path = session.now, derive(session.seed, "again"), session.saver.path
        deal = new_position(end.game, end.state.players, end.to_json()["options"], seed)
        record = Record([replace(deal, names=end.names)], session.record.bots)
        record.for_children, record.budgets = session.record.for_children, dict(session.record.budgets)
        if seating.has_auto(config.bots):
            seating.replace_bots(record, config.bots)
        saver = Saver(path if config.save else default_path(end.game.name))
        session = new_session(session.ui, config, record, saver, seed, isinstance(session, RealTimeSession))
        session.is_introduced = True
