"""The analysis board's screen, driven through Textual's pilot."""

import asyncio
import shutil
from dataclasses import replace

import pexpect
import pytest
from helpers import EXAMPLES, PIZZACLI, example, load, random_game, real_play
from move_picker import clicks
from steady_pilot import piloted
from terminal import spawn, terminal

from pizzacli.ai.budget import Budget
from pizzacli.app.loading import load_position, load_record
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.table.edit import changeable
from pizzacli.cli import console
from pizzacli.cli.commands import explore as command
from pizzacli.cli.tui.analysis_screen import ExploreScreen
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import PUBLIC
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import data_folder


class Visit:
    def __init__(self, pilot, screen):
        self.pilot, self.screen, self.board = pilot, screen, screen.board

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())

    async def until(self, condition):
        await self.pilot.until(condition)

    async def worked_out(self):
        """Waits until the searches have ended and their last results are drawn."""
        await self.until(lambda: not any(thread.is_alive() for thread in self.pilot.app._threads))
        background = self.screen.background
        assert (self.board.seen.is_over or background.result.is_final) and not background.ungraded()

    async def press(self, *keys):
        """Presses each key on a board that is worked out, so that it does not matter how far a search has come."""
        await self.worked_out()
        for key in keys:
            await self.pilot.press(key)
            await self.worked_out()

    async def enter(self, text):
        self.screen.prompt.value = text
        await self.press("enter")


def explore(board, test, sims=4):
    async def run():
        screen = ExploreScreen(board, Budget(sims))
        app = PizzaApp(lambda: screen)
        async with piloted(app) as pilot:
            answer = await test(Visit(pilot, screen))
        app.stop_threads()
        assert app._failure is None
        return answer

    return asyncio.run(run())


def at(position, viewer=None):
    return AnalysisBoard(Record([position], [None] * position.state.players), viewer, seed=1)


def test_a_game_is_stepped_through_branched_and_returned_to():
    record = load_record(EXAMPLES / "records" / "bellows.json")

    async def test(visit):
        board = visit.board
        await visit.press("home", "f2")
        fork, played = board.current, board.current.selected_child
        assert played.grade.mark
        assert visit.screen.ranking.chosen.move == played.move
        assert all(sign in visit.text for sign in ("●?", "▲", "chance to win"))
        await visit.press("up", "enter")
        assert (board.current.parent, board.current.is_played) == (fork, False)
        assert "A branch from move" in visit.text
        await visit.press("f3")
        assert (board.current, "○" in visit.text) == (fork, True)
        await visit.press("end")
        assert board.current.position is record.now
        await visit.pilot.click(visit.screen.chart, (5, 0))
        assert len(board.current.path()) < 8

    explore(AnalysisBoard(record, seed=1), test, 100)


def test_the_ranking_sharpens_while_it_thinks():
    async def test(visit):
        background = visit.screen.background
        await visit.until(lambda: background.result)
        first = background.result
        await visit.until(lambda: background.result.sims > first.sims)
        assert not background.result.is_final
        assert "lines tried …" in visit.text

    explore(at(load(example("master"))), test, 10**9)


def test_a_table_is_changed_played_on_and_saved(tmp_path):
    async def test(visit):
        await visit.enter("set die 11111")
        assert (len(visit.board.line), visit.screen.prompt.value) == (1, "set die 11111")
        await visit.enter("set nothing")
        assert f"or {changeable(visit.board.current.position)[-1]}." in " ".join(visit.text.split())
        await visit.enter("set die 3")
        for offset in clicks(visit.screen.table, "move +3"):
            await visit.pilot.click(visit.screen.table, offset)
        await visit.enter(f"save {tmp_path}/Now.json")
        assert "Saved as" in visit.text
        assert 3 in load_position(tmp_path / "Now.json").to_json()["line"]
        await visit.press("f1")
        assert "Here you can set" in visit.text

    explore(at(load({**example("bellows"), "line": []})), test)


@pytest.mark.parametrize("game", ["basso", "love", "master"])
def test_during_a_game_the_screen_is_the_same_whatever_the_others_hold(game):
    position = next(
        each for each, _ in random_game(game, 3, {}, 1) if each.seat == 1 and not each.seen_by(1).state.knows(1)
    )
    other = position.seen_by(1)
    other.state.determinize(stream(1, "test"))
    assert other != position

    async def test(visit):
        shown = []
        for key in ("f4", "f5", "enter", "right"):
            await visit.press(key)
            shown.append(visit.text)
        return shown

    assert explore(at(position, 0), test) == explore(at(other, 0), test)


@pytest.mark.parametrize(
    ("arguments", "bots", "moves", "viewer"),
    [
        (["explore", "last"], ["easy", None], 6, 1),
        (["explore", "kept.json"], [None, "easy"], 0, 0),
        (["explore", "kept"], [None, None], 6, PUBLIC),
        (["review", "kept.json", "--explore", "--sims", 4, "--jobs", 1], [None, "easy"], 6, 0),
        (["explore", "last", "--open", "--seat", 2], [None, "easy"], 6, None),
        (["explore", "last"], ["easy", "easy"], 6, None),
        (["explore", "last"], [None, "easy"], None, None),
    ],
)
def test_an_unfinished_saved_game_keeps_its_secrets(cli, monkeypatch, arguments, bots, moves, viewer):
    steps, boards = list(random_game("basso", 2, {"target": 5}, 1)), []
    record = Record([steps[0][0]], bots)
    for _, move in steps[:-1][:moves]:
        record.add(move)
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "kept.json").write_text(record.to_text())
    monkeypatch.setattr(console, "supports_full_screen", lambda: True)
    monkeypatch.setattr(command, "show", lambda board, _: boards.append(board))
    assert cli(*arguments).status == 0
    assert [node.position for node in boards[0].line] == [
        each if viewer is None else each.seen_by(viewer + 1 or None) for each in record.positions
    ]
    assert all(node.grade.seat == viewer for node in boards[0].line if node.grade)
    if viewer is not None:
        assert "--open" in cli(*arguments, "--seat", 1 if viewer else 2).err


def test_the_board_says_why_cards_stay_hidden():
    async def test(visit):
        await visit.press("f4")
        assert "hidden cards stay hidden" in visit.text

    explore(at(load(example("basso")), 0), test)


def test_all_cards_can_be_opened_and_names_stay_text():
    position = next(
        each for each, _ in random_game("love", 2, {}, 1) if each.seat == 1 and not each.seen_by(1).state.knows(1)
    )

    async def test(visit):
        await visit.press("enter", "left")
        assert (visit.text.count("hand▸"), "as seen by [b]A[/]" in visit.text) == (1, True)
        assert "[b]A[/]'s chance" in visit.text
        await visit.press("f4")
        assert "all known cards open" in visit.text
        assert sum(row.piece.key[:2] == ("hand", 1) for row in visit.screen.table.pieces if row.piece.key) > 0

    explore(at(replace(position, names=("[b]A[/]", "[/]"))), test)


def test_it_needs_a_terminal(cli):
    run = cli("explore", EXAMPLES / "love.json")
    assert (run.status, "needs a terminal" in run.err) == (2, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["explore", "basso", "--hand", "1,4,x", "--pizza", "1,3"],
        ["explore", "last"],
        ["review", "last", "--explore", "--jobs", "1"],
    ],
    ids=["flags", "last", "review"],
)
def test_it_opens_and_quits_in_a_terminal(arguments, monkeypatch):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(EXAMPLES / "records" / "basso.json", data_folder())
    monkeypatch.setenv("TERM", "xterm-256color")
    child = spawn([*PIZZACLI, *arguments, "--sims", "20", "--seed", "1"], encoding="utf-8", timeout=120)
    child.expect("Moves for")
    child.sendcontrol("q")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0


def test_a_position_is_replaced_only_after_a_yes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "my file.json"
    shutil.copy(EXAMPLES / "love.json", path)

    async def test(visit):
        for answers in ([""], ["no"], ["set score 3", "yes"], ["yes"]):
            assert load_position(path).game.name == "love"
            visit.screen.prompt.clear()
            await visit.enter('save "my file.json"')
            assert "exists already" in visit.text
            for answer in answers:
                await visit.enter(answer)
        assert load_position(path).game.name == "basso"

    explore(at(load(example("basso"))), test)


@pytest.mark.parametrize("broken", ["pizzacli.app.table.edit.edit", "pizzacli.app.review.background_analysis.advise"])
def test_a_fault_in_a_command_or_a_search_loses_no_branch(monkeypatch, broken):
    async def test(visit):
        await visit.enter("set score 3")
        branch = visit.board.current
        monkeypatch.setattr(broken, lambda *_, **__: 1 / 0)
        visit.screen.prompt.value = "set score 4"
        await visit.pilot.press("enter")
        await visit.until(lambda: "ZeroDivisionError" in visit.text)
        assert branch in visit.board.current.path()

    explore(at(load(example("basso"))), test)


def test_every_key_has_a_word():
    words = {"home": "first", "f2": "mistake", "up": "up", "down": "down", "right": "next", "left": "previous"}
    words |= {"f4": "cards", "f5": "seat", "f1": "help", "escape": "back", "end": "last", "f3": "return", "tab": "pick"}
    steps = list(random_game("basso", 2, {"target": 5}, 1))[:-1][:12]
    record = Record([steps[0][0]], ["easy", "easy"])
    for _, move in steps:
        record.add(move)

    async def visit_by(visit, is_typed):
        shown = []
        await visit.press()
        for key, word in words.items():
            await (visit.enter(word) if is_typed else visit.press(key))
            shown.append(visit.text.rpartition("\n")[0])
        return shown

    bound = {binding.key for binding in ExploreScreen.BINDINGS}
    typed, pressed = (
        explore(AnalysisBoard(record, seed=1), lambda visit, way=way: visit_by(visit, way)) for way in (True, False)
    )
    assert (set(words), typed) == (bound, pressed)
    assert "Type quit to leave" in typed[0]


def test_leaving_with_an_unsaved_branch_asks_first(tmp_path):
    async def test(visit):
        app = visit.pilot.app
        assert app.may_leave()
        await visit.enter("set score 3")
        await visit.press("ctrl+q")
        assert ("not saved" in visit.text, app._exit) == (True, False)
        await visit.enter("no")
        await visit.enter(f"save {tmp_path}/now.json")
        assert app.may_leave()
        await visit.enter("set score 4")
        await visit.enter("quit")
        assert not app._exit
        await visit.pilot.press(*"yes", "enter")
        assert app._exit

    explore(at(load(example("basso"))), test)


def test_a_tried_move_keeps_the_users_cards_in_view_and_names_the_rival():
    position = replace(real_play("master", 3, {}, 1)[0][0], names=("you", "Bo", "Cy"))

    async def test(visit):
        await visit.press("enter")
        state, keys = visit.board.current.position.state, {placed.piece.key for placed in visit.screen.table.pieces}
        is_shown = [set(bits.members(seat.hand)) <= keys for seat in state.seats]
        assert is_shown == [True, True, False]
        assert ("Moves for Bo" in visit.text, "player 1" in visit.text) == (True, False)

    explore(at(position), test)


def test_play_goes_on_against_bots_in_a_terminal():
    child = terminal("explore", EXAMPLES / "master.json", "--sims", 4, "--jobs", 1, rows=24)
    child.expect("Moves for")
    child.send("play\r")
    child.expect("undo")
    child.send("quit\r")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
