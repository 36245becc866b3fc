"""The training loop, which runs round by round and saves checkpoints from which it can resume."""

import time
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pizzacli.ai import weights
from pizzacli.ai.evaluators.linear import Layout

CHECKPOINT_SECONDS = 30.0  # the least seconds between two checkpoints

Progress = dict[str, NDArray[Any]]  # everything that one round passes to the next, and a checkpoint holds
Arrays = dict[str, tuple[Layout, "array[Any]"]]


class TrainingRun(ABC):
    """The procedure that trains one weight file. A round's randomness depends only on the seed and its number."""

    rounds: int

    @abstractmethod
    def start(self, seed: int, earlier: Path | None) -> Progress:
        """Returns the initial training state, from scratch or from the `earlier` weight file."""

    @abstractmethod
    def train_round(self, progress: Progress, number: int, seed: int) -> str:
        """Runs one round of self-play and learning, updates `progress` in place, and returns a line for the log."""

    @abstractmethod
    def final_arrays(self, progress: Progress) -> Arrays:
        """Returns the arrays to write to the weight file."""


def train(run: TrainingRun, path: Path, command: str, seed: int, warm_start: bool, log: Callable[[str], None]) -> None:
    """Trains and writes a weight file, resuming from any checkpoint. `warm_start` starts from the file's weights."""
    made_by = [*(weights.read_header(path)["made_by"] if warm_start else []), command]
    checkpoint, unfinished = path.with_suffix(".checkpoint.npz"), path.with_suffix(".unfinished.npz")
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            progress = dict(saved)
        if (other := progress["made_by"].tolist()) != made_by:
            raise FileExistsError(f"{checkpoint} is from `{other[-1]}`; finish that, or delete the file")
    else:
        progress = run.start(seed, path if warm_start else None) | {"made_by": np.array(made_by), "done": np.array(0)}
    last_saved = time.monotonic()
    for number in range(int(progress["done"]), run.rounds):
        summary = run.train_round(progress, number, seed)
        progress["done"] = np.array(number + 1)
        if time.monotonic() >= last_saved + CHECKPOINT_SECONDS:
            np.savez(unfinished, allow_pickle=False, **progress)
            unfinished.replace(checkpoint)
            last_saved = time.monotonic()
            log(f"{path.stem}: round {number + 1} of {run.rounds}: {summary}")
    weights.write(path, made_by, run.final_arrays(progress))
    checkpoint.unlink(missing_ok=True)
