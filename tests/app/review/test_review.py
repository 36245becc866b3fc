"""Tests how a review grades moves and separates errors from luck."""

import pytest
from helpers import EXAMPLES, example, load, search
from tables import KNOWN_GAMES

from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade, error_rate, ledger
from pizzacli.app.loading import load_record
from pizzacli.app.review.review import gradable

RECORD = EXAMPLES / "records" / "basso.json"
SHORT = {"party": ["--option", "rounds_to_win=1"], "basso": ["--option", "target=30"]}


@pytest.mark.parametrize("game", KNOWN_GAMES)
def test_error_rates_rank_the_bots(cli, game, tmp_path):
    sims = 200 if game in ("love", "bellows") else 600  # their playouts cost more
    bots = [f"mcts:sims={sims}", "greedy", "random"]
    games = 15 if game == "master" else 3  # its two baselines are close
    cli("match", game, *bots, *SHORT.get(game, []), "--games", games, "--seed", 1, "--records", tmp_path, "--jobs", 1)
    lost, decisions = dict.fromkeys(bots, 0.0), dict.fromkeys(bots, 0)
    for path in sorted(tmp_path.glob("*.json")):
        for player in cli("review", path, "--sims", sims * 3 // 2, "--seed", 1, "--json", "--jobs", 1).json["players"]:
            lost[player["bot"]] += (player["error_rate"] or 0) * player["decisions"]
            decisions[player["bot"]] += player["decisions"]
    assert sorted(bots, key=lambda bot: lost[bot] / decisions[bot]) == bots


def test_a_loss_within_the_noise_is_not_marked():
    assert [Grade(0, 0, 0.6, win, 0.01).mark for win in (0.59, 0.57, 0.54, 0.4)] == [
        None,
        "inaccuracy",
        "mistake",
        "blunder",
    ]
    assert Grade(0, 0, 0.6, 0.4, 0.25).mark is None


def test_the_error_rate_is_scaled_to_an_even_game():
    assert error_rate([Grade(0, 0, 0.5, 0.4, 0), Grade(0, 0, 0.5, 0.5, 0)]) == pytest.approx(0.05)
    assert error_rate([Grade(0, 0, 0.1, 0.064, 0)]) == pytest.approx(0.1)


def test_luck_is_what_errors_do_not_explain():
    end = load({"game": "basso", "winners": [1], "players": [{"hand": [], "score": 100}, {}]}).state
    grades = [Grade(0, 0, 0.5, 0.4, 0), Grade(1, 0, 0.6, 0.3, 0)]
    assert ledger(grades, 0, end).luck == pytest.approx(1 - 0.5 + 0.1 - 0.3)


def test_review_in_words_and_on_any_number_of_cores(cli):
    assert "The chance to win during the game" in cli("review", RECORD, "--sims", 50).out
    one, two = (cli("review", RECORD, "--sims", 50, "--seed", 1, "--json", "--jobs", jobs).json for jobs in (1, 2))
    assert one == two
    assert one["winners"] == [1]


def test_position_n_is_the_one_before_that_move(cli):
    decision = cli("review", RECORD, "--sims", 10, "--json").json["decisions"][3]
    position = load(cli("review", RECORD, "--position", decision["number"]).json)
    assert (position.seat, decision["move"] in position.moves()) == (decision["seat"], True)
    assert cli("review", RECORD, "--position", 9999).status == cli("review", "-", stdin=example("basso")).status == 2


@pytest.mark.parametrize("game", ["party", "basso", "master"])
def test_position_n_gets_the_same_advice_as_in_the_game(cli, game, tmp_path):
    cli("match", game, "greedy", "greedy", "greedy", "--games", 1, "--seed", 1, "--records", tmp_path, "--jobs", 1)
    (path,) = tmp_path.glob("*.json")
    record = load_record(path)
    place = [place for place in gradable(record) if record.positions[place].state.round == 2][-1]
    written = load(cli("review", path, "--position", place + 1).json)
    there, here = (search(p.state, Budget(sims=200), 1).moves for p in (record.positions[place], written))
    assert here == there
