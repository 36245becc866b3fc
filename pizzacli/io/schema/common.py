"""The models and readers for the keys that the position files of all games have."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.core import bits
from pizzacli.core.state import State
from pizzacli.errors import InputError, at, listing, quote, suggest
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import UNKNOWN, FileModel, MoveText, SeatName
from pizzacli.io.text.safe import fold

FORMAT = 1


def _read_format(value: Any) -> int:
    version = fields.read_whole(value, 1, limits.POINTS)
    if version > FORMAT:
        raise InputError(f"format {version} is newer than this pizzacli, which reads format {FORMAT}; upgrade it")
    return version


Format = Annotated[int, fields.Reads(_read_format, {"const": FORMAT})]


class PlayerModel(FileModel):
    name: Annotated[str | None, fields.text(limits.NAME_LENGTH)] = Field(None, description="What to call this seat.")


class PositionModel(FileModel):
    """Each game adds `players`, `options` and its own keys."""

    format: Format = Field(FORMAT, description="The version of the file format. Always written.")
    id: Annotated[Any, fields.Reads(fields.read_id, {"type": ["string", "number"]})] = Field(
        None, description="Your own label, which comes back in a batch's row. It has no effect on the game."
    )
    game: str = Field(description="Which game this is.")
    to_move: SeatName = Field(1, description="The seat that decides next: a number from 1, or a name.")
    starter: SeatName = Field(1, description="The seat that started the round.")
    winners: list[SeatName] | None = Field(None, description="In a finished game, the seats that won.")
    resigned: SeatName = Field(None, description="The seat that ended the game here by resigning.")
    history: list[MoveText] | None = Field(
        None, description="The round's latest public moves. `apply` adds to it if it is there."
    )

    @functools.cached_property
    def doubts(self) -> list[InputError]:
        """The list to which a game's reader adds why no game could have led here. Such a file still opens."""
        return []


def read_seat(value: Any, players: Sequence[PlayerModel]) -> int:
    """Returns the seat, from 0, that a file's number or name stands for."""
    names = [fold(player.name or "") for player in players]
    seats = {seat for seat, name in enumerate(names) if name and isinstance(value, str) and name == fold(value)}
    exact = {seat for seat in seats if players[seat].name == value}
    seats = exact or seats
    number = fields.as_whole(value)
    if number is not None and 1 <= number <= len(players):
        seats.add(number - 1)
    if len(seats) > 1:
        numbers = listing((seat + 1 for seat in sorted(seats)), "or")
        raise InputError(f"{quote(value)} could be seat {numbers}; give the seat's number, without quotes")
    if not seats:
        hint = f"use a number from 1 to {len(players)}"
        if number is None and any(names):
            hint = suggest(value, filter(None, names))
        raise InputError(f"there is no seat {quote(value)}; {hint}")
    return seats.pop()


def read_seat_number(text: str, players: int) -> int:
    """Returns the seat, from 0, for a seat's number in the text of a move."""
    number = fields.as_whole(text)
    if number is None or not 1 <= number <= players:
        raise InputError(f"{quote(text)} is not a seat; use 1 to {players}")
    return number - 1


def seat_called(text: str, names: Sequence[str]) -> int | None:
    """Returns the seat, from 0, that a name or a text like "player 3" stands for, if any."""
    word, folded = fold(text), [fold(name) for name in names]
    number = re.fullmatch(r"(?:seat|player|p) ?([1-9])", word)
    if folded.count(word) == 1:
        return folded.index(word)
    return int(number[1]) - 1 if number and int(number[1]) <= len(names) else None


def name_to_type(seat: int, names: Sequence[str]) -> str:
    """Returns what to call a seat within a move: its name, unless that is ambiguous, or else its number."""
    for name in (names[seat], f"seat {seat + 1}"):
        is_plain = re.fullmatch(r"[^\W\d_]+(?:[ -]\w+)*", name) and not {"to", "for", "pizza"} & {*fold(name).split()}
        if is_plain and seat_called(name, names) == seat:
            return name
    return str(seat + 1)


def read_turn(state: State, model: PositionModel, players: Sequence[PlayerModel]) -> None:
    """Copies from the model to the state who is to move, who started and who has won."""
    with at("to_move"):
        state.to_move = read_seat(model.to_move, players)
    with at("starter"):
        state.starter = read_seat(model.starter, players)
    if model.winners is not None:
        with at("winners"):
            state.finish(bits.mask_of(fields.read_list(model.winners, lambda seat: read_seat(seat, players))))


def check_winners(state: State, winners: int) -> None:
    """Raises InputError if the game is over and its winners differ from this bit mask of seats."""
    if state.over and state.winners != winners:
        seats = [seat + 1 for seat in bits.members(winners)]
        hint = f"the winners would be {seats}" if seats else "the game is not over; leave the key out"
        raise InputError(f"this does not agree with the rest of the position: {hint}", "winners")


@dataclass(frozen=True)
class Hand:
    """Cards as a file gives them: a list that may hold "?", or a count."""

    known: list[int]
    unknown: int
    secret: bool  # Whether cards that are drawn into it stay unknown.

    @property
    def size(self) -> int:
        return len(self.known) + self.unknown


def read_hand(value: Any, read_card: Callable[[Any], int], most: int) -> Hand:
    """Reads a hand of at most `most` cards from a list, from text with separators, or from a count."""
    if isinstance(value, str) and fields.as_whole(value) is None and value.strip():
        value = re.split(r"\s*[,;]\s*" if re.search("[,;]", value) else r"\s+", value.strip(" ,;"))
    if not isinstance(value, list):
        count = fields.as_whole(value)
        if count is None or not 0 <= count <= most:
            raise InputError(f"expected a list in square brackets, or a count from 0 to {most}, not {quote(value)}")
        return Hand([], count, secret=True)
    if len(value) > most:
        raise InputError(f"{len(value):,} cards are too many; at most {most} can be held")
    cards = fields.read_list(value, lambda card: None if fields.is_unknown(card) else read_card(card))
    return Hand([card for card in cards if card is not None], cards.count(None), secret=None in cards)


def write_hand(known: list[Any], unknown: int, secret: bool) -> Any:
    """Returns a hand's JSON: a count if it is secret and wholly unknown, and otherwise a list."""
    return unknown if secret and not known else [*known, *[UNKNOWN] * unknown]


class CardCounter:
    """Counts the cards that a position mentions, and refuses more copies than the game has."""

    def __init__(self, copies: Callable[[int], int], name: Callable[[int], str]) -> None:
        self._copies = copies
        self._name = name
        self._places: dict[int, str] = {}
        self.taken: Counter[int] = Counter()

    def take(self, card: int, place: str) -> int:
        """Counts a card and returns it. `place`, such as "in seat 1's hand", is for the error if it comes again."""
        self.taken[card] += 1
        copies = self._copies(card)
        if self.taken[card] > copies == 1:
            raise InputError(f"{self._name(card)} appears twice: it is also {self._places[card]}; remove one")
        if self.taken[card] > copies:
            raise InputError(
                f"{self._name(card)} appears more than the {copies} times that the game has it; remove one"
            )
        self._places[card] = place
        return card
