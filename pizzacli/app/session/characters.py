"""Presents the bots of a game as characters, with a name, a face and a line about their play."""

from collections.abc import Sequence
from string import ascii_uppercase

from pizzacli.app.arena.levels import CHARACTERS, level_number
from pizzacli.errors import listing
from pizzacli.framework.record import Record
from pizzacli.io.scene import Scene
from pizzacli.io.text.safe import fold

_LONGEST_NAME = 20


def bot_names(bots: Sequence[str | None], taken: Sequence[str | None]) -> list[str | None]:
    """Returns a name for each bot, and None for each person.

    A character gets a letter if another seat has the same name, among the bots or in `taken`. A bot that is no level
    always gets its seat's number.
    """
    numbers, used = [level_number(bot) for bot in bots], {fold(name) for name in taken if name}

    def name_of(seat: int, bot: str) -> str:
        number = numbers[seat]
        if number is None:
            return f"{bot.partition(':')[0].title()[:_LONGEST_NAME]} {seat + 1}"
        name = CHARACTERS[number - 1].name
        if numbers.count(number) == 1 and fold(name) not in used:
            return name
        free = [f"{name} {letter}" for letter in ascii_uppercase if fold(f"{name} {letter}") not in used]
        return free[numbers[:seat].count(number)]

    return [None if bot is None else name_of(seat, bot) for seat, bot in enumerate(bots)]


def names_with_faces(record: Record) -> list[str]:
    """Returns each seat's name, followed by its face if it is a character."""
    return [
        name if (number := level_number(bot)) is None else f"{name} {CHARACTERS[number - 1].face}"
        for name, bot in zip(record.now.labels, record.bots, strict=True)
    ]


def with_faces(scene: Scene, record: Record) -> Scene:
    """Returns the scene with a face in the title of each character's area."""
    labels, names = record.now.labels, names_with_faces(record)
    areas = [
        area if area.seat is None else area._replace(title=area.title.replace(labels[area.seat], names[area.seat], 1))
        for area in scene.areas
    ]
    return scene._replace(areas=areas)


def introductions(record: Record) -> list[str]:
    """Returns a line for each level at the table, such as "(o.o) Pip, level 1: A beginner."."""
    names: dict[int, list[str]] = {}
    for name, bot in zip(record.now.labels, record.bots, strict=True):
        if number := level_number(bot):
            names.setdefault(number, []).append(name)
    return [
        f"{CHARACTERS[number - 1].face} {listing(own)}, level {number}: {CHARACTERS[number - 1].line}"
        for number, own in names.items()
    ]
