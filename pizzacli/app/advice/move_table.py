"""Lays out the table of ranked moves or whole turns, with the reason for each."""

import itertools
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from pizzacli.ai.move_info import MoveInfo
from pizzacli.app.advice.compare import Comparison
from pizzacli.io.text import layout

_MAX_MOVE_WIDTH = 24
_NUMBER = re.compile(r"(\d+)(\D*)")
_GAP = "  "
_GOES_ON = "ask again once the new pizza is turned"


def moves(comparison: Comparison, rows: Sequence[MoveInfo], numbered: bool) -> str:
    """Returns a table with a row for each move. Neighbouring rows with the same reason share its text."""
    position = comparison.position
    cells = [
        [_prefix(number, numbered) + position.spoken(info.move), *_win_cells(info), f"{info.score:.1f}"]
        for number, info in enumerate(rows, 1)
    ]
    headers = ["move", "win", "margin", position.game.renderer.score_title(position.state)]
    widths = [max(map(len, column)) for column in zip(headers, *cells, strict=True)]
    widths[0] = min(widths[0], _MAX_MOVE_WIDTH)
    widths.append(layout.WIDTH - sum(widths) - len(_GAP) * len(widths))
    lines = _heading([*headers, "why, or why not"], widths, "<>>><")
    waiting = iter(cells)
    for count, reason in _grouped(comparison, rows):
        left = [part for row in itertools.islice(waiting, count) for part in _folded(row, widths[0])]
        for part, words in itertools.zip_longest(left, _wrapped(reason, widths[-1])):
            lines.append(_row([*(part or [""] * len(headers)), words or ""], widths, "<>>><"))
    return "\n".join(lines)


def turns(comparison: Comparison, rows: Sequence[MoveInfo], numbered: bool) -> str:
    """Returns a table of the whole turns that these moves start, with a line for each step."""
    cells = [[_prefix(number, numbered) + win, margin] for number, (win, margin) in enumerate(map(_win_cells, rows), 1)]
    widths = [max(map(len, column)) for column in zip(["win", "margin"], *cells, strict=True)]
    widths.append(layout.WIDTH - sum(widths) - len(_GAP) * len(widths))
    lines = _heading(["win", "margin", "the turn, and what each step is for"], widths, ">><")
    for info, left in zip(rows, cells, strict=True):
        texts = [*_steps(comparison, info), *(f"({remark})" for remark in _turn_remarks(comparison, info))]
        for words in (part for step in texts for part in _wrapped(step, widths[-1], _GAP)):
            lines.append(_row([*left, words], widths, ">><"))
            left = ["", ""]
    return "\n".join(lines)


def turn_in_words(comparison: Comparison, info: MoveInfo) -> str:
    return "; ".join([*_steps(comparison, info), *_turn_remarks(comparison, info)])


def rest_of_turn(comparison: Comparison, info: MoveInfo) -> list[str]:
    """Returns the texts of the seat's own moves that follow this one in the same turn."""
    later = [(state, move) for state, move in comparison.line(info)[1:] if state.current_player() == comparison.seat]
    spoken = [replace(comparison.position, state=state).spoken(move) for state, move in later]
    return [*spoken, _GOES_ON] if comparison.turn_goes_on(info) else spoken


def _steps(comparison: Comparison, info: MoveInfo) -> list[str]:
    """Returns a turn's steps in words, with purposes for the best turn and for steps that would puzzle a reader."""
    steps = comparison.explainer.describe_turn(comparison.line(info), comparison.names).steps
    is_best = info is comparison.best
    texts = [
        f"{step.words}: {step.purpose}" if step.purpose and (is_best or step.is_puzzling) else step.words
        for step in steps
    ]
    return [*texts, _GOES_ON] if comparison.turn_goes_on(info) else texts


def _turn_remarks(comparison: Comparison, info: MoveInfo) -> list[str]:
    """Returns why a turn is worse or, for the best turn, that it ends the game, unless a step says so."""
    if info is not comparison.best:
        return [comparison.reason(info)]
    if info.surely_wins and not any(step.endswith("wins the game") for step in _steps(comparison, info)):
        return ["wins the game"]
    return ["loses the game"] if info.surely_loses else []


def _prefix(number: int, numbered: bool) -> str:
    return f"#{number} " if numbered else ""


def _win_cells(info: MoveInfo) -> list[str]:
    return [layout.chance(info.win, info.exact), "exact" if info.exact else f"±{info.margin * 100:.1f}"]


def _grouped(comparison: Comparison, rows: Sequence[MoveInfo]) -> list[tuple[int, str]]:
    """Returns the length and the merged reason of each run of rows whose reasons differ only in numbers."""

    def shape(info: MoveInfo) -> object:
        if info is comparison.best:
            return None
        contrast = comparison.contrast(info)
        return contrast.topic, [_NUMBER.sub(r"\2", word).rstrip("s,;") for word in contrast.words.split()]

    def words(info: MoveInfo) -> str:
        return comparison.reason(info) if info is comparison.best else comparison.contrast(info).words

    runs = [list(map(words, run)) for _, run in itertools.groupby(rows, shape)]
    return [(len(run), {1: "", 2: "both: "}.get(len(run), f"all {len(run)}: ") + merge_sentences(run)) for run in runs]


def merge_sentences(sentences: Sequence[str]) -> str:
    """Merges sentences that differ only in numbers and plurals into one, with ranges such as "3 to 5"."""
    words = []
    for alike in zip(*map(str.split, sentences), strict=True):
        numbers = sorted((int(found[1]), found[2]) for word in alike if (found := _NUMBER.fullmatch(word)))
        is_range = numbers and numbers[0] != numbers[-1]
        words.append(f"{numbers[0][0]} to {numbers[-1][0]}{numbers[-1][1]}" if is_range else max(alike, key=len))
    return " ".join(words)


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def _folded(row: list[str], width: int) -> list[list[str]]:
    """Splits a row into as many rows as it takes to wrap its first cell."""
    first, *rest = _wrapped(row[0], width, _GAP)
    return [[first, *row[1:]], *([part, *[""] * len(row[1:])] for part in rest)]


def _heading(headers: list[str], widths: list[int], alignments: str) -> list[str]:
    return [_row(headers, widths, alignments), _row(["-" * width for width in widths], widths, alignments)]


def _row(cells: Sequence[str], widths: Sequence[int], alignments: str) -> str:
    return _GAP.join(
        f"{cell:{alignment}{width}}" for cell, alignment, width in zip(cells, alignments, widths, strict=True)
    ).rstrip()
