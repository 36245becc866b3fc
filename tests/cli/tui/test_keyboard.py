"""Bursts of keys, pastes and small windows on the full screen."""

import random
from concurrent.futures import Future

import pytest
import tui_driver
from helpers import EXAMPLES, example, load
from test_analysis_screen import at, explore
from test_game_screen import run  # noqa: F401 - it is a fixture
from textual import events

from pizzacli.app.loading import load_record
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session.ui import Question, View
from pizzacli.cli.tui import dialogs, keyboard
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.base_screen import is_too_small
from pizzacli.cli.tui.game_screen import GameScreen

EDITS = ["backspace", "ctrl+u", "ctrl+w", "left", "right", "home", "end", "delete", "escape", "tab"]
KEYS = [*EDITS, "up", "down", "enter", "enter", "pageup", "pagedown", "f1", "f2", "f3", "f4", "f5", "f6", *"127+ p#é"]
SIZES = [(28, 10), (25, 12), (8, 24), (1, 1), (2, 40), (200, 1), (59, 16), (60, 16), (80, 24), (120, 40)]
TABLE = "2\n1\n1 2 2 5 9 7 x\n2+3\n"  # the answers with which `assist basso` starts


def keys_of(text):
    return [{"\n": "enter", "\b": "backspace", "\x15": "ctrl+u"}.get(char, char) for char in text]


def send(app, keys):
    """All at once, however busy the machine is."""
    burst = [events.Key("space" if key == " " else key, key if len(key) == 1 else None) for key in keys]
    for event in burst:
        event.time = burst[0].time
        app.post_message(event)


async def rest(pilot):
    """Waits until all keys are handled and the game, if there is one, asks again."""
    app = pilot.app
    await pilot.until(lambda: app.keyboard.is_idle and getattr(app.screen, "answer", True))


async def slowly(pilot, keys):
    for key in keys:
        await rest(pilot)
        send(pilot.app, [key])
    await rest(pilot)


async def at_once(pilot, keys):
    await rest(pilot)
    send(pilot.app, keys)
    await rest(pilot)


async def paste(pilot, text):
    await rest(pilot)
    pilot.app.post_message(events.Paste(text))
    await rest(pilot)


def clumsy(lines, seed):
    """Keys for these lines, with slips that are put right, and now and then a stray key."""
    whim, keys = random.Random(seed), []
    for line in lines:
        slip = whim.choice([[], ["7", "backspace"], [*"12", "ctrl+u"], ["9", "left", "delete"], [whim.choice(EDITS)]])
        keys += [*slip, *line, "enter"]
    return keys


async def resize(pilot, size):
    """Waits until a small window shows the notice alone, as far as it fits, and a large one does not show it."""

    def shows_notice():
        text = "".join(pilot.text.split())
        return bool(text) and "Thewindowistoosmall.Makeitatleast60by16,orleavewithCtrl-C.".startswith(text)

    await pilot.resize_terminal(*size)
    await pilot.until(lambda: pilot.app.screen.size == size and shows_notice() == is_too_small(pilot.app.size))


async def pester(pilot, seed, steps):
    """Random keys, bursts, pastes and sizes. It ends in a window of the usual size."""
    whim = random.Random(seed)
    for _ in range(steps):
        if whim.random() < (0.7 if is_too_small(pilot.app.size) else 0.3):
            await resize(pilot, whim.choice([*SIZES, (whim.randint(1, 90), whim.randint(1, 30))]))
        elif whim.random() < 0.3:
            await paste(pilot, "".join(whim.choices(["#1\n", "pass\r\n", "7", "\t", "\x1b[A", "[b]", "宽", "\n"], k=3)))
        else:
            await at_once(pilot, whim.choices(KEYS, k=whim.choice([1, 6])))
    await resize(pilot, (80, 24))


def test_corrections_in_a_burst_and_all_lines_of_a_paste_count(run):  # noqa: F811
    async def script(person):
        await paste(person.pilot, TABLE.replace("\n", "\r\n"))
        await at_once(person.pilot, keys_of("7-2\x15pass\n7\b8\n"))

    assert run(script, "assist", "basso").texts[-2:] == ["pass", "draw 8"]


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        (["assist", "basso"], [*TABLE.split("\n"), "4", "pass", "8", "", "6", "undo", "3", "", "pass", "4", ""]),
        (["play", "basso", "--bots", "easy"], ["", "pass", "#1", "hint", "#1", "undo", "#1", "pass", "#1"]),
        (["play", "master", "--names", "A,B,C"], ["", "", *["#1", ""] * 5]),
    ],
    ids=["assist", "play", "hand-over"],
)
def test_a_burst_gives_the_record_of_the_same_keys_typed_slowly(run, monkeypatch, arguments, lines):  # noqa: F811
    monkeypatch.setattr(dialogs, "IGNORE_ENTER_SECONDS", 0)
    keys = clumsy(lines, 1)
    slow, fast = (run(lambda person, way=way: way(person.pilot, keys), *arguments).texts for way in (slowly, at_once))
    assert fast == slow
    assert len(slow) > 3


def test_a_burst_picks_the_cards_that_slow_keys_pick(run):  # noqa: F811
    keys = ["enter", *["up", "right", "enter", "enter"] * 3]
    slow, fast = (
        run(lambda person, way=way: way(person.pilot, keys), "play", "master", "--bots", "easy").texts
        for way in (slowly, at_once)
    )
    assert fast == slow
    assert len(slow) > 3


@pytest.mark.parametrize("game", ["basso", "love"])
def test_arrow_keys_that_arrive_along_with_the_table_wait_for_its_layout(monkeypatch, game):
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 10_000)  # No frame is drawn while there is other work.
    cursors = []

    async def script(person, is_early):
        screen = person.screen
        screen.latest_view = View(load(example(game)), 0)
        screen.show(screen.latest_view)
        screen.ask(Future(), Question("", is_move=True))
        if not is_early:
            await person.question()
        send(person.app, ["down", "right", "right"])
        await rest(person.pilot)
        cursors.append(screen.table.cursor)

    for is_early in (False, True):
        tui_driver.run_on_screen(monkeypatch, lambda person, is_early=is_early: script(person, is_early))
        PizzaApp(lambda: GameScreen(lambda: None, lambda: None)).show()
    assert cursors[0] == cursors[1] is not None


def test_a_burst_gives_the_board_the_line_of_the_same_keys_typed_slowly():
    keys = [*clumsy(["set die 3", "set die 4"], 1), "left", *keys_of("set die 7\b8\n\n")]
    lines = []
    for way in (slowly, at_once):
        board = at(load(example("bellows")))
        explore(board, lambda visit, way=way: way(visit.pilot, keys))
        lines.append([node.position for node in board.line])
    assert lines[0] == lines[1]
    assert [position.state.die for position in lines[0][1:3]] == [3, 8]
    assert len(lines[0]) > 3


def test_a_paste_that_is_too_long_is_refused_whole():
    async def test(visit):
        await paste(visit.pilot, "set die 3\n" * keyboard.PASTE_LENGTH)
        assert ["Nothing was pasted" in each.message for each in visit.pilot.app._notifications] == [True]
        assert len(visit.board.line) == 1

    explore(at(load(example("bellows"))), test)


def test_a_small_window_says_so_takes_no_keys_and_recovers(run):  # noqa: F811
    async def script(person):
        for keys in ([], ["enter", *"pa"], ["f1"], ["escape", "f4"], ["escape"]):
            await at_once(person.pilot, keys)
            for size in SIZES[:4]:
                await resize(person.pilot, size)
                await at_once(person.pilot, ["7", "enter"])
            await resize(person.pilot, (80, 24))
        await at_once(person.pilot, keys_of("ss\n"))
        await person.sees("You pass")

    run(script, "play", "basso", "--bots", "easy", size=(80, 24))


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_a_game_survives_random_keys_and_sizes(run, game):  # noqa: F811
    async def script(person):
        await resize(person.pilot, (80, 24))
        await paste(person.pilot, "\npass\n#1\n")
        await pester(person.pilot, game, 16)

    assert run(script, "play", game, "--turns", "--bots", "easy", size=(1, 1)).moves


def test_the_board_survives_random_keys_and_sizes():
    record = load_record(EXAMPLES / "records" / "basso.json").until(12)

    async def test(visit):
        await pester(visit.pilot, 1, 30)
        assert "fault" not in visit.text
        visit.board.return_to_game()
        assert [node.position for node in visit.board.line if node.is_played] == record.positions

    explore(AnalysisBoard(record, seed=1), test)
