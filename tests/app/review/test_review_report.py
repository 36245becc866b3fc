"""Tests how a review is presented: as text, as an HTML page, and as positions to play again."""

import json
import re
from html.parser import HTMLParser

from helpers import EXAMPLES, ROOT, THROWN

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]
RECORD = EXAMPLES / "records" / "bellows.json"


def test_a_review_leads_with_the_costliest_decisions_and_keeps_to_a_seat(cli):
    answer = cli("review", RECORD, "--sims", 400, "--seed", 1, "--seat", 2, "--json").json
    losses = {
        decision["number"]: decision["loss"]
        for decision in answer["decisions"]
        if decision["loss"] > decision["margin"] and decision["loss"] + decision["margin"] >= 0.02
    }
    assert {decision["seat"] for decision in answer["decisions"]} == {2}
    assert answer["costliest"] == sorted(losses, key=losses.get, reverse=True)[:3] != []
    words = cli("review", RECORD, "--sims", 400, "--seed", 1, "--seat", 2).out
    assert (re.findall(r"^Move (\d+):", words, re.M), "Better:" in words, "no." in words) == (
        list(map(str, answer["costliest"])),
        True,
        False,
    )
    assert "no." in cli("review", RECORD, "--sims", 20, "--all").out


def test_a_costly_position_is_played_again(cli, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps(THROWN))
    out = cli("review", tmp_path / "g.json", "--retry", *QUICK, stdin="pass\n3+7\n").out
    assert ("chance to win from 100% to 0%" in out, "Right! That is the best move" in out) == (True, True)


def tags_and_text(path):
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(path.read_text(encoding="utf-8"))
    return set(tags), "".join(texts)


def test_a_page_keeps_names_as_text_and_fetches_nothing(cli, tmp_path):
    cli("review", "-", *QUICK, "--html", tmp_path / "r.html", stdin=THROWN)
    tags, text = tags_and_text(tmp_path / "r.html")
    assert ("svg" in tags, tags & {"script", "src", "href"}, "<script>&'s chance" in text) == (True, set(), True)


def test_each_row_of_errors_and_luck_adds_up(cli):
    for record in (RECORD, ROOT / "tests" / "cases" / "record-basso-mistakes.json"):
        rows = re.findall(r"(\d+)% +([-+]\d+) +([-+]\d+) +([-+]\d+) +(\d+)%", cli("review", record, *QUICK).out)
        assert rows
        assert all(sum(map(int, changes)) == int(end) for *changes, end in rows)


def test_the_title_names_whose_decisions_are_counted(cli, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps(THROWN))
    assert cli("review", tmp_path / "g.json", *QUICK).out.startswith("Pizza Party: 1 decision by <script>&\n")
