"""Games in which a network plays itself, and what it should have thought of each position, by TD(lambda)."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from librt.random import Random
from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pizzacli.ai.games.learned import LearnedPolicy
from pizzacli.ai.games.network import Network
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.state import CHANCE, State

STRAY_MOVES: Final = 8
LONGEST_GAME: Final = 3_000  # moves; an untrained network may never finish


class Manner(NamedTuple):
    """How the games are played and learned from."""

    share: float = 1.0  # of the rows that are kept; neighbours say much the same
    stray: float = 0.03  # how often a move is any of the best eight, so that bad moves are met and judged too
    # How much of a position's target comes from beyond the next one: with no luck in between, and with some.
    sure_trust: float = 0.95
    lucky_trust: float = 0.6
    first_rate: float = 5e-4  # of learning


@final
class Experience:
    """One row for each seat's view of each position: its features, its lean, and its target."""

    def __init__(self, rng: Random, manner: Manner) -> None:
        self.rng = rng
        self.share, self.stray = manner.share, manner.stray
        self.sure_trust, self.lucky_trust = manner.sure_trust, manner.lucky_trust
        self.features = vec[i64]()
        self.leans = vec[float]()
        self.targets = vec[float]()
        self.games: i64 = 0
        self._ranking = Ranking()

    def play(self, table: State, policy: LearnedPolicy) -> None:
        state = table.copy()
        state.redeal(self.rng)
        seats = i64(1) if state.is_cooperative() else state.players
        chances, trusts, rows = vec[float](), vec[float](), vec[i64]()  # by position; the first and last by seat too
        trust = self.sure_trust
        for _step in range(i64(LONGEST_GAME)):
            clock, is_chance = state.clock(), state.actor() == CHANCE
            if is_chance:
                state.apply(state.sample(self.rng))
                trust = min(trust, self.lucky_trust)
            else:
                is_stray = self.rng.random() < self.stray
                self._ranking.clear(STRAY_MOVES if is_stray else 1)
                policy.rank(state, self._ranking)
                place = self.rng.randrange(self._ranking.size) if is_stray else i64(0)
                state.apply(self._ranking.moves[place])
                trust = -1.0 if place else trust  # what follows says nothing about the position before
            if state.over:
                break
            if (not is_chance or state.clock() != clock) and policy.is_judged(state):
                trusts = append(trusts, trust)
                trust = self.sure_trust
                for seat in range(seats):
                    judged = policy.judged
                    chances = append(chances, policy.chance(state, seat))
                    rows = append(rows, self._keep(policy.networks[seat]) if policy.judged > judged else i64(-1))
        trusts = append(trusts, trust if state.over else -1.0)
        for seat in range(seats):
            target = later = state.share(seat)
            for position in range(len(trusts) - 2, -1, -1):
                trust, own = trusts[position + 1], chances[position * seats + seat]
                target = own if trust < 0.0 else trust * target + (1.0 - trust) * later
                later = own
                if rows[position * seats + seat] >= 0:
                    self.targets[rows[position * seats + seat]] = target
        self.games += 1

    def _keep(self, network: Network) -> i64:
        """The new row, or -1."""
        if self.rng.random() >= self.share:
            return -1
        self.features = extend(self.features, network.features)
        self.leans = append(self.leans, network.lean)
        self.targets = append(self.targets, 0.0)
        return len(self.targets) - 1
