"""Tests that each kind of puzzle is as hard as its level says and accepts the right answers."""

import re
from html.parser import HTMLParser

import pytest
from helpers import load
from reference import arithmetic as plain_arithmetic
from reference import love as plain_love
from terminal import at_prompt, terminal

import pizzacli
from pizzacli.app.puzzles.worksheet import sheet
from pizzacli.framework.puzzle import Puzzle


def tags_and_text(path):
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(path.read_text(encoding="utf-8"))
    return set(tags), "".join(texts)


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


@pytest.mark.parametrize(
    ("scoring", "rule"),
    [
        ("flat", "A pizza scores 1 point"),
        ("toppings", "Each topping and each heart scores"),
        ("value", "scores its value"),
    ],
)
def test_the_worksheet_of_party_gives_the_scoring_that_is_played(scoring, rule):
    position = pizzacli.new("party", options={"scoring": scoring}, seed=1)
    move = next(iter(position.state.legal_moves()))
    puzzle = Puzzle("mistakes", 1, "Find it.", position, [(position.state, move)], lambda now, tried: True)
    page = sheet([puzzle], None, 1)
    assert (rule in page, "replaces the usual scoring" in page) == (True, scoring != "flat")
