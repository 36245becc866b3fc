"""A position: a state with its players' names and its history, read from and written as JSON.

Remembers the moves' texts, since writing them would be most of the cost of stepping through a game.

The legal moves of a position, as text.
"""

import functools
import itertools
import json
import os
import re
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from librt.random import Random

from pizzacli import interrupts, limits, registry
from pizzacli.arithmetic.parser import ALL_ALLOW
from pizzacli.core import bits
from pizzacli.core.seeds import Rng, luck
from pizzacli.core.state import CHANCE, PUBLIC, State, chances
from pizzacli.errors import AmbiguousMoveError, IllegalMoveError, InputError, InvalidMoveError, at, listing, quote
from pizzacli.io.files import disk, jsontext
from pizzacli.io.interfaces import GameIO, Notation, io_for, teaching_for
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import FORMAT, seat_called
from pizzacli.io.text import html
from pizzacli.io.text.grammar import does, naming, sentence
from pizzacli.io.text.layout import bold, for_output, wrap
from pizzacli.io.text.safe import fold, safe


class Moves(Sequence[str], Iterator[str]):
    """A list that is only worked out as far as it is read, since a huge hand has millions. It is an iterator too."""

    def __init__(self, coming: Iterator[str]) -> None:
        self._coming = coming
        self._known: list[str] = []
        self._read = 0  # by `next`

    def _reach(self, count: int | None) -> list[str]:
        self._known.extend(itertools.islice(self._coming, None if count is None else max(0, count - len(self._known))))
        return self._known

    def __getitem__(self, index: Any) -> Any:
        return self._reach(index + 1 if isinstance(index, int) and index >= 0 else None)[index]

    def __len__(self) -> int:
        return len(self._reach(None))

    def __bool__(self) -> bool:
        return bool(self._reach(1))

    def __iter__(self) -> Iterator[str]:
        for place in itertools.count(self._read):
            if place >= len(self._reach(place + 1)):
                return
            yield self._known[place]

    def __next__(self) -> str:
        if self._read >= len(self._reach(self._read + 1)):
            raise StopIteration
        self._read += 1
        return self._known[self._read - 1]


_MOST_TEXTS = 10_000  # in one context


@functools.lru_cache(maxsize=128)
def _known(game: str, context: Hashable) -> dict[int, str]:
    return {}


def spell(notation: Notation[Any], state: State, moves: Iterable[int]) -> list[str]:
    known = _known(state.game, notation.context(state))
    if len(known) > _MOST_TEXTS:
        known.clear()
    return [known.get(move) or known.setdefault(move, notation.format(state, move)) for move in moves]


_NOT_HISTORY = ("draw ?", "show ")  # these only tell of hidden cards, whose count or fate the position keeps
_NAMED_SEAT = re.compile(r"(swap (?:with )?|give .+? to |exchange .+? (?:with|for) )(.+?)(:[^:]*|)")
_EXAMPLES_TRIED = 300
_EXAMPLE_SECONDS = 0.2
_SEAT_IN_PATH = re.compile(r"(?:^|\.)players\[(\d+)\]")


class SharedHistory(NamedTuple):
    """The first entries of a list that several positions of one round share."""

    entries: list[str]
    length: int


class _HistoryField:
    """A dataclass field that may be given a SharedHistory, and is always read as a tuple. Its default is None."""

    def __set__(self, position: "Position", history: SharedHistory | tuple[str, ...] | None) -> None:
        vars(position)["history"] = history

    def __get__(self, position: "Position | None", owner: type) -> tuple[str, ...] | None:
        history = None if position is None else vars(position)["history"]
        return tuple(history.entries[: history.length]) if isinstance(history, SharedHistory) else history


@dataclass(frozen=True, eq=False)
class Position:
    """Never changed: a move gives a new one. Two are equal if their JSON is."""

    state: State
    names: tuple[str | None, ...]
    history: _HistoryField = _HistoryField()  # the round's public moves; None if they are not followed
    notes: tuple[str, ...] = ()  # what was assumed about things that its file left out
    writes_history: bool = True  # a file without one does not gain one
    doubts: tuple[InputError, ...] = ()  # why its file's table cannot have come about; the notes tell them too
    _listed: dict[str, int] = field(default_factory=dict, init=False)  # by `legal_moves`; these need no reading

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(json.dumps(self.to_json()))

    def __getstate__(self) -> dict[str, Any]:
        """Without the dealer, which is made again where it is needed."""
        return {name: value for name, value in vars(self).items() if name != "_deal"}

    def __repr__(self) -> str:
        state = self.state
        scores = ", ".join(str(state.score(seat)) for seat in range(state.players))
        coming = f"{self.labels[self.seat - 1]} to move" if self.seat else "over" if state.over else "chance is next"
        return f"<Position of {self.io.title}: {coming}; scores {scores}>"

    def _repr_html_(self) -> str:
        """The table, for a notebook."""
        scene = teaching_for(self.state.game).scene(self.state, self.labels, self.state.to_move)
        return html.render("notebook.html", title=self.io.title, scene=scene, result=self.is_over and self.result())

    @classmethod
    def of(cls, state: State) -> "Position":
        """A freshly dealt state, at a table without names."""
        return cls(state, (None,) * state.players, io_for(state.game).files.history(state) or ())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Position":
        return cls.from_json(jsontext.parse(disk.read_text(path)))

    @classmethod
    def from_json(cls, data: Any) -> "Position":
        try:
            return cls._read(fields.tidy_keys(data))
        except InputError as error:
            seat = _SEAT_IN_PATH.search(error.field)
            if seat and not error.message.startswith("seat"):
                error.message = f"seat {int(seat[1]) + 1}: {error.message}"
            raise

    @classmethod
    def _read(cls, data: dict[str, Any]) -> "Position":
        if "start" in data and "moves" in data:
            raise InputError("this is the record of a game, not a position")
        if "game" not in data:
            raise InputError(f'"game" is missing; add it, as {listing(registry.GAMES, "or")}', "game")
        game = registry.game_name(data["game"])
        game_io = io_for(game)
        model: Any = fields.validate(game_io.files.model, {**data, "game": game})
        game_io.check_players(len(model.players))
        state = game_io.files.read(model)
        names, notes = tuple(player.name for player in model.players), tuple(game_io.files.assumptions(state, model))
        doubts = () if state.over else tuple(model.doubts)
        warnings = tuple(f"Warning: this table cannot occur: {doubt.message}." for doubt in doubts)
        return cls(state, names, tuple(model.history or ()), warnings + notes, model.history is not None, doubts)

    def to_json(self) -> dict[str, Any]:
        state = self.state
        own = self.io.files.write(state)
        data = {
            "format": FORMAT,
            "game": state.game,
            "to_move": state.to_move + 1,
            "starter": state.starter + 1,
        }
        if state.over:
            data["winners"] = self.winners
        data.update(own)
        data["players"] = [
            player if name is None else {"name": name, **player}
            for name, player in zip(self.names, own["players"], strict=True)
        ]
        if self.history is not None and self.writes_history:
            data["history"] = list(self.history)
        return data

    @property
    def io(self) -> GameIO[Any]:
        return io_for(self.state.game)

    @property
    def labels(self) -> list[str]:
        """What to call each seat, safe to print."""
        return [safe(name) if name and name.strip() else f"player {seat + 1}" for seat, name in enumerate(self.names)]

    @property
    def seat(self) -> int | None:
        """The seat that decides next, from 1. None before a chance event, and once the game is over."""
        return self.state.actor() + 1 if self.state.actor() >= 0 else None

    @property
    def winners(self) -> list[int]:
        return [seat + 1 for seat in bits.members(self.state.winners)]

    @property
    def is_over(self) -> bool:
        return self.state.over

    @property
    def legal_moves(self) -> list[str]:
        moves = list(self.state.moves())
        texts = spell(self.io.notation, self.state, moves)
        self._listed.update(zip(texts, moves, strict=True))
        return texts

    def moves(self) -> Moves:
        """The legal moves or chance outcomes, lazily."""
        return Moves(self.format(move) for move in self.state.moves())

    @property
    def chances(self) -> dict[str, float]:
        """The probability of each outcome of the chance event that is next. Empty at a decision."""
        return dict(zip(self.moves(), chances(self.state), strict=True)) if self.state.actor() == CHANCE else {}

    def apply(self, *moves: str, seed: int | None = None, rng: Rng | None = None, chance: bool = True) -> "Position":
        """The position after the moves. Chance events that they leave open are drawn, unless `chance` is false.

        The same `seed` draws the same again, so for a series of calls give one `rng`.
        """
        for index, move in enumerate(moves):
            if not isinstance(move, str):
                raise InvalidMoveError(
                    f"a move is text, such as one of legal_moves, not {quote(move)}", f"moves[{index}]"
                )
        make_stream = luck(seed, rng, "apply")
        if len(moves) == 1 and (listed := self._listed.get(moves[0])) is not None:
            return self._after(listed, make_stream if chance else None)
        return self.after_texts(moves, make_stream() if chance else None)

    def sample(self, *, seed: int | None = None, rng: Rng | None = None) -> "Position":
        """With the unknown cards dealt, as the history makes them likely. The search deals in the same way."""
        state = self.state.copy()
        self._deal(state, luck(seed, rng, "sample")())
        return replace(self, state=state, notes=())

    @functools.cached_property
    def _deal(self) -> Callable[[State, Random], None]:
        self.io.files.check_whole(self.state)
        return registry.spec(self.state.game).dealer(self.state).deal

    def format(self, move: int) -> str:
        return spell(self.io.notation, self.state, (move,))[0]

    def spoken(self, move: int) -> str:
        """A move as people say it, which `parse` reads too. Pizza Love names its cards: "give 7 for 3 and 4"."""
        speak = self.io.notation.speak
        return speak(self.state, move, self.labels) if speak else self.format(move)

    def parse(self, text: str) -> int:
        """The legal move that the text names, in any letter case and spacing.

        Raises InvalidMoveError if it is no move, AmbiguousMoveError if it could be several, and
        IllegalMoveError if the rules do not allow it here.
        """
        try:
            return self._parse(text)
        except (InvalidMoveError, IllegalMoveError) as error:
            if self.state.over or len(text) > limits.MOVE_LENGTH:
                raise
            what = "a legal move" if self.seat else "one outcome"
            raise type(error)(f'{error.message}; {what} here is "{self.example(text)}"') from None

    def parse_typed(self, text: str) -> int:
        """For a player who is to find the move, so that a refusal says only what was wrong."""
        try:
            return self._parse(text)
        except InputError as error:
            raise type(error)(naming(error.message.replace(ALL_ALLOW, ""), self.labels)) from None

    def addressed(self, error: InputError) -> InputError:
        """The error as the people at the table are told it, with their names."""
        return InputError(naming(error.message, self.labels), error.field)

    def _parse(self, text: str) -> int:
        if len(text) > limits.MOVE_LENGTH:
            raise InvalidMoveError(f"a move may have at most {limits.MOVE_LENGTH:,} characters")
        if self.state.over:
            raise IllegalMoveError("the game is over")
        try:
            move = self.io.notation.hear(self.state, fold(text), self.labels)
            if move is None:
                move = self.io.notation.parse(self.state, self._with_seat_numbers(fold(text)))
            if refusal := self.state.refusal(move):
                raise IllegalMoveError(refusal)
        except InputError as error:
            kind = InvalidMoveError if type(error) is InputError else type(error)
            if kind is AmbiguousMoveError:
                raise
            is_several = kind is InvalidMoveError and ";" in text
            raise kind("give one move at a time" if is_several else error.message.rstrip(".")) from None
        return move

    def example(self, like: str = "") -> str:
        """A legal move, as spoken; if there is one, of the kind that `like` starts with, or with a number as it has."""
        tried = [(self.format(move), move) for move in itertools.islice(self.state.moves(), 1)]
        verb = fold(like).partition(" ")[0]
        verb = "exchange" if self.io.notation.speak and (verb == "give" or "=" in like) else verb
        with interrupts.until(time.monotonic() + _EXAMPLE_SECONDS):
            for move in itertools.islice(self.state.moves(), _EXAMPLES_TRIED if verb else 0):
                tried.append((self.format(move), move))
                if tried[-1][0].startswith(verb):
                    return self.spoken(move)
        has_number = any(map(str.isdigit, like))
        _, move = min(tried, key=lambda each: each[0] == "pass" or (has_number and not any(map(str.isdigit, each[0]))))
        return self.spoken(move)

    def seat_called(self, text: str) -> int | None:
        return seat_called(text, self.labels)

    def _with_seat_numbers(self, text: str) -> str:
        """Where a move names another seat, it may use the name."""
        named = _NAMED_SEAT.fullmatch(text)
        seat = self.seat_called(named[2]) if named and not named[2].isdigit() else None
        return text if named is None or seat is None else f"{named[1]}{seat + 1}{named[3]}"

    def after(self, move: int) -> "Position":
        """The position after one legal move or chance outcome."""
        return self._after(move, None)

    def after_chance(self, rng: Random) -> "Position":
        """The position at the next decision or the game's end, with chance drawn at random."""
        return self._after(self.state.sample(rng), lambda: rng) if self.state.actor() == CHANCE else self

    def _after(self, move: int, make_stream: Callable[[], Random] | None) -> "Position":
        """With a stream, it goes on through the chance events that follow."""
        state, history = self.state.copy(), self.history
        rng = None
        while True:
            if history is not None:
                history += history_entries(state, move)
            round_before = state.round
            state.apply(move)
            if history and state.round != round_before:
                history = ()
            if make_stream is None or state.actor() != CHANCE:
                return Position(state, self.names, history, (), self.writes_history)
            rng = rng or make_stream()
            move = state.sample(rng)

    def after_texts(self, texts: Iterable[str], rng: Random | None) -> "Position":
        """Makes the moves. A chance event that they do not settle is drawn by `rng`, if there is one."""
        position = self
        for index, text in enumerate(texts):
            while rng is not None and position.state.actor() == CHANCE and not position._settles(text):
                position = position.after(position.state.sample(rng))
            with at("moves", index):
                position = position.after(position.parse_quoting(text))
        return position if rng is None else position.after_chance(rng)

    def _settles(self, text: str) -> bool:
        """Whether the text is an outcome of the kind of chance event that is next."""
        return fold(text).partition(" ")[0] == self.chance_word()

    def chance_word(self) -> str:
        """The first word of the outcomes of the chance event that is next."""
        return next(self.moves()).partition(" ")[0]

    def parse_quoting(self, text: str) -> int:
        """Like `parse`, for where there are several moves: an error quotes the one at fault."""
        try:
            return self.parse(text)
        except InputError as error:
            raise type(error)(f"{quote(text)}: {error.message}") from None

    def is_chance(self, text: str) -> bool:
        return fold(text).startswith(self.io.notation.chance_words)

    def view(self, seat: int) -> "Position":
        """What one seat, from 0, may know."""
        return replace(self, state=self.state.view(seat))

    def seen_by(self, seat: int | None) -> "Position":
        """What one seat, from 1, may know. For None, which is the `seat` of a chance event, what all may know."""
        if seat is None:
            return self.view(PUBLIC)
        with at("seat"):
            return self.view(fields.read_whole(seat, 1, self.state.players) - 1)

    def lacking(self, seat: int) -> tuple[str, str] | None:
        """If advice needs more of this seat's own cards: the player's key at fault, and what it lacks."""
        return None if self.state.knows(seat) else self.io.files.unknown_part(self.state, seat)

    def narrate(self, move: int, viewer: int) -> list[str]:
        """What the viewer (a seat from 0, or PUBLIC) learns from the move, in sentences."""
        seen = self.state.observed(move, viewer)
        wording, labels = self.io.wording, self.labels
        told = wording.events(self.state, seen, self.after(move).state, labels)
        if self.seat and wording.report:
            told.insert(0, wording.report(self.state, seen, labels))
        elif self.seat:
            told.insert(0, does(labels[self.seat - 1], wording.advise(self.state, seen, labels)))
        return [sentence(event) for event in told]

    def draw(self, *, colour: bool | None = None) -> str:
        """The table. Unless told, it has colour only if standard output is a terminal that wants it."""
        table = self.io.wording.draw(self.state, self.labels)
        return for_output(f"{table}\n\n{bold(wrap(self.result()))}" if self.state.over else table, colour)

    def result(self) -> str:
        winners = [self.labels[seat - 1] for seat in self.winners]
        if not winners:
            return f"The game is over: {self.io.wording.unwon(self.state)}."
        who = does(winners[0], "win") if len(winners) == 1 else f"{listing(winners)} share the win"
        return f"The game is over: {who}."


def history_entries(state: State, move: int) -> tuple[str, ...]:
    """Returns what a move adds to the history: its public text, or nothing if it only tells of hidden cards."""
    [public] = spell(io_for(state.game).notation, state, (state.observed(move, PUBLIC),))
    return () if public.startswith(_NOT_HISTORY) else (public,)


def check_decision(position: Position) -> None:
    """Refuses a position in which nobody can be advised."""
    state = position.state
    if state.over:
        raise InputError("the game is over, so there is no move to find", "winners")
    if state.actor() == CHANCE:
        example = next(position.moves())
        raise InputError(f'chance comes next, not a decision; apply its outcome first, such as "{example}"', "step")
    if lacking := position.lacking(state.actor()):
        path, what = lacking
        raise InputError(
            f"seat {position.seat} is to move, so advice needs to see {what}; list them, or change to_move",
            f"players[{state.actor()}].{path}",
        )
