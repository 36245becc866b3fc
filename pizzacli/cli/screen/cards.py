"""What lies in the middle of the screen while it is read: the menu, and notices over the table."""

import textwrap

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.widgets import Static

from pizzacli.app.sitting.front import Question, Remark
from pizzacli.cli.screen.feast import Feast
from pizzacli.cli.screen.options import Options
from pizzacli.cli.screen.side import paragraphs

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
