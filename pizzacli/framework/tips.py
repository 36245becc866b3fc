"""A tip is a few words and the rule that they state. The bot, the review and the measuring all use that one rule."""

import functools
import itertools
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from librt.random import Random

from pizzacli.core.state import State, kind_of

Rule = Callable[[Any, list[int]], list[int]]  # those of the moves that follow a tip; none if it has nothing to say
_MOST_MOVES = 2_000  # a huge hand has millions


@dataclass(frozen=True)
class Tip:
    title: str
    words: str
    rule: Rule

    @property
    def name(self) -> str:
        return self.rule.__name__

    def narrow(self, view: State, moves: list[int]) -> list[int]:
        return self.rule(view, moves) or moves


def prefer(moves: list[int], kinds: Iterable[int], worth: Callable[[int], Any]) -> list[int]:
    """The best moves of these kinds, and all moves of other kinds."""
    worths = {move: worth(move) for move in moves if kind_of(move) in kinds}
    most = max(worths.values(), default=None)
    return [move for move in moves if worths.get(move, most) == most]


def _moves(view: State) -> list[int]:
    return list(itertools.islice(view.moves(), _MOST_MOVES))


def follow(tips: Sequence[Tip], view: State, rng: Random) -> int:
    """Each tip chooses among the moves that the earlier ones left. The rest is chance."""
    moves = _moves(view)
    for tip in tips:
        if len(moves) > 1:
            moves = tip.narrow(view, moves)
    return moves[int(rng.random() * len(moves))]


def broken(tips: Sequence[Tip], view: State, played: int, better: int) -> Tip | None:
    """The first tip that rules out the move played, if the better move follows it and all before it."""
    moves = list(dict.fromkeys([*_moves(view), played, better]))
    for tip in tips:
        moves = tip.narrow(view, moves)
        if better not in moves:
            return None
        if played not in moves:
            return tip
    return None


def measures_file(game: str) -> Path:
    return Path(__file__).parent / f"{game}.json"


@dataclass
class Book:
    game: str
    holds: Callable[[Any], bool] = lambda view: True  # whether a table's rules are near enough to the usual ones
    appendix: Callable[[dict[str, Any]], list[str]] = lambda measures: []  # more to print
    candidates: list[Tip] = field(default_factory=list)

    def tip(self, title: str, words: str) -> Callable[[Rule], Rule]:
        def add(rule: Rule) -> Rule:
            self.candidates.append(Tip(title, words, rule))
            return rule

        return add

    @functools.cached_property
    def measures(self) -> dict[str, Any]:
        """What `benchmarks/measure_tips.py` wrote."""
        return dict(json.loads(measures_file(self.game).read_text(encoding="utf-8")))

    @functools.cached_property
    def tips(self) -> list[Tip]:
        """The candidates that measured up."""
        return [tip for tip in self.candidates if tip.name in self.measures["tips"]]

    def against(self, view: State, played: int, better: int) -> Tip | None:
        return broken(self.tips, view, played, better) if self.holds(view) else None

    def move(self, view: State, rng: Random) -> int:
        return follow(self.tips, view, rng)
