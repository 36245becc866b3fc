"""Turns the race's sums and the exact results into each move's chance of winning, with its margins."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from pizzacli.ai.search.exact import Settled
from pizzacli.ai.search.node import Branch
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.prior import Prior, at_stake
from pizzacli.ai.search.tally import Tally
from pizzacli.games.state import State

Z95 = 1.96
LEAST_MARGIN = 0.001  # so that only an exact answer shows as ±0.0
FEW_VISITS = 8  # too few to tell how much the results vary


@dataclass(frozen=True)
class Verdict:
    """What the search thinks of one move. Margins are 95 % intervals of what a far longer search would say."""

    move: int
    win: float
    margin: float
    gap_margin: float  # of the difference from the best move
    score: float
    visits: int
    exact: bool
    branch: Branch | None
    is_twin: bool = False  # whether it only repeats the verdict on a move that does the same

    @property
    def surely_wins(self) -> bool:
        return self.exact and self.win == 1.0

    @property
    def surely_loses(self) -> bool:
        return self.exact and self.win == 0.0


class _Estimates:
    """Each move's chance is that of the anchor, the most studied move, plus their difference on the same deals.

    Moves go by their place in the race. A pinned move is studied however bad it is, so it is no anchor.
    """

    def __init__(self, tally: Tally, prior: Prior, pinned: int, even: float) -> None:
        self.tally = tally
        self.prior = prior
        self.settings = settings = prior.settings
        self.surprise = settings.surprise * prior.scale
        self.playouts = [int(tally.count(place, place)) for place in range(tally.moves)]
        free = [place for place in range(pinned, tally.moves) if self.playouts[place]]
        self.anchor = anchor = max(free or range(tally.moves), key=self.playouts.__getitem__)
        self.most = max(1, self.playouts[anchor])
        self.spread = math.sqrt(tally.variance(anchor, anchor, 0.0 if self.most > FEW_VISITS else self.surprise))
        if settings.judges_all:
            self.base, self.base_error = prior.level(tally, anchor), prior.error
            self.places = list(range(len(prior.opinions)))
        else:
            self.base = tally.mean(anchor, anchor) if self.playouts[anchor] else even
            self.base_error = math.sqrt(
                tally.variance(anchor, anchor, 0.0) / self.most + (self.surprise / self.most) ** 2
            )
            self.places = [
                place for place, count in enumerate(self.playouts) if count or place == anchor or place < pinned
            ]
        self.unfound = settings.unfound / max(1.0, int(sum(tally.sims)) / settings.short_sims) ** 0.25
        self.ceiling = max(
            [0.0, *(self._ahead(place, anchor)[0] for place in range(tally.moves) if self.is_studied(place))]
        )

    def is_studied(self, place: int) -> bool:
        return place < self.tally.moves and 2 * self.playouts[place] >= self.most

    def _ahead(self, place: int, other: int) -> tuple[float, float]:
        """How much better the move seems than the other, and the standard error of that."""
        if place == other:
            return 0.0, 0.0
        ahead = self.prior.ahead(self.tally, place, other, self.spread)
        return ahead, self.prior.error if self.settings.judges_all else self.tally.error(place, other, self.surprise)

    def estimate(self, place: int) -> tuple[float, float]:
        """The chance and its margin. A move that only just joined the race may have been lucky, so it cannot lead."""
        ahead, error = self._ahead(place, self.anchor)
        win = min(1.0, max(0.0, self.base + min(ahead, self.ceiling)))
        win += self.settings.unfound_gain * self.unfound * 4 * win * (1 - win)
        if not self.settings.judges_all and place != self.anchor:  # the deals that both played count in the base too
            error *= math.sqrt(max(0.0, 1 - self.tally.count(place, self.anchor) / self.most))
        margin = Z95 * math.hypot(self.base_error, error, math.hypot(self.settings.drift, self.unfound) * at_stake(win))
        return win, min(1.0, max(LEAST_MARGIN, margin))

    def gap_margin(self, place: int, best: int) -> float:
        return min(1.0, Z95 * math.hypot(self._ahead(place, best)[1], self.settings.gap_drift))


def judge(
    view: State,
    policy: Policy,
    moves: list[int],
    opinions: list[float],
    pinned: int,
    tally: Tally,
    branches: list[Branch],
    settled: dict[int, Settled],
) -> list[Verdict]:
    """The verdicts on the moves that raced and on those that were settled, best first."""
    verdicts = [Verdict(move, end.win, 0.0, 0.0, end.score, 0, True, None) for move, end in settled.items()]
    studied = set(settled)
    if moves:
        found = _Estimates(tally, Prior(policy.settings, opinions), pinned, 1 / int(view.players))
        by_move = {branch.move: branch for branch in branches}
        for place in found.places:
            move, (win, margin) = moves[place], found.estimate(place)
            visits = tally.sims[place] if place < tally.moves else 0
            scored = int(tally.scored[place]) if visits else 0
            score = tally.scores[place] / scored if scored else float(view.score(view.actor()))
            verdicts.append(Verdict(move, win, margin, 0.0, score, visits, False, by_move.get(move)))
            if found.is_studied(place):
                studied.add(move)
    wins = Counter(round(verdict.win, 9) for verdict in verdicts)

    def merit(verdict: Verdict) -> tuple[float, ...]:
        """A proof goes before any luck. Of equal moves, the quickest win goes first, and then the easiest."""
        win = round(verdict.win, 9)
        return (
            verdict.surely_wins - verdict.surely_loses,
            win,
            verdict.move in studied,
            verdict.visits > 0 or verdict.exact,
            -settled[verdict.move].moves if verdict.surely_wins else 0,
            -policy.difficulty(view, verdict.move) if wins[win] > 1 and win == max(wins) else 0,
            verdict.score * int(policy.settings.score_sign),
        )

    best, *others = sorted(verdicts, key=merit, reverse=True)

    places = {move: place for place, move in enumerate(moves)}

    def gap_margin(other: Verdict) -> float:
        if other.exact or best.exact:
            return other.margin + best.margin
        return found.gap_margin(places[other.move], places[best.move])

    return [best, *(replace(other, gap_margin=gap_margin(other)) for other in others)]


def with_twins(view: State, policy: Policy, verdicts: list[Verdict], idle: list[int]) -> list[Verdict]:
    """Adds, after each move, the legal moves that differ from it only in name; and after the best, the idle ones."""
    twins = defaultdict(list)
    for move in view.moves():
        twins[verdicts[0].move if move in idle else policy.twin(view, move)].append(move)
    return [
        each
        for verdict in verdicts
        for each in [
            verdict,
            *(
                replace(verdict, move=move, visits=0, branch=None, is_twin=True)
                for move in twins[verdict.move]
                if move != verdict.move
            ),
        ]
    ]
