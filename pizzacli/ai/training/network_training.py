"""Trains networks by alternating self-play with Adam (Kingma and Ba, 2015)."""

import math
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np
from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import LANE_BITS, LANES, MAX_ACTIVE, NO_FEATURE, SCALE, UNITS, WORDS
from pizzacli.ai.search.model import SearchModel
from pizzacli.ai.training.backprop import Examples, Features, Matrix, Positions, gradient
from pizzacli.ai.training.td_learning import Experience, Hyperparameters
from pizzacli.ai.training.trainer import Arrays, Progress, TrainingRun
from pizzacli.ai.weights import VALUE_NETWORK, pad_network, read_array
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import State, deal_game, random_move, resolve_chance

FINAL_RATE = 5e-6
WEIGHT_DECAY = 2.0  # over a run from scratch, decay alone shrinks a weight by a factor of exp(this)
INITIAL_STDEV = 0.004
WARM_START_FACTOR = 0.3  # scales the learning rate when starting from trained weights, which do not decay
MAX_RANDOM_MOVES = 600
_SHIFTS = LANE_BITS * np.arange(LANES)

SelfPlay = Callable[[Mapping[str, vec[i64]], Random], Mapping[str, Examples]]  # both keyed by network name


def value_examples(
    new_model: Callable[[State, vec[i64]], SearchModel],
    tables: Sequence[State],
    hyperparameters: Hyperparameters,
    rows: int,
    words: Mapping[str, vec[i64]],
    rng: Random,
    random_starts: float = 0.0,
) -> dict[str, Examples]:
    """Plays games, each at a random one of the tables, until it has `rows` examples for a value network.

    The share `random_starts` of the games opens with random moves. That shows the network the positions of beginners,
    and endings in which the cards that everyone needs are buried.
    """
    models = [new_model(table, words[VALUE_NETWORK]) for table in tables]
    played = Experience(rng, hyperparameters)
    while len(played.targets) < rows:
        index = rng.randrange(len(tables))
        is_random = random_starts and rng.random() < random_starts
        played.play(_after_random_moves(tables[index], rng) if is_random else tables[index], models[index])
    own = as_features(played.features, 1, MAX_ACTIVE)
    return {VALUE_NETWORK: Positions(own[:, 0, :0], own, as_numbers(played.logits, 1), as_numbers(played.targets, 1))}


def _after_random_moves(table: State, rng: Random) -> State:
    """Returns an unfinished game after a random number of random moves."""
    state = deal_game(table, rng)
    for _ in range(rng.randrange(MAX_RANDOM_MOVES)):
        after = state.copy()
        resolve_chance(after, rng)
        after.apply(random_move(after, rng))
        if after.over:
            break
        state = after
    return state


def as_features(column: object, *shape: int) -> Features:
    return np.frombuffer(cast(Any, column), np.int64).astype(np.int32).reshape(-1, *shape)


def as_numbers(column: object, *shape: int) -> Matrix:
    return np.frombuffer(cast(Any, column), np.float64).astype(np.float32).reshape(-1, *shape)


def pack_weights(weights: Matrix) -> "array[int]":
    """Quantizes a matrix of weights, and packs it into the words that `Network` reads. `unpack_weights` undoes it."""
    lanes = np.rint(weights * SCALE).astype(np.int64).reshape(-1, WORDS, LANES)
    return array("q", (lanes << _SHIFTS).sum(axis=2).tobytes())


def unpack_weights(words: "array[int]") -> Matrix:
    half = 1 << LANE_BITS - 1
    lanes = (np.array(words)[:, None] + (half << _SHIFTS).sum()) >> _SHIFTS & 2 * half - 1
    weights: Matrix = ((lanes - half) / SCALE).astype(np.float32).reshape(-1, UNITS)
    return weights


@dataclass
class NetworkTrainingRun(TrainingRun):
    """Trains a game's networks. Each round plays games with the current weights, and learns from them once."""

    layouts: Mapping[str, Layout]
    play: SelfPlay
    rounds: int
    batches: int  # minibatches in each round
    learning_rate: float  # the initial learning rate, which decays quadratically

    def start(self, seed: int, earlier: Path | None) -> Progress:
        progress: Progress = {"is_warm": np.array(bool(earlier))}
        for name, layout in self.layouts.items():
            if earlier:
                weights = unpack_weights(read_array(earlier, name, layout))
            else:
                rng = np.random.default_rng(derive(seed, name))
                weights = rng.normal(0, INITIAL_STDEV, (layout.size, UNITS)).astype(np.float32)
                weights[NO_FEATURE] = 0
            progress |= {name: weights, f"{name}.mean": 0 * weights, f"{name}.square": 0 * weights}
            progress[f"{name}.is_met"] = np.array(weights.any(axis=1) & bool(earlier))
        return progress

    def train_round(self, progress: Progress, number: int, seed: int) -> str:
        words = {name: pad_network(pack_weights(progress[name])) for name in self.layouts}
        shuffler, losses = np.random.default_rng(derive(seed, "batches", number)), []
        decay = (WARM_START_FACTOR if progress["is_warm"] else 1.0) * (1 - number / self.rounds) ** 2
        rate = FINAL_RATE + (self.learning_rate - FINAL_RATE) * decay
        for name, examples in self.play(words, stream(seed, "games", number)).items():
            weights, mean, square = progress[name], progress[f"{name}.mean"], progress[f"{name}.square"]
            progress[f"{name}.is_met"][examples.shared] = progress[f"{name}.is_met"][examples.own] = True
            batches = np.array_split(shuffler.permutation(len(examples.own)), self.batches)
            for step, batch in enumerate(batches, number * self.batches + 1):
                loss, grad = gradient(weights, examples[batch])
                mean += 0.1 * (grad - mean)
                square += 0.002 * (grad * grad - square)
                unbiased = np.float32(rate * math.sqrt(1 - 0.998**step) / (1 - 0.9**step))
                weights -= unbiased * mean / (np.sqrt(square) + np.float32(1e-6))
            if not progress["is_warm"]:
                weights *= np.float32(math.exp(-3 * WEIGHT_DECAY * decay / self.rounds))
            mean[np.abs(mean) < 1e-20] = 0  # denormal numbers are very slow
            losses.append(f"{name} {loss:.4f}")
        return "losses: " + ", ".join(losses)

    def final_arrays(self, progress: Progress) -> Arrays:
        """Returns the packed weights, with zeros for the features that never occurred in training."""
        return {
            name: (layout, pack_weights(progress[name] * progress[f"{name}.is_met"][:, None]))
            for name, layout in self.layouts.items()
        }
