"""Lays a scene out in the room that there is, with its pieces as large as will fit."""

import itertools
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region
from textual.strip import Strip

from pizzacli.cli.tui.sprites import SHADE, Look, Mark, Size, centred, clipped, ink, sprite
from pizzacli.cli.tui.theme import ASH, CHEESE, CRUST, FLOUR
from pizzacli.io.scene import Area, Piece, Row, Scene


class Scale(NamedTuple):
    sizes: tuple[int, int, int]  # of the rows, by rank
    air: int = 0  # 1 for a blank line between areas, 2 for one between their lines too, and 3 for more


SCALES = (  # the grandest first
    Scale((2, 2, 2), 3),
    *(Scale((2, 2, 2), 2), Scale((2, 2, 2), 1), Scale((2, 2, 1), 1), Scale((2, 2, 1)), Scale((2, 1, 1), 1)),
    *(Scale((2, 1, 1)), Scale((1, 1, 1), 1), Scale((1, 1, 1)), Scale((1, 1, 0), 1), Scale((1, 1, 0))),
    *(Scale((1, 0, 0), 1), Scale((1, 0, 0)), Scale((0, 0, 0), 1), Scale((0, 0, 0))),
)
_WIDE = 66  # columns, under which no piece is large
_DEEPEST = (3, 8, 8)  # the most cards shown beneath a top card, by size
_CAPTION = 8
_OVERLAPPED = 4  # columns that show of a card under its neighbour
_GAP = 3  # between rows in one line


class Spot(NamedTuple):
    """Where a piece is drawn."""

    piece: Piece
    look: Look
    region: Region


@dataclass
class Sheet:
    """What is drawn where. Its rows grow downwards as they are added."""

    width: int
    height: int = 0
    spots: list[Spot] = field(default_factory=list)
    texts: list[tuple[int, int, Strip]] = field(default_factory=list)

    def write(self, x: int, y: int, text: str, colour: str = ASH) -> None:
        self.texts.append((x, y, Strip([ink(text, colour)])))

    def paste(self, other: "Sheet", x: int, y: int) -> None:
        self.spots += [spot._replace(region=spot.region.translate((x, y))) for spot in other.spots]
        self.texts += [(left + x, top + y, strip) for left, top, strip in other.texts]
        self.height = max(self.height, y + other.height)

    def lines(self, looks: Sequence[Look]) -> list[Strip]:
        """With a look for each spot. What stands further right lies on top."""
        parts = list(self.texts)
        for index, ((piece, _, region), look) in enumerate(zip(self.spots, looks, strict=True)):
            # A card that lies on its neighbour has no room for a mark, except for the cursor or a tick in one line.
            is_pulled = look.has_cursor or look.mark is Mark.PICKED
            is_fanned = index > 0 and self.spots[index - 1].region.overlaps(region)
            for row, line in enumerate(sprite(piece, look)):
                skip = int(is_fanned and not (is_pulled and line.text[0] != " "))
                parts.append((region.x + skip, region.y + row, line.crop(skip)))
        lines = [Strip([]) for _ in range(self.height)]
        for x, y, strip in sorted(parts, key=lambda part: part[0]):
            lines[y] = Strip.join([lines[y].crop(0, x), Strip([ink(" " * max(0, x - lines[y].cell_length))]), strip])
        return lines


def _extent(piece: Piece, look: Look) -> tuple[int, int]:
    lines = sprite(piece, look)
    return lines[0].cell_length, len(lines)


def _fitted(rows: Sequence[Row], size: Size, room: int) -> tuple[Look, list[int]]:
    """How to draw rows that share their columns, and each column's width.

    To fit, they show less of their stacks, and large cards grow narrower.
    """
    deepest = min(_DEEPEST[size], max((len(piece.under) for row in rows for piece in row.pieces), default=0))
    looks = [Look(size, depth) for depth in range(deepest, min(deepest, 1) - 1, -1)]
    for look in [*looks, Look(size, 1, 7), Look(size, 0, 7), Look(size, 0, 5)]:
        widths = [
            max(max(_extent(piece, look)[0], min(cell_len(piece.caption), _CAPTION) + 1) for piece in column if piece)
            for column in itertools.zip_longest(*(row.pieces for row in rows))
        ]
        if sum(widths) <= room:
            break
    return look, widths


def _overlapped(row: Row, widths: list[int], size: Size, room: int) -> list[int]:
    """A hand that is too long is fanned, as far as its cards can still be read."""
    if all(piece.shape == "back" for piece in row.pieces):
        least, room = 1, room - cell_len(row.note) - 1
    elif size == Size.USUAL and all(piece.shape == "card" and not piece.caption for piece in row.pieces):
        least = _OVERLAPPED
    else:
        return widths
    while sum(widths) > room and len(widths) > 1 and widths[0] > least:
        widths = [width - 1 for width in widths[:-1]] + widths[-1:]
    return widths


def row_sheet(row: Row, size: Size, room: int, alike: Sequence[Row] = ()) -> Sheet:
    """The label, the pieces and the note. If it is too long, its cards overlap, its label goes, or it wraps.

    It shares its columns with the rows `alike`.
    """
    indent = max(cell_len(each.label) for each in [row, *alike])
    look, widths = _fitted([row, *alike], size, room - indent)
    if size and not row.is_ruled:
        widths = _overlapped(row, widths, size, room - indent)
    label, indent = ("", 0) if sum(widths) <= room < indent + sum(widths) else (row.label, indent)
    tall = max((_extent(piece, look)[1] for piece in row.pieces), default=1)
    line = tall + any(piece.caption for piece in row.pieces)
    sheet, x, y = Sheet(indent), indent, 0
    sheet.write(0, (tall - 1) // 2, label)
    for piece, step in zip(row.pieces, widths, strict=False):
        width, height = _extent(piece, look)
        if x + max(width, step) > room and x > indent:
            x, y = indent, y + line
        left = x + max(0, step - width) // (2 if piece.caption else 1)
        sheet.spots.append(Spot(piece, look, Region(left, y + (tall - height) // 2, width, height)))
        if piece.caption:
            sheet.write(x + 1, y + tall, centred(clipped(piece.caption, step - 1), step - 1))
        sheet.width = max(sheet.width, x + max(width, step))
        x += step
    note = set_cell_size(row.note, max(cell_len(each.note) for each in [row, *alike]))
    if note and sheet.width + 1 + cell_len(note) <= room:
        sheet.write(sheet.width + 1, y + (tall - 1) // 2, note)
        sheet.width += 1 + cell_len(note)
    sheet.height = y + line
    return sheet


def heading(title: str, facts: Sequence[str], width: int, colour: str, rule: str) -> Strip:
    """The title, and at the right as many of the facts as fit."""
    title = clipped(title, max(width // 2, width - cell_len(" · ".join(facts)) - 4))
    while cell_len(title + " · ".join(facts)) + 2 > width and facts:
        facts = facts[:-1]
    told = " · ".join(facts)
    between = centred("", width - cell_len(title + told) - 1 - bool(told), rule)
    return Strip([ink(title, colour, bold=True), ink(f" {between}{' ' * bool(told)}", SHADE), ink(told, ASH)])


def _add_rows(sheet: Sheet, area: Area, sizes: Sequence[Size], ruled: Sequence[Row], air: int) -> None:
    """In centred lines, each with as many rows as fit."""
    lines: list[Sheet] = []
    is_closed = True
    for row in area.rows:
        size = sizes[row.rank]
        alike = [other for other in ruled if row.is_ruled and _pitch(other, sizes) == _pitch(row, sizes)]
        part = row_sheet(row, size, sheet.width, alike)
        gap = _GAP if row.label else 0
        if is_closed or row.is_ruled or lines[-1].width + gap + part.width > sheet.width:
            lines.append(part)
        else:
            lines[-1] = _beside(lines[-1], part, gap)
        is_closed = row.is_ruled
    for number, line in enumerate(lines):
        sheet.paste(line, max(0, sheet.width - line.width) // 2, sheet.height + (air > 1 and number > 0))


def _beside(left: Sheet, right: Sheet, gap: int) -> Sheet:
    both, tall = Sheet(left.width + gap + right.width), max(left.height, right.height)
    both.paste(left, 0, (tall - left.height) // 2)
    both.paste(right, left.width + gap, (tall - right.height) // 2)
    return both


def _pitch(row: Row, sizes: Sequence[Size]) -> Size:
    """Ruled rows share their columns if they agree in this. Flat towers and slices are as wide as usual ones."""
    return max(sizes[row.rank], Size.USUAL if row.pieces[0].shape in ("tower", "slice") else Size.FLAT)


def arrange(scene: Scene, scale: Scale, width: int) -> Sheet:
    sizes = [Size(min(size, Size.LARGE if width >= _WIDE else Size.USUAL)) for size in scale.sizes]
    sheet = Sheet(width, 1, texts=[(0, 0, heading(scene.title, scene.facts, width, CRUST, " "))])
    ruled = [row for area in scene.areas for row in area.rows if row.is_ruled]
    for area in scene.areas:
        sheet.height += (scale.air + 1) // 2
        if area.title:
            title, colour = (f"● {area.title}", CHEESE) if area.is_active else (area.title, FLOUR)
            sheet.texts.append((0, sheet.height, heading(title, area.facts, width, colour, "─")))
            sheet.height += 1
        _add_rows(sheet, area, sizes, ruled, scale.air)
        for text in textwrap.wrap(area.text, width):
            sheet.write(0, sheet.height, centred(text, width), CHEESE)
            sheet.height += 1
    return sheet
