"""Solo practice, in which the user makes as many pizzas as possible before the time is up.

Each name has its own best score for each clock and each set of options, in `practice/best.json` in the data folder.
"""

import json
import statistics
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from pizzacli.app.history.saved import YOU
from pizzacli.app.history.sums import SumLog
from pizzacli.app.positions import new_position
from pizzacli.app.session import tutor
from pizzacli.app.session.ui import QUIT_WORDS, UI, Clock, LogEntry, Notice, Option, Paragraph, Question, Tone, View
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import only_move
from pizzacli.errors import InputError, plural
from pizzacli.framework.position import Position
from pizzacli.framework.selection import scene_of
from pizzacli.io.files.store import Store
from pizzacli.io.text import layout
from pizzacli.io.text.safe import fold

GAME = "party"  # The game that is practised unless another is named.
_AFTER_A_GO = [Option("Another go", "y"), Option("Leave", "n")]


class BestScore:
    """A person's best number of pizzas, among their goes with the same time and the same options."""

    def __init__(self, ui: UI, name: str | None, start: Position, seconds: float) -> None:
        self._store = Store("practice/best.json", dict[str, int], "the best scores", ui.warn)
        self._key = json.dumps([fold(name or YOU), seconds, start.to_json()["options"]], sort_keys=True)
        self.pizzas = self._store.load().get(self._key, 0)

    def text(self) -> str:
        return f"Your best is {plural(self.pizzas, 'pizza')}." if self.pizzas else ""

    def submit(self, pizzas: int) -> str:
        """Keeps the score if it is the best so far, and returns a sentence that compares the two."""
        before = self.pizzas
        if pizzas <= before:
            return "That equals your best." if pizzas and pizzas == before else self.text()
        self.pizzas = pizzas
        self._store.update(lambda scores: scores | {self._key: max(pizzas, scores.get(self._key, 0))})
        return f"That beats your best of {before}!" if before else "That is your first score to beat."


def practise(ui: UI, start: Position, seconds: float, seed: int, name: str | None = None) -> None:
    """Runs as many goes as the user wants, each with a new deal."""
    if start.game.real_time_pass is None:
        raise InputError(f"{start.game.title} is played in turns, so it has no clock. Try pizzacli puzzle", "practice")
    best = BestScore(ui, name, start, float(seconds))
    goal = f"Make as many pizzas as you can in {seconds:g} seconds. Each can be made. Type pass to skip one."
    with suppress(EOFError):
        ui.write(layout.wrap(f"{goal} {best.text()}"))
        notice = Notice("Against the clock", tutor.spaced([Paragraph(goal)], _lines(best.text(), "good")))
        if (
            ui.read(Question("Press Enter to start. ", options=[Option("Start the clock")], notice=notice))
            in QUIT_WORDS
        ):
            return
        while True:
            ui.set_side_panel(*tutor.spaced([Paragraph(goal)], _lines(best.text())))
            ui.replace_log([])
            result = _one_go(ui, _times(ui, start, Clock(seconds), seed, name), best)
            answer = ui.read(Question("Another go? [y/N] ", options=_AFTER_A_GO, notice=result))
            if answer.lower() not in ("y", "yes"):
                return
            seed = derive(seed, "again")
            start = new_position(start.game, None, start.to_json()["options"], seed)


def _lines(text: str, tone: Tone = "plain") -> list[Paragraph]:
    return [Paragraph(text, tone)] if text else []


def _one_go(ui: UI, made: Iterator[float], best: BestScore) -> Notice:
    """Counts the pizzas until the time is up, and returns the result. The score counts even if the user quits."""
    times, to_beat = list[float](), best.pizzas
    try:
        with suppress(TimeoutError):
            for time in made:
                times.append(time)
                standing = _lines("That is a new best!", "strong") if len(times) > to_beat > 0 else _lines(best.text())
                ui.set_side_panel(Paragraph(f"{plural(len(times), 'pizza')} so far", "good"), *standing)
    finally:
        score, comparison = f"You made {plural(len(times), 'pizza')}.", best.submit(len(times))
        pace = f"One usually took you {statistics.median(times):.1f} seconds." if times else ""
        ui.print_on_exit("\n" + layout.wrap(" ".join(filter(None, [score, comparison, pace]))))
    is_best = len(times) > to_beat
    lines = [Paragraph(score, "strong"), *_lines(comparison, "good" if is_best else "plain"), *_lines(pace)]
    return Notice("Time is up!", lines, celebrates=is_best, is_sudden=True)


def _times(ui: UI, start: Position, clock: Clock, seed: int, name: str | None) -> Iterator[float]:
    """Sets pizzas until the clock runs out or the user quits, and yields the seconds that each one made took."""
    challenges, exercise = _challenges(start, seed), SumLog("practice", name, ui.warn)
    seen, tutorial, shown_at = next(challenges), start.game.tutorial, 0.0
    while True:
        cards, task = " ".join(map(str, seen.to_json()["players"][0]["hand"])), tutorial.task(seen.state)
        ui.write(f"\n{task}: {layout.bold(cards)}")
        named = replace(seen, names=(name or YOU, *seen.names[1:]))
        ui.show(View(seen, 0, scene_of(named, 0).alone(0)))
        prompt = f"{clock.limit - clock.used:.0f} s> "
        line = ui.read(Question(prompt, f"{task}.", is_move=True, hides_calculations=True, clock=clock))
        if line.lower() in QUIT_WORDS:
            raise EOFError
        try:
            move = named.parse_typed(line)
        except InputError as error:
            exercise.add(line, seen, False, clock.used - shown_at)
            ui.show_error(error)
            continue
        exercise.add(line, seen, True, clock.used - shown_at)
        if seen.format(move) == "pass":
            ui.log(LogEntry([f"One way was: {seen.example('make')}"]))
        else:
            yield clock.used - shown_at
        seen, shown_at = challenges.send(move), clock.used


def _challenges(start: Position, seed: int) -> Generator[Position, int, None]:
    """Yields the first seat's view of each pizza that it can make, and is sent its move. The others always pass."""
    passing = cast(int, start.game.real_time_pass)
    position, rng = replace(start, history=None), stream(seed, "practice")
    while True:
        position = position.after_chance(rng)
        if position.state.over:
            position = new_position(start.game, None, start.to_json()["options"], rng.randrange(1 << 62))
        elif position.seat == 1 and only_move(position.state) is None:
            position = position.after((yield position.seen_by(1)))
        else:
            position = position.after(passing)
