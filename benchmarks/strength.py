"""Whole games: one bot against a table of another."""

import math
import os
import statistics
from dataclasses import dataclass, field
from typing import Any

from common import SEED, scaled
from openspiel import OpenSpielPlayer

from pizzacli.ai.arena.bots import Player
from pizzacli.ai.arena.match import Match, win_interval
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.parallel import workers
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.positions import new_table

LENGTH_GAMES, LENGTH_SECONDS = 100, 0.01


def release_bot(seconds: float) -> Player:
    return named_bot(f"engine:{os.environ['PIZZACLI_RELEASE']}", Budget(seconds=seconds))


@dataclass(frozen=True)
class Pairing:
    game: str
    bot: str
    rivals: str  # a bot, "OpenSpiel", or "release"
    players: int
    games: int
    seconds: float = 0.0  # a move, for OpenSpiel or the release
    options: dict[str, Any] = field(default_factory=dict)

    def rival(self) -> Player:
        if self.rivals == "OpenSpiel":
            return OpenSpielPlayer(self.seconds)
        return release_bot(self.seconds) if self.rivals == "release" else named_bot(self.rivals, Budget())

    def __call__(self, scale: float) -> list[str]:
        bots = [named_bot(self.bot, Budget()), *[self.rival()] * (self.players - 1)]
        games = scaled(self.games, scale)
        played = Match(new_table(self.game, self.players, self.options), bots, SEED).play(games, all_cores())
        win, low, high = win_interval([game.shares[0] for game in played], self.players)
        return [f"{win:.1%} ({100 * low:.0f} to {100 * high:.0f}) of {games:,}"]


def length(game: str, players: int, scale: float) -> list[str]:
    """The decisions in a game at a table of our bots, and at one of the release's, on the same deals."""
    cells = []
    for bot in (named_bot("expert", Budget(seconds=LENGTH_SECONDS)), release_bot(LENGTH_SECONDS)):
        match = Match(new_table(game, players, {}), [bot] * players, SEED)
        numbers = range(0, scaled(LENGTH_GAMES, scale) * players, players)  # one game of each deal
        counts = [played.decisions for played in workers.run_in_order(match.play_game, numbers, all_cores())]
        cells.append(f"{statistics.mean(counts):.0f} ± {Z95 * statistics.stdev(counts) / math.sqrt(len(counts)):.0f}")
    return cells
