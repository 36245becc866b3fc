"""The widget that draws any game's table, and turns picks on it into moves."""

import itertools
from collections import Counter
from collections.abc import Callable, Hashable

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Offset, Region
from textual.geometry import Size as Extent
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from pizzacli.cli.tui.scene_layout import SCALES, Sheet, Spot, arrange, row_sheet
from pizzacli.cli.tui.sprites import Mark, Size, clipped
from pizzacli.framework.position import Position
from pizzacli.framework.selection import Picking, choices_of, scene_of
from pizzacli.io.scene import CONFIRM, Button, Edit, Face, Piece, Row, Scene

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAST_WIDTH = 24  # columns; in less room the table is cut off


class TableView(ScrollView, can_focus=False):
    """It scrolls only where even the smallest pieces do not fit. A `Prompt` hands it the keys."""

    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; overflow: hidden auto; scrollbar-size-vertical: 1; }"

    class Moved(Message):
        """The picks have made a move."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self) -> None:
        super().__init__()
        self.position: Position | None = None
        self.picking = Picking()
        self.spots: list[Spot] = []  # the pieces, then the buttons
        self.cursor: int | None = None  # an index of `spots`, while the arrow keys are in use
        self.write: Callable[[str | Edit], None] = lambda edit: None  # its `Prompt` sets this
        self._scene = Scene("", (), ())
        self.picked: list[int] = []  # the spot of each pick; equal cards share a key, so the keys do not tell
        self._text, self._written = "", Counter[Hashable]()
        self._setting: Hashable = None
        self._scale = 0
        self._sheet = Sheet(0)
        self._lines: list[Strip] = []
        self._ground = Style()

    def show(
        self,
        position: Position,
        viewer: int,
        picking: bool = False,
        is_open: bool = False,
        scene: Scene | None = None,
        with_slips: bool = False,
    ) -> None:
        """Shows what the viewer, a seat from 0 or PUBLIC, may know, or with `is_open` all that the position holds.

        `picking` offers the next move, and `with_slips` wrong sums too. A `scene` replaces the position's own.
        """
        self.position = position if is_open else position.view(viewer)
        self._scene = scene or scene_of(self.position, max(viewer, 0))
        self.picking = Picking(choices_of(self.position, self._scene, with_slips) if picking else ())
        self.picked, self._written = [], Counter(self.picking.written(self._text))
        self._arrange()

    def show_written(self, text: str) -> None:
        """Ticks the cards that the calculation on the prompt uses."""
        written, self._text = Counter(self.picking.written(text)), text
        if written != self._written:
            self._written = written
            self._paint()

    def refit(self) -> None:
        """Lets the pieces grow again, from the next `show` on."""
        self._scale = 0

    def on_resize(self) -> None:
        self._arrange()

    # Drawing

    def _arrange(self) -> None:
        if self.position is None:
            return
        width, height = max(self.size.width, _LEAST_WIDTH), self.size.height
        # Within a round the pieces never grow again, so that the table keeps still.
        state = self.position.state
        setting = (self.size, state.game, state.players, state.round)
        first, self._setting = self._scale if setting == self._setting else 0, setting
        was_at = None if self.cursor is None else self.spots[self.cursor].region.center
        foot = self._foot(width)
        for self._scale in range(first, len(SCALES)):
            sheet = arrange(self._scene, SCALES[self._scale], width)
            if sheet.height + foot.height <= height:
                break
        else:
            sheet, foot = arrange(self._scene, SCALES[-1], width - 1), self._foot(width - 1)
        sheet.paste(
            foot, (sheet.width - foot.width) // 2, max(sheet.height, min(sheet.height + 1, height - foot.height))
        )
        self.spots, self._sheet = sheet.spots, sheet
        self.virtual_size = Extent(sheet.width, sheet.height)
        self.cursor = None if was_at is None else self._nearest(was_at)
        self._paint()

    def _foot(self, width: int) -> Sheet:
        """The buttons, after a hint on what to pick."""
        keys = [key for key in self.picking.offers if isinstance(key, Button)]
        buttons = [Piece("tag", (Face(clipped(self._label(key), width - 4)),), key, is_lit=True) for key in keys]
        hint = "" if CONFIRM in keys else clipped(self.picking.hint, width)
        return row_sheet(Row(hint, buttons), Size.FLAT, width)

    def _label(self, button: Button) -> str:
        move = self.picking.offers[button][0].result
        return (
            self.position.spoken(move)
            if button == CONFIRM and self.position and isinstance(move, int)
            else button.label
        )

    def _mark(self, index: int) -> Mark:
        key = self.spots[index].piece.key
        is_written = (
            key in self._written and sum(spot.piece.key == key for spot in self.spots[:index]) < self._written[key]
        )
        if index in self.picked or is_written:
            return Mark.PICKED
        if key in self.picking.offers:
            return Mark.OFFERED
        return Mark.FADED if self.picked and self.spots[index].piece.shape in ("card", "tower") else Mark.NONE

    def _paint(self) -> None:
        """Only the lines that have changed are drawn again."""
        spots, old = self.spots, self._lines
        looks = [spot.look._replace(mark=self._mark(at), has_cursor=at == self.cursor) for at, spot in enumerate(spots)]
        self._lines = self._sheet.lines(looks)
        for row, (before, after) in enumerate(itertools.zip_longest(old, self._lines)):
            if before is None or after is None or before != after:
                self.refresh_line(row)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._ground = self.rich_style  # which is slow to work out for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        line = self._lines[row] if row < len(self._lines) else Strip([])
        return line.adjust_cell_length(self.size.width).apply_style(self._ground)

    # Picking

    def reachable(self) -> list[int]:
        """The spots that can be picked, or put back."""
        return [index for index in range(len(self.spots)) if self._mark(index) in (Mark.OFFERED, Mark.PICKED)]

    def _nearest(self, place: tuple[float, float]) -> int | None:
        def distance(index: int) -> tuple[bool, bool, float]:
            x, y = self.spots[index].region.center
            return (
                self.spots[index].piece.key != CONFIRM,
                index in self.picked,
                abs(x - place[0]) + 2 * abs(y - place[1]),
            )

        return min(self.reachable(), key=distance, default=None)

    def _spot_at(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        x, y = (offset + self.scroll_offset) if offset else Offset(-1, -1)
        under = [index for index, spot in enumerate(self.spots) if spot.region.contains(x, y)]
        return max(under, key=lambda index: (x > self.spots[index].region.x, index), default=None)

    def on_click(self, event: events.Click) -> None:
        self.cursor = None
        index = self._spot_at(event)
        if index in self.reachable():
            self._pick(index)
        elif index is None:
            self.cancel()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Tells all of a stack, whose lower cards may not fit."""
        index = self._spot_at(event)
        piece = None if index is None else self.spots[index].piece
        cards = " ".join(face.text for face in (*piece.under, *piece.faces)) if piece and piece.under else ""
        self.tooltip = Text(f"From the bottom: {cards}") if cards else None

    def _pick(self, index: int) -> None:
        piece = self.spots[index].piece
        # A stack may be picked again, for its next card.
        if index in self.picked and not (piece.under and piece.key in self.picking.offers):
            self.picking.take_back(piece.key)
            self.picked = [
                at for at in self.picked if self.picking.picks and (at < 0 or self.spots[at].piece.key != piece.key)
            ]
        else:
            choice = self.picking.pick(piece.key)
            # Buttons come and go, so they hold no place.
            self.picked = [] if choice else [*self.picked, -1 if isinstance(piece.key, Button) else index]
            if choice and isinstance(choice.result, int) and self.position:
                self.post_message(self.Moved(self.position.format(choice.result)))
            elif choice and not isinstance(choice.result, int):
                self.write(choice.result)
        self._arrange()

    def cancel(self) -> bool:
        """Takes back the picks, or else hides the cursor. False if there was neither."""
        was_busy = bool(self.picked) or self.cursor is not None
        self.cursor = self.cursor if self.picked else None
        self.picked = []
        self.picking.restart()
        self._arrange()
        return was_busy

    def hide_cursor(self) -> None:
        if self.cursor is not None:
            self.cursor = None
            self._paint()

    def enter(self) -> bool:
        """Picks what the cursor is on, or without one confirms. False if there is nothing to pick."""
        confirm = next((index for index, spot in enumerate(self.spots) if spot.piece.key == CONFIRM), None)
        index = confirm if self.cursor is None else self.cursor
        if index is not None:
            self._pick(index)
        return index is not None

    def step(self, direction: str) -> None:
        """Left and right go through all that can be picked, in reading order; up and down to the nearest line."""
        stops, (across, down) = self.reachable(), DIRECTIONS[direction]
        if not stops:
            self.scroll_relative(y=down, animate=False)
            return
        if self.cursor is None:
            pieces = [index for index in stops if not isinstance(self.spots[index].piece.key, Button)]
            self.cursor = min(pieces or stops, key=lambda index: -self.spots[index].region.y)
        elif across:
            self.cursor = stops[(stops.index(self.cursor) + across) % len(stops)]
        else:
            x, y = self.spots[self.cursor].region.center
            centres = {index: self.spots[index].region.center for index in stops}
            ahead = [((to_y - y) * down, abs(to_x - x), index) for index, (to_x, to_y) in centres.items()]
            self.cursor = min((each for each in ahead if each[0] >= 1), default=(0, 0, self.cursor))[2]
        self.scroll_to_region(self.spots[self.cursor].region, animate=False)
        self._paint()
