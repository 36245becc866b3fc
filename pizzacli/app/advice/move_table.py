"""Lays out the table of ranked moves or whole turns, with the reason against each."""

import enum
import itertools
import textwrap
from collections.abc import Sequence

from pizzacli.ai.analysis import Verdict
from pizzacli.ai.move_info import MoveInfo
from pizzacli.app.advice.compare import Comparison
from pizzacli.core.state import only_move
from pizzacli.errors import plural
from pizzacli.io.text import grammar, layout

_MAX_MOVE_WIDTH = 30
_GAP = "  "
_GOES_ON = "ask again once the new pizza is turned"
_FINE_MARGIN = 0.005  # A chance with a smaller margin is shown to a tenth of a point.


class Length(enum.IntEnum):
    """How much an answer says. Each value leaves out what the higher ones do, and more."""

    FIRST_STEPS = enum.auto()  # The best turn is told up to its first exchange.
    NO_PURPOSES = enum.auto()  # No step says what it is for.
    ONE_PARAGRAPH = enum.auto()  # The steps of the best turn run on, and only the exchanges say what they are for.
    NO_OTHER_STEPS = enum.auto()  # Other turns are named by their first and last steps, and no hand is guessed.
    NO_ROW_REASONS = enum.auto()
    FULL = enum.auto()


def rounded_chance(win: float, margin: float, is_exact: bool) -> str:
    """Formats a chance with its margin, such as "54% ±1", in no more digits than the margin supports."""
    if is_exact:
        return layout.percent(win).replace(".0%", "%")
    if margin < _FINE_MARGIN:
        return f"{layout.chance(win, False)} ±{max(0.1, 100 * margin):.1f}"
    whole = {"0%": "<1%", "100%": ">99%"}.get(f"{win:.0%}", f"{win:.0%}")
    return f"{whole} ±{max(1.0, 100 * margin):.0f}"


def chance(info: MoveInfo) -> str:
    """Formats a move's chance of winning with its margin."""
    return rounded_chance(info.win, info.margin, info.exact)


def table(
    comparison: Comparison, rows: Sequence[MoveInfo], *, as_turns: bool, numbered: bool, length: Length = Length.FULL
) -> str:
    """Returns a table with a row for each move, or for the whole turn that it starts."""
    position = comparison.position
    headers = ["turn" if as_turns else "move", "you win", position.game.renderer.score_title(position.state)]
    names = [
        (f"#{number} " if numbered else "")
        + (_turn_name(comparison, info, length) if as_turns else position.spoken(info.move))
        for number, info in enumerate(rows, 1)
    ]
    least = _FINE_MARGIN if any(info.margin >= _FINE_MARGIN for info in rows) else 0.0  # All rows get the same digits.
    cells = [
        [name, rounded_chance(info.win, max(least, info.margin), info.exact), f"{info.score:.1f}"]
        for name, info in zip(names, rows, strict=True)
    ]
    reasons = [_row_reason(comparison, info) if length is Length.FULL else "" for info in rows]
    reasons = ["" if reason in reasons[:row] else reason for row, reason in enumerate(reasons)]
    widths = [max(map(len, column)) for column in zip(headers, *cells, strict=True)]
    room = layout.WIDTH - sum(widths[1:]) - len(_GAP) * len(widths)
    widths[0] = min(widths[0], _MAX_MOVE_WIDTH if any(reasons) else room)
    lines = [_line([*headers, ""], widths)]
    for (name, *figures), reason in zip(cells, reasons, strict=True):
        parts = itertools.zip_longest(
            textwrap.wrap(name, widths[0], subsequent_indent=_GAP, break_on_hyphens=False),
            textwrap.wrap(reason, max(1, room - widths[0]), break_on_hyphens=False),
            fillvalue="",
        )
        for left, right in parts:
            lines.append(_line([left, *figures, right], widths))
            figures = ["", ""]
    return "\n".join(lines)


def turn_steps(comparison: Comparison, info: MoveInfo, length: Length = Length.FULL) -> list[str]:
    """Returns a sentence for each step of a turn. Where there are several, each tells its purpose if there is room."""
    steps = comparison.explainer.describe_turn(comparison.line(info), comparison.names).steps
    texts = []
    for step in steps:
        has_room = length > (Length.NO_PURPOSES if step.is_puzzling else Length.ONE_PARAGRAPH)
        has_purpose = step.purpose and has_room and len(steps) > 1
        texts.append(f"{step.words}, which {step.purpose}" if has_purpose else step.words)
    exchanges = [place for place, step in enumerate(steps) if step.is_puzzling]
    if length is Length.FIRST_STEPS and len(exchanges) > 1:
        texts[exchanges[0] + 1 :] = [f"then ask again, as the plan has {plural(len(exchanges) - 1, 'more exchange')}"]
    elif comparison.turn_goes_on(info):
        texts.append(_GOES_ON)
    return [grammar.sentence(text) for text in texts]


def turn_in_words(comparison: Comparison, info: MoveInfo) -> str:
    """Returns a turn's steps, followed by the reason for it or against it."""
    return " ".join([*turn_steps(comparison, info), comparison.reason(info)])


def rest_of_turn(comparison: Comparison, info: MoveInfo) -> list[str]:
    """Returns instructions for the seat's own choices that follow this one in the same turn."""
    later = [
        comparison.explainer.instruction(state, move, comparison.position.labels).partition(":")[0]
        for state, move in comparison.line(info)[1:]
        if state.current_player() == comparison.seat and only_move(state) is None
    ]
    return [*later, _GOES_ON] if comparison.turn_goes_on(info) else later


def _turn_name(comparison: Comparison, info: MoveInfo, length: Length) -> str:
    steps = comparison.explainer.describe_turn(comparison.line(info), comparison.names).steps
    if info is comparison.best and len(steps) > 1:
        return "the turn above"
    if length <= Length.NO_OTHER_STEPS:
        return comparison.quoted(info).strip('"')
    return ", then ".join(step.words for step in steps)


def _row_reason(comparison: Comparison, info: MoveInfo) -> str:
    """Returns the sentence beside a move, or "" where the lines above the table say all that is known."""
    if info is comparison.best or info is (comparison.foil or comparison.unexplained):
        return ""
    if excuse := comparison.excuse(info):
        return f"Waiting costs little. {grammar.sentence(excuse)}"
    is_unclear = comparison.contrast(info).verdict is Verdict.UNCLEAR
    return comparison.why_worse(info) if is_unclear or comparison.drawback(info) else ""


def _line(cells: Sequence[str], widths: Sequence[int]) -> str:
    name, win, score, reason = cells
    return _GAP.join([name.ljust(widths[0]), win.rjust(widths[1]), score.rjust(widths[2]), reason]).rstrip()
