"""Runs a command in the full-screen UI, with Textual's pilot acting as the user."""

import asyncio
import gc
import time

import move_picker
import textual.app
import textual.pilot
from helpers import sensible_move
from textual.screen import Screen

from pizzacli.app.session import play, realtime, session
from pizzacli.cli import console
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import GameScreen

PATIENCE = 120  # seconds, for a very busy machine


class ScreenDriver:
    """Reads the game screen, and types and clicks on it as a user would."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.screen = next(screen for screen in self.app.screen_stack if isinstance(screen, GameScreen))

    @property
    def text(self):
        """All the text that is visible on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline and not self.app._failure, self.app._failure or self.text
            await asyncio.sleep(0.01)

    async def sees(self, words):
        await self.until(lambda: words in " ".join(self.text.split()))

    async def settled(self):
        """Returns the screen's text once it has stopped changing, without the footer, which Textual draws late."""
        texts = [None, ""]
        while texts[-1] != texts[-2]:
            await self.pilot.pause()
            texts.append(self.text.rpartition("\n")[0])
        return texts[-1]

    async def question(self):
        """Waits until the next question is drawn, and returns it."""
        while True:
            await self.until(lambda: self.screen.answer is not None)
            answer = self.screen.answer
            await self.pilot.pause()  # a reply to it may still be on its way
            if answer is self.screen.answer:
                return self.screen.question

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.until(lambda: self.app.keyboard.is_idle or self.app.is_closing)

    async def type(self, line):
        await self.question()
        await self.press(*line, "enter")

    async def click(self, words):
        """Clicks on the last occurrence of the words on the screen."""
        await self.sees(words)
        await self.pilot.pause()
        row, line = [(row, line) for row, line in enumerate(self.text.splitlines()) if words in line][-1]
        await self.pilot.click(offset=(line.rindex(words), row))

    def sensible_move(self):
        position = self.screen.table.position
        return position.format(sensible_move(position))

    async def move(self, text, by_keys=False):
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

    async def at_once(*_, **__):
        await asyncio.sleep(0)

    async def drive(app):
        async with app.run_test(size=size) as pilot:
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
    for module in (textual.app, textual.pilot):  # the pilot would wait for the whole process to rest
        monkeypatch.setattr(module, "wait_for_idle", at_once)
    # Painting takes half of the time, and `text` paints for itself.
    monkeypatch.setattr(Screen, "_compositor_refresh", lambda screen: screen._dirty_widgets.clear())
    for pause in () if is_paced else ("MOVE_PAUSE", "CHANCE_PAUSE", "SUMMARY_PAUSE"):
        monkeypatch.setattr(play, pause, 0)
    monkeypatch.setattr(realtime, "PIZZA_PAUSE", 0)
    monkeypatch.setattr(session, "FINAL_PAUSE", 0)
