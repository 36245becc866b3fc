"""The column beside the table: a hint, a lesson or a puzzle's goal, and below it what has happened."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from pizzacli.app.session.ui import Event, Remark
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, FLOUR, TOMATO

TONES = {"plain": FLOUR, "strong": f"bold {CHEESE}", "faint": ASH, "good": f"bold {BASIL}", "bad": TOMATO}
_KEPT = 60  # events


def paragraphs(remarks: Sequence[Remark]) -> Text:
    return Text("\n").join(Text(text, TONES[tone]) for text, tone in remarks)


class Past(Widget):
    """The latest moves, as many as fit. What came before the latest one of a person is faint."""

    def __init__(self) -> None:
        super().__init__()
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.replace([*self.events, event])

    def replace(self, events: Sequence[Event]) -> None:
        self.events = [event for event in events if event.sentences][-_KEPT:]
        self.refresh()

    def render(self) -> Text:
        (width, height), is_old = self.size, False
        lines: list[Text] = []
        for event in reversed(self.events):
            mark = f"{event.number:>2} " if event.number else "› " if event.is_own else "· "
            colour = ASH if is_old else CHEESE if event.is_own else FLOUR
            wrapped = Text(" ".join(event.sentences)).wrap(self.app.console, max(1, width - len(mark)))
            if lines and len(lines) + len(wrapped) > height:
                break
            lines[:0] = [
                Text.assemble((" " * len(mark) if row else mark, ASH), (line.plain.rstrip(), colour))
                for row, line in enumerate(wrapped)
            ]
            is_old = is_old or event.is_own
        return Text("\n").join(lines)


class Side(Vertical):
    DEFAULT_CSS = """
    Side { width: 31%; min-width: 26; max-width: 48; margin-left: 1; background: $surface; }
    Side Past { height: 1fr; min-height: 0; padding-left: 1; }
    Side VerticalScroll {
        height: auto; max-height: 100%; padding-left: 1; scrollbar-size-vertical: 1; background: $panel; display: none;
        border-bottom: solid $secondary;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.past, self.noted = Past(), Static()
        self.pane = VerticalScroll(self.noted, can_focus=False)

    def compose(self) -> ComposeResult:
        yield self.pane
        yield self.past

    def note(self, remarks: Sequence[Remark]) -> None:
        if remarks or self.pane.display:
            self.noted.update(paragraphs(remarks))
            self.pane.display = bool(remarks)
            self.pane.scroll_home(animate=False)

    def turn_page(self, down: int) -> None:
        self.pane.scroll_relative(y=down * max(1, self.pane.size.height - 2), animate=False)
