"""Turns a player's clicks on the pieces and buttons of a scene into a move."""

import itertools
import re
from collections import Counter
from collections.abc import Hashable, Sequence

from pizzacli.core.state import CHANCE
from pizzacli.framework.position import Position
from pizzacli.io.scene import Button, Choice, Scene, by_button

_MOST_OUTCOMES = 12  # A chance event with more outcomes gets no buttons.
_MOST_BUTTONS = 100  # Further moves of a game without `Renderer.choices` must be typed.


def scene_of(position: Position, seat: int) -> Scene:
    """Returns the scene as it looks from a seat's chair. It hides nothing that the position holds."""
    return position.game.renderer.scene(position.state, position.labels, seat)


def choices_of(position: Position, scene: Scene, with_slips: bool = False) -> list[Choice]:
    """Returns the choices that can be clicked in the scene. `with_slips` adds wrong calculations."""
    state, renderer = position.state, position.game.renderer
    if state.over:
        return []
    if state.current_player() == CHANCE:
        outcomes = list(itertools.islice(state.legal_moves(), _MOST_OUTCOMES + 1))
        texts = [position.format(each).partition(" ") for each in outcomes if len(outcomes) <= _MOST_OUTCOMES]
        return [Choice(each, [[Button(rest)]], verb) for each, (verb, _, rest) in zip(outcomes, texts, strict=False)]
    choices = renderer.choices(state, position.labels)
    if choices is None:
        return [by_button(move, position.spoken(move)) for move in itertools.islice(state.legal_moves(), _MOST_BUTTONS)]
    shown = {piece.key for area in scene.areas for row in area.rows for piece in row.pieces}
    return [
        choice
        for choice in [*choices, *(renderer.wrong_choices(state) if with_slips else ())]
        if all(key in shown or isinstance(key, Button) for step in choice.steps for key in step)
    ]


def next_keys(choice: Choice, picks: Sequence[Hashable]) -> list[Hashable] | None:
    """Returns the keys that can continue a choice: none if it is complete, and None if the picks do not start it."""
    for step in choice.steps:
        made, picks = Counter(picks[: len(step)]), picks[len(step) :]
        if made - Counter(step):
            return None
        if left := Counter(step) - made:
            return list(left)
    return None if picks else []


class Selection:
    """Tracks the keys that have been picked so far, and which can be picked next."""

    def __init__(self, choices: Sequence[Choice] = ()) -> None:
        self._choices = choices
        self.restart()

    def restart(self) -> None:
        self.picks: list[Hashable] = []
        self._narrow(self._choices)

    def take_back(self, key: Hashable) -> None:
        """Removes a pick. The other picks stay if they still start a move."""
        self.picks = [each for each in self.picks if each != key]
        alike = [choice for choice in self._choices if next_keys(choice, self.picks)]
        if self.picks and alike:
            self._narrow(alike)
        else:
            self.restart()

    def can_start_with(self, key: Hashable) -> bool:
        return any(next_keys(choice, [key]) is not None for choice in self._choices)

    def written(self, text: str) -> list[Hashable]:
        """Returns the keys of the cards that a partly written calculation uses."""
        cards = {choice.result: choice.steps[0][0] for choice in self._choices if isinstance(choice.result, str)}
        return [cards[number] for number in re.findall(r"\[\d+\]|\d+", text) if number in cards]

    def pick(self, key: Hashable) -> Choice | None:
        """Picks one of the keys in `offers`. If that completes a choice, returns the choice and restarts."""
        self.picks.append(key)
        done = next((choice for choice in self.offers[key] if next_keys(choice, self.picks) == []), None)
        if done:
            self.restart()
        else:
            self._narrow(self.offers[key])
        return done

    def _narrow(self, choices: Sequence[Choice]) -> None:
        self.offers: dict[Hashable, list[Choice]] = {}  # Each key that can come next, with its choices.
        for choice in choices:
            for key in next_keys(choice, self.picks) or ():
                self.offers.setdefault(key, []).append(choice)
        hints = {choice.hint for choice in choices}
        self.hint = choices[0].hint if len(hints) == 1 or self.picks else ""
