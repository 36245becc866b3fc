"""The table of an advice: moves, where neighbours share a reason; or whole turns, with what each step is for."""

import itertools
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from pizzacli.ai.move_info import Verdict
from pizzacli.app.advice.compare import Versus
from pizzacli.io.text import layout

_MOVE_WIDTH = 24
_NUMBER = re.compile(r"(\d+)(\D*)")
_GAP = "  "
_GOES_ON = "ask again once the new pizza is turned"


def moves(versus: Versus, rows: Sequence[Verdict], numbered: bool) -> str:
    position = versus.position
    cells = [
        [f"#{number} " * numbered + position.spoken(verdict.move), *_chance(verdict), f"{verdict.score:.1f}"]
        for number, verdict in enumerate(rows, 1)
    ]
    headers = ["move", "win", "margin", position.io.wording.score_title(position.state)]
    widths = [max(map(len, column)) for column in zip(headers, *cells, strict=True)]
    widths[0] = min(widths[0], _MOVE_WIDTH)
    widths.append(layout.WIDTH - sum(widths) - len(_GAP) * len(widths))
    lines = _heading([*headers, "why, or why not"], widths, "<>>><")
    waiting = iter(cells)
    for count, reason in _grouped(versus, rows):
        left = [part for row in itertools.islice(waiting, count) for part in _folded(row, widths[0])]
        for part, words in itertools.zip_longest(left, _wrapped(reason, widths[-1])):
            lines.append(_row([*(part or [""] * len(headers)), words or ""], widths, "<>>><"))
    return "\n".join(lines)


def turns(versus: Versus, rows: Sequence[Verdict], numbered: bool) -> str:
    cells = [[f"#{number} " * numbered + win, margin] for number, (win, margin) in enumerate(map(_chance, rows), 1)]
    widths = [max(map(len, column)) for column in zip(["win", "margin"], *cells, strict=True)]
    widths.append(layout.WIDTH - sum(widths) - len(_GAP) * len(widths))
    lines = _heading(["win", "margin", "the turn, and what each step is for"], widths, ">><")
    for verdict, left in zip(rows, cells, strict=True):
        told = [*_steps(versus, verdict), *(f"({fate})" for fate in _fate(versus, verdict))]
        for words in (part for step in told for part in _wrapped(step, widths[-1], _GAP)):
            lines.append(_row([*left, words], widths, ">><"))
            left = ["", ""]
    return "\n".join(lines)


def turn_in_words(versus: Versus, verdict: Verdict) -> str:
    return "; ".join([*_steps(versus, verdict), *_fate(versus, verdict)])


def rest_of_turn(versus: Versus, verdict: Verdict) -> list[str]:
    """The seat's own later moves."""
    later = [(state, move) for state, move in versus.line(verdict)[1:] if state.actor() == versus.seat]
    spoken = [replace(versus.position, state=state).spoken(move) for state, move in later]
    return spoken + [_GOES_ON] * versus.goes_on(verdict)


def _steps(versus: Versus, verdict: Verdict) -> list[str]:
    """A worse turn gets no praise, but an exchange always gets its purpose."""
    assert versus.reasons.turn
    steps = versus.reasons.turn(versus.line(verdict), versus.names).steps
    is_best = verdict is versus.best
    return [
        f"{step.words}: {step.purpose}" if step.purpose and (is_best or step.is_puzzling) else step.words
        for step in steps
    ] + [_GOES_ON] * versus.goes_on(verdict)


def _fate(versus: Versus, verdict: Verdict) -> list[str]:
    if verdict is not versus.best:
        return [versus.told(verdict)]
    is_told = any(step.endswith("wins the game") for step in _steps(versus, verdict))
    return ["wins the game"] * (verdict.surely_wins and not is_told) + ["loses the game"] * verdict.surely_loses


def _chance(verdict: Verdict) -> list[str]:
    return [layout.chance(verdict.win, verdict.exact), "exact" if verdict.exact else f"±{verdict.margin * 100:.1f}"]


def _grouped(versus: Versus, rows: Sequence[Verdict]) -> list[tuple[int, str]]:
    """For each run of rows with one reason, its length and that reason."""

    def shape(verdict: Verdict) -> object:
        if verdict is versus.best:
            return None
        contrast = versus.of(verdict)
        return contrast.topic, [_NUMBER.sub(r"\2", word).rstrip("s,;") for word in contrast.words.split()]

    def words(verdict: Verdict) -> str:
        return versus.told(verdict) if verdict is versus.best else versus.of(verdict).words

    runs = [list(map(words, run)) for _, run in itertools.groupby(rows, shape)]
    return [(len(run), {1: "", 2: "both: "}.get(len(run), f"all {len(run)}: ") + merged(run)) for run in runs]


def merged(sentences: Sequence[str]) -> str:
    """Sentences that differ only in numbers and plurals, as one with ranges."""
    words = []
    for alike in zip(*map(str.split, sentences), strict=True):
        numbers = sorted((int(found[1]), found[2]) for word in alike if (found := _NUMBER.fullmatch(word)))
        is_range = numbers and numbers[0] != numbers[-1]
        words.append(f"{numbers[0][0]} to {numbers[-1][0]}{numbers[-1][1]}" if is_range else max(alike, key=len))
    return " ".join(words)


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def _folded(row: list[str], width: int) -> list[list[str]]:
    """A row whose first cell may take several lines."""
    first, *rest = _wrapped(row[0], width, _GAP)
    return [[first, *row[1:]], *([part, *[""] * len(row[1:])] for part in rest)]


def _heading(headers: list[str], widths: list[int], sides: str) -> list[str]:
    return [_row(headers, widths, sides), _row(["-" * width for width in widths], widths, sides)]


def _row(cells: Sequence[str], widths: Sequence[int], sides: str) -> str:
    return _GAP.join(f"{cell:{side}{width}}" for cell, side, width in zip(cells, sides, widths, strict=True)).rstrip()
