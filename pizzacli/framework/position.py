"""The class `Position`: a state together with its game, its players' names and its history."""

import functools
import itertools
import json
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from librt.random import Random

from pizzacli import interrupts, limits
from pizzacli.arithmetic.parser import ALL_OPERATORS_HINT
from pizzacli.core import bits
from pizzacli.core.state import CHANCE, PUBLIC, State, chance_probabilities
from pizzacli.errors import AmbiguousMoveError, IllegalMoveError, InputError, InvalidMoveError, at, listing, quote
from pizzacli.framework.game import AnyGame
from pizzacli.io.interfaces import Notation
from pizzacli.io.rng import Rng, stream_factory
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import FORMAT, read_seat, seat_called
from pizzacli.io.text import html
from pizzacli.io.text.grammar import does, sentence, with_names
from pizzacli.io.text.layout import bold, for_output, wrap
from pizzacli.io.text.safe import fold, safe

_MOST_TEXTS = 10_000  # A cache of move texts is emptied when it grows past this.
_EXAMPLES_TRIED = 300
_EXAMPLE_CHECKPOINTS = 200


@functools.lru_cache(maxsize=128)
def _text_cache(notation: Notation[Any], key: Hashable) -> dict[int, str]:
    """Returns the cache of move texts for one value of `Notation.cache_key`."""
    return {}


def format_moves(notation: Notation[Any], state: State, moves: Iterable[int]) -> list[str]:
    """Returns the moves' texts. They are cached, since formatting would be most of the cost of replaying a game."""
    known = _text_cache(notation, notation.cache_key(state))
    if len(known) > _MOST_TEXTS:
        known.clear()
    return [known.get(move) or known.setdefault(move, notation.format(state, move)) for move in moves]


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
    """An immutable position, in which a move gives a new position. Two are equal if their JSON is, but for `id`."""

    game: AnyGame
    state: State
    names: tuple[str | None, ...]
    history: _HistoryField = _HistoryField()  # The round's public moves, or None if they are not tracked.
    notes: tuple[str, ...] = ()  # Warnings, and what was assumed about keys that the file left out.
    writes_history: bool = True  # It is false for a file without a history, which must not gain one.
    doubts: tuple[InputError, ...] = ()  # Why no game could have led to this table. `notes` has them too.
    resigned: int | None = None  # The seat, from 0, that ended the game here by resigning.
    id: str | float | None = None  # The user's own label, which later positions keep. It has no effect on the game.
    _listed: dict[str, int] = field(
        default_factory=dict, init=False
    )  # Texts from `legal_moves`, which need no parsing.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._table_json() == other._table_json()

    def __hash__(self) -> int:
        return hash(json.dumps(self._table_json()))

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the cached determinizer out of a pickle."""
        return {name: value for name, value in vars(self).items() if name != "_deal"}

    def __repr__(self) -> str:
        state = self.state
        scores = ", ".join(str(state.score(seat)) for seat in range(state.players))
        coming = f"{self.labels[self.seat - 1]} to move" if self.seat else "over" if state.over else "chance is next"
        return f"<Position of {self.game.title}: {coming}; scores {scores}>"

    def _repr_html_(self) -> str:
        """Returns the table as HTML, which a notebook displays."""
        scene = self.game.renderer.scene(self.state, self.labels, self.state.to_move)
        return html.render("notebook.html", title=self.game.title, scene=scene, result=self.is_over and self.result())

    @classmethod
    def of(cls, game: AnyGame, state: State) -> "Position":
        """Wraps a new game's state, with no names for its players."""
        return cls(game, state, (None,) * state.players, game.files.history(state) or ())

    @classmethod
    def from_json(cls, game: AnyGame, data: dict[str, Any]) -> "Position":
        """Reads the keys of a position file of this game. Raises InputError."""
        model: Any = fields.validate(game.files.model, {**data, "game": game.name})
        game.check_players(len(model.players))
        state = game.files.read(model)
        names, notes = tuple(player.name for player in model.players), tuple(game.files.assumptions(state, model))
        doubts = () if state.over else tuple(model.doubts)
        warnings = tuple(f"Warning: this table cannot occur: {doubt.message}." for doubt in doubts)
        history = tuple(model.history or ())
        position = cls(game, state, names, history, warnings + notes, model.history is not None, doubts, id=model.id)
        if model.resigned is None:
            return position
        with at("resigned"):
            return position.after_resigning(read_seat(model.resigned, model.players))

    def to_json(self) -> dict[str, Any]:
        return self._table_json() if self.id is None else {"id": self.id, **self._table_json()}

    def _table_json(self) -> dict[str, Any]:
        state = self.state
        if self.resigned is not None:  # The table is written as it stood, since the rules have not ended the game.
            state = state.copy()
            state.over, state.winners = False, 0
        own = self.game.files.write(state)
        data = {
            "format": FORMAT,
            "game": self.game.name,
            "to_move": state.to_move + 1,
            "starter": state.starter + 1,
        }
        if state.over:
            data["winners"] = self.winners
        if self.resigned is not None:
            data["resigned"] = self.resigned + 1
        data.update(own)
        data["players"] = [
            player if name is None else {"name": name, **player}
            for name, player in zip(self.names, own["players"], strict=True)
        ]
        if self.history is not None and self.writes_history:
            data["history"] = list(self.history)
        return data

    @property
    def labels(self) -> list[str]:
        """The name of each seat, such as "Bo" or "player 2", made safe to print."""
        return [safe(name) if name and name.strip() else f"player {seat + 1}" for seat, name in enumerate(self.names)]

    @property
    def seat(self) -> int | None:
        """The seat that decides next, counted from 1. It is None before a chance event and once the game is over."""
        return self.state.current_player() + 1 if self.state.current_player() >= 0 else None

    @property
    def winners(self) -> list[int]:
        """The seats that have won, counted from 1."""
        return [seat + 1 for seat in bits.members(self.state.winners)]

    @property
    def is_over(self) -> bool:
        return self.state.over

    @property
    def legal_moves(self) -> list[str]:
        """The texts of all legal moves or chance outcomes."""
        moves = list(self.state.legal_moves())
        texts = format_moves(self.game.notation, self.state, moves)
        self._listed.update(zip(texts, moves, strict=True))
        return texts

    def moves(self) -> Iterator[str]:
        """Yields the texts of the legal moves or chance outcomes one by one, which suits a huge hand."""
        return (self.format(move) for move in self.state.legal_moves())

    @property
    def chances(self) -> dict[str, float]:
        """The probability of each outcome of the next chance event. It is empty at a decision."""
        return (
            dict(zip(self.moves(), chance_probabilities(self.state), strict=True))
            if self.state.current_player() == CHANCE
            else {}
        )

    def apply(self, *moves: str, seed: int | None = None, rng: Rng | None = None, chance: bool = True) -> "Position":
        """Returns the position after the moves. Chance events that they leave open are drawn if `chance` is true.

        The same `seed` always draws the same outcomes, so give one `rng` to a series of calls.
        """
        for index, move in enumerate(moves):
            if not isinstance(move, str):
                raise InvalidMoveError(
                    f"a move is text, such as one of legal_moves, not {quote(move)}", f"moves[{index}]"
                )
        make_stream = stream_factory(seed, rng, "apply")
        if len(moves) == 1 and (listed := self._listed.get(moves[0])) is not None:
            return self._after(listed, make_stream if chance else None)
        return self.after_texts(moves, make_stream() if chance else None)

    def sample(self, *, seed: int | None = None, rng: Rng | None = None) -> "Position":
        """Returns a determinization: the unknown cards are dealt as the history makes likely, as in the search."""
        state = self.state.copy()
        self._deal(state, stream_factory(seed, rng, "sample")())
        return replace(self, state=state, notes=())

    @functools.cached_property
    def _deal(self) -> Callable[[State, Random], None]:
        self.game.files.check_playable(self.state)
        return self.game.ai.determinizer(self.state).determinize

    def format(self, move: int) -> str:
        """Returns the standard text of a move."""
        return format_moves(self.game.notation, self.state, (move,))[0]

    def spoken(self, move: int) -> str:
        """Returns a move as people say it, such as "give 7 for 3 and 4". `parse` reads that too."""
        return self.game.notation.format_spoken(self.state, move, self.labels)

    def parse(self, text: str) -> int:
        """Returns the legal move that the text names, in any letter case and spacing.

        Raises InvalidMoveError if it is no move, AmbiguousMoveError if it could be several, and IllegalMoveError if the
        rules do not allow it here.
        """
        try:
            return self._parse(text)
        except (InvalidMoveError, IllegalMoveError) as error:
            if self.state.over or len(text) > limits.MOVE_LENGTH:
                raise
            what = "a legal move" if self.seat else "one outcome"
            raise type(error)(f'{error.message}; {what} here is "{self.example(text)}"') from None

    def parse_typed(self, text: str) -> int:
        """Parses a move like `parse`, but an error suggests no legal move, which could give an answer away."""
        try:
            return self._parse(text)
        except InputError as error:
            raise type(error)(with_names(error.message.replace(ALL_OPERATORS_HINT, ""), self.labels)) from None

    def with_names(self, error: InputError) -> InputError:
        """Returns the error with the players' names in place of seat numbers."""
        return InputError(with_names(error.message, self.labels), error.field)

    def _parse(self, text: str) -> int:
        if len(text) > limits.MOVE_LENGTH:
            raise InvalidMoveError(f"a move may have at most {limits.MOVE_LENGTH:,} characters")
        if self.state.over:
            raise IllegalMoveError("the game is over")
        try:
            move = self.game.notation.parse_spoken(self.state, fold(text), self.labels)
            if reason := self.state.why_illegal(move):
                raise IllegalMoveError(reason)
        except InputError as error:
            if (instructed := self._move_instructed(text)) is not None:
                return instructed
            kind = InvalidMoveError if type(error) is InputError else type(error)
            if kind is AmbiguousMoveError:
                raise
            is_several = kind is InvalidMoveError and ";" in text
            raise kind("give one move at a time" if is_several else error.message.rstrip(".")) from None
        return move

    def _move_instructed(self, text: str) -> int | None:
        """Returns the legal move that advice puts into these words, such as "lead the olive 7", if there is one."""
        if self.game.notation.reads_instructions or not self.seat:
            return None
        instruction, words, labels = self.game.explainer.instruction, fold(text).removesuffix("."), self.labels
        moves = self.state.legal_moves()
        return next((move for move in moves if fold(instruction(self.state, move, labels)) == words), None)

    def example(self, like: str = "") -> str:
        """Returns a legal move as people say it. If possible, it resembles the mistyped move `like`."""
        tried = [(self.format(move), move) for move in itertools.islice(self.state.legal_moves(), 1)]
        verb = self.game.notation.standard_verb(fold(like))
        with interrupts.after_checkpoints(_EXAMPLE_CHECKPOINTS), interrupts.until():
            for move in itertools.islice(self.state.legal_moves(), _EXAMPLES_TRIED if verb else 0):
                tried.append((self.format(move), move))
                if tried[-1][0].startswith(verb):
                    return self.spoken(move)
        has_number = any(map(str.isdigit, like))
        _, move = min(
            tried,
            key=lambda each: (
                each[0] == self.game.notation.pass_text or (has_number and not any(map(str.isdigit, each[0])))
            ),
        )
        return self.spoken(move)

    def seat_called(self, text: str) -> int | None:
        """Returns the seat, from 0, that a name or a text like "player 3" stands for, if any."""
        return seat_called(text, self.labels)

    def after(self, move: int) -> "Position":
        """Returns the position after one legal move or chance outcome."""
        return self._after(move, None)

    def after_resigning(self, seat: int) -> "Position":
        """Returns the position once a seat, from 0, has resigned. The others share the win, unless all are a team."""
        if self.state.over:
            raise InputError("the game is already over, so nobody can resign")
        state = self.state.copy()
        rivals = [other for other in range(state.players) if other != seat and not state.is_cooperative()]
        state.finish(bits.mask_of(rivals))
        return replace(self, state=state, resigned=seat)

    def after_chance(self, rng: Random) -> "Position":
        """Draws chance events at random, and returns the position at the next decision or the game's end."""
        return (
            self._after(self.state.sample_chance(rng), lambda: rng) if self.state.current_player() == CHANCE else self
        )

    def _after(self, move: int, make_stream: Callable[[], Random] | None) -> "Position":
        """Applies a move. Given `make_stream`, it also draws the chance events that follow."""
        state, history = self.state.copy(), self.history
        rng = None
        while True:
            if history is not None:
                history += history_entries(self.game.notation, state, move)
            round_before = state.round
            state.apply(move)
            if history and state.round != round_before:
                history = ()
            if make_stream is None or state.current_player() != CHANCE:
                return Position(self.game, state, self.names, history, (), self.writes_history, id=self.id)
            rng = rng or make_stream()
            move = state.sample_chance(rng)

    def after_texts(self, texts: Iterable[str], rng: Random | None) -> "Position":
        """Parses and applies moves. Chance events that they leave open are drawn with `rng`, if it is given."""
        position = self
        for index, text in enumerate(texts):
            while rng is not None and position.state.current_player() == CHANCE and not position._settles(text):
                position = position.after(position.state.sample_chance(rng))
            with at("moves", index):
                position = position.after(position.parse_quoting(text))
        return position if rng is None else position.after_chance(rng)

    def _settles(self, text: str) -> bool:
        """Returns whether the text starts like an outcome of the next chance event."""
        return fold(text).partition(" ")[0] == self.chance_word()

    def chance_word(self) -> str:
        """Returns the word with which the outcomes of the next chance event start, such as "roll"."""
        return next(self.moves()).partition(" ")[0]

    def parse_quoting(self, text: str) -> int:
        """Parses a move like `parse`, but an error quotes the text, so that it can be found among several moves."""
        try:
            return self.parse(text)
        except InputError as error:
            raise type(error)(f"{quote(text)}: {error.message}") from None

    def is_chance(self, text: str) -> bool:
        """Returns whether the text starts like any chance outcome of this game."""
        return fold(text).startswith(self.game.notation.chance_words)

    def seen_by(self, seat: int | None) -> "Position":
        """Returns the position with only what a seat, from 1, may know. For None, it keeps only what is public."""
        with at("seat"):
            viewer = PUBLIC if seat is None else fields.read_whole(seat, 1, self.state.players) - 1
        return replace(self, state=self.state.view(viewer))

    def missing_cards(self, seat: int) -> tuple[str, str] | None:
        """Returns the JSON key and a description of the seat's own cards that advice needs but lacks, if any."""
        return None if self.state.knows(seat) else self.game.files.missing_cards(self.state, seat)

    def narrate(self, move: int, viewer: int) -> list[str]:
        """Returns sentences that say what the viewer, a seat from 0 or PUBLIC, learns from the move."""
        seen = self.state.observed_move(move, viewer)
        explainer, labels = self.game.explainer, self.labels
        told = explainer.events(self.state, seen, self.after(move).state, labels)
        if self.seat:
            told.insert(0, explainer.announcement(self.state, seen, labels))
        return [sentence(event) for event in told]

    def draw(self, *, colour: bool | None = None) -> str:
        """Returns the table as text. By default it has colour only if standard output is a terminal that wants it."""
        table = self.game.renderer.draw(self.state, self.labels)
        return for_output(f"{table}\n\n{bold(wrap(self.result()))}" if self.state.over else table, colour)

    def result(self) -> str:
        """Returns the sentence that says who has won a finished game."""
        winners = [self.labels[seat - 1] for seat in self.winners]
        events = [] if self.resigned is None else [f"{self.labels[self.resigned]} resigned"]
        if winners:
            events.append(does(winners[0], "win") if len(winners) == 1 else f"{listing(winners)} share the win")
        return f"The game is over: {', so '.join(events) or self.game.renderer.result_without_winner(self.state)}."


def history_entries(notation: Notation[Any], state: State, move: int) -> tuple[str, ...]:
    """Returns what a move adds to the history: its public text, or nothing if it only tells of hidden cards."""
    [public] = format_moves(notation, state, (state.observed_move(move, PUBLIC),))
    return () if public.startswith(notation.hidden_card_words) else (public,)


def limited_to(position: Position, viewer: int) -> Position:
    """Returns the position with only what the viewer may know. The viewer is a seat from 0, or PUBLIC."""
    return position.seen_by(None if viewer == PUBLIC else viewer + 1)


def check_decision(position: Position) -> None:
    """Raises InputError unless a seat is to move and its own cards are known, as advice requires."""
    state = position.state
    if state.over:
        raise InputError("the game is over, so there is no move to find", "winners")
    if state.current_player() == CHANCE:
        example = next(position.moves())
        raise InputError(f'chance comes next, not a decision; apply its outcome first, such as "{example}"', "step")
    if lacking := position.missing_cards(state.current_player()):
        path, what = lacking
        raise InputError(
            f"seat {position.seat} is to move, so advice needs to see {what}; list them, or change to_move",
            f"players[{state.current_player()}].{path}",
        )
