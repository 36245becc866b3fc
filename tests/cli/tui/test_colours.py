"""Text can be read at each colour depth: on the full screen, and in plain output on a white or a black terminal."""

import asyncio
import itertools
import re
from concurrent.futures import Future

import pytest
from helpers import example, load
from rich.color import Color, ColorSystem
from rich.terminal_theme import TerminalTheme
from steady_pilot import piloted

from pizzacli.ai.budget import Budget
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session.ui import LogEntry, Notice, Option, Paragraph, Question, View
from pizzacli.cli.tui import theme
from pizzacli.cli.tui.analysis_screen import ExploreScreen
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import GameScreen
from pizzacli.cli.tui.side_panel import TONES
from pizzacli.cli.tui.sprites import Mark, PieceStyle, Size, sprite
from pizzacli.framework.record import Record
from pizzacli.io.pieces import card_piece
from pizzacli.io.schema.toppings import painted

GAMES = ["party", "love", "bellows", "master"]
DIM = [(0, 0, 0), (205, 0, 0), (0, 205, 0), (205, 205, 0), (0, 0, 238), (205, 0, 205), (0, 205, 205), (229, 229, 229)]
BRIGHT = [(127, 127, 127), (255, 0, 0), (0, 255, 0), (255, 255, 0), (92, 92, 255), (255, 0, 255), (0, 255, 255)]
XTERM = TerminalTheme(DIM[0], DIM[7], DIM, [*BRIGHT, (255, 255, 255)])
# WCAG asks 4.5 of text and 3 of large text. Sixteen colours have too few greys for the first.
LEAST = {ColorSystem.TRUECOLOR: 4.5, ColorSystem.EIGHT_BIT: 4.5, ColorSystem.STANDARD: 3.0}


def shown(colour, depth):
    return colour.downgrade(depth).get_truecolor(XTERM)


def contrast(first, second):
    def luminance(colour):
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def too_faint(strips):
    """Returns each run of letters or digits that is too faint, with the depth at which it is."""
    words = [(text, style) for strip in strips for text, style, _ in strip if any(map(str.isalnum, text))]
    assert words
    return {
        (text, depth.name, round(ratio, 1))
        for (text, style), depth in itertools.product(words, LEAST)
        if (ratio := contrast(shown(style.color, depth), shown(style.bgcolor or Color.parse(theme.OVEN), depth)))
        < LEAST[depth]
    }


def test_the_game_screen_can_be_read():
    async def run():
        screen, strips = GameScreen(lambda: None, lambda: None), []
        async with piloted(PizzaApp(lambda: screen)) as pilot:
            screen.side_panel.set_note([Paragraph(tone, tone) for tone in TONES])
            screen.side_panel.move_log.replace([LogEntry(["Old."]), LogEntry(["Own."], True), LogEntry(["New."])])
            options = [Option("Yes", "y"), Option("No", "n")]
            questions = [Question("", "Move.", is_move=True, commands=["hint"])] * len(GAMES)
            questions += [
                Question("", "Sure?", options=options),
                Question("", options=options, notice=Notice("Title", [Paragraph("Words.")])),
            ]
            for game, question in zip(itertools.cycle(GAMES), questions, strict=False):
                screen.latest_view = View(load(example(game)), 0)
                screen.show(screen.latest_view)
                screen.ask(Future(), question)
                screen.query_one("#main").display = not question.notice  # A notice dims the table on purpose.
                await pilot.pause()
                strips += screen._compositor.render_strips()
        return strips

    strips = asyncio.run(run())
    assert any("click" in strip.text for strip in strips)
    assert too_faint(strips) == set()


def test_the_analysis_board_can_be_read():
    async def run():
        screen = ExploreScreen(AnalysisBoard(Record([load(example("basso"))], [None, None]), seed=1), Budget(4))
        app = PizzaApp(lambda: screen)
        async with piloted(app) as pilot:
            await pilot.until(lambda: screen.ranking.entries)
            strips = screen._compositor.render_strips()
        app.stop_threads()
        return strips

    assert too_faint(asyncio.run(run())) == set()


def test_every_card_can_be_read_however_it_is_marked():
    cards = [card_piece(card)._replace(note="1", under=card_piece(card).faces) for card in range(11)]
    looks = itertools.product(cards, Size, Mark, (False, True))
    assert (
        too_faint(line for card, size, *marks in looks for line in sprite(card, PieceStyle(size, 1, 9, *marks)))
        == set()
    )


def test_the_browns_become_distinct_greys_at_256_colours():
    greys = {shown(Color.parse(brown), ColorSystem.EIGHT_BIT) for brown in (theme.OVEN, theme.STONE, theme.TRAY)}
    assert [len(set(grey)) for grey in greys] == [1, 1, 1]


@pytest.mark.parametrize("background", ["#ffffff", "#000000"])
def test_cards_in_plain_output_can_be_read_on_white_and_on_black(background):
    text = "".join([*map(painted, range(11)), load(example("master")).draw(colour=True)])
    numbers = set(re.findall(r"\x1b\[38;5;(\d+)m", text))
    assert len(numbers) == 11
    assert not re.search(r"\x1b\[[39][0-7]m", text)  # Each terminal has its own shades of the first sixteen colours.
    paper = Color.parse(background).get_truecolor()
    assert min(contrast(Color.from_ansi(int(number)).get_truecolor(), paper) for number in numbers) >= 3
