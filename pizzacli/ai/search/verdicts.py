"""Turns the race's sums and the exact results into each move's chance of winning, with its margins."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from pizzacli.ai.search.exact import Settled
from pizzacli.ai.search.node import Branch
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.prior import Prior
from pizzacli.ai.search.tally import Tally
from pizzacli.games.state import State

Z95 = 1.96
SURPRISE = 1.0  # a result that was never met may still be a whole win or loss
FEW_VISITS = 8  # too few to tell how much the results vary


@dataclass(frozen=True)
class Verdict:
    """What the search thinks of one move. Margins are 95 % intervals of the sampling error."""

    move: int
    win: float
    margin: float
    gap_margin: float  # of the difference from the best move
    score: float
    visits: int
    exact: bool
    branch: Branch | None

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
        self.visits = [int(tally.count(place, place)) for place in range(tally.moves)]
        free = [place for place in range(pinned, tally.moves) if self.visits[place]]
        self.anchor = anchor = max(free or range(tally.moves), key=self.visits.__getitem__)
        self.most = max(1, self.visits[anchor])
        self.base = tally.mean(anchor, anchor) if self.visits[anchor] else even
        self.spread = math.sqrt(tally.variance(anchor, anchor, 0.0 if self.most > FEW_VISITS else SURPRISE))
        self.places = [place for place, visits in enumerate(self.visits) if visits or place == anchor or place < pinned]
        self.ceiling = max([0.0, *(self._ahead(place) for place in self.places if self.is_studied(place))])

    def is_studied(self, place: int) -> bool:
        return 2 * self.visits[place] >= self.most

    def _ahead(self, place: int) -> float:
        return 0.0 if place == self.anchor else self.prior.ahead(self.tally, place, self.anchor, self.spread)

    def win(self, place: int) -> float:
        """A move that only just joined the race may have been lucky, so it cannot pass those that were studied."""
        return min(1.0, max(0.0, self.base + min(self._ahead(place), self.ceiling)))

    def margin(self, place: int) -> float:
        variance = self.tally.variance(place, place, 0.0) / self.most + (SURPRISE / self.most) ** 2
        if place != self.anchor:
            paired = max(1.0, self.tally.count(place, self.anchor))
            variance += self.tally.variance(place, self.anchor, SURPRISE) * max(0.0, 1 / paired - 1 / self.most)
        return min(1.0, Z95 * math.sqrt(variance))

    def gap_margin(self, place: int, best: int) -> float:
        return 0.0 if place == best else min(1.0, Z95 * self.tally.error(place, best, SURPRISE))


def judge(
    view: State,
    policy: Policy,
    moves: list[int],
    pinned: int,
    tally: Tally,
    branches: list[Branch],
    settled: dict[int, Settled],
) -> list[Verdict]:
    """The verdicts on the moves that raced and on those that were settled, best first."""
    verdicts = [Verdict(move, end.win, 0.0, 0.0, end.score, 0, True, None) for move, end in settled.items()]
    studied = set(settled)
    if moves:
        found = _Estimates(tally, Prior(view, policy, moves), pinned, 1 / int(view.players))
        by_move = {branch.move: branch for branch in branches}
        for place in found.places:
            move, visits = moves[place], found.visits[place]
            score = tally.scores[place] / visits if visits else float(view.score(view.actor()))
            verdicts.append(
                Verdict(move, found.win(place), found.margin(place), 0.0, score, visits, False, by_move.get(move))
            )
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
            -settled[verdict.move].moves if verdict.surely_wins else 0,
            -policy.difficulty(view, verdict.move) if wins[win] > 1 and win == max(wins) else 0,
            verdict.score * int(policy.settings.score_sign),
        )

    best, *others = sorted(verdicts, key=merit, reverse=True)

    def gap_margin(other: Verdict) -> float:
        if other.exact or best.exact:
            return other.margin + best.margin
        return found.gap_margin(moves.index(other.move), moves.index(best.move))

    return [best, *(replace(other, gap_margin=gap_margin(other)) for other in others)]
