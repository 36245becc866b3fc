"""Remembers who plays at this keyboard, and asks for their names."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import StringConstraints

from pizzacli import limits
from pizzacli.app.history.saved import YOU
from pizzacli.app.session.ui import BACK, UI, BackError, Option
from pizzacli.errors import InputError, listing, plural
from pizzacli.io.files.store import Store
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import fold, safe

_MOST_NAMES = 6  # So many names fit into the menu.
_NEW, _NAMELESS = "new name", "no name"
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]


@dataclass(frozen=True)
class _Remembered:
    player: _Name | None = None  # The person whom the menu addresses.
    group: tuple[_Name, ...] = ()  # The people who last played together.
    known: tuple[_Name, ...] = ()  # The latest comes first.

    def knowing(self, names: list[str]) -> "_Remembered":
        others = [name for name in self.known if fold(name) not in map(fold, names)]
        return replace(self, known=(*names, *others)[:_MOST_NAMES])


def _store(warn: Callable[[str], None]) -> Store[_Remembered]:
    return Store("menu/people.json", _Remembered, "the list of players", warn)


def remembered_player() -> str | None:
    """Returns the name that the menu remembers, if there is one. Only the menu warns about a damaged list."""
    return _store(lambda warning: None).load().player


def _read_names(text: str, count: int) -> list[str]:
    if text == BACK:
        raise BackError
    names = [fields.read_text(name.strip(), limits.NAME_LENGTH) for name in text.split(",") if name.strip()]
    if len(names) not in (0, count):
        remedy = "Put commas between them" if count > 1 else "Leave the comma out"
        raise InputError(f"that is {plural(len(names), 'name')} for {plural(count, 'player')}. {remedy}")
    return names


class People:
    """The names that the menu has been told, in this run or in earlier ones."""

    def __init__(self, ui: UI) -> None:
        self._ui, self._store = ui, _store(ui.warn)
        self._remembered = self._store.load()

    @property
    def player(self) -> str | None:
        return self._remembered.player

    def _keep(self, remembered: _Remembered) -> None:
        if remembered != self._remembered:
            self._remembered = remembered
            self._store.update(lambda _: remembered)

    def set_player(self, name: str | None) -> None:
        names = [name] if name and fold(name) != YOU else []
        self._keep(replace(self._remembered.knowing(names), player=names[0] if names else None))

    def ask_player(self) -> None:
        """Asks who is playing: somebody known, somebody new, or a person without a name."""
        known = {f"name {number}": name for number, name in enumerate(self._remembered.known)}
        options = [Option(safe(name), answer) for answer, name in known.items()]
        options += [Option("Somebody new", _NEW), Option("No name", _NAMELESS, 'The games count for "you".')]
        answer = self._ui.choose("Who is playing?", options) if known else _NEW
        if answer != _NEW:
            self.set_player(known.get(answer))
        elif names := self._ui.ask("What is your name?", lambda text: _read_names(text, 1), can_go_back=True):
            self.set_player(names[0])

    def ask_group(self, count: int) -> list[str]:
        """Asks for the names of several people. Enter keeps those of the last group, if it was as large."""
        usual = list(self._remembered.group) if len(self._remembered.group) == count else []
        enter = f"press Enter for {listing(map(safe, usual))}" if usual else "just press Enter"
        question = f"What are your names? Type them like Ada, Bo, or {enter}."
        names = self._ui.ask(question, lambda text: _read_names(text, count), can_go_back=True) or usual
        if names:
            self._keep(replace(self._remembered.knowing(names), group=tuple(names)))
        return names
