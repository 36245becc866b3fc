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

from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, CRUST, FLOUR, OVEN
from pizzacli.io.scene import COLOURS, PLAIN, Face, Piece

WHITE, SHADE = "#ffffff", "#54483f"
_DOUGH, _BACK, _HEART = "#ffe9b0", "#7a342c", "#8f0f1c"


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
    width: int = 9  # The width of a large card.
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
    return _blend(colour, OVEN, 0.5) if style.mark is Mark.FADED else colour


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
        for level, face in enumerate(shown):
            colour = _blend(COLOURS[face.colour], OVEN, 0.15 if (len(shown) - level) % 2 else 0.35)
            text = face.text.rjust(2 if style.size == Size.LARGE else 1)
            if height == 1:
                line.append(ink(text, COLOURS[face.colour]))
            elif 0 < row < height - 1:
                line.append(ink(text if is_middle else " " * len(text), OVEN, colour))
            else:
                line.append(ink(("▀" if row else "▄") * len(text), colour))
    return lines


def _framed(
    style: PieceStyle, frame: Style, top: Segment, middle: list[Line], bottom: str, is_empty: bool = False
) -> list[Line]:
    signs = "╔╗╚╝═║" if style.has_cursor else "┏┓┗┛━┃" if style.is_marked else "╭╮╰╯╌╎" if is_empty else "╭╮╰╯─│"
    width, side = Segment.get_line_length(middle[0]), Segment(signs[5], frame)
    spare = width - top.cell_length
    return [
        [
            Segment(signs[0] + signs[4] * (spare // 2), frame),
            top,
            Segment(signs[4] * (spare - spare // 2) + signs[1], frame),
        ],
        *([side, *line, side] for line in middle),
        [Segment(signs[2] + centred(bottom, width, signs[4]) + signs[3], frame)],
    ]


@functools.cache
def _numerals(text: str) -> list[str]:
    """Returns a card's number in digits that are three lines high."""
    if text == "x":
        return ["╲ ╱", " ╳ ", "╱ ╲"]
    lines = Console(width=8).render_lines(Digits(text, "bold"), pad=False)
    return ["".join(segment.text for segment in line) for line in lines]


def _card(piece: Piece, style: PieceStyle) -> list[Line]:
    face, note = piece.faces[0], "★" if piece.is_lit else piece.note
    colour = _paint(COLOURS[face.colour], style)
    if piece.is_empty or piece.shape == "back":
        return _blank(piece, style)
    faint = Style(color=_blend(colour, OVEN, 0.5), bgcolor=colour)
    if style.size == Size.FLAT:
        text = f"{piece.kind}{face.text}{'★' if piece.is_lit else ''}" if piece.kind else centred(face.text, 3)
        lines = [[_chip(face, text, style)]]
    elif style.size == Size.USUAL:
        frame = Style(color=OVEN, bgcolor=colour) if style.is_marked else faint
        lines = _framed(
            style, frame, ink(_kind(piece), OVEN, colour), [[_chip(face, centred(face.text, 3), style)]], note
        )
    else:
        first, *others = (centred(text, style.width) for text in _numerals(face.text))
        lines = [
            [ink("▄" * style.width, colour)],
            [ink(first[: style.width - len(note)], OVEN, colour), Segment(note, faint)],
            *([ink(text, OVEN, colour)] for text in others),
            [ink(centred(clipped(piece.name, style.width), style.width), OVEN, colour)],
        ]
    return [[*left, *line] for left, line in zip(_lower_cards(piece, style, len(lines)), lines, strict=True)]


def _kind(piece: Piece) -> str:
    """Returns the abbreviation of a card's kind. One like "Ol" is extended to the name's first three letters."""
    return clipped(piece.name[:3], 3).title() if piece.kind[1:].islower() else piece.kind


def _blank(piece: Piece, style: PieceStyle) -> list[Line]:
    """Draws a card's back, or the empty place for a card."""
    if piece.is_empty:
        idle = _blend(COLOURS[piece.faces[0].colour], OVEN, 0.6)
        frame = Style(color=WHITE if style.has_cursor else CHEESE if style.is_marked else idle)
    else:
        frame = Style(color=_blend(_BACK, WHITE, 0.3), bgcolor=_BACK)
    if style.size == Size.FLAT:
        return [[Segment("╳" if not piece.is_empty else f"{piece.kind}-" if piece.kind else "[ ]", frame)]]
    width, height = (style.width - 2, 3) if style.size == Size.LARGE else (3, 1)
    middle = [[Segment((" " if piece.is_empty else "╳") * width, frame)]] * height
    return _framed(style, frame, Segment(_kind(piece), frame), middle, piece.note, piece.is_empty)


def _pizza(piece: Piece, style: PieceStyle) -> list[Line]:
    crust, calm = _paint(CHEESE if piece.is_lit else CRUST, style), style._replace(has_cursor=False)
    inner = (0, 7, 11)[style.size]
    pad = " " if 4 * len(piece.faces) - 1 <= inner else ""
    toppings = [
        part for face in piece.faces for part in (ink("+", CRUST, _DOUGH), _chip(face, pad + face.text + pad, calm))
    ][1:]
    left, right = "★" if piece.is_lit else "", piece.note
    if style.size == Size.FLAT:
        return [[ink(left or "(", OVEN, crust), *toppings, ink(right or ")", _HEART if right else OVEN, crust)]]
    spare = inner - Segment.get_line_length(toppings)
    dough = [ink(" " * (spare // 2), on=_DOUGH), *toppings, ink(" " * (spare - spare // 2), on=_DOUGH)]
    middle = [ink(left or " ", OVEN, crust), *dough, ink(right or " ", _HEART, crust)]
    if style.size == Size.USUAL:
        return [[ink(f" {'▄' * inner} ", crust)], middle, [ink(f" {'▀' * inner} ", crust)]]

    def shoulder(out: str, within: str) -> Line:
        return [ink(out, crust), ink(within + " " * (inner - 2) + within, crust, _DOUGH), ink(out, crust)]

    top, bottom = ([ink(f"  {block * (inner - 2)}  ", crust)] for block in "▄▀")
    return [top, shoulder("▄", "▀"), middle, shoulder("▀", "▄"), bottom]


def _order(piece: Piece, style: PieceStyle) -> list[Line]:
    colour = WHITE if style.has_cursor else CHEESE if style.is_marked else ASH
    left, right = " " if style.size == Size.LARGE else "", " " if style.size > Size.FLAT else ""
    kinds = [_chip(face, left + face.text + right, style._replace(has_cursor=False)) for face in piece.faces]
    if style.size == Size.FLAT:
        return [
            [ink(f"{piece.name[0].upper()} ", colour), *kinds, ink(f"={piece.note.split()[0]:2}", FLOUR, bold=True)]
        ]
    return _framed(style, Style(color=colour), ink(piece.name, FLOUR), [kinds], piece.note)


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
