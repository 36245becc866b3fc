"""A description of a table that the full screen and the HTML pages both draw: what lies where, and what to click."""

from collections.abc import Hashable, Sequence
from enum import Enum, IntEnum
from typing import Literal, NamedTuple

PLAIN = 11  # The index in COLOURS for a piece without a topping's colour.
# The colours of the fantasy card, the toppings 1 to 10, and PLAIN. Dark text can be read on each.
COLOURS = (
    *("#ff8ae2", "#b3c44f", "#ff7a66", "#ffd84d", "#7fb2ff", "#ffab70"),
    *("#bd93f5", "#5fd38d", "#cdb69b", "#ffb3c7", "#62d6e3", "#f0ece0"),
)

Shape = Literal["card", "back", "pizza", "order", "tower", "slice", "die", "tag"]


class Face(NamedTuple):
    """A text on a piece, with its index in COLOURS."""

    text: str
    colour: int = PLAIN


class Piece(NamedTuple):
    """One thing on the table, such as a card, a pizza or a die."""

    shape: Shape
    faces: tuple[Face, ...]  # A pizza has one for each topping, an order for each kind, and others have one.
    key: Hashable = None  # It identifies the piece in a `Choice`. Equal cards in a hand share a key.
    name: str = ""  # The name of the topping or kind, which is shown where there is room.
    kind: str = ""  # An abbreviation, where the number alone does not identify the card.
    note: str = ""  # A slot's number, a pizza's heart, or an order's points.
    caption: str = ""  # A text under the piece, such as who played it.
    under: tuple[Face, ...] = ()  # The cards beneath it, from the bottom up.
    is_empty: bool = False  # Whether to draw only an empty place for such a piece.
    is_lit: bool = False  # Whether it is highlighted, like the card that is winning a trick.

    def words(self) -> str:
        """Returns the piece as plain text."""
        if self.shape == "pizza":
            return "+".join(face.text for face in self.faces) + (" ♥" if "♥" in self.note else "")
        return f"{self.name} {self.faces[0].text}" if self.kind and self.shape == "card" else self.faces[0].text


class Rank(IntEnum):
    """A row's importance. Where room is short, the rows of a lower value are drawn larger."""

    MAIN = 0
    NEAR = 1
    FAR = 2


class Row(NamedTuple):
    """A labelled group of pieces, such as a hand."""

    label: str
    pieces: Sequence[Piece]
    rank: Rank = Rank.MAIN
    note: str = ""
    is_aligned: bool = False  # Whether it has a line to itself, and shares its columns with other such rows.

    @property
    def name(self) -> str:
        """The row's label, or a default one for pages and plain text, where there is room for it."""
        return self.label or ("" if self.is_aligned else "die" if self.pieces[0].shape == "die" else "pizzas")


class Area(NamedTuple):
    """A seat's part of the table or, if it has no title, the middle of the table."""

    title: str
    facts: Sequence[str]  # The most important comes first, since a small screen drops the last ones.
    rows: Sequence[Row]
    seat: int | None = None
    is_active: bool = False
    text: str = ""  # A sentence to show under the rows, such as the text of a monkey card.
    drawing: Sequence[str] = ()  # Lines to show as they are, in a font of fixed width.


class Scene(NamedTuple):
    title: str
    facts: Sequence[str]
    areas: Sequence[Area]  # They run from the far side of the table to the near one.

    def alone(self, seat: int) -> "Scene":
        """Returns only the middle and this seat's pieces, for a puzzle in which rivals and scores play no part."""
        areas = [area._replace(facts=(), is_active=False) for area in self.areas if area.seat in (None, seat)]
        return Scene(self.title, (), areas)

    def lines(self) -> list[str]:
        """Returns a line of plain text for each row."""
        return [
            f"{row.name.capitalize() + ':':18}"
            + ("  ".join(piece.words() for piece in row.pieces if not piece.is_empty) or "none")
            for area in self.areas
            for row in area.rows
        ]


def around(seat: int, areas: Sequence[Area], middle: Area) -> list[Area]:
    """Orders the areas as a seat sees them: the other seats in turn, then the middle, then its own."""
    return [*areas[seat + 1 :], *areas[:seat], middle, areas[seat]]


class Button(NamedTuple):
    """The key of something to click that is not a piece on the table."""

    label: str


CONFIRM = Button("confirm")  # It ends a choice that a longer one starts with, and is labelled with the move.


class Edit(Enum):
    """An action on the calculation that the player is writing by clicks."""

    ERASE = "erase"
    SEND = "send"


class Choice(NamedTuple):
    """A series of clicks that makes a move, or that adds to a calculation or edits it."""

    result: int | str | Edit  # A move, text to add to a calculation, or an edit.
    steps: Sequence[Sequence[Hashable]]  # The keys to click. Steps come in order, and a step's keys in any order.
    hint: str = ""  # It says what to click, and is shown once all remaining choices have the same hint.


def by_button(move: int, label: str) -> Choice:
    """Returns the choice that makes a move by one click on a button."""
    return Choice(move, [[Button(label)]])
