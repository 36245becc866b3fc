"""Solo practice, in which the user makes as many pizzas as possible before the time is up."""

import statistics
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace

from pizzacli.app.history.sums import SumLog
from pizzacli.app.positions import new_position
from pizzacli.app.session.ui import QUIT_WORDS, UI, Clock, LogEntry, Notice, Option, Paragraph, Question, View
from pizzacli.core.seeds import stream
from pizzacli.core.state import only_move
from pizzacli.errors import InputError, plural
from pizzacli.framework.position import Position
from pizzacli.framework.selection import scene_of
from pizzacli.io.text import layout


def practise(ui: UI, start: Position, seconds: float, seed: int, name: str | None = None) -> None:
    times: list[float] = []
    with suppress(EOFError):
        with suppress(TimeoutError):
            for time in _times(ui, start, Clock(seconds), seed, SumLog("practice", name, ui.warn)):
                times.append(time)
                ui.set_side_panel(Paragraph(f"{plural(len(times), 'pizza')} so far", "good"))
        ui.wait("", "Leave", Notice("Time is up!", [Paragraph(_summary(times), "strong")], celebrates=bool(times)))
    ui.print_on_exit(f"\n{_summary(times)}")


def _summary(times: list[float]) -> str:
    pace = f" One usually took you {statistics.median(times):.1f} seconds." if times else ""
    return f"You made {plural(len(times), 'pizza')}.{pace}"


def _times(ui: UI, start: Position, clock: Clock, seed: int, exercise: SumLog) -> Iterator[float]:
    """Sets pizzas until the clock runs out or the user quits, and yields the seconds that each one made took."""
    challenges = _challenges(start, seed)
    seen, tutorial, shown_at = next(challenges), start.game.tutorial, 0.0
    goal = f"Make as many pizzas as you can in {clock.limit:g} seconds. Each can be made. Type pass to skip one."
    ui.write(goal)
    notice = Notice("Against the clock", [Paragraph(goal)])
    if ui.read(Question("Press Enter to start. ", options=[Option("Start the clock")], notice=notice)) in QUIT_WORDS:
        raise EOFError
    ui.set_side_panel(Paragraph(goal))
    while True:
        cards, task = " ".join(map(str, seen.to_json()["players"][0]["hand"])), tutorial.task(seen.state)
        ui.write(f"\n{task}: {layout.bold(cards)}")
        named = replace(seen, names=("you", *seen.names[1:]))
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
    passing = start.game.real_time_pass
    if passing is None:
        raise InputError(f"{start.game.title} is played in turns, so it has no clock. Try pizzacli puzzle", "practice")
    position, rng = replace(start, history=None), stream(seed, "practice")
    while True:
        position = position.after_chance(rng)
        if position.state.over:
            position = new_position(start.game, None, start.to_json()["options"], rng.randrange(1 << 62))
        elif position.seat == 1 and only_move(position.state) is None:
            position = position.after((yield position.seen_by(1)))
        else:
            position = position.after(passing)
