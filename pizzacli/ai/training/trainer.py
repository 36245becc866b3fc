"""The one training loop: a course goes round by round, and can be stopped after any and taken up again."""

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

SAVING = 30.0  # seconds between two checkpoints

Progress = dict[str, NDArray[Any]]  # all that one round hands to the next
Arrays = dict[str, tuple[Layout, "array[Any]"]]


class Course(ABC):
    """How one file of weights is learned. A round's luck depends on the seed and its number alone."""

    rounds: int

    @abstractmethod
    def start(self, seed: int, earlier: Path | None) -> Progress:
        """From nothing, or from an earlier file of weights."""

    @abstractmethod
    def teach(self, progress: Progress, number: int, seed: int) -> str:
        """Plays and learns one round, and says how that went."""

    @abstractmethod
    def finished(self, progress: Progress) -> Arrays:
        """What the file holds."""


def train(course: Course, path: Path, command: str, seed: int, goes_on: bool, tell: Callable[[str], None]) -> None:
    """If it `goes_on`, it starts from the weights in the file. The same command takes a stopped training up again."""
    made_by = [*(weights.header(path)["made_by"] if goes_on else []), command]
    checkpoint, unfinished = path.with_suffix(".checkpoint.npz"), path.with_suffix(".unfinished.npz")
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            progress = dict(saved)
        if (other := progress["made_by"].tolist()) != made_by:
            raise FileExistsError(f"{checkpoint} is from `{other[-1]}`; finish that, or delete the file")
    else:
        progress = course.start(seed, path if goes_on else None) | {"made_by": np.array(made_by), "done": np.array(0)}
    last_saved = time.monotonic()
    for number in range(int(progress["done"]), course.rounds):
        news = course.teach(progress, number, seed)
        progress["done"] = np.array(number + 1)
        if time.monotonic() >= last_saved + SAVING:
            np.savez(unfinished, allow_pickle=False, **progress)
            unfinished.replace(checkpoint)
            last_saved = time.monotonic()
            tell(f"{path.stem}: round {number + 1} of {course.rounds}: {news}")
    weights.write(path, made_by, course.finished(progress))
    checkpoint.unlink(missing_ok=True)
