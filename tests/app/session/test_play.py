"""Tests the `play` command in its line-by-line interface."""

import json
import os
import re
import signal
import subprocess

import pexpect
import pytest
from helpers import PIZZACLI, example
from tables import TABLES
from terminal import at_prompt, plain, terminal

from pizzacli.app.loading import load_record, read_record
from pizzacli.errors import InputError
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import Saver

QUICK = ["--sims", "30", "--jobs", "1", "--seed", "1"]
SHORT = {
    "party": ["--option", "rounds_to_win=1", "--turns"],
    "basso": ["--option", "target=10"],
    "love": [],
    "bellows": [],
    "master": ["--option", "hand_size=8"],
}
ENOUGH = "#1\n" * 5000


def flags(table):
    return [
        table[0],
        "--players",
        table[1],
        *(part for key, value in table[2].items() for part in ("--option", f"{key}={value}")),
    ]


@pytest.mark.parametrize("game", SHORT)
def test_each_game_is_played_to_its_end_in_a_terminal(game, tmp_path):
    child = terminal("play", game, "--plain", *SHORT[game], *QUICK, "--save", tmp_path / "game.json")
    while at_prompt(child, "The game is over") == 0:
        child.send("#1\r")
    at_prompt(child)
    child.send("n\r")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0
    assert load_record(tmp_path / "game.json").now.state.over


def test_the_screen_is_cleared_between_people():
    child = terminal("play", "basso", "--humans", 2, "--names", "A,B", "--plain", *QUICK)
    hand_of = {name: rf"\b{name}\b.* holds (?!\d+ cards)" for name in "AB"}
    for line, expected in [("", hand_of["A"]), ("pass", re.escape("\x1b[3J")), ("", hand_of["B"])]:
        at_prompt(child)
        assert not re.search(hand_of["B"], plain(child.before))
        child.send(line + "\r")
        child.expect(expected.replace(r"\b", ""))
    assert not re.search(hand_of["A"], plain(child.before))
    child.close(force=True)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_table_is_played_from_a_pipe(cli, table, tmp_path):
    result = cli(
        "play", *flags(table), "--bots", "easy", *QUICK, "--save", tmp_path / "g.json", stdin="hint\n" + ENOUGH
    )
    assert (result.status, "The game is over" in result.out, "\x1b" in result.out) == (0, True, False)
    assert [line for line in result.out.splitlines() if len(line) > 80 and "pizzacli review" not in line] == []


@pytest.mark.parametrize("game", ["basso", "love", "master"])
def test_no_hidden_card_is_shown_or_sways_a_hint(cli, game, tmp_path):
    start = cli("new", game, "--players", 3, "--seed", 1).json
    if game == "love":
        start["players"][1]["hand"], start["players"][2]["hand"], start["draw_pile"] = [1, 3], [2, 4], 49
    outputs = []
    for name in ("a", "b"):
        (tmp_path / name).write_text(json.dumps(start))
        outputs.append(
            cli(
                "play", "--from", tmp_path / name, *QUICK, stdin="hint all\nmoves\nunseen\ntable\nhelp\n"
            ).out.partition("To go on")[0]
        )
        second, third = start["players"][1:]
        for key in {"hand", "orders"} & set(second):
            second[key], third[key] = third[key], second[key]
    assert outputs[0] == outputs[1]
    assert "Best for you" in outputs[0]


def test_the_others_draws_and_hidden_pizzas_are_not_told(cli):
    assert not re.search(r"Pip draws an? ", cli("play", "basso", "--bots", "easy", *QUICK, stdin=ENOUGH).out)
    secret = cli("play", "bellows", "--bots", "random", "--option", "variant=secret", *QUICK, stdin=ENOUGH).out
    assert "Random 2 changes a hidden pizza" in secret
    assert not re.search(r"Random 2 (changes the|keeps the)", secret)


def test_events_are_told_in_words(cli):
    assert "calls PIZZAAA!" in cli("play", "basso", "--humans", 0, "--bots", "greedy,greedy", *QUICK).out
    assert re.search(r"draws monkey card \d+\. [A-Z]", cli("play", "bellows", "--humans", 0, *QUICK).out)
    assert "Scores after round 1" in cli("play", "master", "--humans", 0, *QUICK).out


def test_a_wrong_move_gets_its_reason_and_undo_goes_back(cli, tmp_path):
    result = cli("play", "basso", *QUICK, "--save", tmp_path / "g.json", stdin=b"undo\n10+10\n#999\n\xff\npass\nundo\n")
    assert all(words in result.out for words in ("nothing to take back", "It makes 20", "no move number", "Taken back"))
    assert load_record(tmp_path / "g.json").moves == []


def test_the_tutor_offers_to_take_a_blunder_back(cli, tmp_path):
    position = {"game": "basso", "pizza": [5], "players": [{"hand": [5], "score": 99}, {"hand": 2, "score": 99}]}
    (tmp_path / "p.json").write_text(json.dumps(position))
    result = cli("play", "--from", tmp_path / "p.json", "--tutor", "--sims", 500, "--seed", 1, stdin="pass\ny\n5\n")
    assert "Tutor: that loses" in result.out
    assert "you win" in result.out


def test_control_characters_in_a_name_are_text(cli):
    assert "A\\x1b[31m" in cli("play", "love", "--names", "A\x1b[31m", *QUICK).out


def test_games_are_saved_in_the_data_folder_and_resumed(cli, data_folder):
    for _ in range(2):
        cli("play", "basso", *QUICK, stdin="pass\n")
    first, second = sorted(data_folder.rglob("*.json"))
    before = load_record(first).texts
    cli("play", "--resume", first, *QUICK, stdin="pass\n")
    assert load_record(first).texts[: len(before) + 1] == [*before, "pass"]
    assert load_record(second).texts == before
    assert cli("play", "love", "--resume", first).status == cli("play", "basso", "--save", first).status == 2


@pytest.mark.parametrize("ending", ["SIGTERM"] if os.name == "nt" else ["SIGKILL", "SIGINT", "SIGTERM"])
@pytest.mark.parametrize("told", [1, 7, 30])
def test_a_game_stopped_at_any_moment_resumes_at_its_last_move(cli, tmp_path, ending, told):
    command = [
        *PIZZACLI,
        "play",
        "basso",
        "--humans",
        "0",
        "--option",
        "target=5000",
        *QUICK,
        "--save",
        tmp_path / "g.json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        passes = 0
        while passes < told:
            passes += "passes" in process.stdout.readline()
        process.send_signal(signal.Signals[ending])
        passes += process.stdout.read().count("passes")
        assert "Traceback" not in process.stderr.read()
    assert passes <= load_record(tmp_path / "g.json").texts.count("pass") <= passes + 1


def test_an_unwritable_folder_is_told_once_and_the_game_goes_on(cli, tmp_path):
    (tmp_path / "file").touch()
    result = cli("play", "love", *QUICK, "--save", tmp_path / "file" / "g.json", stdin=ENOUGH)
    assert (result.status, result.err.count("Warning"), "The game is over" in result.out) == (0, 1, True)


def test_a_full_disk_keeps_the_last_good_record(cli, tmp_path, monkeypatch):
    def fsync(descriptor):
        if list(tmp_path.glob("g.json")):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    result = cli("play", "love", *QUICK, "--save", tmp_path / "g.json", stdin=ENOUGH)
    assert ("no space left" in result.err, "The game is over" in result.out) == (True, True)
    assert ([path.name for path in tmp_path.iterdir()], load_record(tmp_path / "g.json").moves) == (["g.json"], [])


def test_a_file_that_another_game_took_over_is_left_alone(tmp_path):
    record = read_record(example("records/basso"))
    saver = Saver(tmp_path / "g.json")
    saver.save(record.to_text())
    disk.write_text(tmp_path / "g.json", "another game")
    saver.save(record.to_text())
    assert ((tmp_path / "g.json").read_text(), saver.path.name) == ("another game", "g-2.json")


def test_a_damaged_record_names_its_first_bad_move():
    data = example("records/basso")
    data["moves"][4], data["moves"][9] = "make 10*10", 7
    with pytest.raises(InputError, match=r'moves\[4\]: move 5, "make 10\*10"'):
        read_record(data)


def test_resuming_never_runs_code_named_in_the_file(cli, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps({**example("records/basso"), "bots": ["this:Bot", None]}))
    result = cli("play", "--resume", tmp_path / "g.json")
    assert (result.status, result.out, "never runs code" in result.err) == (2, "", True)
