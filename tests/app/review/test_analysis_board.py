"""Tests the model behind `explore`, without its screen: navigating, editing the table, saving and analysing."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import EXAMPLES, example, load, random_game, refusal

from pizzacli.ai.budget import Budget
from pizzacli.app.loading import load_position, load_record
from pizzacli.app.review.background_analysis import BackgroundAnalysis
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.review.review import Review, gradable, review_moves
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.app.table.edit import changeable, edit
from pizzacli.errors import InputError
from pizzacli.framework.record import Record

GAMES = [
    ("party", 3, {"rounds_to_win": 1}),
    ("basso", 3, {"target": 30}),
    ("love", 3, {"max_exchanges": 1}),
    ("bellows", 3, {"variant": "secret", "max_turns": 15}),
    ("master", 3, {"rounds": 2, "hand_size": 8}),
]
each_game = pytest.mark.parametrize("table", GAMES, ids=[game for game, _, _ in GAMES])


def recorded(table, most=200):
    record = None
    for position, move in random_game(*table, 1):
        record = record or Record([position], [None] * table[1])
        if move is None or (len(record.moves) >= most and position.seat):
            break
        record.add(move)
    return record


def board_of(data):
    return AnalysisBoard(Record([load(data)], [None] * len(data["players"])), seed=1)


def pondered(board, sims=4):
    background = BackgroundAnalysis(board, Budget(sims))
    background.task()(lambda: None)
    return background.result


def bellows_game():
    board = AnalysisBoard(load_record(EXAMPLES / "records" / "bellows.json"), seed=1)
    board.go(board.start)
    return board


@each_game
def test_steps_visit_every_decision_both_ways(table):
    record = recorded(table)
    stops = [position for position in record.positions if position.seat or position.is_over]
    board = AnalysisBoard(record)
    for position in stops[::-1]:
        assert board.current.position is position
        board.back()
    for position in stops:
        assert board.current.position is position
        board.forward()
    assert board.current.position is record.now


def test_a_branch_leaves_the_game_whole_and_is_found_again():
    board = bellows_game()
    board.go(next(node for node in board.line[8:] if node.position.seat and len(node.position.legal_moves) > 1))
    game, fork = board.line, board.current
    other = next(move for move in fork.position.state.legal_moves() if move != fork.selected_child.move)
    board.play(other)
    branch = board.current
    assert not branch.is_played
    assert branch.position == fork.position.after(other)
    board.return_to_game()
    assert (board.current, board.line) == (fork, game)
    board.play(other)
    assert board.current is branch


def test_a_roll_is_chosen_and_then_replaced():
    board = board_of({**example("bellows"), "die": None})
    assert [entry.text for entry in pondered(board).entries] == [f"roll {face}" for face in range(1, 11)]
    board.enter("roll 3")
    board.enter("Roll 7")
    assert (board.current.position.state.die, len(board.line)) == (7, 2)
    here = board.current
    for text in ("roll 11", "monkey 3"):
        refusal(board.enter, text)
        assert board.current is here


def test_a_seat_can_be_given_a_card_that_a_rival_holds():
    board = board_of(
        {"game": "party", "pizza": [1], "players": [{"hand": [1, 2, 3, 4, 5]}, {"hand": [10, 2, 3, 4, 5]}]}
    )
    board.enter("1")
    assert "draw 10" in [entry.text for entry in pondered(board, 2).entries]
    board.enter("draw 10")
    assert [player["hand"] for player in board.current.position.to_json()["players"]] == [[2, 3, 4, 5, 10], 5]


def test_the_grades_are_those_of_review_and_lead_to_each_mistake(monkeypatch):
    record = recorded(("bellows", 2, {"max_turns": 30}))
    board = AnalysisBoard(record, seed=1)
    monkeypatch.setattr("pizzacli.app.review.background_analysis._ROUGH_SIMS", 2)
    pondered(board, 100)
    places = [place for place in gradable(record) if record.positions[place].seat == 1]
    review = Review(record, dict(zip(places, review_moves(record, places, Budget(100), 1), strict=True)))
    grades = review.grades
    assert {place: node.grade for place, node in enumerate(board.line[1:]) if node.grade} == grades
    marked = [place for place in places if grades[place].mark]
    assert len(marked) > 1
    for place in [*marked, marked[0]]:
        assert board.next_mistake()
        assert board.current.position is record.positions[place]
    assert AnalysisBoard.from_review(review, 1).current.position is record.positions[marked[0]]
    wins = board.chances()
    assert [wins[place] for place in places] == [grades[place].best_win for place in places]
    assert None not in wins


def test_a_short_search_leaves_the_grades_of_a_longer_review():
    record = load_record(Path(__file__).parents[2] / "cases" / "record-basso-mistakes.json")
    places = [place for place in gradable(record) if record.positions[place].seat == 1][:6]
    record = record.until(places[-1] + 1)
    judged = dict(zip(places, review_moves(record, places, Budget(200), 1), strict=True))
    ReviewCache(record).add(judged, Budget(200), 1, None)
    for board in (AnalysisBoard.from_game(record, None, 2), AnalysisBoard.from_review(Review(record, judged), 2)):
        board.seat, line = 0, board.line
        for sims, stays in ((10, True), (400, False)):
            for place in places:
                board.go(line[place])
                pondered(board, sims)
            assert all(line[place + 1].grade == judged[place].grade for place in places) == stays
            assert not BackgroundAnalysis(board, Budget(sims)).ungraded()


def test_open_cards_change_what_the_search_knows():
    board = AnalysisBoard(recorded(GAMES[4], 20), seed=1)
    known = [board.seen.state.knows(seat) for seat in range(3)]
    closed = pondered(board)
    board.toggle_hidden_cards()
    assert (sum(known), [board.seen.state.knows(seat) for seat in range(3)]) == (1, [True] * 3)
    assert pondered(board).entries != closed.entries


@each_game
def test_during_a_game_the_board_holds_only_the_viewers_view(table, tmp_path):
    record = recorded(table, 120)
    record.seed = 1
    board = AnalysisBoard(record, viewer=1, seed=1)
    assert "stay hidden" in refusal(board.toggle_hidden_cards).message
    assert [node.position for node in board.line] == [position.seen_by(2) for position in record.positions]
    assert load_position(board.save(str(tmp_path / "now.json"), False)).seen_by(2).state.knows(1)
    line = load_record(board.save(str(tmp_path / "line.json"), True))
    assert (line.now.to_json()["players"], line.seed) == (record.now.seen_by(2).to_json()["players"], None)


@each_game
def test_a_rival_with_unknown_cards_can_be_played_for(table):
    board = AnalysisBoard(recorded(table, 30), viewer=0, seed=1)
    board.current = next(node for node in board.line if node.position.seat == 2)
    found, here = pondered(board), board.current
    assert "guessed" in found.effort
    for entry in found.entries:
        board.current = here
        board.enter(entry.text)
        assert here in board.current.path()[:-1]


@each_game
def test_a_saved_line_and_position_open_as_they_were(table, tmp_path):
    board, whim = AnalysisBoard(recorded(table, 30), seed=1), random.Random(1)
    for _ in range(5):
        board.back()
    for _ in range(4):
        board.enter(whim.choice(board.current.position.legal_moves))
        board.forward()
    line = load_record(board.save(str(tmp_path / "line.json"), True))
    assert line.moves == [node.move for node in board.line[1:]]
    saved = load_position(board.save(str(tmp_path / "now.json"), False))
    assert saved.to_json()["players"] == board.current.position.to_json()["players"]


def test_saving_replaces_no_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = bellows_game()
    assert [board.save("", True) for _ in range(2)] == ["bellows-line.json", "bellows-line-2.json"]
    for is_line in (True, False):
        assert "exists already" in refusal(board.save, "bellows-line.json", is_line).message
    assert json.loads((tmp_path / "bellows-line.json").read_text())["moves"]


@pytest.mark.parametrize(
    ("game", "text", "seat", "key", "value"),
    [
        ("basso", "2 score 30", 1, "score", 30),
        ("basso", "Player 2 score to 30", 1, "score", 30),
        ("basso", "--hand=1,x", 0, "hand", [1, "x"]),
        ("party", "pizza 1+9", None, "pizza", [1, 9]),
        ("love", "exchange pizza 10", None, "exchange_pizza", [10]),
        ("love", "2 left 1", 1, "pile", 0),
        ("bellows", "die 9", None, "die", 9),
        ("bellows", "turn 2", None, "to_move", 2),
        ("master", "score 3", None, None, 3),
    ],
)
def test_one_thing_is_changed(game, text, seat, key, value):
    data = example(game)
    data["players"] = [{key: value for key, value in each.items() if key != "name"} for each in data["players"]]
    position = load(data)
    changed, remark = edit(position, text)
    expected = position.to_json()
    seat, key = (seat, key) if key else (position.seat - 1, "score")
    (expected if seat is None else expected["players"][seat])[key] = value
    found = changed.to_json()
    assert (found["players"], found.get(key), remark) == (expected["players"], expected.get(key), "")


def test_a_card_from_another_hand_changes_places():
    position = recorded(GAMES[4], 0).now
    own, other, third = (set(player["hand"]) for player in position.to_json()["players"])
    mine, theirs = min(own), min(other)
    changed, remark = edit(position, f"1 hand {mine} to {theirs}")
    hands = [set(player["hand"]) for player in changed.to_json()["players"]]
    assert hands == [own ^ {mine, theirs}, other ^ {mine, theirs}, third]
    assert "elsewhere" in remark


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "say what"),
        ("hand", "say what"),
        ("9 score 1", "nobody here"),
        ("hand 10,10", "twice"),
        ("draw-pile 58", "pile"),
        ("hand 10 to 2", "there is no"),
    ],
)
def test_an_impossible_change_names_its_cause(text, cause):
    assert cause in refusal(edit, load(example("basso")), text).message


def test_a_count_is_not_changed_like_a_card():
    assert "only the new value" in refusal(edit, recorded(GAMES[1], 0).now, "2 rivals 7 to 6").message


@each_game
def test_any_change_is_made_or_refused(table):
    known, made = recorded(table, 30).now, 0
    values = ["3", "0", "1,2", "none", "?", "x", "7 to 6", "1 to 2", "2 to x", "1+2 to 9", "none to 3", "1 to none"]
    for position in (known, known.seen_by(1)):
        for name in changeable(position):
            for text in (f"{who}{name} {value}" for who in ("", "2 ") for value in values):
                with suppress(InputError):
                    made += edit(position, text)[0] != position
    assert made
