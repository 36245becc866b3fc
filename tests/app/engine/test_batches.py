"""Tests batches of positions, and the partial results that long commands print after Ctrl-C."""

import csv
import io
import json

import pytest
from helpers import EXAMPLES, example

from pizzacli.ai.arena.match import Match
from pizzacli.app.engine import batch
from pizzacli.app.review import review

BASSO = example("basso")
QUICK = ["--sims", 10, "--seed", 1, "--jobs", 1]
WARNING = "this table cannot occur"
NO_SUCH_DIE = {**example("bellows"), "die": 0}


def as_lines(*positions):
    return "\n".join(map(json.dumps, positions))


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "json"])
@pytest.mark.parametrize("command", [["best", *QUICK], ["plan", "--jobs", 1]])
def test_every_format_keeps_the_warnings(cli, command, form):
    result = cli(*command, "-", "--format", form, stdin=as_lines(example("bellows"), NO_SUCH_DIE))
    assert (result.status, " ".join(result.out.split()).count(WARNING)) == (0, 1)


def test_a_row_ends_with_its_id_and_its_notes(cli):
    positions = [{**NO_SUCH_DIE, "id": "=a"}, {**example("bellows"), "id": 0.5}, {"id": 0}, {**NO_SUCH_DIE, "id": []}]
    rows = list(
        csv.DictReader(io.StringIO(cli("best", "-", *QUICK, "--format", "csv", stdin=as_lines(*positions)).out))
    )
    assert list(rows[0]) == ["source", "seat", "best", "win", "margin", "error", "id", "notes"]
    assert [(row["id"], WARNING in row["notes"], bool(row["error"])) for row in rows] == [
        ("'=a", True, False),
        ("0.5", False, False),
        ("0", False, True),
        ("", False, True),
    ]
    assert " 0.5 " in cli("best", "-", *QUICK, stdin=as_lines(*positions)).out


def test_no_plan_is_called_optimal_at_a_table_that_cannot_occur(cli):
    assert cli("plan", "-", "--json", stdin=example("bellows")).json["status"] == "optimal"
    assert cli("plan", "-", "--json", stdin=NO_SUCH_DIE).json["status"] == "feasible"
    text = cli("plan", "-", stdin=NO_SUCH_DIE).out
    assert (WARNING in text, "optimal" in text) == (True, False)


@pytest.fixture
def ctrl_c(monkeypatch):
    """Presses Ctrl-C in a function, once it has been called so many times."""

    def press(owner, name, after):
        real, calls = getattr(owner, name), []

        def interrupted(*arguments):
            if len(calls) == after:
                raise KeyboardInterrupt
            calls.append(arguments)
            return real(*arguments)

        monkeypatch.setattr(owner, name, interrupted)

    return press


@pytest.mark.parametrize("done", [0, 3])
@pytest.mark.parametrize("command", ["match", "tournament"])
def test_interrupted_games_are_marked(cli, ctrl_c, command, done):
    arguments = [command, "party", "greedy", "easy", "--games", 4, "--jobs", 1, "--json"]
    assert "stopped" not in cli(*arguments).json
    ctrl_c(Match, "play_game", done)
    result = cli(*arguments)
    assert (result.status, result.json["stopped"], result.json["games"]) == (130, True, done)


@pytest.mark.parametrize("done", [0, 3])
def test_an_interrupted_review_is_marked(cli, ctrl_c, done):
    arguments = ["review", EXAMPLES / "records" / "basso.json", *QUICK]
    ctrl_c(review, "judge_move", done)
    result = cli(*arguments, "--json")
    assert (result.status, result.json["stopped"], len(result.json["decisions"])) == (130, True, done)
    result = cli(*arguments)
    assert (result.status, f"stopped after {done} of" in result.out) == (130, done > 0)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_an_interrupted_batch_prints_its_rows_so_far(cli, ctrl_c, form):
    ctrl_c(batch, "answer_source", 2)
    result = cli("best", EXAMPLES / "positions.jsonl", *QUICK, "--format", form)
    assert (result.status, result.out.count("positions.jsonl:")) == (130, 2)


def test_a_batch_goes_on_past_a_bad_position(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.json").write_text(json.dumps(BASSO))
    (tmp_path / "many.jsonl").write_text(f'{json.dumps(example("party"))}\n\n{{"game": \n{json.dumps(BASSO)}\n')
    arguments = ["best", "=1+1.json", "many.jsonl", "--sims", 40, "--seed", 1]
    result = cli(*arguments, "--format", "csv")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert (result.status, [row["source"] for row in rows]) == (
        2,
        ["'=1+1.json", *(f"many.jsonl:{n}" for n in (1, 3, 4))],
    )
    assert [bool(row["error"]) for row in rows] == [False, False, True, False]
    answers = [json.loads(line) for line in cli(*arguments, "--json").out.splitlines()]
    assert (
        answers[0]["moves"] == cli("best", "=1+1.json", "--sims", 40, "--seed", 1, "--jobs", 1, "--json").json["moves"]
    )
    assert len(cli(*arguments, "--format", "markdown").out.splitlines()) == 2 + 4


def test_json_lines_are_known_by_their_shape(cli):
    assert len(cli("plan", "-", "--json", stdin=(EXAMPLES / "positions.jsonl").read_text()).out.splitlines()) == 4
    spread = '{"game": "basso", "pizza": [1], "players": [\n{"hand": [1]},\n{"hand": 2}\n]}'
    assert cli("plan", "-", "--json", stdin=spread).json["pizzas"] == 1
