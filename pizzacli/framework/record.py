"""The record of a game: its start and every move since, chance included, so that it replays exactly.

A seat that has resigned loses, together with its team, and the others share the win.
"""

import datetime
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.arithmetic.operators import SIGNS
from pizzacli.core.state import MAX_PLAYERS
from pizzacli.errors import InputError, at, quote
from pizzacli.framework.position import Position, SharedHistory, history_entries
from pizzacli.io.files import jsontext
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import FORMAT, Format
from pizzacli.io.schema.fields import FileModel

DATE = "%Y-%m-%d %H:%M"
# The kinds of help that a person can use during a game. "bots" means that the bots were replaced on resuming it.
HELP = ("hint", "guide", "tutor", "undo", "bots")
_SIGNS = list(SIGNS.values())


class Sum(NamedTuple):
    """A calculation with at least one operator that a person entered for a pizza, right or wrong."""

    seat: int  # Counted from 0.
    place: int  # How many moves came before it.
    is_right: bool
    seconds: float  # How long the person had been asked for this move.
    operators: tuple[str, ...]
    date: datetime.datetime

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat + 1,
            "number": self.place + 1,
            "right": self.is_right,
            "seconds": self.seconds,
            "operators": list(self.operators),
            "date": self.date.strftime(DATE),
        }


def _read_seconds(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= limits.SECONDS:
        raise InputError(f"expected a number of seconds from 0 to {limits.SECONDS:,}, not {quote(value)}")
    return float(value)


def _read_operators(value: Any) -> tuple[str, ...]:
    return tuple(fields.read_list(value, lambda sign: _SIGNS[fields.read_word(sign, _SIGNS)]))


def _read_date(value: Any) -> datetime.datetime:
    try:
        return datetime.datetime.strptime(value.strip(), DATE)
    except (AttributeError, ValueError):
        raise InputError(f'expected a date like "2025-03-14 16:05", not {quote(value)}') from None


class SumModel(FileModel):
    """A calculation that a person typed, kept for `stats`."""

    seat: Annotated[int, fields.whole(1, MAX_PLAYERS)] = Field(description="Whose it was.")
    number: Annotated[int, fields.whole(1, limits.RECORD_MOVES + 1)] = Field(description="Of the move that was due.")
    right: fields.Bool = Field(description="Whether it made the pizza.")
    seconds: Annotated[float, fields.Reads(_read_seconds, {"type": "number"})] = Field(
        description="Since the turn began."
    )
    operators: Annotated[tuple[str, ...], fields.Reads(_read_operators, fields.list_of({"enum": _SIGNS}))] = Field(
        description="Those in it."
    )
    date: Annotated[datetime.datetime, fields.Reads(_read_date, fields.TEXT)] = Field(description="In local time.")

    def read(self) -> Sum:
        return Sum(self.seat - 1, self.number - 1, self.right, self.seconds, self.operators, self.date)


BotName = Annotated[str, fields.text(limits.MOVE_LENGTH)]


def _read_rate(value: Any) -> float | None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1):
        raise InputError(f"expected a number from 0 to 1, or null, not {quote(value)}")
    return None if value is None else float(value)


Rate = Annotated[float | None, fields.Reads(_read_rate, fields.either({"type": "number"}, {"type": "null"}))]


class ReviewSummary(FileModel):
    """What `review` found, kept for `stats`."""

    moves: fields.Points = Field(description="How many moves the record had. With another number, this is ignored.")
    error_rates: list[Rate] = Field(description="For each seat.")


class BudgetModel(FileModel):
    """The limits that the user set on a bot's search."""

    sims: Annotated[int | None, fields.whole(1, limits.SIMS)] = Field(None, description="Simulations for each move.")
    time: Annotated[float | None, fields.Reads(_read_seconds, {"type": "number"})] = Field(
        None, description="Seconds for each move."
    )


def _read_help(value: Any) -> set[str]:
    return set(fields.read_list([] if value is None else value, lambda word: HELP[fields.read_word(word, HELP)]))


HelpUsed = Annotated[set[str], fields.Reads(_read_help, fields.list_of({"enum": list(HELP)}))]


class RecordModel(FileModel):
    """A game from its start."""

    format: Format = Field(FORMAT, description="The version of the file format. Always written.")
    bots: list[BotName | None] | None = Field(None, description="The bot in each seat, or null for a person.")
    budgets: list[BudgetModel | None] | None = Field(
        None, description="For each seat, the budget that the user gave its bot, or null for the bot's own."
    )
    help: list[HelpUsed] | None = Field(None, description="For each seat, the help that its person used.")
    resigned: Annotated[int | None, fields.whole(1, MAX_PLAYERS)] = Field(
        None, description="The seat that resigned after the last move, which ended the game."
    )
    real_time: fields.Bool = Field(
        False, description="Whether it was played in real time, so that passes were not chosen."
    )
    children: fields.Bool = Field(False, description="Whether it was played under the children's preset.")
    assisted: Annotated[int | None, fields.whole(1, MAX_PLAYERS)] = Field(
        None, description="The seat that `assist` advised."
    )
    seed: Annotated[int | None, fields.whole(0, limits.SEED)] = Field(
        None, description="What the luck still to come follows from, if `play` goes on with the game."
    )
    review: ReviewSummary | None = Field(None, description="What the last review found.")
    sums: Annotated[list[SumModel], Field(fail_fast=True)] | None = Field(
        None, description="The calculations that people typed, right or wrong."
    )
    start: Annotated[Any, fields.unchecked({"type": "object"})] = Field(
        description="The position before the first move."
    )
    moves: Annotated[list[Any], Field(json_schema_extra={"items": fields.TEXT})] = Field(
        description="Every move and chance outcome, in order."
    )

    def check_seats(self, players: int) -> None:
        """Raises InputError if a key does not fit a table with so many seats."""
        for key, entries in {"bots": self.bots, "budgets": self.budgets, "help": self.help}.items():
            if entries and len(entries) != players:
                raise InputError(f"expected one entry for each of the {players} seats", key)
        seats = {"assisted": self.assisted, "resigned": self.resigned}
        seats |= {f"sums[{index}].seat": each.seat for index, each in enumerate(self.sums or ())}
        for key, seat in seats.items():
            if seat and seat > players:
                raise InputError(f"there are only {players} seats", key)


def _budget_json(budget: Budget | None) -> dict[str, float] | None:
    if budget is None:
        return None
    return {key: limit for key, limit in {"sims": budget.sims, "time": budget.seconds}.items() if limit is not None}


@dataclass
class Record:
    """A game in memory, with every position that it has passed through."""

    positions: list[Position]  # The start, and the position after each move.
    bots: list[str | None]  # The bot in each seat, or None for a person.
    real_time: bool = False
    assisted: int | None = None  # The seat, from 0, that `assist` advised.
    moves: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    review: list[float | None] | None = None  # Each seat's error rate, if exactly these moves were reviewed.
    seed: int | None = None  # It decides the chance events still to come.
    sums: list[Sum] = field(default_factory=list)
    for_children: bool = False
    budgets: dict[int, Budget] = field(default_factory=dict)  # By seat, where the user has changed a bot's budget.
    # The kinds of HELP by seat. The copies that `until` makes share this, so that neither undo nor redo forgets any.
    help: dict[int, set[str]] = field(default_factory=dict)
    resigned: int | None = None  # The seat, from 0, that resigned after the last move.

    @classmethod
    def from_json(cls, data: Any, read_start: Callable[[Any], Position]) -> "Record":
        """Reads and replays a record file. `read_start` reads its first position, of whatever game."""
        if {"game", "players"} <= set(fields.tidy_keys(data)):
            raise InputError("this is a position, not the record of a game")
        model = fields.validate(RecordModel, data)
        with at("start"):
            start = read_start(model.start)
        model.check_seats(start.state.players)
        bots = model.bots or [None] * start.state.players
        record = cls([start], bots, model.real_time, model.assisted and model.assisted - 1, seed=model.seed)
        record.for_children = model.children
        record.budgets = {seat: Budget(each.sims, each.time) for seat, each in enumerate(model.budgets or ()) if each}
        record.help = {seat: kinds for seat, kinds in enumerate(model.help or ()) if kinds}
        record.sums = [each.read() for each in model.sums or ()]
        record.replay(model.moves)
        if model.resigned:
            with at("resigned"):
                record.resign(model.resigned - 1)
        if model.review and (model.review.moves, len(model.review.error_rates)) == (len(record.moves), len(bots)):
            record.review = model.review.error_rates
        return record

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"format": FORMAT, "bots": self.bots}
        seats = range(len(self.bots))
        if self.budgets:
            data["budgets"] = [_budget_json(self.budgets.get(seat)) for seat in seats]
        if self.help:
            data["help"] = [[kind for kind in HELP if kind in self.help.get(seat, ())] for seat in seats]
        if self.resigned is not None:
            data["resigned"] = self.resigned + 1
        if self.real_time:
            data["real_time"] = True
        if self.for_children:
            data["children"] = True
        if self.assisted is not None:
            data["assisted"] = self.assisted + 1
        if self.seed is not None:
            data["seed"] = self.seed
        if self.review is not None:
            data["review"] = {"moves": len(self.moves), "error_rates": self.review}
        data |= {"start": self.positions[0].to_json(), "moves": self.texts}
        if self.sums:
            data["sums"] = [each.to_json() for each in self.sums]
        return data

    def to_text(self) -> str:
        return jsontext.dump(self.to_json()) + "\n"

    @property
    def now(self) -> Position:
        """The position after the last move. If a seat has resigned, the game is over in it."""
        return self._with_resignation(self.positions[-1])

    def _with_resignation(self, last: Position) -> Position:
        return last if self.resigned is None else last.after_resigning(self.resigned)

    def resign(self, seat: int) -> None:
        """Ends the game as a loss for this seat, from 0. Raises InputError if it is over already."""
        self.resigned = self.now.after_resigning(seat).resigned

    def note_help(self, seat: int, kind: str) -> None:
        """Notes that the person in this seat, from 0, has used one of the kinds of HELP."""
        self.help.setdefault(seat, set()).add(kind)

    def is_childs_calculation(self, place: int) -> bool:
        """Returns whether the move at this index is a child's correct calculation, which is never criticised."""
        state = self.positions[place].state
        is_child = self.for_children and state.current_player() >= 0 and self.bots[state.current_player()] is None
        return is_child and self.now.game.tutorial.is_calculation(state, self.moves[place])

    def add(self, move: int, text: str = "") -> None:
        """Appends a legal move. `text` is how the file spells it, by default its standard text."""
        self.review = None
        self.texts.append(text or self.now.format(move))
        self.moves.append(move)
        # A history in each position would make a long record's memory grow with the square of its length.
        self.positions.append(replace(self.now, history=None).after(move))

    def with_history(self, moves: int) -> Position:
        """Returns the position after so many moves, with the `history` from which advice infers hidden cards."""
        position = self.now if moves == len(self.moves) else self.positions[moves]
        if not moves:
            return position
        history = next(itertools.islice(self._histories(), moves - 1, None))
        return replace(position, history=history, writes_history=True)

    def positions_with_history(self) -> list[Position]:
        """Returns the start and the position after each move. Their histories share their memory."""
        later = zip(self.positions[1:], self._histories(), strict=True)
        *earlier, last = [self.positions[0], *(replace(position, history=history) for position, history in later)]
        return [*earlier, self._with_resignation(last)]

    def _histories(self) -> Iterator[SharedHistory]:
        """Yields the round's history after each move."""
        entries = list(self.positions[0].history or ())
        for (before, after), move in zip(itertools.pairwise(self.positions), self.moves, strict=True):
            if after.state.round == before.state.round:
                entries += history_entries(self.now.game.notation, before.state, move)
            else:
                entries = []
            yield SharedHistory(entries, len(entries))

    def replay(self, texts: Sequence[Any]) -> None:
        """Adds moves from their texts. An error names the first bad one by its number in the game."""
        for text in texts:
            try:
                self.add(self.now.parse_quoting(fields.read_text(text, limits.MOVE_LENGTH)), text)
            except InputError as error:
                raise InputError(f"move {len(self.moves) + 1}, {error.message}", f"moves[{len(self.moves)}]") from None

    def until(self, moves: int) -> "Record":
        """Returns a copy with only the first so many moves, in which nobody has resigned."""
        return replace(
            self,
            positions=self.positions[: moves + 1],
            moves=self.moves[:moves],
            texts=self.texts[:moves],
            review=None,
            resigned=None,
            sums=[each for each in self.sums if each.place < moves],
        )
