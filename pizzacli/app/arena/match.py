"""Plays a match between bots, and reports its results as JSON, text or CSV rows.

A bot that fails, hangs or plays an illegal move ends the match, and the games so far are reported. With `--from`, the
position's unknown cards are dealt afresh, in keeping with its history.

A row's score is the one at the end of the game. In Party that is the points of the last round, although the game goes
by rounds won. In the board game it is the slices, or in `secret-race` the hidden pizzas left.
"""

import json
import statistics
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pizzacli.ai.arena import sprt
from pizzacli.ai.arena.match import DEFAULT_DEALS, GameResult, Match, win_interval
from pizzacli.app.arena import engine_bot
from pizzacli.app.arena.bots import UserBotAdapter
from pizzacli.app.positions import table_to_play
from pizzacli.app.session.seating import check_start
from pizzacli.core.state import State
from pizzacli.errors import InputError, MatchError, listing, plural
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe


@dataclass
class Scoreboard:
    """Runs a match and accumulates its results."""

    game: AnyGame
    match: Match
    names: list[str]
    shares: list[list[float]] = field(default_factory=list)  # Shares of the win, by game and then by bot.
    by_seat: list[list[float]] = field(default_factory=list)  # The same shares, by game and then by seat.
    lengths: list[int] = field(default_factory=list)  # The number of decisions in each game.
    distinct_games: set[int] = field(
        default_factory=set
    )  # Hashes of the games. Identical games of one deal count once.
    capped: list[int] = field(default_factory=list)  # The numbers, from 1, of the games that hit the move limit.
    test: sprt.Sprt | None = None
    records: Path | None = None  # The folder in which each game is saved.

    def start_test(self, gain: float | None) -> None:
        """Makes the match a sequential probability ratio test of whether the first bot is better."""
        if self.match.table.is_cooperative():
            raise InputError("here all seats win or lose together, so no bot can be shown better", "sprt")
        self.test = sprt.Sprt.of(self.names, sprt.DEFAULT_GAIN if gain is None else gain)

    @property
    def default_games(self) -> int:
        return sprt.MAX_GAMES if self.test else DEFAULT_DEALS * len(self.names)

    def play(self, games: int, jobs: int, cluster: str | None = None) -> Iterator[GameResult]:
        """Plays, counts and yields up to `games` games. It stops early once the sequential test is decided."""
        user_bots = [bot for bot in self.match.bots if isinstance(bot, UserBotAdapter)]
        if learner := next((bot for bot in user_bots if bot.learns), None):
            if cluster is not None:
                raise InputError(f"the bot {learner.name} learns from game to game, so it needs one machine", "cluster")
            jobs = 1
        if self.records is not None:
            disk.make_folder(self.records)
        for bot in user_bots if min(jobs, games) > 1 and cluster is None else []:
            bot.check_picklable()
        try:
            with closing(self.match.play(games, jobs, cluster)) as results:
                for game in results:
                    self.add(game)
                    if self.records is not None:
                        name = f"{self.game.name}-{self.match.seed}-{game.number + 1:0{len(str(games))}}.json"
                        disk.write_new(self.records / name, record_of(self.game, game, self.names).to_text())
                    yield game
                    if self.test and self.test.verdict != sprt.UNDECIDED:
                        return
        except MatchError as error:
            error.so_far = self.to_json() if self.shares else None
            if user_bots and error.field == "jobs":
                error.message += f", or the bot {listing(dict.fromkeys(bot.name for bot in user_bots), 'or')} ended it"
            raise
        finally:
            engine_bot.stop_all()

    def add(self, game: GameResult) -> None:
        self.shares.append(game.shares)
        self.by_seat.append([game.shares[bot] for bot in game.seating])
        self.lengths.append(game.decisions)
        self.distinct_games.add(hash((game.number // len(self.names), *game.moves)))
        if self.test:
            self.test.add(game.shares)
        if game.capped:
            self.capped.append(game.number + 1)

    def _interval(self, table: list[list[float]], column: int) -> dict[str, float]:
        interval = win_interval([shares[column] for shares in table], len(self.names), len(self.distinct_games))
        return {key: round(value, 6) for key, value in zip(("win", "low", "high"), interval, strict=True)}

    def columns(self) -> list[str]:
        each = [f"{key}_{seat}" for seat in range(1, len(self.names) + 1) for key in ("bot", "win", "score")]
        return ["game", "deal", "decisions", "capped", *each, "turns", "rounds", "score_means"]

    def row(self, game: GameResult) -> dict[str, Any]:
        each = [
            cell
            for bot, score in zip(game.seating, game.scores, strict=True)
            for cell in (safe(self.names[bot]), round(game.shares[bot], 6), score)
        ]
        cells = [game.number + 1, game.number // len(self.names) + 1, game.decisions, int(game.capped), *each]
        turns = game.ticks if self.game.has_long_turns else game.decisions
        cells += [turns, game.rounds, self.game.renderer.final_score_unit(game.start)]
        return dict(zip(self.columns(), cells, strict=True))

    def to_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "game": self.game.name,
            "games": len(self.shares),
            "seed": self.match.seed,
            "options": self.game.files.write(self.match.table)["options"],
        }
        if not self.shares:
            return answer
        seats = range(len(self.names))
        answer |= {
            "capped": len(self.capped),
            "capped_games": self.capped,
            "different_games": len(self.distinct_games),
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

        parts = [
            heading(self.game, answer),
            *(layout.table(rows(key), [key, "wins", "95% interval"], "lrr") for key in ("bot", "seat")),
            "A game took {mean:.0f} decisions on average, from {shortest} to {longest}.".format(**answer["length"]),
        ]
        if len(self.distinct_games) < len(self.shares):
            parts.append(
                layout.wrap(f"Only {len(self.distinct_games):,} games differed, and the intervals allow for that.")
            )
        if self.capped:
            numbers = ", ".join(map(str, self.capped[:10])) + (", ..." if len(self.capped) > 10 else "")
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


def heading(game: AnyGame, answer: dict[str, Any]) -> str:
    """Returns the lines that say what was played in a match or a tournament, with the options as flags take them."""

    def written(value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
        return f"(a list of {len(value)})" if isinstance(value, list) and len(text) > layout.WIDTH else safe(text)

    title = layout.bold(f"{game.title}: {plural(answer['games'], 'game')}, seed {answer['seed']}")
    options = [f"{key}={written(value)}" for key, value in answer["options"].items()]
    return f"{title}\n{layout.dim(layout.flow('Options: ', options))}" if options else title


def record_of(game: AnyGame, played: GameResult, bot_names: list[str]) -> Record:
    """Returns the record of a finished arena game."""
    record = Record([Position.of(game, played.start)], [bot_names[bot] for bot in played.seating])
    for move in played.moves:
        record.add(move)
    return record


def match_table(game: AnyGame, seats: int, options: dict[str, Any], start: Position | None) -> State:
    """Returns the state that a match starts from: `start` if it is given and suitable, or else a new table."""
    if start is None:
        return table_to_play(game, seats, options)
    check_start(game.name, start, None, options)
    if start.state.players != seats:
        raise InputError(f"the position has {start.state.players} seats, so it takes as many bots, not {seats}", "bots")
    if start.state.over:
        raise InputError("this game is over, so there is nothing to play out", "winners")
    return start.state
