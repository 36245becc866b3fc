"""Plays a round robin between bots, and reports their Elo ratings."""

import itertools
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pizzacli.ai.arena.bots import Player
from pizzacli.ai.arena.match import GameResult, Match, independent_games
from pizzacli.app.arena.match import Scoreboard, heading
from pizzacli.app.positions import table_to_play
from pizzacli.core.seeds import derive
from pizzacli.core.state import State
from pizzacli.errors import InputError, MatchError
from pizzacli.framework.game import AnyGame
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

GAMES = 50  # The default number of games for each pairing.
MAX_BOTS = 50
NO_LIMIT = 99_999  # Stands for an unbounded end of an interval, since JSON has no infinity.


@dataclass
class Tournament:
    game: AnyGame
    table: State  # It has an even number of seats, half for each bot of a pairing.
    names: list[str]
    bots: list[Player]
    seed: int
    boards: dict[tuple[int, int], Scoreboard] = field(default_factory=dict)

    @classmethod
    def of(
        cls, game: AnyGame, options: dict[str, Any], names: list[str], bots: list[Player], seed: int
    ) -> "Tournament":
        table = table_to_play(game, None, options)
        if table.is_cooperative():
            raise InputError("here all seats win or lose together, so no bot can be rated", "options")
        if not 2 <= len(bots) <= MAX_BOTS:
            raise InputError(f"a tournament takes 2 to {MAX_BOTS} bots, not {len(bots)}", "bots")
        return cls(game, table, names, bots, seed)

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.bots)), 2))

    def play(self, games: int, jobs: int, cluster: str | None) -> Iterator[GameResult]:
        for pair in self.pairs:
            seating = pair * (self.table.players // 2)
            match = Match(self.game.ai, self.table, [self.bots[bot] for bot in seating], derive(self.seed, *pair))
            board = self.boards[pair] = Scoreboard(self.game, match, [self.names[bot] for bot in seating])
            try:
                yield from board.play(games, jobs, cluster)
            except MatchError as error:
                error.so_far = self.to_json() if self.has_results else None
                raise

    @property
    def has_results(self) -> bool:
        return any(board.shares for board in self.boards.values())

    def to_json(self) -> dict[str, Any]:
        """Returns the ratings and pairings so far. A bot that has not played yet has no rating."""
        from pizzacli.ai.arena.elo import Result, ratings

        results, pairings = [], []
        for (bot, rival), board in self.boards.items():
            if shares := [sum(game[::2]) for game in board.shares]:
                effective_games = independent_games(shares, self.table.players, len(board.distinct_games))
                results.append(Result(bot, rival, statistics.mean(shares), effective_games))
                pairings.append(
                    {"bot": bot + 1, "rival": rival + 1, "games": len(shares), "win": round(results[-1].share, 6)}
                )
        rated = ratings(1 + max(result.rival for result in results), results) if results else []
        bots: list[dict[str, Any]] = [{"bot": name, "elo": None, "low": None, "high": None} for name in self.names]
        for entry, (elo, low, high) in zip(bots, rated, strict=False):
            entry.update(elo=round(elo), low=round(max(low, -NO_LIMIT)), high=round(min(high, NO_LIMIT)))
            entry.update(no_lower_limit=math.isinf(low), no_upper_limit=math.isinf(high))
        return {
            "game": self.game.name,
            "games": sum(each["games"] for each in pairings),
            "seed": self.seed,
            "options": self.game.files.write(self.table)["options"],
            "bots": bots,
            "pairings": pairings,
        }

    def to_text(self) -> str:
        answer = self.to_json()
        order = sorted(
            (bot for bot, each in enumerate(answer["bots"]) if each["elo"] is not None),
            key=lambda bot: -answer["bots"][bot]["elo"],
        )
        shares = {(each["bot"] - 1, each["rival"] - 1): each["win"] for each in answer["pairings"]}
        shares |= {(rival, bot): 1 - share for (bot, rival), share in shares.items()}
        rows = [
            [
                f"{rank}. {safe(self.names[bot])}",
                "{elo:+}".format(**answer["bots"][bot]),
                _interval_text(answer["bots"][bot]),
            ]
            + [f"{shares[bot, rival]:.0%}" if (bot, rival) in shares else "" for rival in order]
            for rank, bot in enumerate(order, 1)
        ]
        headers = ["bot", "Elo", "95% interval", *(f"v {rank}" for rank in range(1, len(order) + 1))]
        note = "The mean rating is 0. A bot that is 100 points ahead wins about 64% of the games."
        if any(answer["bots"][bot]["no_upper_limit"] for bot in order):
            note += (
                " Some bots won all their games against the rest, so the gap between them has no upper limit,"
                " and the ratings only estimate it."
            )
        return "\n\n".join(
            [
                heading(self.game, answer),
                layout.table(rows, headers, "l" + "r" * (len(headers) - 1)),
                layout.dim(layout.wrap(note)),
            ]
        )


def _interval_text(bot: dict[str, Any]) -> str:
    if bot["no_lower_limit"]:
        return "no limits" if bot["no_upper_limit"] else f"{bot['high']:+} or less"
    return f"{bot['low']:+} or more" if bot["no_upper_limit"] else f"{bot['low']:+} to {bot['high']:+}"
