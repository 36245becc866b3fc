"""Draws one piece of a table in characters, at one of three sizes.

Colour is never the only sign. What can be picked has a heavy edge or a ▸ before it, and what is picked a ✓.
"""

import functools
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.renderables.digits import Digits
from textual.strip import Strip

from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, CRUST, FLOUR, OVEN, SHADE
from pizzacli.io.scene import COLOURS, PLAIN, Face, Piece

WHITE = "#ffffff"
FULL, MEDIUM, NARROW = 9, 7, 5  # The widths of a card. Every topping's name fits on a full one.
# A name that is too long for a medium card's top edge ends in its bottom edge.
_HYPHENATED = {"pineapple": ("pine-", "apple"), "aubergine": ("auber-", "gine"), "mushroom": ("mush-", "room")}
_DOUGH, _BACK, _HEART, _FADED = "#ffecb0", "#7a2c2c", "#a0101c", "#808080"


class Size(IntEnum):
    FLAT = 0  # one line
    USUAL = 1
    LARGE = 2


class Mark(Enum):
    NONE = auto()
    FADED = auto()  # The piece cannot be combined with those picked so far.
    OFFERED = auto()
    PICKED = auto()


class PieceStyle(NamedTuple):
    """How to draw a piece. It is hashable, so that sprites can be cached."""

    size: Size
    depth: int = 0  # how many of the cards beneath a top card show
    width: int = FULL  # The width of a card.
    mark: Mark = Mark.NONE
    has_cursor: bool = False

    @property
    def is_marked(self) -> bool:
        return self.mark in (Mark.OFFERED, Mark.PICKED)


Line = list[Segment]


def ink(text: str, colour: str | None = None, on: str | None = None, bold: bool = False) -> Segment:
    """Returns a piece of text in the given colour, on the background colour `on`."""
    return Segment(text, Style(color=colour, bgcolor=on, bold=bold))


def centred(text: str, width: int, fill: str = " ") -> str:
    spare = max(0, width - cell_len(text))
    return set_cell_size(fill * (spare // 2) + text + fill * (spare - spare // 2), width)


def clipped(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


@functools.cache
def _blend(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex


def _paint(colour: str, style: PieceStyle) -> str:
    if style.has_cursor:
        return _blend(colour, WHITE, 0.7)
    return _blend(colour, _FADED, 0.75) if style.mark is Mark.FADED else colour


def _chip(face: Face, text: str, style: PieceStyle) -> Segment:
    return ink(text, OVEN, _paint(COLOURS[face.colour], style), True)


def _lower_cards(piece: Piece, style: PieceStyle, height: int) -> list[Line]:
    """Draws the edges of a stack's lower cards, fanned out to the left."""
    shown = piece.under[-style.depth :] if style.depth else ()
    lines: list[Line] = [[] for _ in range(height)]
    for row, line in enumerate(lines):
        is_middle = row == height // 2
        if len(shown) < len(piece.under):
            line.append(ink("…" if is_middle else " ", ASH))
        for face in shown:
            colour = _paint(COLOURS[face.colour], style._replace(has_cursor=False))
            if row == 0 and style.size == Size.LARGE:
                line.append(ink("▄" * (1 + len(face.text)), colour))
            else:
                edge, fill = "╭─" if row == 0 else "╰─" if row == 2 == height - 1 else "│ "
                line.append(ink(edge + (face.text if is_middle else fill * len(face.text)), OVEN, colour))
    return lines


def _framed(
    style: PieceStyle, frame: Style, top: Segment, middle: list[Line], bottom: Segment, is_empty: bool = False
) -> list[Line]:
    """Draws a frame round the lines, with a text in its top and bottom edges. A long text covers the corners."""
    signs = "╔╗╚╝═║" if style.has_cursor else "┏┓┗┛━┃" if style.is_marked else "╭╮╰╯╌╎" if is_empty else "╭╮╰╯─│"
    width, side = Segment.get_line_length(middle[0]), Segment(signs[5], frame)

    def edge(text: Segment, left: str, right: str) -> Line:
        spare = width - text.cell_length
        if spare < 0:
            return [Segment(centred(text.text, width + 2), text.style)]
        before, after = signs[4] * (spare // 2), signs[4] * (spare - spare // 2)
        return [Segment(left + before, frame), text, Segment(after + right, frame)]

    return [edge(top, *signs[:2]), *([side, *line, side] for line in middle), edge(bottom, *signs[2:4])]


@functools.cache
def _numerals(text: str) -> list[str]:
    """Returns a card's number in digits that are three lines high."""
    if text == "x":
        return ["╲ ╱", " ╳ ", "╱ ╲"]
    lines = Console(width=8).render_lines(Digits(text, "bold"), pad=False)
    return ["".join(segment.text for segment in line) for line in lines]


def _card(piece: Piece, style: PieceStyle) -> list[Line]:
    face = piece.faces[0]
    colour = _paint(COLOURS[face.colour], style)
    if style.size == Size.FLAT and (piece.note or piece.under):
        return [_flat_slot(piece, style)]
    if piece.is_empty or piece.shape == "back":
        return _blank(piece, style)
    if style.size == Size.FLAT:
        text = f"{piece.kind}{face.text}{'★' if piece.is_lit else ''}" if piece.kind else centred(face.text, 3)
        if not piece.kind and style.width > NARROW:
            text = set_cell_size(clipped(f"{face.text} {piece.name}", style.width), style.width)
        lines = [[_chip(face, text, style)]]
    elif style.size == Size.USUAL:
        frame = Style(color=OVEN if style.is_marked else _blend(colour, OVEN, 0.5), bgcolor=colour)
        top, bottom = _name(piece, style), _note(piece, style)
        if style.width == MEDIUM and not bottom:
            top, bottom = _HYPHENATED.get(piece.name, (top, bottom))
        number = _chip(face, centred(face.text, style.width - 2), style)
        lines = _framed(style, frame, ink(top, OVEN, colour), [[number]], ink(bottom, OVEN, colour))
    else:
        note = _note(piece, style._replace(width=NARROW))
        first, *others = (centred(text, style.width) for text in _numerals(face.text))
        lines = [
            [ink("▄" * style.width, colour)],
            [ink(first[: style.width - len(note)] + note, OVEN, colour)],
            *([ink(text, OVEN, colour)] for text in others),
            [ink(centred(clipped(piece.name, style.width), style.width), OVEN, colour)],
        ]
    return [[*left, *line] for left, line in zip(_lower_cards(piece, style, len(lines)), lines, strict=True)]


def _flat_slot(piece: Piece, style: PieceStyle) -> Line:
    """Draws a slot on one line, as its number, its top card and the cards beneath, such as "4: 7 rocket on 3"."""
    [top] = _card(piece._replace(note="", under=()), style)
    lower = [face.text for face in reversed(piece.under)]
    shown = ",".join(lower[: style.depth]) + ("…" if len(lower) > style.depth else "")
    return [
        ink(piece.note and f"{piece.note}:", ASH),
        *top,
        ink(f" on {shown}" if lower and style.depth else shown, FLOUR),
    ]


def _name(piece: Piece, style: PieceStyle) -> str:
    """Returns as much of a card's name as fits.

    Narrow cards may overlap, except in slots. They name only a kind that the number does not tell, in three letters.
    """
    if style.width > NARROW or piece.note:
        return clipped(piece.name, style.width)
    if not piece.kind:
        return ""
    return piece.kind if piece.kind[1:].isupper() else set_cell_size(piece.name, 3).strip().title()


def _note(piece: Piece, style: PieceStyle) -> str:
    """Returns a lit card's star, or a slot's number. Where there is room, a word tells that from the card's own."""
    word = {FULL: "slot ", MEDIUM: "slot"}.get(style.width, "")
    return "★" if piece.is_lit else piece.note and word + piece.note


def _blank(piece: Piece, style: PieceStyle) -> list[Line]:
    """Draws a card's back, or the empty place for a card."""
    if piece.is_empty:
        frame = Style(color=WHITE if style.has_cursor else CHEESE if style.is_marked else SHADE)
    else:
        frame = Style(color=_blend(_BACK, WHITE, 0.4), bgcolor=_BACK)
    if style.size == Size.FLAT:
        return [[ink(f"{piece.kind}-", ASH) if piece.kind else Segment("[ ]" if piece.is_empty else "╳", frame)]]
    middle = [[Segment((" " if piece.is_empty else "╳") * (style.width - 2), frame)]]
    top, bottom = ink(_name(piece, style), ASH), ink(_note(piece, style), ASH)
    return _framed(style, frame, top, middle * (3 if style.size == Size.LARGE else 1), bottom, piece.is_empty)


def _pizza(piece: Piece, style: PieceStyle) -> list[Line]:
    """Draws a round pizza, with its toppings across the middle, a star above them if it is lit, and its heart below."""
    crust, calm = _paint(CHEESE if piece.is_lit else CRUST, style), style._replace(has_cursor=False)
    pad = " " if style.size == Size.LARGE and len(piece.faces) < 3 else ""
    toppings = [
        part for face in piece.faces for part in (ink("+", OVEN, _DOUGH), _chip(face, pad + face.text + pad, calm))
    ][1:]
    star, length = "★" if piece.is_lit else "", Segment.get_line_length(toppings)
    if style.size == Size.FLAT:
        return [[ink(f"({star}", OVEN, crust), *toppings, ink(piece.note, _HEART, _DOUGH), ink(")", OVEN, crust)]]
    inner = 9 if style.size == Size.LARGE else max(5, length)
    left, right = (ink(" " * ((inner - length + extra) // 2), on=_DOUGH) for extra in (0, 1))

    def half(outer: str, within: str, sign: str) -> list[Line]:
        """Draws the lines on one side of the toppings, from the crust inwards, out of the two given half blocks."""
        if style.size == Size.LARGE:
            rim = [ink(f" {outer}█", crust), ink(within * (inner - 4), crust, _DOUGH), ink(f"█{outer} ", crust)]
            return [rim, [ink("█", crust), ink(centred(sign, inner), _HEART, _DOUGH), ink("█", crust)]]
        side = ink(within * ((inner - 3) // 2), crust, _DOUGH)
        centre = ink(sign, _HEART, _DOUGH) if sign else ink(within, crust, _DOUGH)
        return [[ink(f"{outer}█", crust), side, centre, side, ink(f"█{outer}", crust)]]

    middle = [ink("█", crust), left, *toppings, right, ink("█", crust)]
    return [*half("▄", "▀", star), middle, *reversed(half("▀", "▄", piece.note))]


def _order(piece: Piece, style: PieceStyle) -> list[Line]:
    colour = WHITE if style.has_cursor else CHEESE if style.is_marked else ASH
    left, right = " " if style.size == Size.LARGE else "", " " if style.size > Size.FLAT else ""
    kinds = [_chip(face, left + face.text + right, style._replace(has_cursor=False)) for face in piece.faces]
    if style.size == Size.FLAT:
        size = piece.name if style.width > NARROW else piece.name[0].upper()
        return [[ink(f"{size} ", colour), *kinds, ink(f"={piece.note.split()[0]:2}", FLOUR, bold=True)]]
    return _framed(style, Style(color=colour), ink(piece.name, FLOUR), [kinds], ink(piece.note, colour))


def _tower_or_slice(piece: Piece, style: PieceStyle) -> list[Line]:
    """Draws a tower or a slice. A missing one shows its number only when it can be picked."""
    face, width = piece.faces[0], 5 if style.size == Size.LARGE else 3
    colour, body = _paint(COLOURS[face.colour], style), [_chip(face, centred(face.text, width), style)]
    if style.size == Size.FLAT:
        lines = [body]
    elif piece.shape == "tower":
        wall = [[ink(" " * width, on=colour)]] if style.size == Size.LARGE else []
        lines = [[ink("▄ ▄ ▄"[:width], colour)], body, *wall, [ink("▀" * width, colour)]]
    elif style.size == Size.LARGE:
        lines = [[ink("▄" * width, _paint(CRUST, style))], body, [ink(" ▀█▀ ", colour)]]
    else:
        lines = [body, [ink(" ▀ ", colour)]]
    gap = ink(centred(face.text, width), colour) if style.is_marked else ink(centred("·", width), SHADE)
    return [[gap if line is body else ink(" " * width)] for line in lines] if piece.is_empty else lines


def _tag(piece: Piece, style: PieceStyle) -> list[Line]:
    return [[ink(f" {piece.faces[0].text} ", OVEN, _paint(CHEESE if piece.is_lit else COLOURS[PLAIN], style))]]


_DRAWERS = {"pizza": _pizza, "order": _order, "tower": _tower_or_slice, "slice": _tower_or_slice, "tag": _tag}


@functools.lru_cache(4096)
def sprite(piece: Piece, style: PieceStyle) -> tuple[Strip, ...]:
    """Returns the lines of a piece. The first column holds the mark, so marks and the cursor never change the size."""
    lines = _DRAWERS.get(piece.shape, _card)(piece, style)
    if style.mark is Mark.PICKED:
        mark = ink("✓", OVEN, WHITE if style.has_cursor else BASIL, True)
    elif style.has_cursor:
        mark = ink("▶", WHITE)
    else:
        mark = ink("▸" if style.is_marked and not (piece.shape == "tag" and piece.is_lit) else " ", CHEESE)
    return tuple(Strip([mark if row == (len(lines) - 1) // 2 else ink(" "), *line]) for row, line in enumerate(lines))
