"""Turns the race's sums and the exact results into each move's chance of winning, with its margins."""

import math
from dataclasses import dataclass

from pizzacli.ai.search.node import Branch
from pizzacli.ai.search.prior import Prior
from pizzacli.ai.search.tally import Tally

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


class Judge:
    """Each move's chance is that of the anchor, the most studied move, plus their difference on the same deals.

    Moves go by their place in `moves`. `settled` holds the exact win and score of some.
    """

    def __init__(self, moves: list[int], tally: Tally, prior: Prior, settled: dict[int, tuple[float, float]]) -> None:
        self.moves = moves
        self.tally = tally
        self.prior = prior
        self.exact = {place: settled[move] for place, move in enumerate(moves) if move in settled}
        self.visits = [int(tally.count(place, place)) for place in range(len(moves))]
        self.most = max(self.visits)
        self.anchor = anchor = self.visits.index(self.most)
        self.base = self.exact[anchor][0] if anchor in self.exact else tally.mean(anchor, anchor)
        self.spread = math.sqrt(tally.variance(anchor, anchor, 0.0 if self.most > FEW_VISITS else SURPRISE))

    def verdicts(self, branches: list[Branch], score_sign: int) -> list[Verdict]:
        """Best first."""
        by_move = {branch.move: branch for branch in branches}
        estimates = {
            place: self._estimate(place) for place, visits in enumerate(self.visits) if visits or place in self.exact
        }

        def merit(place: int) -> tuple[float, bool, float, int]:
            win, score = estimates[place]
            return round(win, 9), self._is_studied(place), score * score_sign, -place

        ranked = sorted(estimates, key=merit, reverse=True)
        return [
            Verdict(
                move=self.moves[place],
                win=estimates[place][0],
                margin=self._margin(place),
                gap_margin=self._gap_margin(place, ranked[0]),
                score=estimates[place][1],
                visits=self.visits[place],
                exact=place in self.exact,
                branch=by_move.get(self.moves[place]),
            )
            for place in ranked
        ]

    def _is_studied(self, place: int) -> bool:
        return place in self.exact or 2 * self.visits[place] >= self.most

    def _estimate(self, place: int) -> tuple[float, float]:
        """The win and the score."""
        if place in self.exact:
            return self.exact[place]
        ahead = 0.0 if place == self.anchor else self.prior.ahead(self.tally, place, self.anchor, self.spread)
        if not self._is_studied(place):
            ahead = min(ahead, 0.0)  # a move that only just joined the race may have been lucky
        return min(1.0, max(0.0, self.base + ahead)), self.tally.scores[place] / self.visits[place]

    def _margin(self, place: int) -> float:
        if place in self.exact:
            return 0.0
        variance = self.tally.variance(place, place, 0.0) / self.most + (SURPRISE / self.most) ** 2
        if place != self.anchor:
            paired = max(1.0, self.tally.count(place, self.anchor))
            variance += self.tally.variance(place, self.anchor, SURPRISE) * (1 / paired - 1 / self.most)
        return min(1.0, Z95 * math.sqrt(variance))

    def _gap_margin(self, place: int, best: int) -> float:
        if place == best:
            return 0.0
        if place in self.exact or best in self.exact:
            return self._margin(place) + self._margin(best)
        return min(1.0, Z95 * self.tally.error(place, best, SURPRISE))
