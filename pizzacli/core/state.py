"""The one interface through which the referee, the bots and the analysis see every game.

A state is what somebody at the table knows, so it may hold unknown cards. Seats count from 0 here.
A move is an integer that means the same in every deal: a kind, which each game numbers, and a detail.
"""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Final, Self, cast

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli.core import bits
from pizzacli.core.bits import real

CHANCE: Final = -1  # as an actor: a die or a pile moves next
OVER: Final = -2  # as an actor: the game has ended
PUBLIC: Final = -1  # as an observer: somebody who sees no hand
NO_MOVE: Final = -1
MAX_PLAYERS: Final = 5
LUCK_SOURCES: Final = 16
MAX_DECISIONS: Final = 20_000  # after which a game between bots is given up
MOST_RANDOM_MOVES: Final = 200  # a random move is one of the first so many, as a huge hand has millions
_KIND_BITS: Final = 6
_VECTOR: Final[object] = type(vec[i64]())  # which does not pickle


def encode(kind: i64, detail: i64) -> i64:
    return detail << _KIND_BITS | kind


def kind_of(move: i64) -> i64:
    return move & ((1 << _KIND_BITS) - 1)


def detail_of(move: i64) -> i64:
    return move >> _KIND_BITS


@mypyc_attr(allow_interpreted_subclasses=True)
class State(ABC):
    """A game in progress. Subclasses are built from `(players, options)` and never change the options."""

    game: ClassVar[str] = ""

    def __init__(self, players: i64) -> None:
        self.players = players
        self.round: i64 = 1
        self.starter: i64 = 0
        self.to_move: i64 = 0  # at a chance event, the seat that it happens to
        self.over = False
        self.winners: i64 = 0  # a set of seats

    @abstractmethod
    def built_with(self) -> object:
        """The options that this state was built from."""

    @abstractmethod
    def actor(self) -> i64:
        """The seat that decides next, or CHANCE, or OVER."""

    @abstractmethod
    def moves(self) -> Iterable[int]:
        """Every legal move or chance outcome; from an unknown hand, every one that it could make."""

    @abstractmethod
    def refusal(self, move: i64) -> str:
        """Why the move is illegal, or "" if it is legal."""

    @abstractmethod
    def apply(self, move: i64) -> None:
        """Makes a legal move, unchecked."""

    @abstractmethod
    def sample(self, rng: Random) -> i64:
        """A chance outcome, by its true odds. A card drawn into an unknown hand stays unknown."""

    @abstractmethod
    def observed(self, move: i64, seat: i64) -> i64:
        """What `seat` sees of a move that is about to be made."""

    @abstractmethod
    def hide(self, seat: i64) -> None:
        """Forgets all that `seat` may not know."""

    @abstractmethod
    def knows(self, seat: i64) -> bool:
        """Whether all of the seat's own cards are known."""

    @abstractmethod
    def redeal(self, rng: Random) -> None:
        """Fills in the unknown cards at random, in a way that agrees with all that is known."""

    @abstractmethod
    def score(self, seat: i64) -> i64:
        """The game's own measure of how the seat stands."""

    def copy_from(self, other: State) -> None:
        """Becomes equal to another state of the same game, table size and options."""
        self.round = other.round
        self.starter = other.starter
        self.to_move = other.to_move
        self.over = other.over
        self.winners = other.winners

    def luck_source(self) -> i64:
        """At a chance event, a number under LUCK_SOURCES for the die or pile, and the seat that it is for."""
        return 0

    def weight(self, outcome: i64) -> float:
        """How likely an outcome of this chance event is, against the others."""
        return 1.0

    def clock(self) -> i64:
        """Counts the rounds, or the turns in a game of one round. Playouts stop when it ticks."""
        return self.round

    def share(self, seat: i64) -> float:
        """The seat's share of the win, once the game is over."""
        if not bits.has(self.winners, seat):
            return 0.0
        return 1.0 if self.is_cooperative() else 1.0 / real(bits.size(self.winners))

    def is_dealing(self) -> bool:
        """In a new game, whether the next step is still part of the deal."""
        return self.actor() == CHANCE

    def is_cooperative(self) -> bool:
        """Whether all seats win or lose together."""
        return False

    def after(self, seat: i64) -> i64:
        """The next seat clockwise."""
        return seat + 1 if seat + 1 < self.players else i64(0)

    def leaders(self, sign: i64) -> i64:
        """The seats with the highest score, or for a sign of -1 the lowest."""
        best = self.score(0) * sign
        seats: i64 = 0
        for seat in range(self.players):
            score = self.score(seat) * sign
            if score > best:
                best = score
                seats = 0
            if score == best:
                seats |= bits.bit(seat)
        return seats

    def finish(self, winners: i64) -> None:
        self.over = True
        self.winners = winners

    def copy(self) -> Self:
        twin = cast(Self, _blank(type(self), self.players, self.built_with()))
        twin.copy_from(self)
        return twin

    def view(self, seat: i64) -> Self:
        """A copy that holds only what `seat` may know."""
        twin = self.copy()
        twin.hide(seat)
        return twin

    def __copy__(self) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        fields: Any = self.__getstate__()
        vectors = {name: list(value) for name, value in fields.items() if type(value) is _VECTOR}
        others = {name: value for name, value in fields.items() if name not in vectors}
        return _unpickle, (type(self), self.players, self.built_with(), others, vectors)


def _blank(kind: Any, players: int, options: object) -> State:
    state: State = kind(players, options)
    return state


def _unpickle(
    kind: Any, players: int, options: object, others: dict[str, object], vectors: dict[str, list[int]]
) -> State:
    state = _blank(kind, players, options)
    for name, value in others.items():
        setattr(state, name, value)
    for name, numbers in vectors.items():
        setattr(state, name, vec[i64](numbers))
    return state


def copy_into(target: vec[i64], source: vec[i64]) -> None:
    for index in range(len(source)):
        target[index] = source[index]


def settle_chance(state: State, rng: Random) -> None:
    """Draws and applies chance events until a seat must decide or the game is over."""
    while state.actor() == CHANCE:
        state.apply(state.sample(rng))


def deal_game(table: State, rng: Random) -> State:
    """A fresh deal, with every card known."""
    state = table.copy()
    state.redeal(rng)
    while state.is_dealing():
        state.apply(state.sample(rng))
    return state


def only_move(state: State) -> int | None:
    """The legal move, if there is just one."""
    moves = list(itertools.islice(state.moves(), 2))
    return moves[0] if len(moves) == 1 else None


def random_move(state: State, rng: Random) -> i64:
    moves = list(itertools.islice(state.moves(), MOST_RANDOM_MOVES))
    return moves[rng.randrange(len(moves))]


Line = list[tuple[Any, int]]  # moves in a row, each with the state that it is made in


def chances(state: State) -> list[float]:
    """At a chance event, the probability of each of its `moves`."""
    weights = [state.weight(outcome) for outcome in state.moves()]
    total = sum(weights)
    return [weight / total for weight in weights]
