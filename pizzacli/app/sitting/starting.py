"""From what people ask for to a game, and to the next one like it."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pizzacli import limits
from pizzacli.ai.search.budget import Budget
from pizzacli.app import seating
from pizzacli.app.bots import named_bot
from pizzacli.app.extras import extras_for
from pizzacli.app.new import new_position
from pizzacli.app.sitting.front import Front
from pizzacli.app.sitting.playing import Playing
from pizzacli.app.sitting.racing import Racing
from pizzacli.games.seeds import derive, fresh_seed
from pizzacli.io.files.saving import Saver, default_path, saver_for
from pizzacli.io.position import Position
from pizzacli.io.record import Record


@dataclass(frozen=True)
class Wishes:
    """What `play` is asked for, by flags or in its menu."""

    game: str | None = None
    resume: Path | None = None
    start: str | None = None  # a position's file
    humans: int | None = None
    names: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    players: int | None = None
    seat: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    for_children: bool = False
    tutor: bool = False
    in_turns: bool = False
    save: str | None = None
    budget: Budget = field(default_factory=Budget)
    bot_time: float = limits.BOT_SECONDS
    seed: int | None = None

    @property
    def people(self) -> int:
        return max(1, len(self.names)) if self.humans is None else self.humans


def first_position(wishes: Wishes, seed: int) -> Position:
    game, start = wishes.game, wishes.start
    options = seating.for_children(game, start, wishes.options) if wishes.for_children else wishes.options
    count = wishes.players
    if not start:
        count = seating.count_players(game, count, wishes.people, wishes.bots, options)
    return _shortened(seating.start_position(game, start, count, options, seed), wishes)


def _shortened(position: Position, wishes: Wishes) -> Position:
    if wishes.for_children:
        extras_for(position.state.game).shorten(position.state)
    return position


def sit_down(front: Front, wishes: Wishes) -> Playing:
    """A resumed game keeps its seed, unless another is given."""
    record = None if wishes.resume is None else Record.load(wishes.resume)
    kept = record.seed if record else None
    seed = next(seed for seed in (wishes.seed, kept, fresh_seed()) if seed is not None)
    if record is None:
        bots = wishes.bots or ["easy"] * wishes.for_children
        record = seating.seat_people(first_position(wishes, seed), wishes.people, wishes.seat, bots, wishes.names)
        record.for_children = wishes.for_children
    else:
        seating.check_game(wishes.game, record.now)
        seating.resume_with(record, wishes.bots, wishes.humans)
    game = record.now.state.game
    wants_race = (
        extras_for(game).real_time is not None and None in record.bots and not (wishes.in_turns or wishes.tutor)
    )
    wants_race = wants_race and (wishes.resume is None or record.real_time)
    if wants_race and front.is_terminal and not front.is_screen:
        front.say("The race needs the full screen, so this game is played in turns.")
    return _seated(front, wishes, record, saver_for(game, wishes.save, wishes.resume), seed, wants_race)


def _seated(front: Front, wishes: Wishes, record: Record, saver: Saver, seed: int, wants_race: bool) -> Playing:
    is_race = wants_race and front.is_screen
    record.seed, record.real_time = seed, record.real_time or is_race
    bots = {
        seat: named_bot(name, wishes.budget, wishes.bot_time)
        for seat, name in enumerate(record.bots)
        if name is not None
    }
    return (Racing if is_race else Playing)(front, record, saver, wishes.budget, seed, bots, wishes.tutor)


def play_on(playing: Playing, wishes: Wishes) -> None:
    """The game, and then as many more at the same table as people want. Each gets a file of its own."""
    while playing.run():
        end, seed, path = playing.now, derive(playing.seed, "again"), playing.saver.path
        deal = new_position(end.state.game, end.state.players, end.to_json()["options"], seed)
        record = Record([replace(_shortened(deal, wishes), names=end.names)], playing.record.bots)
        record.for_children = playing.record.for_children
        saver = Saver(path if wishes.save else default_path(end.state.game))
        playing = _seated(playing.front, wishes, record, saver, seed, isinstance(playing, Racing))
        playing.is_introduced = True
