"""Practice alone: as many pizzas as one can make before the time is up."""

import statistics
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pizzacli.app.history.sums import Exercise
from pizzacli.app.session.pace import challenges
from pizzacli.app.session.ui import QUITTING, Clock, Event, Front, Notice, Option, Question, Remark, View
from pizzacli.errors import InputError, plural
from pizzacli.framework.position import Position
from pizzacli.framework.selection import scene_of
from pizzacli.io.interfaces import teaching_for
from pizzacli.io.text import layout


def practise(front: Front, start: Position, seconds: float, seed: int, name: str | None = None) -> None:
    times: list[float] = []
    with suppress(EOFError):
        with suppress(TimeoutError):
            for time in _times(front, start, Clock(seconds), seed, Exercise("practice", name, front.warn)):
                times.append(time)
                front.note(Remark(f"{plural(len(times), 'pizza')} so far", "good"))
        front.wait("", "Leave", Notice("Time is up!", [Remark(_summary(times), "strong")], is_feast=bool(times)))
    front.part(f"\n{_summary(times)}")


def _summary(times: list[float]) -> str:
    pace = f" Your median time was {statistics.median(times):.1f} s." if times else ""
    return f"You made {plural(len(times), 'pizza')}.{pace}"


def _times(front: Front, start: Position, clock: Clock, seed: int, exercise: Exercise) -> Iterator[float]:
    """How long each pizza takes, until the clock or the person ends it."""
    coming = challenges(start, seed)
    seen, teaching, shown = next(coming), teaching_for(start.state.game), 0.0
    goal = f"Make as many pizzas as you can in {clock.limit:g} s. Each can be made; pass skips one."
    front.write(goal)
    notice = Notice("Against the clock", [Remark(goal)])
    if front.read(Question("Press Enter to start. ", options=[Option("Start the clock")], notice=notice)) in QUITTING:
        raise EOFError
    front.note(Remark(goal))
    while True:
        cards, task = " ".join(map(str, seen.to_json()["players"][0]["hand"])), teaching.task(seen.state)
        front.write(f"\n{task}: {layout.bold(cards)}")
        named = replace(seen, names=("you", *seen.names[1:]))
        front.show(View(seen, 0, scene_of(named, 0).alone(0)))
        prompt = f"{clock.limit - clock.used:.0f} s> "
        line = front.read(Question(prompt, f"{task}.", is_move=True, is_unaided=True, clock=clock))
        if line.lower() in QUITTING:
            raise EOFError
        try:
            move = named.parse_typed(line)
        except InputError as error:
            exercise.note(line, seen, False, clock.used - shown)
            front.refuse(error)
            continue
        exercise.note(line, seen, True, clock.used - shown)
        if seen.format(move) == "pass":
            front.tell(Event([f"One way was: {seen.example('make')}"]))
        else:
            yield clock.used - shown
        seen, shown = coming.send(move), clock.used
