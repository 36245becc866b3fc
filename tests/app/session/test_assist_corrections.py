"""Tests how `assist` corrects a game: `set`, entries that conflict with earlier ones, and the questions of `lost`."""

import pytest
from test_assist import assist
from test_play import QUICK

from pizzacli.app.loading import load_record

BASSO = ["basso", "2", "1", "1 2 2 5 9 10 x", "2+3"]
LOVE = ["love", "2", "1", "2+3", "4", "9", "1 2 5 7 10", "7 1"]
MASTER = ["master", "3", "1", "o pep pi", "o pep pi m", "o0 o1 o2 o3 o4 o5 o6 o7 m0 m1"]


def words(out):
    return " ".join(out.split())


@pytest.mark.parametrize(
    ("lines", "pointer", "instead", "ending"),
    [
        ([*BASSO, "pass", "10"], "The 10 was entered at move 11.", "8", ["pass", "draw 10"]),
        ([*BASSO, "5*1", "2+3"], "The 2+3 was entered at move 15.", None, None),
        (
            ["party", "2", "1", "1 1 1 10 3", "10", "player 2: 10"],
            "The 10 was entered at move 7.",
            "2",
            ["make 10", "draw ?"],
        ),
        ([*LOVE, "10 2"], "The 10 was entered at move 8.", "6", ["store 10 on 2"]),
        (
            [*MASTER, "o7 pep6", "pep6"],
            "The pepper 6 was entered at move 32.",
            "pep5",
            ["play pepper5", "play pepper6"],
        ),
        ([*MASTER, "o7", "o7"], "The olive 7 was entered at move 31.", None, None),
        (["bellows", "2", "1", "8, 1+6, 3+4", "1+6"], "The 1+6 was entered at move 2.", "2", ["turn 1+6"]),
    ],
)
def test_a_conflict_points_to_the_earlier_entry(cli, tmp_path, lines, pointer, instead, ending):
    out, record = assist(cli, tmp_path, *lines, *(["y", instead] if instead else ["n"]))
    assert f"{pointer} Change that?" in words(out)
    if ending:
        assert record.texts[-len(ending) :] == ending


def test_a_wrong_sum_blames_no_earlier_entry_and_a_conflict_can_be_ignored(cli, tmp_path):
    out, record = assist(cli, tmp_path, *BASSO, "2+2", "9-5", "pass", "10", "4")
    assert (words(out).count("Change that?"), record.texts[-1]) == (1, "draw 4")


def test_set_keeps_every_move_where_one_entry_was_wrong(cli, tmp_path):
    out, record = assist(cli, tmp_path, *LOVE, "3 2", "1", "1 2", "set hand 5 to 6", "set player 2 pizza 8")
    assert [player["pizza"] for player in record.now.to_json()["players"]] == [[2, 3], [8]]
    assert (record.texts[1], record.texts[5], "store 1 on 2" in record.texts) == ("turn 8", "draw 6", True)
    assert 'Move 6 is now "draw 6"' in words(out)
    assert [path.name for path in tmp_path.iterdir()] == ["g.json"]


def test_set_keeps_every_move_where_the_first_table_was_wrong(cli, tmp_path):
    flags = ["basso", "--hand", "1,2,3", "--pizza", "9", *QUICK, "--save", tmp_path / "g.json"]
    cli("assist", *flags, stdin="pass\n4\nset scores 10,20\n")
    record = load_record(tmp_path / "g.json")
    assert (record.texts, record.now.state.score(1)) == (["pass", "draw 4"], 20)


def test_otherwise_set_goes_on_in_a_new_file_and_the_old_one_stays(cli, tmp_path):
    out, old = assist(cli, tmp_path, *LOVE, "set hand 1,2,3,4", "set hand 1,2,3,4", "set", "6 1")
    new = load_record(tmp_path / "g-2.json")
    assert (new.now.to_json()["players"][0]["hand"], new.assisted, new.texts) == ([1, 2, 3, 4], 0, ["store 6 on 1"])
    assert "store 7 on 1" in old.texts
    assert all(text in words(out) for text in ("stays in", "like that already", "you can set"))


def test_undo_takes_back_a_whole_inferred_turn(cli, tmp_path):
    _, record = assist(cli, tmp_path, *LOVE, "x 1", "1", "1 2", "7 3 - -", "x . - -", "undo")
    assert record.now.to_json()["players"][1]["storage"] == [["x"], [], [], []]


def test_an_unfinished_report_is_offered_its_completions(cli, tmp_path):
    out, _ = assist(cli, tmp_path, *LOVE, "x 1", "1", "1 2", "gave x for")
    assert '"gave x for my 7", "gave x for my 1" or "gave x for my 1 and 7"' in words(out)


def test_lost_shows_the_table_and_keeps_what_is_known(cli, tmp_path):
    out, old = assist(cli, tmp_path, *LOVE, "3 2", "1", "lost", "back", "lost", "", "", "6", "", "", "-", "done")
    before, now = old.now.to_json(), load_record(tmp_path / "g-2.json").now.to_json()
    assert now["players"] == [before["players"][0], before["players"][1] | {"pizza": [6], "storage": [[]] * 4}]
    asked = out.rpartition("Say how")[2]
    assert "Your hand: 1,1,2,5,10." in words(asked)
    assert "aubergine 6" in asked.partition("What is in your slots?")[0]
