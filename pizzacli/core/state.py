"""`State`, the interface through which the search, the bots and the commands see the rules of every game.

A game is played like this:

    while state.current_player() != OVER:
        if state.current_player() == CHANCE:
            state.apply(state.sample_chance(rng))
        else:
            state.apply(random_move(state, rng))

Seats count from 0. Dice and card draws are chance events: the current player is then CHANCE, and the moves are the
outcomes. A move is an integer that means the same whatever cards are hidden; `encode` builds it.

One class serves both for the true state and for what a player knows of it. `view` makes a copy in which the cards
hidden from one seat are unknown, and `determinize` fills unknown cards in at random. A state with unknown cards can be
played on too, which is how the program follows a game at a real table.
"""

from __future__ import annotations

import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Final, Self, cast

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli.core import bits
from pizzacli.core.bits import real

CHANCE: Final = -1  # The current player when a die is rolled or a card is drawn next.
OVER: Final = -2  # The current player once the game has ended.
PUBLIC: Final = -1  # In place of a seat, a spectator who sees no player's hand.
NO_MOVE: Final = -1
MAX_PLAYERS: Final = 5
CHANCE_STREAMS: Final = 16  # How many independent random streams a game may use for its chance events.
MAX_DECISIONS: Final = 20_000  # A game between bots is given up after this many decisions.
MOST_RANDOM_MOVES: Final = 200  # `random_move` looks at no more moves than this, as a huge hand has millions.
_KIND_BITS: Final = 6
_VECTOR: Final[object] = type(vec[i64]())

Line = list[tuple[Any, int]]  # A sequence of moves, each paired with the state in which it is made.


def encode(kind: i64, detail: i64) -> i64:
    """Packs a move from its kind, such as "play a card", and a detail, such as the card. Each game numbers its own."""
    return detail << _KIND_BITS | kind


def kind_of(move: i64) -> i64:
    return move & ((1 << _KIND_BITS) - 1)


def detail_of(move: i64) -> i64:
    return move >> _KIND_BITS


@mypyc_attr(allow_interpreted_subclasses=True)
class State(ABC):
    """A game in progress, which `apply` changes in place.

    A subclass implements the abstract methods and extends `copy_from`. Its constructor must take `(players, options)`,
    since copying and pickling call it, and it must never change the options, which copies share.
    """

    def __init__(self, players: i64) -> None:
        self.players = players  # The number of seats.
        self.round: i64 = 1
        self.starter: i64 = 0  # The seat that starts this round.
        self.to_move: i64 = 0  # The seat to move. At a chance event, it is the seat that rolls or draws.
        self.over = False
        self.winners: i64 = 0  # A bit set of seats, which `finish` fills in.

    @abstractmethod
    def game_options(self) -> object:
        """Returns the options that were passed to the constructor."""

    @abstractmethod
    def current_player(self) -> i64:
        """Returns the seat that decides next, or CHANCE, or OVER."""

    @abstractmethod
    def legal_moves(self) -> Iterable[int]:
        """Returns the legal moves or chance outcomes. For a hand with unknown cards, it lists all that may be legal."""

    @abstractmethod
    def why_illegal(self, move: i64) -> str:
        """Returns a message for the user that says why a move is illegal, or "" if it is legal."""

    @abstractmethod
    def apply(self, move: i64) -> None:
        """Makes a move or applies a chance outcome, without checking that it is legal."""

    @abstractmethod
    def sample_chance(self, rng: Random) -> i64:
        """Returns a random outcome of the chance event that is due. A card drawn into an unknown hand stays unknown."""

    @abstractmethod
    def observed_move(self, move: i64, seat: i64) -> i64:
        """Returns a move that is about to be made as `seat` sees it: a rival's draw becomes that of an unknown card."""

    @abstractmethod
    def hide(self, seat: i64) -> None:
        """Turns every card that `seat` may not see into an unknown card. `seat` may be PUBLIC."""

    @abstractmethod
    def knows(self, seat: i64) -> bool:
        """Returns whether this state knows all the cards that the seat holds."""

    @abstractmethod
    def determinize(self, rng: Random) -> None:
        """Fills in all unknown cards at random, in place, in a way that agrees with everything that is known."""

    @abstractmethod
    def score(self, seat: i64) -> i64:
        """Returns the seat's score as the game counts it, such as points or pizzas left. Higher need not be better."""

    def copy_from(self, other: State) -> None:
        """Overwrites this state with another that has the same game, number of players and options."""
        self.round = other.round
        self.starter = other.starter
        self.to_move = other.to_move
        self.over = other.over
        self.winners = other.winners

    def chance_stream(self) -> i64:
        """Returns which random stream the chance event that is due draws from, as a number below CHANCE_STREAMS.

        Giving each die, pile or seat its own stream reduces the search's noise; see `ChanceStreams`.
        """
        return 0

    def chance_weight(self, outcome: i64) -> float:
        """Returns the relative probability of an outcome of the chance event that is due. The sum need not be 1."""
        return 1.0

    def clock(self) -> i64:
        """Returns a count of progress, such as rounds or turns. The length of a playout is measured in its ticks."""
        return self.round

    def returns(self, seat: i64) -> float:
        """Returns the seat's result in a finished game: 1 for a win and 0 for a loss. Rivals who tie split the 1."""
        if not bits.has(self.winners, seat):
            return 0.0
        return 1.0 if self.is_cooperative() else 1.0 / real(bits.size(self.winners))

    def is_dealing(self) -> bool:
        """Returns whether the next move of a new game is still part of the opening deal."""
        return self.current_player() == CHANCE

    def is_cooperative(self) -> bool:
        """Returns whether all seats win or lose together."""
        return False

    def seat_after(self, seat: i64) -> i64:
        """Returns the next seat clockwise."""
        return seat + 1 if seat + 1 < self.players else i64(0)

    def leaders(self, sign: i64) -> i64:
        """Returns the bit set of the seats with the highest score if `sign` is 1, or the lowest if it is -1."""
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
        """Ends the game with the given bit set of seats as its winners."""
        self.over = True
        self.winners = winners

    def copy(self) -> Self:
        clone = cast(Self, _construct(type(self), self.players, self.game_options()))
        clone.copy_from(self)
        return clone

    def view(self, seat: i64) -> Self:
        """Returns a copy that holds only what `seat` may know."""
        clone = self.copy()
        clone.hide(seat)
        return clone

    def __copy__(self) -> State:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the state with its `vec` fields as lists, since a `vec` cannot be pickled."""
        fields: Any = self.__getstate__()
        vectors = {name: list(value) for name, value in fields.items() if type(value) is _VECTOR}
        others = {name: value for name, value in fields.items() if name not in vectors}
        return _unpickle, (type(self), self.players, self.game_options(), others, vectors)


def _construct(cls: Any, players: int, options: object) -> State:
    """Calls a subclass's constructor, whose signature the type checker cannot know."""
    state: State = cls(players, options)
    return state


def _unpickle(
    cls: Any, players: int, options: object, others: dict[str, object], vectors: dict[str, list[int]]
) -> State:
    state = _construct(cls, players, options)
    for name, value in others.items():
        setattr(state, name, value)
    for name, numbers in vectors.items():
        setattr(state, name, vec[i64](numbers))
    return state


def copy_into(target: vec[i64], source: vec[i64]) -> None:
    """Copies one vector over another of the same length, without allocating."""
    for index in range(len(source)):
        target[index] = source[index]


def resolve_chance(state: State, rng: Random) -> None:
    """Samples and applies chance outcomes until a seat must decide or the game is over."""
    while state.current_player() == CHANCE:
        state.apply(state.sample_chance(rng))


def deal_game(table: State, rng: Random) -> State:
    """Given the state before the deal, returns a newly dealt copy in which every card is known."""
    state = table.copy()
    state.determinize(rng)
    while state.is_dealing():
        state.apply(state.sample_chance(rng))
    return state


def only_move(state: State) -> int | None:
    """Returns the legal move if there is exactly one, and otherwise None."""
    moves = list(itertools.islice(state.legal_moves(), 2))
    return moves[0] if len(moves) == 1 else None


def random_move(state: State, rng: Random) -> i64:
    moves = list(itertools.islice(state.legal_moves(), MOST_RANDOM_MOVES))
    return moves[rng.randrange(len(moves))]


def chance_probabilities(state: State) -> list[float]:
    """Returns the probability of each outcome of the chance event that is due, in the order of `legal_moves`."""
    weights = [state.chance_weight(outcome) for outcome in state.legal_moves()]
    total = sum(weights)
    return [weight / total for weight in weights]
