"""Makes the README's two pictures, in docs/pictures, by using the real app: `python scripts/pictures.py`."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from svg import picture
from textual.pilot import Pilot

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.think import think
from pizzacli.app.loading import load_record
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session import setup
from pizzacli.cli.console import PlainUI
from pizzacli.cli.tui.analysis_screen import ExploreScreen
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.ui import FullScreenUI

ROOT = Path(__file__).parent.parent
SIZE = (116, 34)
SEED = 4
DECISIONS = 10  # At least this many are made in the game before its picture is taken


async def until(pilot: Pilot[None], is_done: Callable[[], object]) -> None:
    while not is_done():
        await pilot.pause(0.05)
    await pilot.pause()


async def game() -> str:
    """Returns a picture of Pizza Love after some turns, at a decision where an exchange is best."""
    ui = FullScreenUI(PlainUI())
    config = setup.PlayConfig("love", bots=["expert"], save=os.devnull, budget=Budget(500), seed=SEED)
    session = setup.start_session(ui, config)
    app = ui.make_app(session.run)
    async with app.run_test(size=SIZE) as pilot:
        decisions = 0
        while True:
            await until(pilot, lambda: ui.screen.answer)
            if session.now.is_over:
                raise SystemExit("The game ended before an exchange was best. Change SEED or DECISIONS.")
            if ui.screen.question.is_move:
                decisions, now = decisions + 1, session.now
                best = now.format(think(now.game, now.state, config.budget, SEED).moves[0].move)
                if decisions > DECISIONS and best.startswith("exchange"):
                    break
                ui.screen.prompt.value = best
            await pilot.press("enter")
        drawn = picture(app)
    app.stop_threads()
    return drawn


async def explore() -> str:
    """Returns a picture of the board game's analysis, at the mistake that had the most legal moves."""
    board = AnalysisBoard(load_record(ROOT / "examples" / "records" / "bellows.json"), seed=SEED)
    screen = ExploreScreen(board, Budget(5_000), is_alone=True)
    app = PizzaApp(lambda: screen)
    async with app.run_test(size=SIZE) as pilot:
        await until(pilot, lambda: not screen.background.ungraded())
        richest = max(board.mistakes(), key=lambda node: len(node.parent.position.legal_moves) if node.parent else 0)
        while board.current is not richest.parent:
            await pilot.press("f2")
        await until(pilot, lambda: screen.background.result and screen.background.result.is_final)
        drawn = picture(app)
    app.stop_threads()
    return drawn


if __name__ == "__main__":
    folder = ROOT / "docs" / "pictures"
    folder.mkdir(exist_ok=True)
    for take in (game, explore):
        (folder / f"{take.__name__}.svg").write_text(asyncio.run(take()), encoding="utf-8")
