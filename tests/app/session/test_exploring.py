"""The analysis board within a session: its branches are kept, and a game can start from it."""

from dataclasses import replace

import pytest
from helpers import real_play
from tui_driver import run_on_screen

from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.loading import load_record
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session.exploring import Explorer, game_from
from pizzacli.cli.tui.analysis_screen import ExploreScreen
from pizzacli.core.seeds import stream
from pizzacli.framework.record import Record

PLAY = ("play", "master", "--seed", 1, "--bots", "easy", "--sims", 4, "--jobs", 1)


def game(name, moves, bots=(None, "easy")):
    start = real_play(name, len(bots), {}, 1)[0][0]
    record, rng = Record([replace(start, names=("you", "Bo", "Cy")[: len(bots)])], list(bots)), stream(1, "test")
    while len(record.moves) < moves or record.now.seat != 1:
        state = record.now.state
        record.add(next(iter(state.legal_moves())) if record.now.seat else state.sample_chance(rng))
    return record


def opened(explorer, boards, record, viewer):
    explorer.open(record, viewer, Budget(4), 1)
    return boards[-1]


def branch(board):
    board.play(list(board.current.position.state.legal_moves())[-1])
    return board.current


@pytest.mark.parametrize("viewer", [0, None], ids=["during the game", "after it"])
@pytest.mark.parametrize("moves", [0, 12, 24], ids=["undone", "unchanged", "played on"])
def test_a_branch_is_found_again(viewer, moves):
    boards, whole = [], game("love", 24)
    explorer, fork = Explorer(None, lambda board, _: boards.append(board)), len(game("love", 12).moves)
    tried = branch(opened(explorer, boards, whole.until(fork), 0))
    record = whole.until(len(game("love", moves).moves))
    board = opened(explorer, boards, record, viewer)
    assert (tried in board.start.subtree(), tried.path()[0], len(tried.path())) == (True, board.start, fork + 2)
    assert sum(node.is_played for node in board.start.subtree()) == len(record.positions)
    assert board.has_unsaved_branches


def test_branches_are_not_shown_to_another_player_or_in_another_game():
    boards, record = [], game("love", 0, (None, None))
    explorer = Explorer(None, lambda board, _: boards.append(board))
    branch(opened(explorer, boards, record, 0))
    assert not opened(explorer, boards, record, 1).has_unsaved_branches
    assert not opened(explorer, boards, game("love", 0, (None, None)), 0).has_unsaved_branches
    assert opened(explorer, boards, record, 0).has_unsaved_branches


@pytest.mark.parametrize(("seat", "names"), [(0, ["you", "Bo", "Cy"]), (1, ["Gino A", "you", "Gino B"])])
def test_a_game_from_the_board_keeps_what_is_known_and_runs_no_foreign_bot(seat, names):
    board = AnalysisBoard(game("love", 12, (None, "easy", "engine:./evil")), 0, 1)
    board.seat = seat
    record = game_from(board, 1)
    assert record.bots == [[None, "easy", "normal"], ["normal", None, "normal"]][seat]
    assert record.now.labels == names
    assert all(map(record.now.state.knows, range(3)))
    assert replace(record.now.seen_by(1), names=board.seen.names) == board.seen


async def on_board(driver, *lines):
    await driver.until(lambda: isinstance(driver.app.screen, ExploreScreen))
    await driver.sees("Moves for")
    for line in lines:
        await driver.press(*line, "enter")


def test_leaving_a_game_with_unsaved_branches_asks_first(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    async def script(driver):
        await driver.type("")
        await driver.type("explore")
        await on_board(driver, "", "back")
        await driver.question()
        await driver.press("ctrl+q")
        await driver.type("explore")
        await driver.sees("○")
        await on_board(driver, "back")
        await driver.type("quit")
        await driver.sees("Your branches on the analysis board are not saved.")
        await driver.press("enter")
        await on_board(driver, "save line")
        await driver.pilot.press("escape")
        await driver.until(lambda: driver.app._exit)

    run_on_screen(monkeypatch, script)
    assert cli(*PLAY).status == 0


def test_play_goes_on_from_the_board_and_leaves_the_first_game_saved(cli, monkeypatch, tmp_path):
    shown = []

    async def script(driver):
        await driver.type("")
        await driver.type("explore")
        await on_board(driver, "", "play")
        shown.append(driver.app.screen.board.seen)
        await driver.sees("This leaves your game")
        await driver.press(*"yes", "enter")
        await driver.until(lambda: not isinstance(driver.app.screen, ExploreScreen))
        assert (await driver.question()).is_move

    run_on_screen(monkeypatch, script)
    assert cli(*PLAY, "--save", tmp_path / "first.json").status == 0
    (new,) = map(load_record, saved.paths())
    assert (new.positions[0].seen_by(1), new.bots[:2]) == (shown[0], [None, "easy"])
    assert new.moves
    assert load_record(tmp_path / "first.json").moves == []
