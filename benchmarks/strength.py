"""Whole games: one bot against a table of another."""

import os
from dataclasses import dataclass, field
from typing import Any

from common import SEED, scaled
from openspiel import OpenSpielPlayer

from pizzacli.ai.arena.match import Match, win_interval
from pizzacli.ai.arena.players import Player
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.app.bots import named_bot
from pizzacli.app.new import new_table

VERSIONS = ("release", "first")  # the last release, and version 1.0


@dataclass(frozen=True)
class Pairing:
    game: str
    bot: str
    rivals: str  # a bot, "OpenSpiel", or one of VERSIONS
    players: int
    games: int
    seconds: float = 0.0  # a move, for OpenSpiel or another version
    options: dict[str, Any] = field(default_factory=dict)

    def rival(self) -> Player:
        if self.rivals == "OpenSpiel":
            return OpenSpielPlayer(self.seconds)
        name = f"engine:{os.environ[f'PIZZACLI_{self.rivals.upper()}']}" if self.rivals in VERSIONS else self.rivals
        return named_bot(name, Budget(seconds=self.seconds))

    def __call__(self, scale: float) -> list[str]:
        bots = [named_bot(self.bot, Budget()), *[self.rival()] * (self.players - 1)]
        games = scaled(self.games, scale)
        played = Match(new_table(self.game, self.players, self.options), bots, SEED).play(games, all_cores())
        win, low, high = win_interval([game.shares[0] for game in played], self.players)
        return [f"{win:.1%} ({100 * low:.0f} to {100 * high:.0f}) of {games:,}"]
