"""Measures playing strength in whole games."""

import math
import os
import statistics
from dataclasses import dataclass, field
from typing import Any

from common import SEED, scaled
from openspiel import OpenSpielPlayer

from pizzacli import registry
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.arena.match import Match, win_interval
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Z95
from pizzacli.ai.parallel import workers
from pizzacli.app.arena.bots import named_bot
from pizzacli.framework.game import AnyGame

LENGTH_GAMES, LENGTH_SECONDS = 100, 0.01


def release_bot(game: AnyGame, seconds: float) -> Player:
    return named_bot(game, f"engine:{os.environ['PIZZACLI_RELEASE']}", Budget(seconds=seconds))


def share_cell(shares: list[float], players: int) -> str:
    """Returns a bot's share of the wins in a match, with its 95 % interval and the number of games."""
    win, low, high = win_interval(shares, players)
    return f"{win:.1%} ({100 * low:.0f} to {100 * high:.0f}) of {len(shares):,}"


@dataclass(frozen=True)
class Pairing:
    """Plays one bot against a table of another when it is called, and returns the first bot's share of the wins."""

    game: str
    bot: str
    rivals: str  # The name of a bot, "OpenSpiel", or "release"
    players: int
    games: int
    seconds: float = 0.0  # The time for each move of OpenSpiel or the release.
    options: dict[str, Any] = field(default_factory=dict)

    def rival(self, game: AnyGame) -> Player:
        if self.rivals == "OpenSpiel":
            return OpenSpielPlayer(self.seconds)
        return release_bot(game, self.seconds) if self.rivals == "release" else named_bot(game, self.rivals, Budget())

    def __call__(self, scale: float) -> list[str]:
        game = registry.game_named(self.game)
        bots = [named_bot(game, self.bot, Budget()), *[self.rival(game)] * (self.players - 1)]
        games = scaled(self.games, scale)
        played = Match(game.ai, game.new_table(self.players, self.options), bots, SEED).play(games, all_cores())
        return [share_cell([result.shares[0] for result in played], self.players)]


def length(game: AnyGame, players: int, scale: float) -> list[str]:
    """Returns the mean number of decisions in a game among our bots, and among the release's, on the same deals."""
    cells = []
    for bot in (named_bot(game, "expert", Budget(seconds=LENGTH_SECONDS)), release_bot(game, LENGTH_SECONDS)):
        match = Match(game.ai, game.new_table(players, {}), [bot] * players, SEED)
        numbers = range(0, scaled(LENGTH_GAMES, scale) * players, players)  # one game of each deal
        counts = [played.decisions for played in workers.run_in_order(match.play_game, numbers, all_cores())]
        cells.append(f"{statistics.mean(counts):.0f} ± {Z95 * statistics.stdev(counts) / math.sqrt(len(counts)):.0f}")
    return cells
