"""A long text, such as the rules, over the whole screen."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, VerticalScroll
from textual.widgets import Footer, Static

from pizzacli.cli.screen.base import BaseScreen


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
