"""A first game, the review, the saved games and the puzzles."""

import json
import os
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from helpers import EXAMPLES, load, random_game
from reference import arithmetic as plain_arithmetic
from reference import love as plain_love
from tables import TABLES
from terminal import at_prompt, plain, terminal

import pizzacli
from pizzacli.app.positions import new_table
from pizzacli.app.session.pace import Pace
from pizzacli.io.interfaces import teaching_for

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]
RECORD = EXAMPLES / "records" / "bellows.json"
THROWN = {
    "start": {
        "game": "party",
        "pizza": [3, 7],
        "draw_pile": 0,
        "pizza_pile": 0,
        "passes": 1,
        "players": [
            {"name": "<script>&", "hand": [7, 3], "points": 12, "rounds_won": 2},
            {"hand": [1], "points": 13, "rounds_won": 2},
        ],
    },
    "moves": ["pass"],
}


@pytest.mark.parametrize("number", range(1, 6))
def test_the_examples_and_hints_finish_a_game_chosen_from_the_list(number, tmp_path):
    """An example from another table cannot be copied, so there the best move is asked for."""
    child, typed = (
        terminal("play", "--preset", "children", "--plain", *QUICK, "--save", tmp_path / "g.json", rows=24),
        [],
    )
    at_prompt(child)
    child.send(f"{number}\r")
    while at_prompt(child, "The game is over") == 0:
        shown = " ".join(plain(child.before).split())
        examples = re.findall(r"Example: (.+?)(?: you|$)", shown)
        if not examples or ", if " in examples[-1]:
            child.send("hint all\r")
            at_prompt(child)
            examples = ["#1"]
        typed.append(examples[-1])
        assert len(typed) < 300, shown
        child.send(typed[-1] + "\r")
    child.close(force=True)
    assert len(typed) > 1


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_game_opens_with_a_few_lines(table):
    lines = teaching_for(table[0]).primer(new_table(*table))
    assert (len(lines), max(map(len, lines)) <= 80) == (5 + (table[0] == "love"), True)


@pytest.mark.parametrize("game", ["party", "basso"])
def test_the_opening_example_keeps_to_the_operators_in_play(cli, game):
    assert re.search(r"calculation, like \d[-+]\d\.", cli("play", game, "--preset", "children", *QUICK).out)


def test_masters_guide_speaks_of_waiting_only_when_it_suggests_that():
    state = next(each for each, _ in random_game("master", 3, {}, 1) if "wait" in each.moves()).state
    texts = [next(teaching_for("master").lessons(state, move))[1] for move in state.moves()]
    assert (sum("may wait" in text for text in texts), all("all three" in text for text in texts)) == (1, True)


def test_assist_names_the_games_own_table_sizes(cli):
    assert "from 2 to 5" in cli("assist", "basso", stdin="many\n").out


def test_the_example_goes_once_the_player_has_made_such_a_move(cli):
    hand = cli("new", "master", "--seed", 1).json["players"][0]["hand"]
    example = re.search(r"Example: play (\w+)", cli("play", "master", *QUICK).out)[1]
    out = cli("play", "master", *QUICK, stdin=next(card for card in hand if card != example)).out
    assert (out.count("Example:"), out.count("you>")) == (1, 2)


def test_hints_come_in_steps(cli):
    position = {"game": "basso", "pizza": [2, 5], "players": [{"hand": [10, 3]}, {}]}
    Path(os.environ["HOME"]).mkdir()
    (path := Path(os.environ["HOME"]) / "p.json").write_text(json.dumps(position))
    _, first, second, third, _ = cli("play", "--from", path, *QUICK, stdin="hint\nhint\nhint\n").out.split("you>")
    assert ("a way to make 7" in first, "3, 10" in first, "3, 10" in second, "10-3" in second, "10-3" in third) == (
        True,
        False,
        True,
        False,
        True,
    )


def test_the_childrens_preset_yields_to_own_options(cli, tmp_path):
    cli("play", "basso", "--preset", "children", "--option", "target=12", "--save", tmp_path / "g.json")
    record = json.loads((tmp_path / "g.json").read_text())
    assert (record["bots"], record["start"]["options"]["operators"], record["start"]["options"]["target"]) == (
        [None, "easy"],
        "+-",
        12,
    )


def test_the_pace_follows_the_median_and_slows_for_one_who_is_beaten():
    pace = Pace([3, 4, 50])
    assert pace.seconds == 4
    for _ in range(9):
        pace.beaten_in(pace.seconds)
    assert pace.seconds > 6


def test_practice_counts_the_pizzas_made(cli):
    way = re.search(r"One way was: (.+)", cli("play", "--practice", "--seed", 1, stdin="\npass\n").out)[1]
    assert "You made 1 pizza." in cli("play", "--practice", "--seed", 1, stdin=f"\n99\n{way}\npass\n").out
    assert cli("play", "love", "--practice").status == 2


def test_a_review_leads_with_the_costliest_decisions_and_keeps_to_a_seat(cli):
    answer = cli("review", RECORD, "--sims", 400, "--seed", 1, "--seat", 2, "--json").json
    losses = {
        decision["number"]: decision["loss"]
        for decision in answer["decisions"]
        if decision["loss"] > max(0.005, decision["margin"])
    }
    assert {decision["seat"] for decision in answer["decisions"]} == {2}
    assert answer["costliest"] == sorted(losses, key=losses.get, reverse=True)[:3] != []
    words = cli("review", RECORD, "--sims", 400, "--seed", 1, "--seat", 2).out
    assert (re.findall(r"^Move (\d+),", words, re.M), "Better:" in words, "no." in words) == (
        list(map(str, answer["costliest"])),
        True,
        False,
    )
    assert "no." in cli("review", RECORD, "--sims", 20, "--all").out


def test_a_costly_position_is_played_again(cli, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps(THROWN))
    out = cli("review", tmp_path / "g.json", "--retry", *QUICK, stdin="pass\n3+7\n").out
    assert ("That loses 100 points" in out, "Yes, that is the best move" in out) == (True, True)


def tags_and_text(path):
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(path.read_text(encoding="utf-8"))
    return set(tags), "".join(texts)


def test_a_page_keeps_names_as_text_and_fetches_nothing(cli, tmp_path):
    cli("review", "-", *QUICK, "--html", tmp_path / "r.html", stdin=THROWN)
    tags, text = tags_and_text(tmp_path / "r.html")
    assert ("svg" in tags, tags & {"script", "src", "href"}, "by <script>&:" in text) == (True, set(), True)


def test_saved_games_are_listed_found_and_summed_up(cli, data_folder):
    assert cli("review", "last").status == 2
    folder = data_folder / "pizzacli"
    folder.mkdir(parents=True)
    for age, (name, text) in enumerate(
        [("broken", "{"), ("new", json.dumps({**THROWN, "bots": [None, "easy"]})), ("old", RECORD.read_text())]
    ):
        (folder / f"{name}.json").write_text(text)
        os.utime(folder / f"{name}.json", (1e9 - age, 1e9 - age))
    listed = cli("games", "--json")
    assert ([Path(game["path"]).stem for game in listed.json["games"]], "broken.json" in listed.err) == (
        ["new", "old"],
        True,
    )
    assert cli("stats", "--json").json["reviewed"] == []
    assert cli("review", "last", *QUICK, "--json").json["winners"] == [2]
    answer = cli("stats", "--json").json
    assert {"game": "party", "level": "easy", "games": 1, "wins": 0} in answer["results"]
    assert [game["error_rate"] for game in answer["reviewed"]] == [1]
    assert "error rate" in cli("stats").out
    assert "The game is over" in cli("play", "--resume", "last").out
    assert "The game is over" in cli("play", "--resume", "new.json").out
    assert len(list(folder.glob("*.json"))) == 3


def puzzles(cli, kind, level, count=4):
    answer = cli("puzzle", kind, "--level", level, "--count", count, "--seed", level, "--json").json
    assert len(answer["puzzles"]) == count
    return [(load(puzzle["position"]), puzzle) for puzzle in answer["puzzles"]]


@pytest.mark.parametrize("level", range(1, 6))
def test_a_calculation_puzzle_needs_as_many_cards_as_its_level_says(cli, level):
    for position, puzzle in puzzles(cli, "calculation", level):
        data = puzzle["position"]
        ways = plain_arithmetic.ways(data["players"][0]["hand"], sum(data["pizza"]))
        assert min(map(len, ways)) in {1: [2], 2: [2, 3], 3: [3], 4: [4], 5: [3, 4, 5]}[level]
        assert level < 5 or len(re.findall(r"\d+", puzzle["solution"][0])) == 5
        assert position.apply(*puzzle["solution"]).to_json()["players"][0]["points"] > 0


@pytest.mark.parametrize("level", range(1, 6))
def test_no_use_of_the_roll_beats_a_towers_puzzles_solution(cli, level):
    def slices(position):
        return len(position.to_json()["players"][0]["box"])

    def most(position, shown):
        moves = [
            move
            for move in position.moves()
            if move.startswith(("move", "slice")) or move.removeprefix("make ") in shown
        ]
        return max([slices(position), *(most(position.apply(move, seed=1), shown) for move in moves)])

    for position, puzzle in puzzles(cli, "towers", level):
        shown = ["+".join(map(str, pizza)) for pizza in puzzle["position"]["pizzas"]]
        assert slices(position.apply(*puzzle["solution"])) == most(position, shown) > slices(position)
        moved = len(puzzle["solution"][0].split()) - 1
        assert moved + sum(move.startswith("make") for move in puzzle["solution"]) - 1 == max(2, level)
        assert moved > 1 and (level > 2 or ("-" in puzzle["solution"][0]) == (level == 2))


@pytest.mark.parametrize("level", range(1, 6))
def test_an_exchange_puzzle_takes_its_exchanges_and_no_fewer(cli, level):
    for position, puzzle in puzzles(cli, "exchange", level, 3):
        assert position.apply(*puzzle["solution"]).to_json()["players"][0]["pile"] == 6
        assert sum(move.startswith("exchange") for move in puzzle["solution"]) == (level + 1) // 2
        assert plain_love.best_plan(puzzle["position"]) == (1, (level + 1) // 2)


@pytest.mark.parametrize("level", [1, 4])
def test_a_move_puzzles_answer_is_best_on_another_seed_too(cli, level):
    for position, puzzle in puzzles(cli, "move", level, 2):
        assert [pizzacli.analyse(position, sims=20_000, seed=9)["best"]] == puzzle["solution"]


def test_any_right_answer_solves_a_puzzle_and_a_sheet_has_its_answers_apart(cli, tmp_path):
    for kind in ("calculation", "towers", "exchange"):
        (position, puzzle), arguments = (
            puzzles(cli, kind, 1, 1)[0],
            ["puzzle", kind, "--level", 1, "--count", 1, "--seed", 1],
        )
        own = [
            move
            for place, move in enumerate(puzzle["solution"])
            if position.apply(*puzzle["solution"][:place]).seat == 1
        ]
        child = terminal(*arguments, "--plain")
        for line in ["nonsense", *(list(position.moves())[-1:] if kind == "calculation" else own)]:
            if at_prompt(child, "Right!") == 1:
                break
            child.send(line + "\r")
        child.expect("You solved 1 of 1")
        cli(*arguments, "--html", tmp_path / "sheet.html")
        asked, answers = tags_and_text(tmp_path / "sheet.html")[1].split("Answers")
        assert kind == "calculation" or puzzle["goal"] in asked
        assert answers.strip().splitlines()[0] not in asked
