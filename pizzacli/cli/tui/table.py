"""The two widgets through which a move is entered: the table on which pieces are picked, and the prompt."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Offset, Region
from textual.geometry import Size as Extent
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Input

from pizzacli.cli.tui.scene_layout import SCALES, Canvas, PlacedPiece, layout_row, layout_scene
from pizzacli.cli.tui.sprites import Mark, Size, clipped
from pizzacli.framework.position import Position, limited_to
from pizzacli.framework.selection import Selection, choices_of, scene_of
from pizzacli.io.scene import CONFIRM, Button, Edit, Face, Piece, Row, Scene

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAST_WIDTH = 24  # In fewer columns than this, the table is cut off.
_NOT_NOW = "That is not part of a move now. Pick something with a heavy edge or a ▸."
_CONTINUING = " +-*/^!),"  # These characters go on with a refused line, and others replace it.
_LAST_PART = re.compile(r" *(\[\d+\]|\d+|[a-z_]+|.) *$")  # What the erase button removes from the prompt.


class TableView(ScrollView, can_focus=False):
    """Draws any game's table, and turns picks into moves. It never has the focus: a `Prompt` passes keys to it."""

    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; overflow: hidden auto; scrollbar-size-vertical: 1; }"

    @dataclass
    class Moved(Message):
        """Posted when the picked pieces make a complete move."""

        text: str
        is_written: bool = False  # Whether the picks wrote the text on the prompt.

    @dataclass
    class Clicked(Message):
        """Posted for each click on a piece. `refusal` says why it was not accepted, or is empty if it was."""

        refusal: str = ""

    def __init__(self) -> None:
        super().__init__()
        self.position: Position | None = None
        self.picking = Selection()
        self.pieces: list[PlacedPiece] = []  # The pieces come first, and then the buttons.
        self.cursor: int | None = None  # An index into `pieces`, while the arrow keys are in use.
        self.write: Callable[[str | Edit], None] = lambda edit: None  # The `Prompt` sets this to receive edits.
        self._scene = Scene("", (), ())
        self.picked: list[int] = []  # Indexes into `pieces`. Keys would not do, as equal cards share one.
        self._text, self._written = "", Counter[Hashable]()
        self._setting: Hashable = None
        self._scale = 0
        self._canvas = Canvas(0)
        self._lines: list[Strip] = []
        self._base_style = Style()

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

        `picking` lets the user pick the next move, and `with_slips` offers wrong calculations too, so that the
        highlights give no answer away. A `scene` replaces the position's own.
        """
        self.position = position if is_open else limited_to(position, viewer)
        self._scene = scene or scene_of(self.position, max(viewer, 0))
        self.picking = Selection(choices_of(self.position, self._scene, with_slips) if picking else ())
        self.picked, self._written = [], Counter(self.picking.written(self._text))
        self._arrange()

    def show_written(self, text: str) -> None:
        """Ticks the cards that the calculation on the prompt uses."""
        written, self._text = Counter(self.picking.written(text)), text
        if written != self._written:
            self._written = written
            self._paint()

    def reset_scale(self) -> None:
        """Lets the next `show` choose a larger scale again. Otherwise the scale only shrinks within a round."""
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
        setting = (self.size, type(state), state.players, state.round)
        first, self._setting = self._scale if setting == self._setting else 0, setting
        was_at = None if self.cursor is None else self.pieces[self.cursor].region.center
        buttons = self._button_row(width)
        for self._scale in range(first, len(SCALES)):
            canvas = layout_scene(self._scene, SCALES[self._scale], width)
            if canvas.height + buttons.height <= height:
                break
        else:
            canvas, buttons = layout_scene(self._scene, SCALES[-1], width - 1), self._button_row(width - 1)
        canvas.paste(
            buttons,
            (canvas.width - buttons.width) // 2,
            max(canvas.height, min(canvas.height + 1, height - buttons.height)),
        )
        self.pieces, self._canvas = canvas.pieces, canvas
        self.virtual_size = Extent(canvas.width, canvas.height)
        self.cursor = None if was_at is None else self._nearest(was_at)
        self._paint()

    def _button_row(self, width: int) -> Canvas:
        """Lays out the row below the table: a hint on what to pick, and the buttons."""
        keys = [key for key in self.picking.offers if isinstance(key, Button)]
        buttons = [Piece("tag", (Face(clipped(self._label(key), width - 4)),), key, is_lit=True) for key in keys]
        hint = "" if CONFIRM in keys else clipped(self.picking.hint, width)
        return layout_row(Row(hint, buttons), Size.FLAT, width)

    def _label(self, button: Button) -> str:
        move = self.picking.offers[button][0].result
        return (
            self.position.spoken(move)
            if button == CONFIRM and self.position and isinstance(move, int)
            else button.label
        )

    def _mark(self, index: int) -> Mark:
        key = self.pieces[index].piece.key
        is_written = (
            key in self._written and sum(placed.piece.key == key for placed in self.pieces[:index]) < self._written[key]
        )
        if index in self.picked or is_written:
            return Mark.PICKED
        if key in self.picking.offers:
            return Mark.OFFERED
        return Mark.FADED if self.picked and self.pieces[index].piece.shape in ("card", "tower") else Mark.NONE

    def _paint(self) -> None:
        """Renders the canvas, and refreshes the lines that have changed."""
        pieces, old = self.pieces, self._lines
        styles = [
            placed.style._replace(mark=self._mark(at), has_cursor=at == self.cursor) for at, placed in enumerate(pieces)
        ]
        self._lines = self._canvas.lines(styles)
        for row, (before, after) in enumerate(itertools.zip_longest(old, self._lines)):
            if before is None or after is None or before != after:
                self.refresh_line(row)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base_style = self.rich_style  # Computing this for each line would be slow.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        line = self._lines[row] if row < len(self._lines) else Strip([])
        return line.adjust_cell_length(self.size.width).apply_style(self._base_style)

    # Picking

    def reachable(self) -> list[int]:
        """Returns the indexes of the pieces that can be picked or put back."""
        return [index for index in range(len(self.pieces)) if self._mark(index) in (Mark.OFFERED, Mark.PICKED)]

    def _nearest(self, point: tuple[float, float]) -> int | None:
        def distance(index: int) -> tuple[bool, bool, float]:
            x, y = self.pieces[index].region.center
            return (
                self.pieces[index].piece.key != CONFIRM,
                index in self.picked,
                abs(x - point[0]) + 2 * abs(y - point[1]),
            )

        return min(self.reachable(), key=distance, default=None)

    def _piece_at(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        x, y = (offset + self.scroll_offset) if offset else Offset(-1, -1)
        under = [index for index, placed in enumerate(self.pieces) if placed.region.contains(x, y)]
        return max(under, key=lambda index: (x > self.pieces[index].region.x, index), default=None)

    def on_click(self, event: events.Click) -> None:
        self.cursor = None
        index = self._piece_at(event)
        if index in self.reachable():
            self._pick(index)
        elif index is None:
            self.cancel()
        elif self.position and self.picking.offers:
            self._pick_unmarked(self.position, index)

    def _pick_unmarked(self, position: Position, index: int) -> None:
        """Says why a piece cannot be picked, or starts afresh with it if the user has only changed their mind."""
        key, picks = self.pieces[index].piece.key, self.picking.picks
        refusal = position.game.tutorial.why_not_picked(position.state, picks, key, position.labels)
        if refusal or not self.picking.can_start_with(key):
            self.post_message(self.Clicked(refusal or _NOT_NOW))
        else:
            self.cancel()
            self._pick(index)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Lists a stack's cards in a tooltip, since its lower cards may not fit on the table."""
        index = self._piece_at(event)
        piece = None if index is None else self.pieces[index].piece
        cards = " ".join(face.text for face in (*piece.under, *piece.faces)) if piece and piece.under else ""
        self.tooltip = Text(f"From the bottom: {cards}") if cards else None

    def _pick(self, index: int) -> None:
        piece = self.pieces[index].piece
        self.post_message(self.Clicked())
        # A stack may be picked again, for its next card.
        if index in self.picked and not (piece.under and piece.key in self.picking.offers):
            self.picking.take_back(piece.key)
            self.picked = [
                at for at in self.picked if self.picking.picks and (at < 0 or self.pieces[at].piece.key != piece.key)
            ]
        else:
            choice = self.picking.pick(piece.key)
            # Buttons come and go, so a picked button is noted as -1.
            self.picked = [] if choice else [*self.picked, -1 if isinstance(piece.key, Button) else index]
            if choice and isinstance(choice.result, int) and self.position:
                self.post_message(self.Moved(self.position.format(choice.result)))
            elif choice and not isinstance(choice.result, int):
                self.write(choice.result)
        self._arrange()

    def cancel(self) -> bool:
        """Takes back the picks, or else hides the cursor. Returns False if there was neither."""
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
        """Picks the piece under the cursor, or without a cursor the confirm button. Returns False if neither exists."""
        confirm = next((index for index, placed in enumerate(self.pieces) if placed.piece.key == CONFIRM), None)
        index = confirm if self.cursor is None else self.cursor
        if index is not None:
            self._pick(index)
        return index is not None

    def step(self, direction: str) -> None:
        """Moves the cursor among the pieces that can be picked: sideways in reading order, or to the nearest line."""
        stops, (across, down) = self.reachable(), DIRECTIONS[direction]
        if not stops:
            self.scroll_relative(y=down, animate=False)
            return
        if self.cursor is None:
            pieces = [index for index in stops if not isinstance(self.pieces[index].piece.key, Button)]
            self.cursor = min(pieces or stops, key=lambda index: -self.pieces[index].region.y)
        elif across:
            self.cursor = stops[(stops.index(self.cursor) + across) % len(stops)]
        else:
            x, y = self.pieces[self.cursor].region.center
            centres = {index: self.pieces[index].region.center for index in stops}
            ahead = [((to_y - y) * down, abs(to_x - x), index) for index, (to_x, to_y) in centres.items()]
            self.cursor = min((each for each in ahead if each[0] >= 1), default=(0, 0, self.cursor))[2]
        self.scroll_to_region(self.pieces[self.cursor].region, animate=False)
        self._paint()


class Prompt(Input):
    """The input line for moves. It keeps the focus, and passes on the keys that are meant for the table."""

    def __init__(self, table: TableView, **settings: Any) -> None:
        super().__init__(**{"select_on_focus": False, **settings})
        self.table = table
        table.write = self._write
        self._history: list[str] = []  # The lines entered so far, the oldest first.
        self._steps_back = 0  # How far Up has gone into the history.
        self._draft = ""  # What was being typed before that.

    def remember(self, line: str) -> None:
        """Adds a line to those that Up recalls."""
        self._steps_back = 0
        if line and line not in self._history[-1:]:
            self._history.append(line)

    def forget(self) -> None:
        """Empties the prompt and its history."""
        self.value, self._history, self._steps_back = "", [], 0

    def restore(self, line: str) -> None:
        """Puts a refused line back, selected. Typing replaces it, unless that starts with a space or a sign."""
        self.value = line
        self.select_all()

    def _recall(self, steps: int) -> None:
        if not self._steps_back:
            self._draft = self.value
            steps += self.value == self._history[-1]  # A refused line is on the prompt already.
        self._steps_back = min(self._steps_back + steps, len(self._history))
        self.value = self._history[-self._steps_back] if self._steps_back else self._draft
        self.cursor_position = len(self.value)

    def _write(self, edit: str | Edit) -> None:
        if isinstance(edit, str) and self.selected_text and edit[0] not in _CONTINUING:
            self.value = ""
        if edit is Edit.SEND and self.value.strip():
            self.post_message(TableView.Moved(self.value, is_written=True))
        elif edit is Edit.SEND:
            self.post_message(TableView.Clicked("First pick the cards and signs of your calculation."))
        elif edit is Edit.ERASE:
            self.value = _LAST_PART.sub("", self.value, count=1)
        else:
            # Two cards in a row must not run together into one number.
            self.value += f" {edit}" if self.value[-1:].isdigit() and edit[0].isdigit() else edit
        self.cursor_position = len(self.value)

    def on_input_changed(self) -> None:
        self.table.show_written(self.value)

    def on_key(self, event: events.Key) -> None:
        if self.offer(event.key):
            event.stop()
            event.prevent_default()
            return
        if event.is_printable:
            self.table.hide_cursor()
        is_editing = event.key == "backspace" or (event.is_printable and str(event.character) in _CONTINUING)
        if is_editing and self.selected_text == self.value:
            self.cursor_position = len(self.value)

    def offer(self, key: str) -> bool:
        """Offers a key to the table, and returns whether it was used. Text being typed keeps the keys it needs."""
        table = self.table
        is_typing = bool(self.value) and table.cursor is None
        if table.cursor is None and ((key == "up" and self._history) or (key == "down" and self._steps_back)):
            self._recall(1 if key == "up" else -1)
            return True
        if key in ("up", "down") or (key in DIRECTIONS and not is_typing):
            table.step(key)
            return True
        if key in ("pageup", "pagedown"):
            table.scroll_relative(y=table.size.height * (1 if key == "pagedown" else -1), animate=False)
            return True
        if key in ("enter", "space") and not is_typing:
            return table.enter()
        return key == "escape" and table.cancel()
