"""Playing against the clock: a person's own pace, and practice alone."""

import statistics
from collections.abc import Generator
from dataclasses import dataclass, field, replace

from pizzacli.app.positions import new_position
from pizzacli.core.seeds import stream
from pizzacli.core.state import only_move
from pizzacli.errors import InputError
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position

FIRST_PACE = 12.0  # seconds, until the person has shown their own
REMEMBERED = 9
_UNSEEN_REST = 1.3  # someone who was beaten to a pizza would have needed about so many times as long


@dataclass
class Pace:
    times: list[float] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        """The median of the latest times."""
        return statistics.median(self.times[-REMEMBERED:] or [FIRST_PACE])

    def found_in(self, seconds: float) -> None:
        self.times.append(seconds)

    def beaten_in(self, seconds: float) -> None:
        self.times.append(seconds * _UNSEEN_REST)


def challenges(start: Position, seed: int) -> Generator[Position, int, None]:
    """Seat 1's view of each pizza that it can make, to be sent its move. The other seats always pass."""
    real_time = extras_for(start.state.game).real_time
    if real_time is None:
        raise InputError(f"{start.io.title} is played in turns, so it has no clock; try puzzle", "practice")
    position, rng = replace(start, history=None), stream(seed, "practice")
    while True:
        position = position.after_chance(rng)
        if position.state.over:
            position = new_position(start.state.game, None, start.to_json()["options"], rng.randrange(1 << 62))
        elif position.seat == 1 and only_move(position.state) is None:
            position = position.after((yield position.view(0)))
        else:
            position = position.after(real_time.passing)
