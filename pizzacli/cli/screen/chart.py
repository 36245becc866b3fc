"""The chart of a seat's chance of winning through a game."""

from collections.abc import Collection, Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from pizzacli.cli.screen.sprites import SHADE
from pizzacli.cli.screen.theme import ASH, BASIL, CHEESE, CRUST, TOMATO

_BARS = " ▁▂▃▄▅▆▇█"
_AXIS = 5  # columns for the scale


class Chart(Widget):
    """A bar for each stretch of the line. Its last row holds the mistakes, and ▲ for the place that is looked at."""

    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    def __init__(self) -> None:
        super().__init__()
        self.show([None], (), 0, 1)

    def show(self, wins: Sequence[float | None], mistakes: Collection[int], here: int, played: int) -> None:
        """All by place in the line. Only the first `played` places are the game's own."""
        self._wins, self._mistakes, self._here, self._played = wins, mistakes, here, played
        self.refresh()

    def _places(self, column: int) -> range:
        count, columns = len(self._wins), max(1, self.size.width - _AXIS)
        first = column * count // columns
        return range(first, max(first + 1, (column + 1) * count // columns))

    def on_click(self, event: events.Click) -> None:
        places = self._places(max(0, event.x - _AXIS))
        self.post_message(self.Clicked(next((place for place in places if place in self._mistakes), places[0])))

    def render(self) -> Text:
        rows = self.size.height - 1
        scale = {rows // 2: "50%"} if rows % 2 and rows > 2 else {}
        lines = [Text(f"{ {**scale, 0: '100%', rows - 1: '0%'}.get(row, ''):>4} ", ASH) for row in range(rows)]
        foot, before = Text(" " * _AXIS), range(0)
        for column in range(self.size.width - _AXIS):
            places = self._places(column)
            is_marked = any(place in self._mistakes for place in places)
            is_here = self._here in places
            win = self._wins[self._here if is_here else places[-1]]
            colour = CHEESE if is_here else TOMATO if is_marked else CRUST if places[0] < self._played else BASIL
            eighths = 0 if win is None else max(1, round(win * rows * 8))
            for row, line in enumerate(lines):
                bar = _BARS[min(8, max(0, eighths - (rows - 1 - row) * 8))]
                line.append(*(("·", SHADE) if bar == " " and row in scale else (bar, colour)))
            foot.append(" " if places == before else "▲" if is_here else "?" if is_marked else " ", colour)
            before = places
        return Text("\n", no_wrap=True, overflow="crop").join([*lines, foot])
