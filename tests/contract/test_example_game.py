"""The example game needs only its line in the registry: it then passes the battery, and every command knows it."""

import inspect
import json
import os

import jsonschema
import pytest
import test_battery
import test_sweep
import tui_driver
from cli.tui import test_analysis_screen
from helpers import EXAMPLES, load
from sweep import Sweep

from pizzacli import registry
from pizzacli.app.loading import load_record
from pizzacli.app.review.digest import digests
from pizzacli.cli import console
from pizzacli.cli.commands import explore
from pizzacli.framework.record import Record

GAME = "last_slice"
QUICK = ["--sims", 50, "--jobs", 1, "--seed", 1]
BATTERY = [
    test
    for name, test in vars(test_battery).items()
    if name.startswith("test") and "table" in inspect.signature(test).parameters and "conserved" not in name
]
LAST_THREE = {"game": GAME, "players": [{"slices": 3, "bonus": 2}, {"slices": 3}]}
FIRST_MOVES = "#1\n" * 9


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setitem(registry.GAMES, GAME, "last_slice.game")


@pytest.fixture
def out(cli):
    """Runs a command that must succeed, and returns its output."""

    def run(*arguments, stdin=b""):
        result = cli(*arguments, stdin=stdin)
        assert result.status == 0, result.err
        return result.out

    return run


@pytest.fixture
def position(tmp_path):
    (path := tmp_path / "position.json").write_text(json.dumps(LAST_THREE))
    return path


@pytest.mark.parametrize("test", BATTERY)
def test_it_passes_the_battery(test):
    test((GAME, 3, {}))


@pytest.mark.parametrize(
    "test",
    [
        test_sweep.test_every_query_and_command_at_every_kind_of_table,
        test_sweep.test_every_bot_tip_hint_and_lesson_at_every_kind_of_table,
        test_sweep.test_a_whole_review_at_every_kind_of_table,
    ],
)
def test_it_passes_the_sweep(test, tmp_path):
    test(Sweep(tmp_path), GAME)


def test_best_and_odds_find_the_chances_that_counting_gives(out, position):
    # If seat 1 leaves any slices, the rival takes them all. Taking 2 then gives 7 points against 6 and the bonus, which
    # is a tie in one deal of three. Taking 1 loses, and a roll of 3 wins.
    truths = {"take 1": 0, "take 2": 1 / 6, "gamble": (0 + 1 / 6 + 1) / 3}
    moves = json.loads(out("best", position, "--sims", 6000, "--jobs", 1, "--seed", 1, "--json"))["moves"]
    assert [move["move"] for move in moves] == ["gamble", "take 2", "take 1"]
    for move in moves:
        assert abs(move["win"] - truths[move["move"]]) <= move["margin"] + 0.001 < 0.1
    mover = json.loads(out("odds", position, "--sims", 6000, "--seed", 1, "--json"))["seats"][0]
    assert abs(mover["win"] - truths["gamble"]) <= mover["margin"] + 0.001 < 0.1


def test_new_moves_apply_show_schema_and_engine(out, position):
    dealt = json.loads(out("new", GAME, "--players", 4, "--option", "slices=5", "--seed", 1))
    assert (len(dealt["players"]), dealt["options"]) == (4, {"slices": 5})
    jsonschema.validate(dealt, json.loads(out("schema")))
    assert json.loads(out("moves", position, "--json"))["moves"] == ["take 1", "take 2", "gamble"]
    assert json.loads(out("apply", position, "gamble", "roll 3", "show 2", "show 3"))["winners"] == [1]
    assert "3 slices left" in out("show", position)
    query = {"command": "best", "position": LAST_THREE, "sims": 500, "seed": 1}
    assert json.loads(out("engine", "--jobs", 1, stdin=query))["best"] == "gamble"


def test_rules_and_examples(out):
    assert "whoever takes the last slice" in " ".join(out("rules", GAME).split())
    assert {"last_slice/__init__.py", "last_slice/game.py", "last_slice/rules.md"} <= set(out("examples").split())


def test_what_the_game_lacks_is_refused_in_a_sentence(cli, position):
    for arguments, words in [
        (["tips", GAME], "Last Slice has no tips"),
        (["plan", position], "nothing to plan"),
        (["best", GAME, "--hand", "1,2"], "use a position file"),
        (["odds", GAME], "use a position file"),
        (["assist", GAME, "--join"], "use a position file"),
    ]:
        result = cli(*arguments)
        assert (result.status, words in " ".join(result.err.split())) == (2, True), result.err


def test_a_game_is_played_listed_reviewed_and_counted(out, position, tmp_path):
    record, page = tmp_path / "game.json", tmp_path / "page.html"
    assert "The game is over" in out("play", GAME, *QUICK, "--save", os.devnull, stdin="hint\n" + FIRST_MOVES)
    assert "The game is over" in out("play", "--from", position, *QUICK, "--save", record, stdin=FIRST_MOVES)
    assert GAME in out("games", "--folder", tmp_path, "--json")
    out("review", record, "--all", "--html", page, "--sims", 1000, "--jobs", 1, "--seed", 1)
    assert "<pre>Last Slice: " in page.read_text(encoding="utf-8")
    assert GAME in out("stats", "--folder", tmp_path, "--json")


def test_a_game_is_played_on_the_full_screen_by_its_buttons(out, monkeypatch, tmp_path):
    monkeypatch.setattr(tui_driver.ScreenDriver, "sensible_move", lambda person: "gamble")

    async def script(person):
        await person.sees("9 slices left")
        await person.sees((await person.play_out()).title)

    tui_driver.run_on_screen(monkeypatch, script)
    out("play", GAME, "--bots", "easy", *QUICK, "--save", tmp_path / "game.json")
    assert load_record(tmp_path / "game.json").now.is_over


def test_assist_follows_a_game_to_its_end(out, tmp_path):
    typed = ["2", "take 2", "gamble", "3", "take 2", "take 2", "1"]
    text = out(
        "assist", GAME, "--players", 2, "--seat", 1, *QUICK, "--save", tmp_path / "g.json", stdin="\n".join(typed)
    )
    assert "Best for you" in text
    assert load_record(tmp_path / "g.json").now.winners == [2]


def test_explore_shows_the_table_and_its_moves(out, monkeypatch, position):
    async def visit_it(visit):
        await visit.press()
        before = visit.text
        await visit.enter("take 2")
        return before, visit.text

    texts = []
    monkeypatch.setattr(console, "supports_full_screen", lambda: True)
    monkeypatch.setattr(
        explore, "show", lambda board, budget: texts.extend(test_analysis_screen.explore(board, visit_it))
    )
    out("explore", position)
    assert ("3 slices left" in texts[0], "gamble" in texts[0], "1 slice left" in texts[1]) == (True, True, True)


def test_a_move_puzzle_takes_its_answer(out, monkeypatch, tmp_path):
    arguments = ["puzzle", "move", "--game", GAME, "--count", 1, "--seed", 1]
    [answer] = json.loads(out(*arguments, "--json"))["puzzles"][0]["solution"]
    assert "Last Slice: find the best move." in out(*arguments)
    out(*arguments, "--html", page := tmp_path / "puzzles.html")
    assert all(words in page.read_text(encoding="utf-8") for words in ("<pre>Last Slice: ", "secret bonus"))

    async def script(person):
        await person.question()
        await person.move(answer)
        await person.sees("1 of 1 solved")

    tui_driver.run_on_screen(monkeypatch, script)
    out(*arguments)


def test_the_search_wins_a_match_and_a_tournament(out):
    quick = ["--games", 200, "--seed", 1, "--jobs", 1, "--json"]
    assert json.loads(out("match", GAME, "mcts:sims=40", "greedy", *quick))["bots"][0]["low"] > 0.5
    weak, strong = json.loads(out("tournament", GAME, "random", "mcts:sims=40", *quick))["bots"]
    assert strong["low"] > weak["high"]


def test_different_starts_do_not_share_a_review():
    other = {**LAST_THREE, "players": [{"slices": 3, "bonus": 1}, {"slices": 3}]}
    assert len({digests(Record([load(start)], [None, None]))[0] for start in (LAST_THREE, other)}) == 2
