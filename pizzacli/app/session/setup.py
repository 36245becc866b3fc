"""Asks what to play, who is playing and how hard it should be.

From what people ask for to a game, and to the next one like it.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pizzacli import limits, registry
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.positions import new_position
from pizzacli.app.session import seating
from pizzacli.app.session.play import Playing
from pizzacli.app.session.realtime import Racing
from pizzacli.app.session.ui import BACK, Front, Option, Question
from pizzacli.core.seeds import derive, fresh_seed
from pizzacli.errors import InputError, listing, plural
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, default_path, saver_for
from pizzacli.io.interfaces import io_for, teaching_for
from pizzacli.io.schema import fields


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


_CHILDREN, _GO_ON = "children", "go on"
_LEVELS = [
    Option("For children", _CHILDREN, "A short game with simpler rules, and easy bots."),
    Option("Easy", "easy", "For a first game."),
    Option("Normal", "normal", "A good player, who slips now and then."),
    Option("Expert", "expert", "As strong as pizzacli can play."),
]
_RULES = [
    Option("For children", _CHILDREN, "A short game with simpler rules."),
    Option("The usual rules", seating.USUAL_BOT),
]


class _BackError(Exception):
    """The person wants the question before."""


def ask_wishes(front: Front, given: Wishes) -> Wishes:
    """Skips what the flags settle. In lines only the game is asked for, as scripts expect."""
    if not front.is_screen:
        return replace(given, game=_game_in_lines(front))
    steps: list[Callable[[Front, Wishes], Wishes]] = [_game, _people, _names, _rivals, _level]
    wishes, step, asked = given, 0, list[tuple[int, Wishes]]()
    while step < len(steps) and wishes.resume is None:
        try:
            answered = steps[step](front, wishes)
        except _BackError:
            step, wishes = asked.pop()
            continue
        asked += [(step, wishes)] * (answered is not wishes)
        step, wishes = step + 1, answered
    return wishes


def _game_in_lines(front: Front) -> str | None:
    def read(text: str) -> str:
        number = fields.as_whole(text)
        if number is None:
            return registry.game_name(text)
        return registry.GAMES[fields.read_whole(number, 1, len(registry.GAMES)) - 1]

    for number, game in enumerate(registry.GAMES, 1):
        front.write(f"{number}. {game:8} {teaching_for(game).blurb}")
    try:
        return front.ask("Which game?", read)
    except EOFError:
        return None


def _choose(front: Front, task: str, options: list[Option], default: int = 0, can_go_back: bool = True) -> str:
    answer = front.read(Question("", task, options=options, default=default, can_go_back=can_go_back))
    if answer == BACK:
        raise _BackError
    return answer


def _game(front: Front, wishes: Wishes) -> Wishes:
    options = [Option(io_for(game).title, game, teaching_for(game).blurb) for game in registry.GAMES]
    is_settled = wishes.bots or wishes.names or wishes.options or wishes.players or wishes.humans or wishes.for_children
    path, record = (None if is_settled else seating.to_offer()) or (None, None)
    if path and record:
        day = time.strftime("%d %b, %H:%M", time.localtime(path.stat().st_mtime)).lstrip("0")
        options.insert(0, Option("Go on", _GO_ON, f"{record.now.io.title} of {day}: {listing(record.now.labels)}"))
    answer = _choose(front, "What shall we play?", options, can_go_back=False)
    return replace(wishes, resume=path) if answer == _GO_ON else replace(wishes, game=answer)


def _people(front: Front, wishes: Wishes) -> Wishes:
    if wishes.humans is not None or wishes.names:
        return wishes
    most = wishes.players or io_for(seating.named_game(wishes.game)).players[-1] - len(wishes.bots)
    options = [Option("Just me", "1"), *(Option(f"{count} of us", str(count)) for count in range(2, most + 1))]
    return replace(wishes, humans=int(_choose(front, "Who is playing at this keyboard?", options)))


def _names(front: Front, wishes: Wishes) -> Wishes:
    def read(text: str) -> list[str]:
        if text == BACK:
            raise _BackError
        names = [fields.read_text(name.strip(), limits.NAME_LENGTH) for name in text.split(",") if name.strip()]
        if len(names) not in (0, wishes.people):
            raise InputError(f"that is {plural(len(names), 'name')} for {wishes.people}; put commas between them")
        return names

    if wishes.people < 2 or wishes.names:
        return wishes
    return replace(
        wishes, names=front.ask("What are your names? (like Ada, Bo; or just Enter)", read, can_go_back=True)
    )


def _rivals(front: Front, wishes: Wishes) -> Wishes:
    if wishes.players or wishes.bots:
        return wishes
    game = seating.named_game(wishes.game)
    sizes = [size for size in seating.table_sizes(game, wishes.options) if size >= wishes.people]
    if len(sizes) < 2:
        return wishes
    options = [
        Option(plural(size - wishes.people, "bot") if size > wishes.people else "None", str(size)) for size in sizes
    ]
    usual = max(wishes.people, io_for(game).usual_players)
    default = sizes.index(usual) if usual in sizes else 0
    return replace(wishes, players=int(_choose(front, "How many bots join in?", options, default)))


def _level(front: Front, wishes: Wishes) -> Wishes:
    if wishes.bots or wishes.for_children:
        return wishes
    has_bots = (wishes.players or io_for(seating.named_game(wishes.game)).usual_players) > wishes.people
    level = _choose(front, "How hard should it be?", _LEVELS if has_bots else _RULES, 2 if has_bots else 1)
    return replace(wishes, for_children=True) if level == _CHILDREN else replace(wishes, bots=[level] * has_bots)
