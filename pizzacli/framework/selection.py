"""Follows a player's picks on a table until they add up to one of the game's choices."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable, Sequence

from pizzacli.core.state import CHANCE
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import teaching_for
from pizzacli.io.scene import Button, Choice, Scene

_MOST_OUTCOMES = 12  # of a chance event, to offer as buttons


def scene_of(position: Position, seat: int) -> Scene:
    """All that the position shows, from the chair of this seat."""
    return teaching_for(position.state.game).scene(position.state, position.labels, seat)


def choices_of(position: Position, scene: Scene, with_slips: bool = False) -> list[Choice]:
    """Without those that need a card which the scene does not show."""
    state, teaching = position.state, teaching_for(position.state.game)
    if state.over:
        return []
    if state.actor() == CHANCE:
        outcomes = list(itertools.islice(state.moves(), _MOST_OUTCOMES + 1))
        texts = [position.format(each).partition(" ") for each in outcomes if len(outcomes) <= _MOST_OUTCOMES]
        return [Choice(each, [[Button(rest)]], verb) for each, (verb, _, rest) in zip(outcomes, texts, strict=False)]
    shown = {piece.key for area in scene.areas for row in area.rows for piece in row.pieces}
    return [
        choice
        for choice in [*teaching.choices(state, position.labels), *(teaching.slips(state) if with_slips else ())]
        if all(key in shown or isinstance(key, Button) for step in choice.steps for key in step)
    ]


def wanted(choice: Choice, picks: Sequence[Hashable]) -> list[Hashable] | None:
    """The keys with which the choice can go on: none if it is complete, and None if the picks do not begin it."""
    for step in choice.steps:
        made, picks = Counter(picks[: len(step)]), picks[len(step) :]
        if made - Counter(step):
            return None
        if left := Counter(step) - made:
            return list(left)
    return None if picks else []


class Picking:
    def __init__(self, choices: Sequence[Choice] = ()) -> None:
        self._choices = choices
        self.restart()

    def restart(self) -> None:
        self.picks: list[Hashable] = []
        self._narrow(self._choices)

    def take_back(self, key: Hashable) -> None:
        """The other picks stay if they still begin the same kind of move."""
        self.picks = [each for each in self.picks if each != key]
        alike = [choice for choice in self._choices if choice.hint == self.hint and wanted(choice, self.picks)]
        if self.picks and alike:
            self._narrow(alike)
        else:
            self.restart()

    def written(self, text: str) -> list[Hashable]:
        """The keys of the cards that a calculation uses so far."""
        cards = {choice.result: choice.steps[0][0] for choice in self._choices if isinstance(choice.result, str)}
        return [cards[number] for number in re.findall(r"\[\d+\]|\d+", text) if number in cards]

    def pick(self, key: Hashable) -> Choice | None:
        """Takes one of the `offers`. If that completes a choice, returns it and begins again."""
        self.picks.append(key)
        done = next((choice for choice in self.offers[key] if wanted(choice, self.picks) == []), None)
        if done:
            self.restart()
        else:
            self._narrow(self.offers[key])
        return done

    def _narrow(self, choices: Sequence[Choice]) -> None:
        self.offers: dict[Hashable, list[Choice]] = {}  # what can be picked next, with the choices it leads to
        for choice in choices:
            for key in wanted(choice, self.picks) or ():
                self.offers.setdefault(key, []).append(choice)
        hints = {choice.hint for choice in choices}
        self.hint = hints.pop() if len(hints) == 1 else ""
