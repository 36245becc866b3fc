"""A game in real time: the bots race one person, and the first correct move takes the turn."""

import time
from contextlib import suppress
from dataclasses import replace

from pizzacli.ai.arena.players import PACED
from pizzacli.app.extras import RealTime, extras_for
from pizzacli.app.practice import Pace
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.playing import Playing
from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE, PUBLIC, only_move
from pizzacli.io.position import Position
from pizzacli.io.text import layout

# How many times as long as a quick person each level takes.
SLOWNESS = {"easy": 6.0, "random": 5.0, "greedy": 3.0, "normal": 3.0}
USUAL_SLOWNESS = 1.3
START_SECONDS = 10


class RealTimePlaying(Playing):
    """The record stays one of turns: the seats before the quickest one pass."""

    def welcome(self) -> None:
        self.pace, self._paused = Pace(), 0.0
        self.commands["pause"] = (self._pause, "stops the clock until you press Enter")
        super().welcome()
        output.show(layout.bold("This is a race: the bots calculate while you do, and the quickest wins."))
        output.show("Type pause to stop the clock. For a game in turns, start with --turns.")
        with suppress(TimeoutError):
            if self.console.read(
                f"Enter starts it, or it starts in {START_SECONDS} s. ", seconds=START_SECONDS
            ).lower() in ("q", "quit"):
                raise EOFError

    def _pause(self, rest: str) -> None:
        started = time.monotonic()
        self.console.read("Paused. Press Enter to go on. ", owner=PUBLIC)
        self._paused += time.monotonic() - started
        if self.deadline is not None:
            self.deadline += time.monotonic() - started

    def _with_turn(self, seat: int) -> Position:
        state = self.now.state.copy()
        state.to_move = seat
        return replace(self.now, state=state).view(seat)

    @property
    def seen(self) -> Position:
        return self._with_turn(self.listener) if self.now.seat else super().seen

    def is_entry(self, place: int) -> bool:
        """The moment at which a pizza came up."""
        positions = self.record.positions
        return positions[place].seat is not None and (place == 0 or positions[place - 1].seat is None)

    def step(self) -> None:
        state = self.now.state
        real_time = extras_for(state.game).real_time
        if state.actor() == CHANCE or real_time is None:
            super().step()
            return
        claims = sorted(claim for seat in self.bots if (claim := self._claim(seat, real_time)))
        self.show_table()
        started, self._paused = time.monotonic(), 0.0
        self.deadline = started + claims[0][0] if claims else None
        try:
            move = self.read_move()
            if move != real_time.passing:
                self.pace.found_in(time.monotonic() - started - self._paused)
        except TimeoutError:
            move = real_time.passing
            if only_move(self.seen.state) is None:
                self.pace.beaten_in(claims[0][0])
        finally:
            self.deadline = None
        seat = self.listener
        if move == real_time.passing and claims:
            _, seat, move = claims[0]
        self._take_turn(seat, move, real_time.passing)

    def _claim(self, seat: int, real_time: RealTime) -> tuple[float, int, int] | None:
        """When a bot would make its move, if it has one."""
        rng = stream(self.seed, "bot", len(self.record.moves), seat)
        move = self.bots[seat].choose(self._with_turn(seat).state, rng)
        if move == real_time.passing:
            return None
        level = (self.record.bots[seat] or "").strip().lower()
        usual = (
            self.pace.seconds
            if level == PACED
            else real_time.effort(self.now.state, move) * SLOWNESS.get(level, USUAL_SLOWNESS)
        )
        return usual * (0.75 + rng.random() / 2), seat, move

    def _take_turn(self, seat: int, move: int, passing: int) -> None:
        if move == passing:
            output.show("Nobody makes it.")
        while self.now.seat and (move == passing or self.now.state.actor() != seat):
            if self.now.after(passing).seat is None:
                self.commit(passing, self.listener, quietly=True)  # the last pass may end the round
                return
            self.record.add(passing)
        self.commit(move, self.listener)
