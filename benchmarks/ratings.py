"""Checks the ratings against players of known strength, and times the commands that read many saved games.

Levels 1, 3 and 5 stand in for people, ten times each. Each has 10 games against random levels from 1 to 5, which are
reviewed with 30 simulations for a decision.

The times are those of the CPU for the menu, `games` and `stats` with 200 saved and reviewed games, beside those with
none, as medians of seven runs. The last one is for `games` with an empty cache.
"""

import contextlib
import math
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from typing import TypeVar
from unittest import mock

import pexpect
from common import SEED, pizzacli, scaled
from fit_error_rates import play

from pizzacli import registry
from pizzacli.ai.arena.match import win_interval
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.levels import CHARACTERS, LEVEL_NAMES, levels_of
from pizzacli.app.history.rating import rating_of
from pizzacli.app.history.saved import YOU
from pizzacli.app.history.sums import sums_in
from pizzacli.app.session.review import review
from pizzacli.core.seeds import derive
from pizzacli.framework.game import AnyGame
from pizzacli.io.files.outputs import data_folder

T = TypeVar("T")

GAMES = ("party", "bellows")  # These are the quickest to play and to review.
LEVELS = (1, 3, 5)
PLAYERS, GAMES_EACH, REVIEW_SIMS = 10, 10, 30
SAVED_GAMES, RUNS = 200, 7


class _Silent:
    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        return iter(items)

    def warn(self, text: str) -> None:
        raise AssertionError(text)


@contextlib.contextmanager
def new_user() -> Iterator[None]:
    """Gives this process and its children an empty data folder and an empty cache."""
    with tempfile.TemporaryDirectory() as home:
        folders = {"HOME": home, "XDG_DATA_HOME": f"{home}/data", "XDG_CACHE_HOME": f"{home}/cache"}
        with mock.patch.dict(os.environ, folders, TERM="xterm-256color"):
            data_folder().mkdir(parents=True)
            yield


def save_reviewed_game(game: AnyGame, level: int, seed: int, sims: int) -> None:
    """Saves and reviews a game in which a level stands in for the person. The seat and the rivals are random."""
    rng = random.Random(seed)
    bots = rng.choices(LEVEL_NAMES[:-1], k=game.usual_players)
    seat = rng.randrange(len(bots))
    bots[seat] = LEVEL_NAMES[level - 1]
    record = play(game, bots, seed)
    record.bots[seat] = None
    for index, (position, text) in enumerate(zip(record.positions, record.texts, strict=False)):
        if position.seat == seat + 1:
            record.sums += sums_in(text, position, index, is_right=True, seconds=5)
    path = data_folder() / f"{game.name}-{seed}.json"
    path.write_text(record.to_text(), encoding="utf-8")
    review(_Silent(), record, path, Budget(sims), seed, withheld=frozenset(range(len(bots))) - {seat})


def simulated_players(name: str, scale: float, seed: int = SEED) -> list[str]:
    """Returns how many players are rated at their level, within one of it and within the margin, and that margin."""
    game, gaps, inside, margins = registry.game_named(name), [], [], []
    for level in LEVELS:
        for player in range(scaled(PLAYERS, scale)):
            with new_user():
                for number in range(scaled(GAMES_EACH, scale)):
                    save_reviewed_game(game, level, derive(seed, name, level, player, number), REVIEW_SIMS)
                rating = rating_of(YOU, name)
            assert rating is not None
            gaps.append(abs(rating.level - level))
            inside.append(abs(rating.rating - levels_of(game)[level - 1].rating) <= rating.margin)
            margins.append(rating.margin)
    exact, near = [gap == 0 for gap in gaps], [gap <= 1 for gap in gaps]
    return [_share(exact), _share(near), _share(inside), f"±{statistics.mean(margins):.0f}"]


def _share(outcomes: list[bool]) -> str:
    _, low, high = win_interval(outcomes, 1)
    return f"{sum(outcomes)} of {len(outcomes)} ({100 * low:.0f} to {100 * high:.0f} %)"


def _cpu_seconds(command: str) -> float:
    """Returns the CPU time of a command. `play` runs its menu in plain lines, until that has offered the levels."""
    before = os.times()
    if command == "play":
        program, *arguments = pizzacli("play", "--plain")
        with pexpect.spawn(program, arguments, timeout=120) as menu:
            menu.sendline("basso")
            menu.expect_exact(CHARACTERS[-1].name)
            menu.sendeof()
            menu.expect(pexpect.EOF)
            menu.wait()
    else:
        subprocess.run(pizzacli(command), check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def many_saved_games(scale: float) -> list[str]:
    """Returns each command's time with many saved games and with none, and the time that filling the cache takes."""
    commands, games = ("play", "games", "stats"), registry.all_games()

    def medians() -> list[float]:
        return [statistics.median(_cpu_seconds(each) for _ in range(math.ceil(RUNS * scale))) for each in commands]

    with new_user():
        without = medians()
        for number in range(scaled(SAVED_GAMES, scale)):
            save_reviewed_game(games[number % len(games)], 2, derive(SEED, "saved", number), 2)
        first = _cpu_seconds("games")
        pairs = zip(medians(), without, strict=True)
    return [*(f"{many:.2f} s, {many / none:.1f} times {none:.2f} s" for many, none in pairs), f"{first:.1f} s"]
