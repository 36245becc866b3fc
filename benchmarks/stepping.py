"""Measures steps of random play a second through the Python API, against OpenSpiel's and the last release's.

A step lists the legal moves, picks one and makes it, with the chance events that follow. Dealing counts as time.
Each run is a new process, so nothing is remembered from an earlier one. The release runs this file too.

OpenSpiel's C++ games take the same step through its Python API, where moves are numbers and the state is changed in
place. Each ratio is the median of five runs, followed by the lowest and the highest.
"""

import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice

STEPS = 20_000
ROUNDS = 5
LONGEST = 1_000  # The most steps in one game, since random play may hardly ever end it.
PEERS = {
    "love": "gin_rummy",
    "bellows": "backgammon",
    "master": "oh_hell(players=4,num_tricks_fixed=10)",
}


def peer_of(game: str) -> str:
    """Returns the OpenSpiel game that one of ours is compared with, which is a simple card game by default."""
    return PEERS.get(game, "crazy_eights")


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


def rate(library: str, name: str, steps: int, seed: int) -> float:
    """Returns the steps for each second of processor time, after the first step has loaded everything."""
    playing = (own_steps if library == "pizzacli" else peer_steps)(name, random.Random(seed))
    next(playing)
    started = time.process_time()
    made = sum(1 for _ in islice(playing, steps))
    return made / max(time.process_time() - started, time.get_clock_info("process_time").resolution)


def compare(game: str, rival: tuple[str, str, str], scale: float) -> list[str]:
    """Returns our speed and its ratio to that of a rival, which is given as its Python, its library and its game."""
    from common import SEED, scaled

    def run(python: str, library: str, name: str, seed: int) -> float:
        command = [python, "-P", __file__, library, name, scaled(STEPS, scale), seed]
        return float(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)

    sides = [(sys.executable, "pizzacli", game), rival]
    rounds = [[run(*side, SEED + number) for side in sides] for number in range(scaled(ROUNDS, scale))]
    ratios = [own / other for own, other in rounds]
    return [
        f"{round(statistics.median(own for own, _ in rounds), -3):,.0f}",
        f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
    ]


def against_openspiel(game: str, scale: float) -> list[str]:
    """Returns our speed and its ratio to OpenSpiel's, as medians over runs that take turns."""
    return compare(game, (sys.executable, "openspiel", peer_of(game)), scale)


def against_release(game: str, scale: float) -> list[str]:
    """Returns our speed and its ratio to the last release's, as medians over runs that take turns."""
    from common import release_python

    return compare(game, (release_python(), "pizzacli", game), scale)


if __name__ == "__main__":
    print(rate(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
