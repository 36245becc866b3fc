"""Rules of thumb. Each tip is a text and a function, which the bot `tips`, the review and the benchmark share."""

import functools
import itertools
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from librt.random import Random

from pizzacli.core.state import State, kind_of

Rule = Callable[[Any, list[int]], list[int]]  # Given a view and moves, returns those that follow a tip, if any.
_MOST_MOVES = 2_000  # Only so many moves are considered, since a huge hand has millions.


@dataclass(frozen=True)
class Tip:
    title: str
    words: str
    rule: Rule

    @property
    def name(self) -> str:
        return self.rule.__name__

    def narrow(self, view: State, moves: list[int]) -> list[int]:
        """Returns those of the moves that follow the tip, or all of them if none does."""
        return self.rule(view, moves) or moves


def prefer(moves: list[int], kinds: Iterable[int], worth: Callable[[int], Any]) -> list[int]:
    """Keeps the moves of these kinds that have the highest worth, and all moves of other kinds."""
    worths = {move: worth(move) for move in moves if kind_of(move) in kinds}
    most = max(worths.values(), default=None)
    return [move for move in moves if worths.get(move, most) == most]


def _moves(view: State) -> list[int]:
    return list(itertools.islice(view.legal_moves(), _MOST_MOVES))


def follow(tips: Sequence[Tip], view: State, rng: Random) -> int:
    """Chooses a move. Each tip narrows what the earlier ones left, and the final choice is random."""
    moves = _moves(view)
    for tip in tips:
        if len(moves) > 1:
            moves = tip.narrow(view, moves)
    return moves[int(rng.random() * len(moves))]


def broken_tip(tips: Sequence[Tip], view: State, played: int, better: int) -> Tip | None:
    """Returns the first tip that rules out the move played, if the better move follows it and all earlier tips."""
    moves = list(dict.fromkeys([*_moves(view), played, better]))
    for tip in tips:
        moves = tip.narrow(view, moves)
        if better not in moves:
            return None
        if played not in moves:
            return tip
    return None


@dataclass
class TipBook:
    """A game's tips, in the order in which they apply. The default has none."""

    measures_file: Path | None = None
    holds: Callable[[Any], bool] = lambda view: True  # Whether the tips apply under a table's options.
    appendix: Callable[[dict[str, Any]], list[str]] = lambda measures: []  # Returns more paragraphs for `tips`.
    candidates: list[Tip] = field(default_factory=list)

    def tip(self, title: str, words: str) -> Callable[[Rule], Rule]:
        """Returns a decorator that adds a rule to the candidates."""

        def add(rule: Rule) -> Rule:
            self.candidates.append(Tip(title, words, rule))
            return rule

        return add

    @functools.cached_property
    def measures(self) -> dict[str, Any]:
        """The results that `benchmarks/measure_tips.py` wrote for this game."""
        return dict(json.loads(self.measures_file.read_text(encoding="utf-8"))) if self.measures_file else {}

    @functools.cached_property
    def tips(self) -> list[Tip]:
        """The candidates that were measured to help. Only these are shown and played."""
        return [tip for tip in self.candidates if tip.name in self.measures.get("tips", ())]

    def against(self, view: State, played: int, better: int) -> Tip | None:
        """Returns the tip that explains why `better` beats `played`, if there is one."""
        return broken_tip(self.tips, view, played, better) if self.holds(view) else None

    def move(self, view: State, rng: Random) -> int:
        return follow(self.tips, view, rng)
