"""The settings of `play`, the menu that asks for them, and the sessions that are started from them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pizzacli import limits, registry
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.loading import load_record
from pizzacli.app.positions import new_position
from pizzacli.app.session import seating
from pizzacli.app.session.play import PlaySession
from pizzacli.app.session.realtime import RealTimeSession
from pizzacli.app.session.ui import BACK, UI, Option, Question
from pizzacli.core.seeds import derive, fresh_seed
from pizzacli.errors import InputError, listing, plural
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, default_path, saver_for
from pizzacli.io.schema import fields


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


def new_session(ui: UI, config: PlayConfig, record: Record, saver: Saver, seed: int, wants_race: bool) -> PlaySession:
    is_race = wants_race and ui.is_full_screen
    record.seed, record.real_time = seed, record.real_time or is_race
    bots = {
        seat: named_bot(record.now.game, name, config.budget, config.bot_time)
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
        record.for_children = session.record.for_children
        saver = Saver(path if config.save else default_path(end.game.name))
        session = new_session(session.ui, config, record, saver, seed, isinstance(session, RealTimeSession))
        session.is_introduced = True


_CHILDREN, _GO_ON = "children", "go on"
_LEVELS = [
    Option("For children", _CHILDREN, "A short game with simpler rules, and easy bots."),
    Option("Easy", "easy", "For a first game."),
    Option("Normal", "normal", "A good player, who slips now and then."),
    Option("Expert", "expert", "As strong as pizzacli can play."),
]
_RULES = [
    Option("For children", _CHILDREN, "A short game with simpler rules."),
    Option("The usual rules", seating.DEFAULT_BOT),
]


class _BackError(Exception):
    """Raised when the user wants to return to the menu's previous question."""


def ask_config(ui: UI, given: PlayConfig) -> PlayConfig:
    """Asks for the settings that the flags left open. The plain UI asks only for the game, as scripts expect."""
    if not ui.is_full_screen:
        return replace(given, game=_ask_game_plainly(ui))
    steps: list[Callable[[UI, PlayConfig], PlayConfig]] = [
        _ask_game,
        _ask_humans,
        _ask_names,
        _ask_bot_count,
        _ask_level,
    ]
    config, step, asked = given, 0, list[tuple[int, PlayConfig]]()
    while step < len(steps) and config.resume is None:
        try:
            answered = steps[step](ui, config)
        except _BackError:
            step, config = asked.pop()
            continue
        if answered is not config:  # A step that asks nothing returns its argument, and going back skips it.
            asked.append((step, config))
        step, config = step + 1, answered
    return config


def _ask_game_plainly(ui: UI) -> str | None:
    def read(text: str) -> str:
        number = fields.as_whole(text)
        if number is None:
            return registry.game_name(text)
        return list(registry.GAMES)[fields.read_whole(number, 1, len(registry.GAMES)) - 1]

    for number, game in enumerate(registry.all_games(), 1):
        ui.write(f"{number}. {game.name:8} {game.summary}")
    try:
        return ui.ask("Which game?", read)
    except EOFError:
        return None


def _choose(ui: UI, task: str, options: list[Option], default: int = 0, can_go_back: bool = True) -> str:
    answer = ui.read(Question("", task, options=options, default=default, can_go_back=can_go_back))
    if answer == BACK:
        raise _BackError
    return answer


def _ask_game(ui: UI, config: PlayConfig) -> PlayConfig:
    options = [Option(game.title, game.name, game.summary) for game in registry.all_games()]
    is_settled = config.bots or config.names or config.options or config.players or config.humans or config.for_children
    path, record = (None if is_settled else seating.recent_unfinished_game()) or (None, None)
    if path and record:
        day = time.strftime("%d %b, %H:%M", time.localtime(path.stat().st_mtime)).lstrip("0")
        options.insert(0, Option("Go on", _GO_ON, f"{record.now.game.title} of {day}: {listing(record.now.labels)}"))
    answer = _choose(ui, "What shall we play?", options, can_go_back=False)
    return replace(config, resume=path) if answer == _GO_ON else replace(config, game=answer)


def _ask_humans(ui: UI, config: PlayConfig) -> PlayConfig:
    if config.humans is not None or config.names:
        return config
    most = config.players or seating.named_game(config.game).players[-1] - len(config.bots)
    options = [Option("Just me", "1"), *(Option(f"{count} of us", str(count)) for count in range(2, most + 1))]
    return replace(config, humans=int(_choose(ui, "Who is playing at this keyboard?", options)))


def _ask_names(ui: UI, config: PlayConfig) -> PlayConfig:
    def read(text: str) -> list[str]:
        if text == BACK:
            raise _BackError
        names = [fields.read_text(name.strip(), limits.NAME_LENGTH) for name in text.split(",") if name.strip()]
        if len(names) not in (0, config.human_count):
            raise InputError(
                f"that is {plural(len(names), 'name')} for {config.human_count} players. Put commas between them"
            )
        return names

    if config.human_count < 2 or config.names:
        return config
    return replace(
        config,
        names=ui.ask("What are your names? Type them like Ada, Bo, or just press Enter.", read, can_go_back=True),
    )


def _ask_bot_count(ui: UI, config: PlayConfig) -> PlayConfig:
    if config.players or config.bots:
        return config
    game = seating.named_game(config.game)
    sizes = [size for size in seating.table_sizes(game, config.options) if size >= config.human_count]
    if len(sizes) < 2:
        return config
    options = [
        Option(plural(size - config.human_count, "bot") if size > config.human_count else "None", str(size))
        for size in sizes
    ]
    usual = max(config.human_count, game.usual_players)
    default = sizes.index(usual) if usual in sizes else 0
    return replace(config, players=int(_choose(ui, "How many bots join in?", options, default)))


def _ask_level(ui: UI, config: PlayConfig) -> PlayConfig:
    if config.bots or config.for_children:
        return config
    has_bots = (config.players or seating.named_game(config.game).usual_players) > config.human_count
    level = _choose(ui, "How hard should it be?", _LEVELS if has_bots else _RULES, 2 if has_bots else 1)
    if level == _CHILDREN:
        return replace(config, for_children=True)
    return replace(config, bots=[level] if has_bots else [])
