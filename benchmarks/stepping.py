"""Steps of random play a second through the Python API, beside OpenSpiel's and the last release's.

A step lists the legal moves, picks one and makes it, with the chance events that follow. Dealing counts as time.
Each run is a new process, so nothing is remembered from an earlier one. The release runs this file too.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

STEPS = 20_000
ROUNDS = 5
LONGEST = 1_000  # steps of one game, since random play may hardly end
PEERS = {
    "party": "crazy_eights",
    "basso": "crazy_eights",
    "love": "gin_rummy",
    "bellows": "backgammon",
    "master": "oh_hell(players=4,num_tricks_fixed=10)",
}


def own_steps(game: str, rng: random.Random) -> Iterator[None]:
    import pizzacli

    while True:
        position = pizzacli.new(game, seed=rng.getrandbits(32)).apply()
        for _ in range(LONGEST):
            if position.is_over:
                break
            position = position.apply(rng.choice(position.legal_moves))
            yield


def peer_steps(name: str, rng: random.Random) -> Iterator[None]:
    import pyspiel

    game = pyspiel.load_game(name)
    while True:
        state = game.new_initial_state()
        for _ in range(LONGEST):
            while state.is_chance_node():
                state.apply_action(pyspiel.sample_action(state.chance_outcomes(), rng.random())[0])
            if state.is_terminal():
                break
            state.apply_action(rng.choice(state.legal_actions()))
            yield


def rate(name: str, steps: int, seed: int) -> float:
    """By processor time, after the first step has loaded everything."""
    playing = (own_steps if name in PEERS else peer_steps)(name, random.Random(seed))
    next(playing)
    started = time.process_time()
    made = sum(1 for _ in islice(playing, steps))
    return made / max(time.process_time() - started, time.get_clock_info("process_time").resolution)


def beside_others(game: str, scale: float) -> list[str]:
    """The three take turns, and each figure is a median over the rounds."""
    from common import SEED, scaled

    def run(python: object, name: str, seed: int) -> float:
        command = [python, "-P", __file__, name, scaled(STEPS, scale), seed]
        return float(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)

    release = shutil.which("python", path=Path(os.environ["PIZZACLI_RELEASE"]).parent)
    sides = [(sys.executable, game), (sys.executable, PEERS[game]), (release, game)]
    rounds = [[run(*side, SEED + number) for side in sides] for number in range(scaled(ROUNDS, scale))]

    def ratio(side: int) -> str:
        ratios = [rates[0] / rates[side] for rates in rounds]
        return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"

    return [f"{round(statistics.median(rates[0] for rates in rounds), -3):,.0f}", ratio(1), ratio(2)]


if __name__ == "__main__":
    print(rate(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
