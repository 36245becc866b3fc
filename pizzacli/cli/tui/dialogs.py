"""What lies in the middle of the screen while it is read: the menu, and notices over the table.

A long text, such as the rules, over the whole screen.

A few answers to choose from, in a row or as a menu, by the mouse, the arrows or a letter.
"""

import textwrap
import time
from collections.abc import Callable, Sequence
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

from pizzacli.app.session.ui import Option, Question, Remark
from pizzacli.cli.tui.base_screen import BaseScreen
from pizzacli.cli.tui.side_panel import paragraphs
from pizzacli.cli.tui.theme import CHEESE, FLOUR, OVEN
from pizzacli.cli.tui.win_animation import Feast

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_IDLE = "#4a3d33"
DEAF_SECONDS = 0.8


class Options(Static, can_focus=True):
    DEFAULT_CSS = "Options { width: auto; height: auto; }"

    class Chosen(Message):
        def __init__(self, answer: str) -> None:
            super().__init__()
            self.answer = answer

    def __init__(self, is_menu: bool = False, tell: Callable[[str], None] = lambda about: None) -> None:
        """`tell` is given what the option at the cursor is about."""
        super().__init__()
        self.is_menu, self._tell = is_menu, tell
        self.options: Sequence[Option] = ()
        self.cursor: int | None = None
        self._deaf_until = 0.0

    def offer(self, options: Sequence[Option], default: int | None, is_sudden: bool = False) -> None:
        """If they come suddenly, an Enter that was meant to skip ahead chooses nothing."""
        self._deaf_until = time.monotonic() + DEAF_SECONDS * is_sudden
        if options or self.display:
            self.options, self.cursor, self.display = options, default, bool(options)
            self._paint()

    def _paint(self) -> None:
        width, parts = max((cell_len(option.label) for option in self.options), default=0), []
        for index, (label, _, _) in enumerate(self.options):
            is_at = index == self.cursor
            colours = f"bold {OVEN} on {CHEESE}" if is_at else FLOUR if self.is_menu else f"{FLOUR} on {_IDLE}"
            part = Text()
            part.append("▶" if is_at else " ", colours)
            part.append(f" {set_cell_size(label, width)}  " if self.is_menu else f"{label} ", colours)
            part.stylize(Style(meta={"option": index}))
            parts.append(part)
        self.update(Text("\n" if self.is_menu else "  ").join(parts))
        self._tell("" if self.cursor is None or not self.options else self.options[self.cursor].about)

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
            self.cursor = (min(step, 0) if self.cursor is None else self.cursor + step) % len(answers)
            self._deaf_until = 0.0
            self._paint()
        elif event.key in ("enter", "space") and time.monotonic() < self._deaf_until:
            self._deaf_until = time.monotonic() + DEAF_SECONDS
        elif event.key in ("enter", "space"):
            self._choose(self.cursor)
        elif letter in answers:
            self._choose(answers.index(letter))
        else:
            return
        event.stop()
        event.prevent_default()


class Page(BaseScreen):
    """Its text is laid out for 80 columns, so at that width there is no room for a scroll bar."""

    DEFAULT_CSS = """
    Page #title { dock: top; background: $surface; color: $secondary; text-style: bold; text-align: center; }
    Page VerticalScroll { scrollbar-size-vertical: 0; }
    Page.-wide VerticalScroll { scrollbar-size-vertical: 1; padding: 1 0; }
    Page #text { width: 80; max-width: 100%; }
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


_SHORT = 56  # columns; lines under this are centred
_LONG = 70


def _hanging(text: str) -> str:
    return textwrap.fill(text, _LONG, subsequent_indent="  ") if text.startswith("• ") else text


class Lobby(Vertical):
    """It stands in for the table until there is one."""

    DEFAULT_CSS = """
    Lobby { align: center middle; }
    Lobby Feast { height: 42%; max-height: 16; }
    Lobby #name { color: $secondary; text-style: bold; text-align: center; margin-bottom: 1; }
    Lobby #question { color: $primary; text-style: bold; text-align: center; padding: 0 2; margin-bottom: 1; }
    Lobby Center { height: 6; }
    Lobby #about { height: 2; color: $text-muted; text-align: center; content-align: center bottom; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._question, self._about = Static(id="question"), Static(id="about")
        self.options = Options(is_menu=True, tell=lambda about: self._about.update(Text(about)))

    def compose(self) -> ComposeResult:
        yield Feast()
        yield Static("p i z z a c l i", id="name")
        yield self._question
        yield Center(self.options)
        yield self._about

    def ask(self, question: Question) -> None:
        """A question whose answer is typed stands at the prompt instead."""
        self._question.update(Text(question.task if question.options else ""))
        self.options.offer(question.options, question.default)

    def wait(self, words: str) -> None:
        self.display = True
        self.ask(Question(""))
        self._question.update(Text(words))
        self._about.update("")


class Card(Vertical):
    """A notice, with its question and the answers."""

    DEFAULT_CSS = """
    Card {
        layer: over; display: none; width: auto; height: auto; max-width: 100%; max-height: 100%; padding: 0 2;
        background: $surface; border: round $secondary; overflow: hidden auto; scrollbar-size-vertical: 1;
    }
    Card > * { width: 70; }
    Card.short > * { width: 56; text-align: center; }
    Card Feast { height: 8; }
    Card #title { color: $primary; text-style: bold; text-align: center; }
    Card #body { margin: 1 0; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.options, self._title, self._body = Options(), Static(id="title"), Static(id="body")

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._body
        yield Center(self.options)

    def ask(self, question: Question) -> None:
        """It hides for a question without a notice."""
        notice = question.notice
        self.display = notice is not None
        self.query(Feast).remove()
        if notice:
            remarks = [*notice.remarks, *[Remark(f"\n{question.task}")] * bool(question.task)]
            self.set_class(all(cell_len(text) < _SHORT for text, _ in remarks), "short")
            self._title.update(Text(notice.title))
            self._body.update(paragraphs([remark._replace(text=_hanging(remark.text)) for remark in remarks]))
            self.options.offer(question.options, question.default, notice.is_sudden)
            if notice.is_feast:
                self.mount(Feast(has_confetti=True), before=0)
