"""The widgets that ask the user to choose or to read: options, the start menu, notices, and pages of long text."""

import math
import textwrap
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Footer, Static

from pizzacli.app.session.ui import Option, Paragraph, Question
from pizzacli.cli.tui.base_screen import BaseScreen
from pizzacli.cli.tui.side_panel import render_paragraphs
from pizzacli.cli.tui.theme import CHEESE, FLOUR, OVEN
from pizzacli.cli.tui.win_animation import PizzaPicture

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_BUTTON_COLOUR = "#48413b"
IGNORE_ENTER_SECONDS = 0.8  # How long Enter is ignored after options appear suddenly.
_MENU_ROWS = 8  # A menu with more options than this has two columns.
_SHORT = 56  # A notice is centred if all its paragraphs are narrower than this.
_LONG = 70  # The width of any other notice.
_NARROW = 53  # The width of a notice in a narrow window.
_FRAME_ROWS = 6  # The rows that a notice needs for its border, title, margins and options.
_FEWEST_PICTURE_ROWS, _MOST_PICTURE_ROWS = 4, 8


class OptionPicker(Static, can_focus=True):
    """Shows a few options in a row or as a menu. The user chooses with the mouse, the arrow keys or a letter."""

    DEFAULT_CSS = "OptionPicker { width: auto; height: auto; }"

    @dataclass
    class Chosen(Message):
        answer: str

    def __init__(self, is_menu: bool = False, describe: Callable[[str], None] = lambda about: None) -> None:
        """`describe` is called with the description of the option under the cursor."""
        super().__init__()
        self.is_menu, self._describe = is_menu, describe
        self.options: Sequence[Option] = ()
        self.cursor: int | None = None
        self._ignore_enter_until = 0.0

    def offer(self, options: Sequence[Option], default: int | None, is_sudden: bool = False) -> None:
        """Replaces the options. If `is_sudden`, Enter is ignored at first, as it was probably meant to skip ahead."""
        self._ignore_enter_until = time.monotonic() + (IGNORE_ENTER_SECONDS if is_sudden else 0.0)
        if options or self.display:
            self.options, self.cursor, self.display = options, default, bool(options)
            self._paint()

    @property
    def _rows(self) -> int:
        """The number of rows. A long menu has two columns, and the first is filled first."""
        count = len(self.options)
        return 1 if not self.is_menu else count if count <= _MENU_ROWS else math.ceil(count / 2)

    def _paint(self) -> None:
        rows, parts = self._rows, []
        for index, (label, _, _) in enumerate(self.options):
            is_at, top = index == self.cursor, index - index % rows
            width = max(cell_len(option.label) for option in self.options[top : top + rows])
            colours = f"bold {OVEN} on {CHEESE}" if is_at else FLOUR if self.is_menu else f"{FLOUR} on {_BUTTON_COLOUR}"
            part = Text()
            part.append("▶" if is_at else " ", colours)
            part.append(f" {set_cell_size(label, width)}  " if self.is_menu else f"{label} ", colours)
            part.stylize(Style(meta={"option": index}))
            parts.append(part)
        self.update(Text("\n").join(Text("  ").join(parts[row::rows]) for row in range(rows)))
        self._describe("" if self.cursor is None or not self.options else self.options[self.cursor].description)

    def _choose(self, index: int | None) -> None:
        if index is not None and index < len(self.options):
            self.post_message(self.Chosen(self.options[index].answer))

    def on_click(self, event: events.Click) -> None:
        self._choose(event.style.meta.get("option"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := event.style.meta.get("option")) not in (None, self.cursor):
            self.cursor = index
            self._paint()

    def on_key(self, event: events.Key) -> None:
        answers, letter = [option.answer for option in self.options], (event.character or "\0").lower()
        if event.key in _STEPS and answers:
            step = _STEPS[event.key]
            if event.key in ("left", "right") and 1 < self._rows < len(answers) and self.cursor is not None:
                other = self.cursor - self._rows if self.cursor >= self._rows else self.cursor + self._rows
                step = min(other, len(answers) - 1) - self.cursor
            self.cursor = (min(step, 0) if self.cursor is None else self.cursor + step) % len(answers)
            self._ignore_enter_until = 0.0
            self._paint()
        elif event.key in ("enter", "space") and time.monotonic() < self._ignore_enter_until:
            self._ignore_enter_until = time.monotonic() + IGNORE_ENTER_SECONDS
        elif event.key in ("enter", "space"):
            self._choose(self.cursor)
        elif letter in answers:
            self._choose(answers.index(letter))
        else:
            return
        event.stop()
        event.prevent_default()


class TextScreen(BaseScreen):
    """Shows a long text, such as the rules. The text needs 80 columns, so only a wider window gets a scroll bar."""

    DEFAULT_CSS = """
    TextScreen #title { dock: top; background: $surface; color: $secondary; text-style: bold; text-align: center; }
    TextScreen VerticalScroll { scrollbar-size-vertical: 0; }
    TextScreen.-wide VerticalScroll { scrollbar-size-vertical: 1; padding: 1 0; }
    TextScreen #text { width: 80; max-width: 100%; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (82, "-wide")]  # noqa: RUF012 - Textual declares it so
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q,f1", "dismiss", "back", key_display="Esc"),
        Binding("space", "more", "more", key_display="↓ Space"),
    ]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = Text(title), Text.from_ansi(text)

    def compose(self) -> ComposeResult:
        yield Static(self._heading, id="title")
        yield VerticalScroll(Center(Static(self._text, id="text")))
        yield Footer()

    def action_more(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)


def _indent_bullet(text: str, width: int) -> str:
    return textwrap.fill(text, width, subsequent_indent="  ") if text.startswith("• ") else text


class StartMenu(Vertical):
    """Shows the title and the menu's questions until there is a table to draw."""

    DEFAULT_CSS = """
    StartMenu { align: center middle; }
    StartMenu PizzaPicture { height: 1fr; max-height: 16; }
    StartMenu #name { color: $secondary; text-style: bold; text-align: center; margin-bottom: 1; }
    StartMenu #question { color: $primary; text-style: bold; text-align: center; padding: 0 2; margin-bottom: 1; }
    StartMenu Center { height: auto; min-height: 6; }
    StartMenu #about { height: 2; color: $text-muted; text-align: center; content-align: center bottom; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._question, self._about = Static(id="question"), Static(id="about")
        self.options = OptionPicker(is_menu=True, describe=lambda about: self._about.update(Text(about)))

    def compose(self) -> ComposeResult:
        yield PizzaPicture()
        yield Static("p i z z a c l i", id="name")
        yield self._question
        yield Center(self.options)
        yield self._about

    def ask(self, question: Question) -> None:
        """Shows a question with its options. A question without options is left to the prompt."""
        self._question.update(Text(question.task if question.options else ""))
        self.options.offer(question.options, question.default)

    def wait(self, words: str) -> None:
        self.display = True
        self.ask(Question(""))
        self._question.update(Text(words))
        self._about.update("")


class NoticeDialog(Vertical):
    """Shows a notice on top of the table, with its question and options. A long text scrolls above the options."""

    DEFAULT_CSS = """
    NoticeDialog {
        layer: over; display: none; width: auto; height: auto; max-width: 100%; max-height: 100%; padding: 0 2;
        background: $surface; border: round $secondary; overflow: hidden auto; scrollbar-size-vertical: 1;
    }
    NoticeDialog > * { width: 70; }
    NoticeDialog.short > * { width: 56; text-align: center; }
    NoticeDialog #title { color: $primary; text-style: bold; text-align: center; }
    NoticeDialog #body { margin: 1 0; }
    NoticeDialog Center { dock: bottom; height: 1; background: $surface; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.options, self._title, self._body = OptionPicker(), Static(id="title"), Static(id="body")

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._body
        yield Center(self.options)

    def ask(self, question: Question) -> None:
        """Shows the question's notice, or hides the dialog if the question has none."""
        notice = question.notice
        self.display = notice is not None
        self.query(PizzaPicture).remove()
        if notice:
            self.scroll_home(animate=False)
            remarks = [*notice.paragraphs, Paragraph(f"\n{question.task}")] if question.task else notice.paragraphs
            self.set_class(all(cell_len(text) < _SHORT for text, _ in remarks), "short")
            self._title.update(Text(notice.title))
            width = _NARROW if self.screen.has_class("-narrow") else _LONG
            self._body.update(
                render_paragraphs([remark._replace(text=_indent_bullet(remark.text, width)) for remark in remarks])
            )
            self.options.offer(question.options, question.default, notice.is_sudden)
            if notice.celebrates:
                self._celebrate(remarks)

    def _celebrate(self, remarks: Sequence[Paragraph]) -> None:
        """Adds the win animation, as tall as the text leaves room for."""
        text_rows = sum(len(textwrap.wrap(text, _LONG)) or 1 for text, _ in remarks)
        rows = min(_MOST_PICTURE_ROWS, self.screen.size.height - text_rows - _FRAME_ROWS)
        if rows >= _FEWEST_PICTURE_ROWS:
            picture = PizzaPicture(has_confetti=True)
            picture.styles.height = rows
            self.mount(picture, before=0)
