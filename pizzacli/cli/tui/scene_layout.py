"""Lays out a scene's pieces and texts in a given width and at a given scale."""

import itertools
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region
from textual.strip import Strip

from pizzacli.cli.tui.sprites import FULL, MEDIUM, NARROW, Mark, PieceStyle, Size, centred, clipped, ink, sprite
from pizzacli.cli.tui.theme import ASH, CHEESE, CRUST, FLOUR, SHADE
from pizzacli.io.scene import Area, Piece, Rank, Row, Scene


class Scale(NamedTuple):
    sizes: tuple[int, int, int]  # The size of a row's pieces, indexed by the row's rank.
    spacing: int = 0  # 1 for a blank line between areas, 2 for one between their lines too, and 3 for more


SCALES = (  # The largest comes first.
    Scale((2, 2, 2), 3),
    *(Scale((2, 2, 2), 2), Scale((2, 2, 2), 1), Scale((2, 2, 1), 1), Scale((2, 2, 1)), Scale((2, 1, 1), 1)),
    *(Scale((2, 1, 1)), Scale((1, 1, 1), 1), Scale((1, 1, 1)), Scale((1, 1, 0), 1), Scale((1, 1, 0))),
    *(Scale((1, 0, 0), 1), Scale((1, 0, 0)), Scale((0, 0, 0), 1), Scale((0, 0, 0))),
)
_WIDE = 66  # In fewer columns than this, no piece is drawn large.
_DEEPEST = (3, 8, 8)  # the most cards shown beneath a top card, by size
_WORTH_A_NAME = 3  # Showing this many of a stack's lower cards matters more than its top card's name.
_CAPTION = 8  # The most columns that a caption can claim.
_OVERLAPPED = 4  # How many columns of a card must show under its neighbour.
_GAP = 3  # The columns between two rows that share a line.


class PlacedPiece(NamedTuple):
    """A piece, with the style and the region in which it is drawn."""

    piece: Piece
    style: PieceStyle
    region: Region


@dataclass
class Canvas:
    """A drawing under construction: pieces and texts with their positions. It grows downwards."""

    width: int
    height: int = 0
    pieces: list[PlacedPiece] = field(default_factory=list)
    texts: list[tuple[int, int, Strip]] = field(default_factory=list)

    def write(self, x: int, y: int, text: str, colour: str = ASH) -> None:
        self.texts.append((x, y, Strip([ink(text, colour)])))

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        self.pieces += [placed._replace(region=placed.region.translate((x, y))) for placed in other.pieces]
        self.texts += [(left + x, top + y, strip) for left, top, strip in other.texts]
        self.height = max(self.height, y + other.height)

    def lines(self, styles: Sequence[PieceStyle]) -> list[Strip]:
        """Renders the canvas, given a style for each piece. Where two parts overlap, the right one lies on top."""
        parts = list(self.texts)
        for index, ((piece, _, region), style) in enumerate(zip(self.pieces, styles, strict=True)):
            # A card that lies on its neighbour has no room for a mark, except for the cursor or a tick in one line.
            is_pulled = style.has_cursor or style.mark is Mark.PICKED
            is_fanned = index > 0 and self.pieces[index - 1].region.overlaps(region)
            for row, line in enumerate(sprite(piece, style)):
                skip = int(is_fanned and not (is_pulled and line.text[0] != " "))
                parts.append((region.x + skip, region.y + row, line.crop(skip)))
        lines = [Strip([]) for _ in range(self.height)]
        for x, y, strip in sorted(parts, key=lambda part: part[0]):
            lines[y] = Strip.join([lines[y].crop(0, x), Strip([ink(" " * max(0, x - lines[y].cell_length))]), strip])
        return lines


def _extent(piece: Piece, style: PieceStyle) -> tuple[int, int]:
    lines = sprite(piece, style)
    return lines[0].cell_length, len(lines)


def _widest(rows: Sequence[Row], size: Size) -> int:
    """Returns the greatest width for the rows' cards. Lesser rows leave room for the rows beside them."""
    if size == Size.USUAL and all(piece.shape in ("back", "die") for row in rows for piece in row.pieces):
        return NARROW
    return MEDIUM if size == Size.USUAL and all(row.rank > Rank.MAIN for row in rows) else FULL


def _fitted(rows: Sequence[Row], size: Size, room: int) -> tuple[PieceStyle, list[int]]:
    """Returns the style and the column widths for rows that share their columns.

    To fit into `room`, cards get narrower, and stacks show fewer of their lower cards.
    """
    deepest = min(_DEEPEST[size], max((len(piece.under) for row in rows for piece in row.pieces), default=0))
    styles = [PieceStyle(size, deepest, FULL)]
    styles += [PieceStyle(size, depth, MEDIUM) for depth in range(deepest, min(deepest, _WORTH_A_NAME) - 1, -1)]
    styles += [PieceStyle(size, depth, NARROW) for depth in range(deepest, -1, -1)]
    for style in (style for style in styles if style.width <= _widest(rows, size)):
        widths = [
            max(max(_extent(piece, style)[0], min(cell_len(piece.caption), _CAPTION) + 1) for piece in column if piece)
            for column in itertools.zip_longest(*(row.pieces for row in rows))
        ]
        if sum(widths) <= room:
            break
    return style, widths


def _overlapped(row: Row, widths: list[int], size: Size, room: int) -> list[int]:
    """Narrows the columns of a hand that is too long, so that its cards overlap but can still be read."""
    if all(piece.shape == "back" for piece in row.pieces):
        least, room = 1, room - cell_len(row.note) - 1
    elif size == Size.USUAL and all(piece.shape == "card" and not piece.caption for piece in row.pieces):
        least = _OVERLAPPED
    else:
        return widths
    while sum(widths) > room and len(widths) > 1 and widths[0] > least:
        widths = [width - 1 for width in widths[:-1]] + widths[-1:]
    return widths


def layout_row(row: Row, size: Size, room: int, alike: Sequence[Row] = ()) -> Canvas:
    """Lays out a row's label, pieces and note, in columns that line up with those of the rows `alike`.

    If the row is too long, its cards overlap, its label is dropped, or it wraps.
    """
    indent = max(cell_len(each.label) for each in [row, *alike])
    style, widths = _fitted([row, *alike], size, room - indent)
    if size and not row.is_aligned:
        widths = _overlapped(row, widths, size, room - indent)
    label, indent = ("", 0) if sum(widths) <= room < indent + sum(widths) else (row.label, indent)
    tall = max((_extent(piece, style)[1] for piece in row.pieces), default=1)
    line = tall + any(piece.caption for piece in row.pieces)
    canvas, x, y = Canvas(indent), indent, 0
    canvas.write(0, (tall - 1) // 2, label)
    for piece, step in zip(row.pieces, widths, strict=False):
        width, height = _extent(piece, style)
        if x + max(width, step) > room and x > indent:
            x, y = indent, y + line
        left = x + max(0, step - width) // (2 if piece.caption else 1)
        canvas.pieces.append(PlacedPiece(piece, style, Region(left, y + (tall - height) // 2, width, height)))
        if piece.caption:
            canvas.write(x + 1, y + tall, centred(clipped(piece.caption, step - 1), step - 1))
        canvas.width = max(canvas.width, x + max(width, step))
        x += step
    note = set_cell_size(row.note, max(cell_len(each.note) for each in [row, *alike]))
    if note and canvas.width + 1 + cell_len(note) <= room:
        canvas.write(canvas.width + 1, y + (tall - 1) // 2, note)
        canvas.width += 1 + cell_len(note)
    canvas.height = y + line
    return canvas


def heading(title: str, facts: Sequence[str], width: int, colour: str, rule: str) -> Strip:
    """Returns a line with the title, and at the right as many of the facts as fit. `rule` fills the gap."""
    title = clipped(title, max(width // 2, width - cell_len(" · ".join(facts)) - 4))
    while cell_len(title + " · ".join(facts)) + 2 > width and facts:
        facts = facts[:-1]
    facts_text = " · ".join(facts)
    between = centred("", width - cell_len(title + facts_text) - 1 - bool(facts_text), rule)
    return Strip(
        [ink(title, colour, bold=True), ink(f" {between}{' ' if facts_text else ''}", SHADE), ink(facts_text, ASH)]
    )


def _add_rows(canvas: Canvas, area: Area, sizes: Sequence[Size], ruled: Sequence[Row], spacing: int) -> None:
    """Adds an area's rows to the canvas in centred lines, each with as many rows as fit."""
    lines: list[Canvas] = []
    is_closed = True
    for row in area.rows:
        size = sizes[row.rank]
        alike = [other for other in ruled if row.is_aligned and _pitch(other, sizes) == _pitch(row, sizes)]
        part = layout_row(row, size, canvas.width, alike)
        gap = _GAP if row.label else 0
        if is_closed or row.is_aligned or lines[-1].width + gap + part.width > canvas.width:
            lines.append(part)
        else:
            lines[-1] = _beside(lines[-1], part, gap)
        is_closed = row.is_aligned
    for number, line in enumerate(lines):
        canvas.paste(line, max(0, canvas.width - line.width) // 2, canvas.height + (spacing > 1 and number > 0))


def _beside(left: Canvas, right: Canvas, gap: int) -> Canvas:
    both, tall = Canvas(left.width + gap + right.width), max(left.height, right.height)
    both.paste(left, 0, (tall - left.height) // 2)
    both.paste(right, left.width + gap, (tall - right.height) // 2)
    return both


def _pitch(row: Row, sizes: Sequence[Size]) -> Size:
    """Returns the size that decides a row's column width. Flat towers and slices are as wide as usual ones."""
    return max(sizes[row.rank], Size.USUAL if row.pieces[0].shape in ("tower", "slice") else Size.FLAT)


def layout_scene(scene: Scene, scale: Scale, width: int) -> Canvas:
    """Lays out a whole scene. The caller tries smaller scales until the result is low enough."""
    sizes = [Size(min(size, Size.LARGE if width >= _WIDE else Size.USUAL)) for size in scale.sizes]
    canvas = Canvas(width, 1, texts=[(0, 0, heading(scene.title, scene.facts, width, CRUST, " "))])
    ruled = [row for area in scene.areas for row in area.rows if row.is_aligned]
    for area in scene.areas:
        canvas.height += (scale.spacing + 1) // 2
        if area.title:
            title, colour = (f"● {area.title}", CHEESE) if area.is_active else (area.title, FLOUR)
            canvas.texts.append((0, canvas.height, heading(title, area.facts, width, colour, "─")))
            canvas.height += 1
        _add_rows(canvas, area, sizes, ruled, scale.spacing)
        for line in area.drawing:
            canvas.write(
                max(0, width - max(map(cell_len, area.drawing))) // 2, canvas.height, clipped(line, width), FLOUR
            )
            canvas.height += 1
        for text in textwrap.wrap(area.text, width):
            canvas.write(0, canvas.height, centred(text, width), CHEESE)
            canvas.height += 1
    return canvas
