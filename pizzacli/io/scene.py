"""A table as each game describes it, once, for the screen and the pages: what lies where, and what can be picked."""

from collections.abc import Hashable, Sequence
from enum import Enum, IntEnum
from typing import Literal, NamedTuple

PLAIN = 11  # as a colour: none
# By topping: the fantasy card, 1 to 10, and PLAIN. Dark text can be read on each.
COLOURS = (
    *("#ff8ae2", "#b3c44f", "#ff7a66", "#ffd84d", "#7fb2ff", "#ffab70"),
    *("#bd93f5", "#5fd38d", "#cdb69b", "#ffb3c7", "#62d6e3", "#ece6da"),
)

Shape = Literal["card", "back", "pizza", "order", "tower", "slice", "die", "tag"]


class Face(NamedTuple):
    text: str
    colour: int = PLAIN


class Piece(NamedTuple):
    """One thing on the table."""

    shape: Shape
    faces: tuple[Face, ...]  # a pizza's toppings, an order's kinds, or else just one
    key: Hashable = None  # what it stands for in a `Choice`; equal cards in a hand share one
    name: str = ""  # of the topping or kind, shown where there is room
    kind: str = ""  # a few letters, where the number alone does not say what it is
    note: str = ""  # a slot's number, a pizza's heart, or an order's points
    caption: str = ""  # whose card it is
    under: tuple[Face, ...] = ()  # the cards beneath it, from the bottom
    is_empty: bool = False  # only the place for such a piece
    is_lit: bool = False  # it stands out: the card that is winning, or a pizza that is lined up

    def words(self) -> str:
        if self.shape == "pizza":
            return f"{'+'.join(face.text for face in self.faces)}{' ♥' * ('♥' in self.note)}"
        return f"{self.name} {self.faces[0].text}" if self.kind and self.shape == "card" else self.faces[0].text


class Rank(IntEnum):
    """Which rows are drawn large first, where there is not room for all."""

    MAIN = 0
    NEAR = 1
    FAR = 2


class Row(NamedTuple):
    label: str
    pieces: Sequence[Piece]
    rank: Rank = Rank.MAIN
    note: str = ""
    is_ruled: bool = False  # it has a line to itself, and its pieces stand in columns with those of other such rows

    @property
    def name(self) -> str:
        """For a page or a plain line, where there is room to name what the screen leaves without a label."""
        return self.label or ("" if self.is_ruled else "die" if self.pieces[0].shape == "die" else "pizzas")


class Area(NamedTuple):
    """A seat's part of the table, or without a title the middle."""

    title: str
    facts: Sequence[str]  # the weightiest first, as a small screen drops the last ones
    rows: Sequence[Row]
    seat: int | None = None
    is_active: bool = False
    text: str = ""  # such as that of a monkey card


class Scene(NamedTuple):
    title: str
    facts: Sequence[str]
    areas: Sequence[Area]  # from the far side of the table to the near one

    def alone(self, seat: int) -> "Scene":
        """Only the middle and this seat's pieces, for a puzzle in which the rivals and the score play no part."""
        areas = [area._replace(facts=(), is_active=False) for area in self.areas if area.seat in (None, seat)]
        return Scene(self.title, (), areas)

    def lines(self) -> list[str]:
        """A plain line for each row."""
        return [
            f"{row.name.capitalize() + ':':18}"
            + ("  ".join(piece.words() for piece in row.pieces if not piece.is_empty) or "none")
            for area in self.areas
            for row in area.rows
        ]


def around(seat: int, areas: Sequence[Area], middle: Area) -> list[Area]:
    """The seats' areas as this seat has them before it: the others in turn, the middle, and its own."""
    return [*areas[seat + 1 :], *areas[:seat], middle, areas[seat]]


class Button(NamedTuple):
    """As a key: something to pick that does not lie on the table."""

    label: str


CONFIRM = Button("confirm")  # ends picks that could go on; it is shown with the words of its move


class Edit(Enum):
    """What a choice does to a move that the player is writing, if it does not add to it."""

    ERASE = "erase"
    SEND = "send"


class Choice(NamedTuple):
    """Picks that make a move, or that help to write one."""

    result: int | str | Edit  # a move, or text to write
    steps: Sequence[Sequence[Hashable]]  # keys: the steps in order, and within a step in any order
    hint: str = ""  # what to pick; it is shown once no choice with another hint is left


def by_button(move: int, label: str) -> Choice:
    return Choice(move, [[Button(label)]])
