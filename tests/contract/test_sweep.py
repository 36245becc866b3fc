"""Runs a short version of `support/sweep.py`, which tries every command on random positions."""

import pytest
from sweep import Sweep, tables
from tables import KNOWN_GAMES

from pizzacli import registry
from pizzacli.app.engine import queries, server
from pizzacli.cli import main
from pizzacli.framework.puzzle import LEVELS
from pizzacli.framework.tips import Tip
from pizzacli.games.love.rules.moves import GIVING
from pizzacli.registry import game_named


@pytest.fixture
def sweep(tmp_path):
    return Sweep(tmp_path)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_query_and_command_at_every_kind_of_table(sweep, game):
    for seed, table in enumerate(tables(game, 1)):
        sweep.table(table, seed, count=1, most_views=2)
    sweep.other_commands(game, 1)
    assert not sweep.faults, "\n\n".join(sweep.faults)
    assert {*main.COMMANDS, *(f"query {name}" for name in queries._QUERIES)} <= set(sweep.tried)


@pytest.mark.parametrize("game", registry.GAMES)
def test_every_bot_tip_hint_and_lesson_at_every_kind_of_table(sweep, game):
    for seed, table in enumerate(tables(game, 1)):
        sweep.advice(table, seed, by_size=True)
    assert not sweep.faults, "\n\n".join(sweep.faults)
    assert {"hints", "a review's lesson", "the bot tips", "the bot expert"} <= set(sweep.tried)


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_whole_review_at_every_kind_of_table(sweep, game):
    for seed, table in enumerate(tables(game, 1)):
        sweep.whole_review(table, seed)
    assert not sweep.faults, "\n\n".join(sweep.faults)
    assert sweep.tried["review"] >= (3 if game in KNOWN_GAMES else 1)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_tip_that_fails_only_at_a_gift_is_found(sweep, monkeypatch, players):
    tip = Tip("Faulty", "", lambda view, moves: 1 / 0 if view.step == GIVING else moves)
    monkeypatch.setattr(game_named("love").tips, "candidates", [tip])
    sweep.advice(("love", players, {}), 1)
    assert {"ZeroDivisionError" in each for each in sweep.faults} == {True}


@pytest.mark.parametrize("kind", ["calculation", "towers", "exchange"])
def test_puzzles_take_their_own_answers(sweep, kind):
    """Move puzzles take seconds to make, and are left to the long sweep."""
    for level in range(1, LEVELS + 1):
        sweep.puzzles(kind, level, 31, count=5)
    assert not sweep.faults, "\n\n".join(sweep.faults)


@pytest.mark.parametrize(
    ("answer", "fault"), [(lambda: 1 / 0, "internal error"), (lambda: {"moves": ["make 99"]}, "apply refuses")]
)
def test_a_planted_fault_is_found(sweep, monkeypatch, answer, fault):
    def faulty(query, tell):
        return answer() if query["command"] == "plan" else queries.answer_query(query, tell)

    monkeypatch.setattr(server, "answer_query", faulty)
    sweep.table(("party", 2, {"rounds_to_win": 1}), 1, count=1)
    assert {fault in each for each in sweep.faults} == {True}
