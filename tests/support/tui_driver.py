"""Runs a command in the full-screen UI, with Textual's pilot acting as the user."""

import asyncio
import gc

import move_picker
from helpers import sensible_move
from steady_pilot import PATIENCE, piloted
from textual.screen import Screen

from pizzacli.app.session import play, realtime, session
from pizzacli.cli import console
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import GameScreen


class ScreenDriver:
    """Reads the game screen, and types and clicks on it as a user would."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.screen = next(screen for screen in self.app.screen_stack if isinstance(screen, GameScreen))

    @property
    def text(self):
        return self.pilot.text

    async def until(self, is_done):
        await self.pilot.until(is_done)

    def shows(self, words):
        return words in " ".join(self.text.split())

    async def sees(self, words):
        await self.until(lambda: self.shows(words))

    async def settled(self):
        """Returns the screen's text at rest, without the footer."""
        await self.pilot.pause()
        return self.text.rpartition("\n")[0]

    async def question(self):
        """Waits until the next question is drawn, and returns it. The session then waits, so the screen keeps still."""
        await self.until(lambda: self.screen.answer is not None)
        return self.screen.question

    async def press(self, *keys):
        """Presses the keys once a question or another screen is open. Words may be in view before their question is."""
        await self.until(lambda: self.screen.answer is not None or self.app.screen is not self.screen)
        await self.pilot.press(*keys)

    async def skip_ahead(self):
        """Presses Enter while no question is open."""
        await self.pilot.press("enter")

    async def type(self, line):
        await self.question()
        await self.press(*line, "enter")

    async def click(self, words):
        """Waits for a question at which the screen has the words, and clicks on their last occurrence."""
        await self.until(lambda: self.screen.answer is not None and self.shows(words))
        row, line = [(row, line) for row, line in enumerate(self.text.splitlines()) if words in line][-1]
        await self.pilot.click(offset=(line.rindex(words), row))

    def sensible_move(self):
        position = self.screen.table.position
        return position.format(sensible_move(position))

    async def move(self, text, by_keys=False):
        await self.question()
        table = self.screen.table
        for step in (move_picker.keys if by_keys else move_picker.clicks)(table, text):
            await (self.press(step) if by_keys else self.pilot.click(table, step))

    async def play_out(self, by_keys=False):
        """Plays the game to its end, and returns the closing notice."""
        while True:
            question = await self.question()
            if question.is_move:
                await self.move(self.sensible_move(), by_keys)
            elif question.options[-1].label == "Leave":
                return question.notice
            else:
                await (self.press("enter") if by_keys else self.click(question.options[0].label))


def run_on_screen(monkeypatch, script, size=(80, 24), is_paced=False):
    """Patches the app so that, when a command opens it, it awaits `script(driver)` headless and then closes."""

    async def drive(app):
        async with piloted(app, size) as pilot:
            await script(ScreenDriver(pilot))

    def show(app):
        gc.disable()  # the program itself looks for garbage seldom, and a test's process has far more objects
        try:
            asyncio.run(drive(app))
        finally:
            gc.enable()
            app.stop_threads()
        if app._failure:
            raise app._failure

    monkeypatch.setattr(PizzaApp, "show", show)
    monkeypatch.setattr(console, "supports_full_screen", lambda: True)
    monkeypatch.setattr("pizzacli.cli.tui.app.SHUTDOWN_SECONDS", PATIENCE)  # The session gets to say its last words.
    # Painting takes half of the time, and `text` paints for itself.
    monkeypatch.setattr(Screen, "_compositor_refresh", lambda screen: screen._dirty_widgets.clear())
    for pause in () if is_paced else ("MOVE_PAUSE", "CHANCE_PAUSE", "SUMMARY_PAUSE"):
        monkeypatch.setattr(play, pause, 0)
    monkeypatch.setattr(realtime, "PIZZA_PAUSE", 0)
    monkeypatch.setattr(session, "FINAL_PAUSE", 0)
