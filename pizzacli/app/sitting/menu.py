"""Asks what to play, who is playing and how hard it should be."""

import time
from collections.abc import Callable
from dataclasses import replace

from pizzacli import limits, registry
from pizzacli.app import seating
from pizzacli.app.sitting.front import BACK, Front, Option, Question
from pizzacli.app.sitting.starting import Wishes
from pizzacli.errors import InputError, listing, plural
from pizzacli.io.game import io_for, teaching_for
from pizzacli.io.schema import fields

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
