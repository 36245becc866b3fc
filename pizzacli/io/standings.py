"""The result of a match, as JSON and as text."""

from dataclasses import dataclass, field
from typing import Any

from pizzacli.ai.match import Game, Match, win_interval
from pizzacli.errors import plural
from pizzacli.io import text
from pizzacli.io.game import io_for


@dataclass
class Standings:
    match: Match
    names: list[str]
    shares: list[list[float]] = field(default_factory=list)  # by game, then by bot
    capped: list[int] = field(default_factory=list)  # game numbers, from 1

    def add(self, game: Game) -> None:
        self.shares.append(game.shares)
        if game.capped:
            self.capped.append(game.number + 1)

    def to_json(self) -> dict[str, Any]:
        bots = []
        for bot, name in enumerate(self.names):
            win, low, high = win_interval([shares[bot] for shares in self.shares], len(self.names))
            bots.append({"bot": name, "win": round(win, 6), "low": round(low, 6), "high": round(high, 6)})
        return {
            "game": self.match.table.game,
            "games": len(self.shares),
            "seed": self.match.seed,
            "capped": len(self.capped),
            "capped_games": self.capped,
            "bots": bots,
        }

    def to_text(self) -> str:
        rows = [
            [
                text.safe(bot["bot"]),
                text.percent(bot["win"]),
                f"{text.percent(bot['low'])} to {text.percent(bot['high'])}",
            ]
            for bot in self.to_json()["bots"]
        ]
        title = io_for(self.match.table.game).title
        parts = [
            text.bold(f"{title}: {plural(len(self.shares), 'game')}, seed {self.match.seed}"),
            text.table(rows, ["bot", "wins", "95% interval"], "lrr"),
        ]
        if self.capped:
            numbers = ", ".join(map(str, self.capped[:10])) + ", ..." * (len(self.capped) > 10)
            cap = plural(self.match.max_moves, "move")
            parts.append(
                text.wrap(f"{plural(len(self.capped), 'game')} hit the cap of {cap} and counted as drawn: {numbers}")
            )
        return "\n\n".join(parts)
