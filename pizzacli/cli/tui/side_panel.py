"""The panel beside the table. It shows a hint, a lesson or a puzzle's goal, and below that the log of moves."""

import re
import textwrap
from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from pizzacli.app.session.ui import LogEntry, Paragraph
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, FLOUR, TOMATO

TONES = {"plain": FLOUR, "strong": f"bold {CHEESE}", "faint": ASH, "good": f"bold {BASIL}", "bad": TOMATO}
_LOG_LENGTH = 60
_LIST_MARK = re.compile(r"[✓▸ ] \d+\. |#\d ")  # What starts an item of a list, whose further lines are indented.


def render_paragraphs(remarks: Sequence[Paragraph]) -> Text:
    return Text("\n").join(Text(text, TONES[tone]) for text, tone in remarks)


def _indented(remark: Paragraph, width: int) -> Paragraph:
    mark = _LIST_MARK.match(remark.text)
    if not mark or width <= 2 * mark.end():
        return remark
    return remark._replace(text=textwrap.fill(remark.text, width, subsequent_indent=" " * mark.end()))


class MoveLog(Widget):
    """Shows as many of the latest moves as fit. Those before a human's latest move are dimmed."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[LogEntry] = []

    def add(self, entry: LogEntry) -> None:
        self.replace([*self.entries, entry])

    def replace(self, events: Sequence[LogEntry]) -> None:
        self.entries = [entry for entry in events if entry.sentences][-_LOG_LENGTH:]
        self.refresh()

    def render(self) -> Text:
        (width, height), is_old = self.size, False
        lines: list[Text] = []
        for entry in reversed(self.entries):
            mark = f"{entry.number:>2} " if entry.number else "› " if entry.is_own else "· "
            colour = ASH if is_old else CHEESE if entry.is_own else FLOUR
            wrapped = Text(" ".join(entry.sentences)).wrap(self.app.console, max(1, width - len(mark)))
            if lines and len(lines) + len(wrapped) > height:
                break
            lines[:0] = [
                Text.assemble((" " * len(mark) if row else mark, ASH), (line.plain.rstrip(), colour))
                for row, line in enumerate(wrapped)
            ]
            is_old = is_old or entry.is_own
        return Text("\n").join(lines)


class SidePanel(Vertical):
    DEFAULT_CSS = """
    SidePanel { width: 31%; min-width: 26; max-width: 48; margin-left: 1; background: $surface; }
    SidePanel MoveLog { height: 1fr; min-height: 0; padding-left: 1; }
    SidePanel VerticalScroll {
        height: auto; max-height: 100%; padding-left: 1; scrollbar-size-vertical: 1; background: $panel; display: none;
        border-bottom: solid $secondary; border-subtitle-color: $primary;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.move_log, self.note_text = MoveLog(), Static()
        self.pane = VerticalScroll(self.note_text, can_focus=False)
        self.remarks: Sequence[Paragraph] = ()

    def compose(self) -> ComposeResult:
        yield self.pane
        yield self.move_log

    def set_note(self, remarks: Sequence[Paragraph]) -> None:
        if remarks or self.pane.display:
            self.remarks = remarks
            self.pane.display = bool(remarks)
            self.pane.scroll_home(animate=False)
            self.on_resize()

    def on_resize(self) -> None:
        width = self.size.width - 2  # The padding and the scroll bar take a column each.
        self.note_text.update(render_paragraphs([_indented(remark, width) for remark in self.remarks]))
        self.call_after_refresh(self._offer_more)

    def _offer_more(self) -> None:
        self.pane.border_subtitle = 'PgDn, or type "more"' if self.pane.max_scroll_y else ""

    def show_more(self) -> None:
        """Shows the next page of a long note, or after the last page the first."""
        if self.pane.is_vertical_scroll_end:
            self.pane.scroll_home(animate=False)
        else:
            self.turn_page(1)

    def turn_page(self, down: int) -> None:
        self.pane.scroll_relative(y=down * max(1, self.pane.size.height - 2), animate=False)
