"""Tests the learned playout policies and the code that fits and applies their weights."""

import pytest
from helpers import agent_for, evaluator_for, example, load, new_table, real_play

from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.stats import PairedStats
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.policy_iteration import LinearGameSpec
from pizzacli.ai.training.selfplay import DecisionSampler
from pizzacli.ai.weights import STANDARD_RULES, load_linear
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.games.basso.ai import evaluator as basso
from pizzacli.games.basso.ai.policy import PlayoutPolicy, heuristic_weights
from pizzacli.games.party.ai import evaluator as party
from pizzacli.registry import game_named

LEARNED = [("party", 2), ("basso", 2)]
FAMILIES = {
    game: LinearGameSpec(module.new_evaluator, module.LAYOUTS, module.table_name)
    for game, module in (("party", party), ("basso", basso))
}


@pytest.mark.parametrize(("game", "players"), LEARNED)
def test_the_cached_merits_are_the_sums_that_were_learned(game, players):
    compared = 0
    for position, _ in real_play(game, players, {}, 1, "random")[:300]:
        evaluator, ranking = evaluator_for(position.state), Ranking()
        evaluator.rank_moves(position.state, ranking)
        for place in range(ranking.size if ranking.size > 1 else 0):
            evaluator.playout.trace = features = []
            evaluator.add_move_features(position.state, ranking.moves[place])
            evaluator.playout.trace = None
            if features:
                total = sum(evaluator.playout.weights[feature] * amount for feature, amount in features)
                assert ranking.values[place] == pytest.approx(total, abs=0.002)
                compared += 1
    assert compared > 200


@pytest.mark.parametrize(("game", "players"), [*LEARNED, ("master", 4)])
def test_a_playout_takes_the_best_ranked_move(game, players):
    for position, _ in real_play(game, players, {}, 2):
        evaluator, ranking = evaluator_for(position.state), Ranking()
        evaluator.rank_moves(position.state, ranking)
        if game != "basso" or position.state.hands[position.state.to_move].size() <= 6:  # or it tries fewer sets
            assert ranking.values[ranking.to_list().index(evaluator.playout_move(position.state))] == ranking.values[0]


@pytest.mark.parametrize(("game", "players"), LEARNED)
def test_the_learned_tactics_beat_blank_ones(game, players):
    table = new_table(game, players, {})
    weights = load_linear(game_named(game).ai.weights_folder, STANDARD_RULES, str(players), FAMILIES[game].layouts)
    blank = FAMILIES[game].new_evaluator(table, {**weights, "playout": [0.0] * len(weights["playout"])})
    assert selfplay.duel(table, evaluator_for(table), blank, 40, 1) > 0.7


def test_trials_give_a_row_and_a_result_for_each_move_tried():
    table = new_table("party", 3, {})
    trials = DecisionSampler(table, evaluator_for(table), 1, stream(1))
    trials.run(40)
    assert len(trials.sizes) == 40
    assert sum(trials.sizes) == len(trials.results) == len(trials.row_ends) - 1
    assert trials.row_ends[-1] == len(trials.columns) > 4 * len(trials.results)


def test_a_draw_more_changes_no_pizza_and_no_other_seats_draw():
    def outcomes(states):
        luck = ChanceStreams(7)
        return [luck.sample(state) for state in states]

    position = load(example("basso"))
    position.state.determinize(stream(1))
    drawing = position.apply("pass", chance=False)
    rival = drawing.after_chance(stream(1)).apply("pass", chance=False).state
    turning = position.apply(list(position.moves())[1], chance=False).state
    assert outcomes([drawing.state, *[turning, rival] * 5])[1:] == outcomes([turning, rival] * 5)
    assert len(set(outcomes([turning] * 5))) > 1


def test_the_prior_outweighs_a_little_luck_and_yields_to_proof():
    def ahead(differences):
        tally = PairedStats(2)
        for difference in differences:
            tally.add(1, 0, difference)
        return prior.posterior_gap(tally, 1, 0, 0.3)

    view = load(example("master")).state.view(2)
    policy = agent_for(view).root_policy
    moves = policy.root_moves(view, float("inf"))
    prior = policy.prior(view, [moves[0], moves[-1]])
    assert ahead([]) == pytest.approx(prior.means[1], rel=0.05)
    assert ahead([0.5, -0.46] * 5) < 0
    assert ahead([0.5, -0.46] * 50_000) == pytest.approx(0.02, abs=0.001)
    assert ahead([1.0] * 10) > 0.95


HOUSE_RULES = [{"way": "printed"}, {"operators": "+-"}, {"way": "printed", "operators": "+-"}, {"must_multiply": True}]


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_basso_playouts_end_their_round_under_house_rules(options):
    table = new_table("basso", 2, options)
    evaluator, ended = evaluator_for(table), 0
    for seed in range(30):
        state, rng = table.copy(), stream(seed)
        state.determinize(rng)
        for _ in range(500):
            if state.round == 1 and not state.over:
                state.apply(
                    state.sample_chance(rng) if state.current_player() == CHANCE else evaluator.playout_move(state)
                )
        ended += state.round > 1 or state.over
    assert ended >= 22


def test_basso_as_printed_beats_the_rules_of_thumb():
    table = new_table("basso", 2, {"way": "printed"})
    plain = evaluator_for(table)
    plain.policy = PlayoutPolicy(table.recipe, tuple(heuristic_weights()), table.options.pizzas)
    assert selfplay.duel(table, evaluator_for(table), plain, 1_000, 1) >= 0.53


@pytest.mark.parametrize(
    "options", [*HOUSE_RULES, {"way": "basso"}, {"operators": "+"}, {"scoring": "toppings"}], ids=str
)
def test_party_playouts_hold_their_own_against_plain_ones_under_house_rules(options):
    table = new_table("party", 2, options)
    plain = evaluator_for(table)
    plain.greedy_seats = 0b11
    assert selfplay.duel(table, evaluator_for(table), plain, 600, 1) >= 0.5


@pytest.mark.parametrize("operators", ["+", "+*"])
def test_basso_without_subtraction_stops_its_playouts_early_and_judges_the_hands(operators):
    def chance(hand):
        players = [{"hand": hand}, {"hand": [1, 2, 3, 4, 5, 6]}, {"hand": [1, 2, 3, 4, 5, 6]}]
        state = load({"game": "basso", "pizza": [7], "options": {"operators": operators}, "players": players}).state
        evaluator = evaluator_for(state)
        assert evaluator.params.max_playout_moves < 100
        return evaluator.evaluate(state)[0]

    assert chance([1, 2]) > 1 / 3 > chance([1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 10])
