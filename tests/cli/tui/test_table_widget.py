"""The table widget, driven through Textual's pilot."""

import asyncio
from dataclasses import replace

import pytest
from helpers import example, load, real_play
from move_picker import clicks, keys
from steady_pilot import piloted
from textual.screen import Screen

from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.table import Prompt, TableView
from pizzacli.core.state import kind_of


class Bare(Screen):
    def __init__(self):
        super().__init__()
        self.table, self.moved = TableView(), []
        self.prompt = Prompt(self.table, compact=True)

    def compose(self):
        yield self.table
        yield self.prompt

    def on_table_view_moved(self, message):
        self.moved.append(message.text)

    def text(self):
        return "\n".join(self.table.render_line(y).text for y in range(self.table.size.height))


def on_screen(test, size=(46, 20)):
    async def run():
        screen = Bare()
        async with piloted(PizzaApp(lambda: screen), size) as pilot:
            await test(pilot, screen, screen.table)

    asyncio.run(run())


@pytest.mark.parametrize("game", ["party", "love", "bellows", "master"])
def test_each_kind_of_move_is_made_by_clicks_and_by_keys(game):
    played = real_play(game, 3, {"rounds": 1} if game == "master" else {}, 1)
    kinds = {kind_of(move): (position, move) for position, move in played[::-1]}

    async def test(pilot, screen, table):
        for number, (position, move) in enumerate(kinds.values()):
            table.show(position, position.seat - 1, picking=True)
            screen.prompt.clear()
            await pilot.pause()
            if number % 2:
                for key in keys(table, position.format(move)):
                    await pilot.press(key)
            else:
                for offset in clicks(table, position.format(move)):
                    await pilot.click(table, offset)
            assert [position.parse(text) for text in screen.moved] == [move]
            screen.moved.clear()

    on_screen(test)


def test_picks_show_without_colour_and_outlast_a_resize():
    position = load({**example("bellows"), "line": [], "die": 3, "players": [{}, {}]})

    async def test(pilot, screen, table):
        table.show(position, 0, picking=True)
        assert screen.text().count("▸") == 3  # towers 1, 2 and 3
        steps = clicks(table, "move +1 +2")
        await pilot.click(table, next(steps))
        assert (screen.text().count("✓"), screen.text().count("▸")) == (1, 1)
        small = table.pieces[0].region.size
        for size in ((5, 3), (120, 40)):
            await pilot.resize_terminal(*size)
        assert table.pieces[0].region.height > small.height
        await pilot.click(table, next(steps))
        await pilot.press("enter")
        assert screen.moved == ["move +1 +2"]

    on_screen(test)


def test_escape_takes_picks_back_and_typing_still_works():
    position = load(example("love"))

    async def test(pilot, screen, table):
        table.show(position, 0, picking=True)
        await pilot.press("left", "enter")
        assert "✓" in screen.text()
        await pilot.press("escape", "s", "w", "p", "left", "a", "space")
        assert ("✓" in screen.text(), "▶" in screen.text(), screen.prompt.value) == (False, False, "swa p")

    on_screen(test)


def test_a_calculation_ticks_its_cards():
    position = load({**example("basso"), "players": [{"hand": [4, 4, 6, "x"]}, {"hand": 3}]})

    async def test(pilot, screen, table):
        table.show(position, 0, picking=True)
        await pilot.press(*"4+[2]")
        assert screen.text().count("✓") == 2

    on_screen(test)


def test_names_stay_text():
    position = replace(load(example("love")), names=("[b]Ann[/]", "\x1b[31m[@click=quit]", None))

    async def test(pilot, screen, table):
        table.show(position, 0)
        assert "[b]Ann[/]" in screen.text()
        assert "\\x1b[31m[@click=quit]" in screen.text()

    on_screen(test)
