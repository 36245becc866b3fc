"""Practice alone: as many pizzas as one can make before the time is up."""

import statistics
import time
from contextlib import suppress

from pizzacli.app.practice import challenges
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.errors import InputError, plural
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
from pizzacli.io.text import layout


def practise(console: Console, start: Position, seconds: float, seed: int) -> None:
    coming = challenges(start, seed)
    seen, teaching = next(coming), teaching_for(start.state.game)
    times: list[float] = []
    output.show(f"Make as many pizzas as you can in {seconds:g} s. Each can be made; pass skips one.")
    with suppress(EOFError, TimeoutError):
        console.read("Press Enter to start. ")
        shown = time.monotonic()
        deadline = shown + seconds
        while (left := deadline - time.monotonic()) > 0:
            cards = " ".join(map(str, seen.to_json()["players"][0]["hand"]))
            output.show(f"\n{teaching.task(seen.state)}: {layout.bold(cards)}")
            line = console.read(f"{left:.0f} s> ", seconds=left)
            if line.lower() in ("q", "quit"):
                break
            try:
                move = seen.parse(line)
            except InputError as error:
                complain(error)
                continue
            if seen.format(move) == "pass":
                output.show(f"One way was: {seen.example('make')}")
            else:
                times.append(time.monotonic() - shown)
            seen, shown = coming.send(move), time.monotonic()
    pace = f" Your median time was {statistics.median(times):.1f} s." if times else ""
    output.show(f"\nYou made {plural(len(times), 'pizza')}.{pace}")
