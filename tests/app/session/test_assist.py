"""Tests the `assist` command, which follows a game at a real table."""

import re

import pexpect
import pytest
from helpers import bot_named, game_of, new_table
from tables import SHOWN, TABLES, cards_of
from terminal import at_prompt, terminal
from test_play import QUICK, flags

from pizzacli.app.loading import load_record
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, only_move
from pizzacli.framework.position import Position

SEAT = 1


def what_one_seat_types(table):
    """A whole game from its first card, as seat 2 sees it; and its true end."""
    state, followed, rng = new_table(*table), new_table(*table), stream(3)
    state.determinize(rng)
    truth, lines = Position.of(game_of(state), state), []

    def answer(question, read):
        lines.append(",".join(truth.to_json()["players"][SEAT]["orders"][len(lines)]))
        return read(lines[-1])

    truth.game.files.take_seat(followed, SEAT, answer)
    followed, bot = Position.of(game_of(followed), followed), bot_named(truth.game.name, "greedy")
    while not truth.state.over:
        seat = truth.state.current_player()
        move = truth.state.sample_chance(rng) if seat == CHANCE else bot.choose(truth.state.view(seat), rng)
        texts = [followed.format(truth.state.observed_move(move, SEAT))]
        texts += SHOWN[table[0]](truth, move, followed.after(followed.parse(texts[0]))) if table[0] in SHOWN else []
        for text in texts:
            if followed.seat or only_move(followed.state) is None:
                lines.append(text if followed.seat else text.partition(" ")[2])
            followed = followed.after(followed.parse(text))
        truth = truth.after(move)
    return lines, truth


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_whole_game_is_followed(cli, table, tmp_path):
    lines, truth = what_one_seat_types(table)
    result = cli(
        "assist", *flags(table), "--seat", SEAT + 1, *QUICK, "--save", tmp_path / "g.json", stdin="\n".join(lines)
    )
    record = load_record(tmp_path / "g.json")
    assert (record.now.state.over, record.now.winners) == (True, truth.winners), result.out[-1500:]
    assert [record.now.state.score(seat) for seat in range(table[1])] == [
        truth.state.score(seat) for seat in range(table[1])
    ]
    assert "Best for you" in result.out
    for position in record.positions[::7]:
        for seat, player in enumerate(position.to_json()["players"]):
            assert seat == SEAT or not cards_of(player.get("hand", player.get("secret", 0)))[0]


def assist(cli, tmp_path, game, *lines):
    result = cli("assist", game, *QUICK, "--save", tmp_path / "g.json", stdin="\n".join(lines) + "\n")
    return result.out, load_record(tmp_path / "g.json")


def test_it_asks_for_the_table_and_takes_a_hand_on_one_line(cli, tmp_path):
    out, record = assist(cli, tmp_path, "basso", "9", "2", "1", "1 2 2 10 10", "1 2 2 5 ham 7 x", "2+3", "")
    assert all(words in out for words in ("from 2 to 5", "no 10 left", "Best for you"))
    assert record.positions[15].to_json()["players"][0]["hand"] == [1, 2, 2, 5, 7, 9, "x"]
    assert record.texts[15].split()[0] in ("make", "pass")


def test_mistakes_are_undone_or_corrected(cli, tmp_path):
    lines = ["2", "1", "1,2,2,5,9,7,x", "4", "undo", "2+3", "7-2", "history", "fix 1 3", "fix 15 9"]
    out, record = assist(cli, tmp_path, "basso", *lines)
    assert (record.texts[0], record.texts[14:]) == ("draw 3", ["turn 2+3", "make 7-2"])
    assert "a later move would not fit" in out
    cli("assist", "--resume", tmp_path / "g.json", *QUICK, stdin="9\n")
    assert load_record(tmp_path / "g.json").texts[-1] == "turn 9"


def test_in_party_any_seat_may_be_first(cli, tmp_path):
    _, record = assist(cli, tmp_path, "party", "3", "1", "1 1 1 1 1", "9", "seat 3: 4+5")
    assert [player["points"] for player in record.now.to_json()["players"]] == [0, 0, 1]


def test_a_missed_move_and_a_mistyped_one_are_mended_ten_moves_later(tmp_path):
    hand = "o0 o1 o2 o3 o4 o5 o6 o7 m0 m1"
    truth = ["o7", "s1", "s2", "o6", "s3", "s4", "o5", "pep1", "pep2", "o4", "pep3", "pep4", "o3", "pi1", "pi2", "o2"]

    def follow(name, lines):
        child = terminal("assist", "master", "--players", 3, "--seat", 1, "--plain", *QUICK, "--save", tmp_path / name)
        for line in ["o pep pi", "o pep pi m", hand, *lines, "quit"]:
            at_prompt(child)
            child.send(line + "\r")
        child.expect(pexpect.EOF)
        return load_record(tmp_path / name)

    # Seat 2's s1 is typed as s7, and the whole second trick is missed.
    typed = ["o7", "s7", "s2", *truth[6:]]
    mended = follow("mended.json", [*typed, "fix 32 s1", "insert 34 o6 s3 s4"])
    assert mended.now.to_json() == follow("right.json", truth).now.to_json()
    assert len(mended.moves) == 30 + len(truth)


def test_moves_that_would_change_seats_are_shown_first(cli, tmp_path):
    start = ["4", "1", "1 2 2 5 9 7 x", "2+3", "7-2", "9", "pass", "pass"]
    out, record = assist(cli, tmp_path, "basso", *start, "insert 32 pass", "n")
    assert ("pass: by player 3, not player 2" in out, "Nothing is changed" in out, record.now.seat) == (True, True, 4)
    cli("assist", "--resume", tmp_path / "g.json", *QUICK, stdin="delete 32\ny\n")
    assert load_record(tmp_path / "g.json").now.seat == 3


def test_undo_takes_a_number_and_redo_brings_it_back(cli, tmp_path):
    out, record = assist(
        cli, tmp_path, "party", "3", "1", "1 1 1 1 1", "9", "pass", "pass", "undo 3", "redo", "unseen", "redo"
    )
    assert record.texts[-2:] == ["turn 9", "pass"]
    assert "1 (5)  2 (9)" in out


def test_seats_go_by_name_and_a_trick_fits_on_a_line(cli, tmp_path):
    flags = ["master", "--names", "Al,Bo,Cy", "--hand", "o7,m6", *QUICK, "--save", tmp_path / "g.json"]
    out = cli("assist", *flags, stdin="#1\nCy: m1\nbo: m1 o2\n").out
    assert "It is Bo's move, not Cy's" in out
    assert load_record(tmp_path / "g.json").texts == [
        re.search(r"#1 (play \w+)", out)[1],
        "play mushroom1",
        "play olive2",
    ]


def test_after_losing_track_the_seats_and_the_old_record_stay(cli, tmp_path):
    out, old = assist(cli, tmp_path, "basso", "3", "2", "1 2 2 5 9 7 x", "2+3", "lost", "4,4", "8", "1,6", "10,20,30")
    now = load_record(tmp_path / "g-2.json").now.to_json()
    assert [(player["hand"], player["score"]) for player in now["players"]] == [(6, 30), ([4, 4], 10), (1, 20)]
    assert (now["to_move"], old.texts[-1], "Best for you" in out) == (2, "turn 2+3", True)
