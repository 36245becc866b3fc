"""A game in real time: people and bots race, and the first correct move takes the turn."""

import math
from dataclasses import replace
from typing import NamedTuple, cast

from pizzacli.ai.arena.bots import PACED
from pizzacli.app.session import play, session
from pizzacli.app.session.pace import Pace
from pizzacli.app.session.play import next_outcome
from pizzacli.app.session.session import Command
from pizzacli.app.session.ui import Clock, Event, Option, Question, Remark, View
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, PUBLIC, only_move
from pizzacli.errors import listing
from pizzacli.framework.advisor import RealTime, extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.selection import scene_of
from pizzacli.io.text import grammar, layout

# How many times as long as a quick person each level takes.
SLOWNESS = {"easy": 6.0, "random": 5.0, "greedy": 3.0, "normal": 3.0}
USUAL_SLOWNESS = 1.3
BUZZERS = "albzp"  # keys that lie far apart, for the people in seat order
NOBODY = "n"
PIZZA_PAUSE = 1.2  # seconds to catch one's breath
WRITING_SECONDS = 15.0  # after buzzing


class Claim(NamedTuple):
    seconds: float  # after the pizza came up
    seat: int
    move: int


def _with_turn(position: Position, seat: int) -> Position:
    state = position.state.copy()
    state.to_move = seat
    return replace(position, state=state).view(seat)


class Racing(play.Playing):
    """The record stays one of turns: the seats before the quickest one pass."""

    @property
    def real_time(self) -> RealTime:
        return cast(RealTime, extras_for(self.now.state.game).real_time)

    def introduce(self) -> None:
        self.pace = Pace()
        self._claimed: tuple[Position, Claim | None] | None = None
        self.commands["pause"] = Command(lambda _: self.front.wait("Paused.", "Go on"), "stops the clock")
        if len(self.people) == 1:
            rules = "This is a race: the bots calculate while you do, and the quickest wins."
        else:
            keys = listing(f"{key.upper()} for {self.now.labels[seat]}" for key, seat in self._buzzers().items())
            rules = (
                f"This is a race, with your hands open. When you see a way, hit your buzzer: {keys}. "
                f"You then have {WRITING_SECONDS:g} s to write it, or you are out until the next pizza."
            )
        self.front.wait("", "Start the clock", session.opening(self.now, Remark(rules, "good")))

    def _buzzers(self) -> dict[str, int]:
        return dict(zip(BUZZERS, self.people, strict=False))

    @property
    def seen(self) -> Position:
        return _with_turn(self.now, self.viewer) if self.now.seat and self.viewer != PUBLIC else super().seen

    def view(self) -> View:
        """People who race each other must all see their cards at once. Each keeps one place on the screen."""
        if len(self.people) == 1:
            return super().view()
        scene = scene_of(self.now.view(PUBLIC), self.people[-1])
        areas = {area.seat: area for area in scene.areas}
        for key, seat in self._buzzers().items():
            own = next(area for area in scene_of(self.now.view(seat), seat).areas if area.seat == seat)
            areas[seat] = own._replace(title=f"[{key.upper()}] {own.title}")
        marked = [area._replace(is_active=area.seat == self.viewer) for area in areas.values()]
        return super().view()._replace(scene=scene._replace(areas=marked))

    def is_entry(self, place: int) -> bool:
        """The moment at which a pizza came up."""
        positions = self.record.positions
        return positions[place].seat is not None and (place == 0 or positions[place - 1].seat is None)

    def event(self, place: int) -> Event:
        """Nobody chose a pass, so only the last one is told, with what it leads to."""
        (before, after), move = self.record.positions[place : place + 2], self.record.moves[place]
        told = before.narrate(move, self.listener)
        if before.seat is None or move != self.real_time.passing:
            return Event(told, before.state.actor() in self.people)
        return Event(["Nobody makes it.", *told[1:]] if after.seat is None else [])

    def step(self) -> None:
        if self.now.state.actor() == CHANCE:
            outcome = next_outcome(self.record, self.seed)
            if is_pizza := (coming := replace(self.now, history=None).after(outcome)).seat is not None:
                self._first_claim(coming, len(self.record.moves) + 1)  # or it would lie there before the clock runs
            self.commit(outcome, PIZZA_PAUSE if is_pizza else play.CHANCE_PAUSE)
            return
        first = self._first_claim(self.now, len(self.record.moves))
        clock = Clock(first.seconds if first else math.inf, is_secret=True)
        try:
            own = self._race_alone(clock) if len(self.people) == 1 else self._race_together(clock)
        except TimeoutError:
            own = None
            if any(only_move(_with_turn(self.now, seat).state) is None for seat in self.people):
                self.pace.beaten_in(clock.limit)
            if first:
                self.front.say(f"{self.now.labels[first.seat]} was quicker.", "bad")
        if own:
            self.pace.found_in(own.seconds)
            cheer = grammar.does(self.now.labels[own.seat], f"get it in {own.seconds:.1f} s!")
            self.front.say(grammar.sentence(cheer), "good")
        self.front.note()
        self._take_turn(own or first)

    def _race_alone(self, clock: Clock) -> Claim | None:
        move = self.read_move(clock)
        return None if move == self.real_time.passing else Claim(clock.used, self.viewer, move)

    def _race_together(self, clock: Clock) -> Claim | None:
        """The race's clock stands still while somebody writes."""
        left = self._buzzers()
        while left:
            self.front.show(self.view())
            options = [Option(f"{key.upper()} {layout.clip(self.now.labels[left[key]], 8)}", key) for key in left]
            question = Question(
                "",
                "Who can make it? Hit your key!",
                commands=["rules", "undo", "pause"],
                options=[*options, Option(f"{NOBODY.upper()} Nobody", NOBODY)],
                default=None,
                clock=clock,
            )
            if (key := self.entry(question)) == NOBODY:
                return None
            seat = self.at_the_screen = left.pop(key)
            try:
                if (move := self.read_move(Clock(WRITING_SECONDS))) != self.real_time.passing:
                    return Claim(clock.used, seat, move)
            except TimeoutError:
                self.front.say(f"Time is up for {self.now.labels[seat]}.", "bad")
            finally:
                self.at_the_screen = PUBLIC
        return None

    def _first_claim(self, position: Position, place: int) -> Claim | None:
        """Of the bots, for a position that comes after so many moves."""
        if self._claimed is None or self._claimed[0] != position:
            claims = (self._claim(_with_turn(position, seat), place) for seat in self.bots)
            self._claimed = position, min(filter(None, claims), default=None)
        return self._claimed[1]

    def _claim(self, seen: Position, place: int) -> Claim | None:
        """When the bot to move would make its move, if it has one."""
        seat = seen.state.to_move
        rng = stream(self.seed, "bot", place, seat)
        move = self.bots[seat].choose(seen.state, rng)
        if move == self.real_time.passing:
            return None
        level = (self.record.bots[seat] or "").strip().lower()
        usual = (
            self.pace.seconds
            if level == PACED
            else self.real_time.effort(seen.state, move) * SLOWNESS.get(level, USUAL_SLOWNESS)
        )
        return Claim(usual * (0.75 + rng.random() / 2), seat, move)

    def _take_turn(self, claim: Claim | None) -> None:
        passing = self.real_time.passing
        while claim is None or self.now.state.actor() != claim.seat:
            if self.now.after(passing).seat is None:
                self.commit(passing)
                return
            self.record.add(passing)
        self.commit(claim.move)
