"""The result of a match, as JSON and as text."""

import statistics
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pizzacli.ai.arena import sprt
from pizzacli.ai.arena.match import DEFAULT_DEALS, Game, Match, win_interval
from pizzacli.app.arena import engine_bot
from pizzacli.app.arena.bots import Entrant
from pizzacli.app.positions import table_to_play
from pizzacli.app.session.seating import check_start
from pizzacli.core.state import State
from pizzacli.errors import InputError, MatchError, listing, plural
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.interfaces import io_for
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe


@dataclass
class Scoreboard:
    match: Match
    names: list[str]
    shares: list[list[float]] = field(default_factory=list)  # by game, then by bot
    by_seat: list[list[float]] = field(default_factory=list)  # the same by seat
    lengths: list[int] = field(default_factory=list)  # in decisions
    different: set[int] = field(default_factory=set)  # a game that a rotation only replays is in it once
    capped: list[int] = field(default_factory=list)  # game numbers, from 1
    test: sprt.Sprt | None = None
    records: Path | None = None  # the folder in which each game is saved

    def start_test(self, gain: float | None) -> None:
        """Makes the match a sequential test of the first bot."""
        if self.match.table.is_cooperative():
            raise InputError("here all seats win or lose together, so no bot can be shown better", "sprt")
        self.test = sprt.Sprt.of(self.names, sprt.DEFAULT_GAIN if gain is None else gain)

    @property
    def usual_games(self) -> int:
        return sprt.MOST_GAMES if self.test else DEFAULT_DEALS * len(self.names)

    def play(self, games: int, jobs: int, cluster: str | None = None) -> Iterator[Game]:
        """Plays and counts so many games, or fewer if the test reaches a verdict."""
        own = [bot for bot in self.match.bots if isinstance(bot, Entrant)]
        if learner := next((bot for bot in own if bot.learns), None):
            if cluster is not None:
                raise InputError(f"the bot {learner.name} learns from game to game, so it needs one machine", "cluster")
            jobs = 1
        if self.records is not None:
            disk.make_folder(self.records)
        for bot in own if min(jobs, games) > 1 and cluster is None else []:
            bot.check_travel()
        try:
            with closing(self.match.play(games, jobs, cluster)) as results:
                for game in results:
                    self.add(game)
                    if self.records is not None:
                        name = f"{game.start.game}-{self.match.seed}-{game.number + 1:0{len(str(games))}}.json"
                        disk.write_new(self.records / name, record_of(game, self.names).to_text())
                    yield game
                    if self.test and self.test.verdict != sprt.UNDECIDED:
                        return
        except MatchError as error:
            error.so_far = self.to_json() if self.shares else None
            if own and error.field == "jobs":
                error.message += f", or the bot {listing(dict.fromkeys(bot.name for bot in own), 'or')} ended it"
            raise
        finally:
            engine_bot.stop_all()

    def add(self, game: Game) -> None:
        self.shares.append(game.shares)
        self.by_seat.append([game.shares[bot] for bot in game.seating])
        self.lengths.append(game.decisions)
        self.different.add(hash((game.number // len(self.names), *game.moves)))
        if self.test:
            self.test.add(game.shares)
        if game.capped:
            self.capped.append(game.number + 1)

    def _interval(self, table: list[list[float]], column: int) -> dict[str, float]:
        interval = win_interval([shares[column] for shares in table], len(self.names), len(self.different))
        return {key: round(value, 6) for key, value in zip(("win", "low", "high"), interval, strict=True)}

    def columns(self) -> list[str]:
        each = [f"{key}_{seat}" for seat in range(1, len(self.names) + 1) for key in ("bot", "win", "score")]
        return ["game", "deal", "decisions", "capped", *each, "turns", "rounds", "score_means"]

    def row(self, game: Game) -> dict[str, Any]:
        each = [
            cell
            for bot, score in zip(game.seating, game.scores, strict=True)
            for cell in (safe(self.names[bot]), round(game.shares[bot], 6), score)
        ]
        cells = [game.number + 1, game.number // len(self.names) + 1, game.decisions, int(game.capped), *each]
        turns = game.ticks if io_for(game.start.game).has_long_turns else game.decisions
        cells += [turns, game.rounds, extras_for(game.start.game).score_means(game.start)]
        return dict(zip(self.columns(), cells, strict=True))

    def to_json(self) -> dict[str, Any]:
        if not self.shares:
            return {"game": self.match.table.game, "games": 0, "seed": self.match.seed}
        seats = range(len(self.names))
        answer = {
            "game": self.match.table.game,
            "games": len(self.shares),
            "seed": self.match.seed,
            "capped": len(self.capped),
            "capped_games": self.capped,
            "different_games": len(self.different),
            "length": {
                "mean": round(statistics.mean(self.lengths), 2),
                "shortest": min(self.lengths),
                "longest": max(self.lengths),
            },
            "bots": [{"bot": name, **self._interval(self.shares, bot)} for bot, name in enumerate(self.names)],
            "seats": [{"seat": seat + 1, **self._interval(self.by_seat, seat)} for seat in seats],
        }
        if self.test:
            llr, bound = round(self.test.llr, 3), round(sprt.BOUND, 3)
            answer["sprt"] = {"verdict": self.test.verdict, "gain": self.test.gain, "llr": llr, "bound": bound}
        return answer

    def to_text(self) -> str:
        answer = self.to_json()

        def rows(key: str) -> list[list[str]]:
            return [
                [
                    safe(str(each[key])),
                    layout.percent(each["win"]),
                    f"{layout.percent(each['low'])} to {layout.percent(each['high'])}",
                ]
                for each in answer[f"{key}s"]
            ]

        title = io_for(self.match.table.game).title
        parts = [
            layout.bold(f"{title}: {plural(len(self.shares), 'game')}, seed {self.match.seed}"),
            *(layout.table(rows(key), [key, "wins", "95% interval"], "lrr") for key in ("bot", "seat")),
            "A game took {mean:.0f} decisions on average, from {shortest} to {longest}.".format(**answer["length"]),
        ]
        if len(self.different) < len(self.shares):
            parts.append(layout.wrap(f"Only {len(self.different):,} games differed, and the intervals allow for that."))
        if self.capped:
            numbers = ", ".join(map(str, self.capped[:10])) + ", ..." * (len(self.capped) > 10)
            cap = plural(self.match.max_moves, "move")
            parts.append(
                layout.wrap(f"{plural(len(self.capped), 'game')} hit the cap of {cap} and counted as drawn: {numbers}")
            )
        if self.test:
            parts.append(self._verdict(self.test))
        return "\n\n".join(parts)

    def _verdict(self, test: sprt.Sprt) -> str:
        other = next(name for bot, name in enumerate(self.names) if bot not in test.side)
        first, other = safe(self.names[0]), safe(other)
        verdict = {
            sprt.BETTER: f"{first} is better than {other}.",
            sprt.NOT_BETTER: f"{first} is not shown better than {other}: any edge is under the gain tested.",
            sprt.UNDECIDED: f"Undecided: it takes more games to tell whether {first} is better than {other}.",
        }[test.verdict]
        method = (
            f"The test weighed {test.even:.1%} of the wins against {test.even + test.gain / 100:.1%}, with a "
            f"{sprt.RISK:.0%} risk either way. "
            f"Its log-likelihood ratio is {test.llr:.2f}; it stops at ±{sprt.BOUND:.2f}."
        )
        return f"{layout.bold(layout.wrap(verdict))}\n{layout.dim(layout.wrap(method))}"


def record_of(game: Game, bot_names: list[str]) -> Record:
    record = Record([Position.of(game.start)], [bot_names[bot] for bot in game.seating])
    for move in game.moves:
        record.add(move)
    return record


def match_table(game: str, seats: int, options: dict[str, Any], start: Position | None) -> State:
    """A new table, or a position to play out."""
    if start is None:
        return table_to_play(game, seats, options)
    check_start(game, start, None, options)
    if start.state.players != seats:
        raise InputError(f"the position has {start.state.players} seats, so it takes as many bots, not {seats}", "bots")
    if start.state.over:
        raise InputError("this game is over, so there is nothing to play out", "winners")
    return start.state
