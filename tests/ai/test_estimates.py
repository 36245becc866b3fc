"""Tests the win probabilities and margins of `best` and `odds`, against each other and against games played out."""

import itertools
import json
import math

import numpy as np
import pytest
from calibration import is_inside
from helpers import ROOT, decisions, load, new_table, real_play, search
from played_out import play_games
from tables import KNOWN_GAMES, TABLES, tables_of

import pizzacli
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Calibration, Estimate, Evidence, WinEstimator
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import CUTOFF_VARIANCE, PairedStats, Prior


def case(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text())


def best_and_odds(position, sims):
    best = pizzacli.analyse(position, sims=sims, seed=1)["moves"][0]
    odds = pizzacli.odds(position, sims=sims, seed=2, seat=position.seat)
    return best, odds["seats"][position.seat - 1], odds


def test_the_last_exchange_spent_on_like_for_like_shows_its_own_loss():
    moves = pizzacli.analyse(load(case("love-last-exchange")), sims=4000, seed=1)["moves"]
    (blunder,) = [move for move in moves if move["move"] == "exchange 1 with 2:1"]
    assert blunder["visits"] > 0
    assert moves[0]["win"] - blunder["win"] > 0.1


@pytest.mark.parametrize("name", ["love-overrated", "party-history", "bellows-turn-limit"])
def test_best_and_odds_give_the_chance_that_playing_on_does(name):
    position = load(case(name))
    best, mover, _ = best_and_odds(position, 20_000)
    games = play_games(position.game, position.state.view(position.seat - 1), [position.parse(best["move"])], 2000, 3)
    for told in (best, mover):
        assert told["margin"] < 0.07
        assert abs(told["win"] - games.mean()) <= math.hypot(told["margin"], 2 * games.std() / math.sqrt(len(games)))


def test_exact_odds_credit_nobody_with_seeing_hidden_cards():
    best, mover, odds = best_and_odds(load(case("master-exact-odds")), 20_000)
    assert (best["exact"], odds["exact"], mover["margin"]) == (True, True, 0)
    assert best["win"] == mover["win"] == pytest.approx(0.973, abs=0.001)
    assert sum(seat["win"] for seat in odds["seats"]) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_best_and_odds_count_each_playout_once(table):
    for position in decisions(*table, seed=12, count=4):
        analysis = search(position.state, Budget(sims=300), 1)
        assert sum(verdict.visits for verdict in analysis.moves) == analysis.sims <= 300
        assert analysis.sims == 300 or all(verdict.exact for verdict in analysis.moves)
        assert pizzacli.odds(position, sims=300, seed=2, seat=position.seat)["sims"] <= 300


@pytest.mark.parametrize("game", KNOWN_GAMES)
def test_the_intervals_of_best_and_odds_overlap_in_19_positions_of_20(game):
    """Two 95 % intervals for one value miss each other in at most about 5 % of cases, and in 0.6 % if equally wide."""
    sampled = (
        position for seed in itertools.count(12) for table in tables_of(game) for position in decisions(*table, seed, 4)
    )
    # Pizza Love is ten times slower to analyse, and gives its best move next to no rollouts in 300 simulations.
    count, sims = (20, 1500) if game == "love" else (100, 300)
    apart = 0
    for position in itertools.islice(sampled, count):
        best, mover, _ = best_and_odds(position, sims)
        apart += abs(best["win"] - mover["win"]) > best["margin"] + mover["margin"]
    assert apart <= count / 20


@pytest.mark.parametrize("game", ["party", "basso", "master"])
def test_odds_answer_at_the_end_of_real_games_whoever_looks(game):
    for position, _ in real_play(game, 3, {}, 4)[-6:]:
        for seen in (position, position.seen_by(None), position.seen_by(position.seat)):
            assert sum(seat["win"] for seat in pizzacli.odds(seen, sims=20)["seats"]) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("name", ["master-unknown-scorer", "master-showing"])
def test_odds_and_matches_go_on_while_an_unknown_order_is_scored(name):
    position = load(case(name))
    assert sum(seat["win"] for seat in pizzacli.odds(position, sims=20)["seats"]) == pytest.approx(1, abs=1e-4)
    assert pizzacli.match("master", ["greedy"] * position.state.players, games=5, start=position)["games"] == 5


@pytest.mark.parametrize("score", [0, 99])
def test_hands_that_are_still_to_be_shown_are_counted_once_they_are_dealt(cli, tmp_path, score):
    players = [{"hand": 0, "score": score}, {"hand": 2}, {"hand": 1}]
    data = {"game": "basso", "step": "show", "to_move": 2, "players": players}
    position = load(data)
    for seed in range(20):
        first, *others = load(position.sample(seed=seed).to_json()).to_json()["players"]
        assert (3 <= first["score"] - score <= 60, [each["score"] for each in others]) == (True, [0, 0])
    wins = [seat["win"] for seat in pizzacli.odds(position, sims=20, seed=1)["seats"]]
    assert (sum(wins), wins[0] == 1) == (pytest.approx(1, abs=1e-4), score == 99)
    assert pizzacli.match("basso", ["greedy"] * 3, games=3, start=position)["games"] == 3
    (tmp_path / "p.json").write_text(json.dumps(data))
    assert cli("play", "--from", tmp_path / "p.json", "--bots", "greedy", "--seed", 1, stdin="quit\n").status == 0


def test_odds_of_a_hand_that_can_go_out(cli):
    answer = cli("odds", "basso", "--hand", "1,4", "--pizza", "2,3", "--sims", 400, "--seed", 1, "--json").json
    assert answer["seats"][0]["win"] > 0.6


def test_odds_choose_the_move_within_their_time(monkeypatch):
    from pizzacli.app.advice import odds

    budgets = []
    for name, place in (("think", 2), ("estimate_seats", 3)):
        real = getattr(odds, name)
        monkeypatch.setattr(odds, name, lambda *a, real=real, at=place, **k: budgets.append(a[at]) or real(*a, **k))
    pizzacli.odds(load(case("party-history")), time=0.05)
    assert [budget.sims for budget in budgets] == [None, None]
    assert all(0 < budget.seconds < 0.05 for budget in budgets)


def weighed(race, rollouts, priors=(0.0, 0.0), idle=(), undecided=0.0, stalling=frozenset(), **sizes):
    """From each trial's results, by move."""
    tallies = PairedStats(2), PairedStats(2)
    for tally, trials in zip(tallies, (race, rollouts), strict=True):
        for results in trials:
            for a, result in enumerate(results):
                tally.add_to_total(a, CUTOFF_VARIANCE, undecided)
                for b in range(a + 1):
                    tally.add(a, b, result - results[b] * (a != b))
    root = Root(new_table("party", 2, {}), [0, 1], Prior(list(priors), 0.02, 0.0), 0, 2, 2, list(idle), False)
    return WinEstimator(root, Evidence(*tallies, 1.0), Calibration(**sizes), stalling)


def chances(*trials, **settings):
    return weighed(*trials, **settings).estimates([0, 1])


def test_rollouts_overrule_a_race_that_flatters_the_mover():
    level = chances([(0.54,)] * 20_000, [(1,), (1,), (0,), (0,), (0,)] * 400, tree_baseline=0.02)[0]
    assert level.mean == pytest.approx(0.4, abs=0.003)
    assert level.margin == pytest.approx(1.96 * math.sqrt(0.24 / 2000), rel=0.03)


def test_the_evaluators_error_counts_only_where_rollouts_stop_early():
    def margin(undecided):
        return chances([(0.5,)] * 100, [(0.5,)] * 10_000, undecided=undecided, horizon=0.02)[0].margin

    assert margin(0.0) == 0.001
    assert margin(1.0) == pytest.approx(1.96 * 0.02, rel=0.01)


def test_a_calibration_widens_margins_and_moves_no_chance_on_which_the_sources_agree():
    trials = [(0.6, 0.5), (0.8, 0.7)] * 50
    narrow, wide = (
        chances(trials, trials, (0.1, 0.0), undecided=1, horizon=size, tree_gap=size) for size in (0.01, 0.1)
    )
    assert [narrow[0].mean, narrow[1].mean, wide[0].mean, wide[1].mean] == pytest.approx([0.7, 0.6] * 2)
    assert all(narrow[place].margin < wide[place].margin for place in (0, 1))


def test_an_idle_or_hardly_played_move_never_leads_and_never_copies_the_best():
    for found in (chances([(0.5, 0.6)] * 100, [], idle=[1]), chances([(0.5,)] * 100 + [(0.5, 1.0)] * 3, [])):
        assert found[1].mean < found[0].mean


@pytest.mark.parametrize(("ahead", "may_lead"), [(0.002, {0}), (0.2, {0, 1})])
def test_a_stalling_move_leads_only_if_it_is_clearly_better(ahead, may_lead):
    found = weighed([(0.4, 0.5 + ahead), (0.6, 0.5 + ahead)] * 100, [], stalling={1})
    assert found.may_lead == may_lead
    brisk, stalling = (found.estimates([0, 1])[place].mean for place in (0, 1))
    assert stalling > brisk + 0.05 if 1 in may_lead else stalling == brisk


def test_two_estimates_count_by_their_precision():
    assert Estimate(0.5, 0.04).updated(Estimate(0.55, 0.03)) == pytest.approx((0.532, 0.024))


@pytest.mark.parametrize("win", [0.005, 0.05, 0.1, 0.25])
def test_the_check_of_margins_passes_a_true_chance_and_fails_a_false_one(win):
    trials = (np.random.default_rng(1).random((2_000, 200)) < win).astype(float)
    assert np.mean([is_inside(win, 0.01, games) for games in trials]) >= 0.94
    assert np.mean([is_inside(win + 0.1, 0.01, games) for games in trials]) <= 0.2
