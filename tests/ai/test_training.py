"""Tests the trainer, its gradients and targets, the networks' arithmetic, and the weight files."""

import functools
import importlib
import itertools
import math
from array import array
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import evaluator_for, new_table
from librt.vecs import vec

from pizzacli.ai import weights as fitted
from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import MAX_FEATURES, MOVE_FEATURES, SCALE, UNITS, WORDS, MoveNetwork, Network
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.training import network_training, trainer
from pizzacli.ai.training.backprop import SIGNS, Decisions, Positions, gradient
from pizzacli.ai.training.network_training import NetworkTrainingRun, pack_weights, unpack_weights
from pizzacli.ai.training.policy_iteration import LinearGameSpec, LinearTrainingRun, PolicyIteration, Schedule
from pizzacli.ai.training.selfplay import duel
from pizzacli.ai.training.td_learning import CUT, Hyperparameters, td_targets
from pizzacli.games.love.ai import beam as love
from pizzacli.games.love.ai.evaluator import new_evaluator
from pizzacli.games.love.ai.features import FEATURES
from pizzacli.games.love.ai.pruning import PRUNING_FEATURES
from pizzacli.games.love.training import pruning_examples
from pizzacli.games.master.ai import evaluator as master
from pizzacli.games.master.training import self_play_examples
from pizzacli.registry import game_named

BLANK = fitted.pad_network(array("q"))


def module_of(game):
    return importlib.import_module(f"pizzacli.games.{game}.ai.evaluator")


def random_weights(rng, features=60):
    weights = np.rint(rng.normal(0, 0.1, (features, UNITS)) * SCALE) / SCALE
    weights[0] = 0
    return weights


def output(weights, features):
    return np.maximum(weights[features].sum(axis=0), 0) @ SIGNS


def test_packed_sums_agree_with_plain_arithmetic():
    rng = np.random.default_rng(1)
    weights = random_weights(rng)
    assert (unpack_weights(pack_weights(weights)) == weights).all()
    judge, chooser = (kind(fitted.pad_network(pack_weights(weights))) for kind in (Network, MoveNetwork))
    for _ in range(300):
        features, move = rng.integers(0, 60, rng.integers(1, 60)), rng.integers(0, 60, MOVE_FEATURES)
        chooser.clear()
        for feature in features:
            judge.add_feature(int(feature))
            chooser.add_feature(int(feature))
        chooser.accumulate()
        for place, feature in enumerate(move):
            chooser.move[place] = int(feature)
        assert judge.predict() == pytest.approx(1 / (1 + math.exp(-output(weights, features))))
        assert chooser.position_output() == pytest.approx(output(weights, features))
        assert chooser.move_output() == pytest.approx(output(weights, [*features, *move]))


@pytest.mark.parametrize(("kind", "rows"), [(Positions, 1), (Positions, 4), (Decisions, 4)])
def test_the_gradient_agrees_with_finite_differences(kind, rows):
    rng = np.random.default_rng(2)
    weights = rng.normal(0, 0.1, (12, UNITS))
    shared, own = (
        rng.integers(0, 12, (5, 3 * (kind is Decisions)), np.int32),
        rng.integers(0, 12, (5, rows, 4), np.int32),
    )
    shares = rng.dirichlet(np.ones(max(2, rows)), 5)[:, :rows]
    if kind is Positions:
        made = Positions(shared, own, rng.normal(0, 1, (5, rows)), shares)
    else:
        made = Decisions(shared, own, rng.uniform(0.05, 0.3, (5, 1)), rng.random((5, rows)), shares)
    slope, step = gradient(weights, made)[1], 1e-7
    assert np.count_nonzero(slope) > slope.size / 3
    for place in itertools.product(range(12), range(0, UNITS, 7)):
        nudge = np.zeros_like(weights)
        nudge[place] = step
        rise = gradient(weights + nudge, made)[0] - gradient(weights - nudge, made)[0]
        assert slope[place] == pytest.approx(rise / (2 * step), abs=1e-5)


def test_a_target_is_the_weighted_mean_of_the_later_estimates():
    rng = np.random.default_rng(3)
    estimates, lambdas = rng.random((9, 2)), [0.9, 0.2, 0.7, CUT, 0.5, 0.0, 1.0, 0.6, CUT]
    targets = np.reshape(list(td_targets(vec[float](estimates.ravel().tolist()), vec[float](lambdas))), (9, 2))
    for first in range(9):
        last = lambdas.index(CUT, first)
        shares = {
            later: math.prod(lambdas[first : later - 1]) * (1 - lambdas[later - 1]) for later in range(first + 1, last)
        }
        shares[last] = 1 - sum(shares.values())
        assert targets[first] == pytest.approx(sum(share * estimates[later] for later, share in shares.items()))


@pytest.mark.parametrize("game", ["love", "bellows", "master"])
def test_each_network_fits_its_features(game):
    for name, layout in module_of(game).NETWORKS.items():
        path = fitted.weights_file(
            game_named(game).ai.weights_folder, fitted.STANDARD_RULES if game == "master" else name
        )
        assert (
            len(fitted.read_array(path, name if game == "master" else fitted.VALUE_NETWORK, layout))
            == WORDS * layout.size
        )
        assert layout.size <= MAX_FEATURES
        assert fitted.read_header(path)["made_by"][0].startswith(f"scripts/train.py {game}")


@pytest.mark.parametrize("game", ["party", "basso"])
def test_each_table_fits_its_features(game):
    for path in fitted.weights_file(game_named(game).ai.weights_folder, fitted.STANDARD_RULES).parent.glob("*.bin"):
        for table in map(str, game_named(game).players) if path.stem == fitted.STANDARD_RULES else ("two", "many"):
            weights = fitted.load_linear(path.parent, path.stem, table, module_of(game).LAYOUTS)
            assert [*map(len, weights.values())] == [layout.size for layout in module_of(game).LAYOUTS.values()]


def test_weights_for_other_features_are_refused_even_if_as_many(tmp_path):
    old, new = Layout(), Layout()
    old.table("cards", value=2, place=3)
    new.table("cards", place=3, value=2)
    fitted.write(tmp_path / "a.bin", ["by hand"], {"playout": (old, array("d", range(6)))})
    assert fitted.read_array(tmp_path / "a.bin", "playout", old).tolist() == [*range(6)]
    with pytest.raises(LookupError, match="train it again"):
        fitted.read_array(tmp_path / "a.bin", "playout", new)


def trained_twice(course, folder, monkeypatch):
    """Once in one go, and once stopped after its first round."""
    whole, broken = folder / "whole.bin", folder / "broken.bin"
    trainer.train(course, whole, "train", 1, False, print)
    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)

    def stop(news):
        monkeypatch.undo()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trainer.train(course, broken, "train", 1, False, stop)
    with pytest.raises(FileExistsError, match="is from `train`"):
        trainer.train(course, broken, "train otherwise", 1, False, print)
    monkeypatch.setattr(course, "start", None)
    trainer.train(course, broken, "train", 1, False, print)
    monkeypatch.undo()
    assert broken.read_bytes() == whole.read_bytes()
    assert sorted(folder.iterdir()) == [broken, whole]
    return whole


def test_a_network_of_turns_learns_and_goes_on_from_its_file(tmp_path, monkeypatch):
    table = new_table("love", 2, {})
    play = functools.partial(network_training.value_examples, love.new_search_model, [table], Hyperparameters(), 8_192)
    path = trained_twice(NetworkTrainingRun({"positions": FEATURES}, play, 8, 16, 5e-4), tmp_path, monkeypatch)
    play = functools.partial(
        network_training.value_examples, love.new_search_model, [table], Hyperparameters(planning_sims=10), 512
    )
    trainer.train(NetworkTrainingRun({"positions": FEATURES}, play, 1, 1, 5e-4), path, "more", 2, True, print)
    assert fitted.read_header(path)["made_by"] == ["train", "more"]
    learned = love.new_search_model(table, fitted.pad_network(fitted.read_array(path, "positions", FEATURES)))
    assert duel(table, Unpruned(learned.evaluator), Unpruned(new_evaluator(table, BLANK)), 200, 1) > 0.6


class Unpruned(Evaluator):
    """Plays Pizza Love by its value network alone, since the pruning network plays well with any value network."""

    def __init__(self, love_evaluator):
        super().__init__()
        self.love_evaluator = love_evaluator

    def evaluate(self, state):
        return self.love_evaluator.evaluate(state)

    def rank_moves(self, state, ranking):
        self.love_evaluator.rank_all_moves(state, ranking)


def test_the_pruning_network_learns(tmp_path, monkeypatch):
    table = new_table("love", 2, {})
    play = functools.partial(pruning_examples, [table], 1_024)
    path = trained_twice(NetworkTrainingRun({"moves": PRUNING_FEATURES}, play, 6, 8, 3e-3), tmp_path, monkeypatch)
    learned = new_evaluator(table, pruning=fitted.pad_network(fitted.read_array(path, "moves", PRUNING_FEATURES)))
    assert duel(table, learned, new_evaluator(table, pruning=BLANK), 200, 1) > 0.6


def test_the_networks_of_tricks_learn(tmp_path, monkeypatch):
    table = new_table("master", 4, {})
    course = NetworkTrainingRun(master.NETWORKS, functools.partial(self_play_examples, [table], 2_048), 8, 8, 1.2e-3)
    path = trained_twice(course, tmp_path, monkeypatch)
    learned = master.MasterEvaluator(
        *(fitted.pad_network(fitted.read_array(path, *each)) for each in master.NETWORKS.items())
    )
    assert duel(table, learned, master.MasterEvaluator(BLANK, BLANK), 200, 1) > 0.4
    assert duel(table, evaluator_for(table), learned, 200, 1) > 0.4


@pytest.mark.parametrize("game", ["party", "basso"])
def test_tables_learn(game, tmp_path, monkeypatch):
    table, module = new_table(game, 2, {}), module_of(game)
    family = LinearGameSpec(module.new_evaluator, module.LAYOUTS, module.table_name)
    with ThreadPoolExecutor(1) as pool:
        course = LinearTrainingRun(pool, family, [table], Schedule(PolicyIteration(4000, 1), 1, 1, 800, check_games=20))
        path = trained_twice(course, tmp_path, monkeypatch)
    weights = {part: fitted.read_array(path, f"2.{part}", layout).tolist() for part, layout in module.LAYOUTS.items()}
    blank = {**weights, "playout": [0.0] * len(weights["playout"])}
    assert duel(table, module.new_evaluator(table, weights), module.new_evaluator(table, blank), 200, 1) > 0.55
