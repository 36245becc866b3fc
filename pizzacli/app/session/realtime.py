"""The session for a game in real time, in which the first correct move takes the turn."""

import math
import statistics
from dataclasses import dataclass, field, replace
from typing import NamedTuple, cast

from pizzacli.app.arena.levels import PACED, level_of
from pizzacli.app.session import play, session
from pizzacli.app.session.chance import next_outcome
from pizzacli.app.session.session import Command
from pizzacli.app.session.ui import Clock, LogEntry, Option, Paragraph, Question
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, PUBLIC, only_move
from pizzacli.errors import listing
from pizzacli.framework.position import Position
from pizzacli.framework.selection import scene_of
from pizzacli.io.scene import Scene
from pizzacli.io.text import grammar, layout

# How many times as long as a quick person each level takes.
SLOWNESS = {"level1": 6.0, "level2": 5.0, "level3": 4.0, "level4": 3.0, "level5": 2.0, "random": 5.0, "greedy": 3.0}
USUAL_SLOWNESS = 1.3
BUZZERS = "albzp"  # The humans' keys, in seat order. They lie far apart on the keyboard.
NOBODY = "n"
PIZZA_PAUSE = 1.2  # Seconds before the next pizza comes up.
WRITING_SECONDS = 15.0  # The time to type a move after buzzing.
FIRST_PACE = 12.0  # The seconds that a human is assumed to need until a time has been measured.
_PACE_WINDOW = 9  # How many of the latest times count.
_BEATEN_FACTOR = 1.3  # A human who was beaten to a pizza is assumed to have needed this many times as long.


@dataclass
class Pace:
    """Estimates how long the humans need for a pizza, so that a bot can match their speed."""

    times: list[float] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        """The median of the latest times."""
        return statistics.median(self.times[-_PACE_WINDOW:] or [FIRST_PACE])

    def found_in(self, seconds: float) -> None:
        self.times.append(seconds)

    def beaten_in(self, seconds: float) -> None:
        self.times.append(seconds * _BEATEN_FACTOR)


class Claim(NamedTuple):
    """A seat's move, and the time at which it was found."""

    seconds: float  # They count from when the pizza came up.
    seat: int
    move: int


def _with_turn(position: Position, seat: int) -> Position:
    """Returns what the seat would see if it were its turn."""
    state = position.state.copy()
    state.to_move = seat
    return replace(position, state=state).seen_by(seat + 1)


class RealTimeSession(play.PlaySession):
    """Lets all seats race for each pizza. The record is still one of turns: the seats before the quickest one pass."""

    @property
    def pass_move(self) -> int:
        return cast(int, self.now.game.real_time_pass)

    def introduce(self) -> None:
        self.pace = Pace()
        self._claimed: tuple[Position, Claim | None] | None = None
        self.commands["pause"] = Command(lambda _: self.ui.wait("Paused.", "Go on"), "stops the clock")
        if len(self.humans) == 1:
            rules = "This is a race: the bots calculate while you do, and the quickest wins."
        else:
            keys = listing(f"{key.upper()} for {self.now.labels[seat]}" for key, seat in self._buzzers().items())
            rules = (
                f"This is a race, with your hands open. When you see a way, hit your buzzer: {keys}. "
                f"You then have {WRITING_SECONDS:g} seconds to write it, or you are out until the next pizza."
            )
        self.open_with(session.opening_notice(self.now, Paragraph(rules, "good")), "Start the clock")

    def _buzzers(self) -> dict[str, int]:
        return dict(zip(BUZZERS, self.humans, strict=False))

    @property
    def seen(self) -> Position:
        return _with_turn(self.now, self.viewer) if self.now.seat and self.viewer != PUBLIC else super().seen

    def scene(self, seen: Position) -> Scene:
        """Returns the table with every human's hand open and in a fixed place, since they all look at once."""
        if len(self.humans) == 1:
            return super().scene(seen)
        scene = scene_of(self.now.seen_by(None), self.humans[-1])
        areas = {area.seat: area for area in scene.areas}
        for key, seat in self._buzzers().items():
            own = next(area for area in scene_of(self.now.seen_by(seat + 1), seat).areas if area.seat == seat)
            areas[seat] = own._replace(title=f"[{key.upper()}] {own.title}")
        marked = [area._replace(is_active=area.seat == self.viewer) for area in areas.values()]
        return scene._replace(areas=marked)

    def is_user_input(self, index: int) -> bool:
        """Returns whether the move is the first one after a pizza came up."""
        positions = self.record.positions
        return positions[index].seat is not None and (index == 0 or positions[index - 1].seat is None)

    def log_entry(self, index: int) -> LogEntry:
        """Returns the move's log entry. Passes are left out, except for one that ends the race with no winner."""
        (before, after), move = self.record.positions[index : index + 2], self.record.moves[index]
        told = before.narrate(move, self.listener)
        if before.seat is None or move != self.pass_move:
            return LogEntry(told, before.state.current_player() in self.humans)
        return LogEntry(["Nobody makes it.", *told[1:]] if after.seat is None else [])

    def step(self) -> None:
        if self.now.state.current_player() == CHANCE:
            outcome = next_outcome(self.record, self.seed)
            if is_pizza := (coming := replace(self.now, history=None).after(outcome)).seat is not None:
                # The bots think now, so that the pizza is not in view before the clock starts.
                self._first_claim(coming, len(self.record.moves) + 1)
            self.commit(outcome, PIZZA_PAUSE if is_pizza else play.CHANCE_PAUSE)
            return
        first = self._first_claim(self.now, len(self.record.moves))
        clock = Clock(first.seconds if first else math.inf, hides_limit=True)
        try:
            own = self._race_alone(clock) if len(self.humans) == 1 else self._race_together(clock)
        except TimeoutError:
            own = None
            if any(only_move(_with_turn(self.now, seat).state) is None for seat in self.humans):
                self.pace.beaten_in(clock.limit)
            if first:
                self.ui.say(f"{self.now.labels[first.seat]} was quicker.", "bad")
        if own:
            self.pace.found_in(own.seconds)
            cheer = grammar.does(self.now.labels[own.seat], f"get it in {own.seconds:.1f} s!")
            self.ui.say(grammar.sentence(cheer), "good")
            self._has_praised = True
        self.ui.set_side_panel()
        self._take_turn(own or first)

    def _race_alone(self, clock: Clock) -> Claim | None:
        move = self.read_move(clock)
        return None if move == self.pass_move else Claim(clock.used, self.viewer, move)

    def _race_together(self, clock: Clock) -> Claim | None:
        """Lets several humans race with buzzer keys. The race's clock stops while one of them types."""
        left = self._buzzers()
        while left:
            self.ui.show(self.view())
            options = [Option(f"{key.upper()} {layout.clip(self.now.labels[left[key]], 8)}", key) for key in left]
            question = Question(
                "",
                "Who can make it? Hit your key!",
                commands=["rules", "undo", "pause"],
                options=[*options, Option(f"{NOBODY.upper()} Nobody", NOBODY)],
                default=None,
                clock=clock,
            )
            if (key := self.read_answer(question)) == NOBODY:
                return None
            seat = self._viewer = left.pop(key)
            try:
                if (move := self.read_move(Clock(WRITING_SECONDS))) != self.pass_move:
                    return Claim(clock.used, seat, move)
            except TimeoutError:
                self.ui.say(f"Time is up for {self.now.labels[seat]}.", "bad")
            finally:
                self._viewer = PUBLIC
        return None

    def _first_claim(self, position: Position, index: int) -> Claim | None:
        """Returns the quickest bot's claim, and caches it. `index` is the number of moves before the position."""
        if self._claimed is None or self._claimed[0] != position:
            claims = (self._claim(_with_turn(position, seat), index) for seat in self.bots)
            self._claimed = position, min(filter(None, claims), default=None)
        return self._claimed[1]

    def _claim(self, seen: Position, index: int) -> Claim | None:
        """Returns the move of the bot to move and the time that it pretends to need, or None if it passes."""
        seat = seen.state.to_move
        rng = stream(self.seed, "bot", index, seat)
        move = self.bots[seat].choose(seen.state, rng)
        if move == self.pass_move:
            return None
        name = (self.record.bots[seat] or "").strip().lower()
        level = level_of(seen.game, name)
        slowness = SLOWNESS.get(level.bot if level else name, USUAL_SLOWNESS)
        usual = self.pace.seconds if name == PACED else seen.game.tutorial.seconds_to_find(seen.state, move) * slowness
        return Claim(usual * (0.75 + rng.random() / 2), seat, move)

    def _take_turn(self, claim: Claim | None) -> None:
        """Records a pass for each seat before the claiming one, and then its move. Without a claim, all pass."""
        passing = self.pass_move
        while claim is None or self.now.state.current_player() != claim.seat:
            if self.now.after(passing).seat is None:
                self.commit(passing)
                return
            self.record.add(passing)
        self.commit(claim.move)
