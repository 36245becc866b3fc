"""Master of Pizza for the search: playouts run to the end of the round."""

from __future__ import annotations

from typing import ClassVar, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.master import standings
from pizzacli.ai.master.deals import all_deals
from pizzacli.ai.master.tactics import PLAIN, Tactics
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import LARGE
from pizzacli.games.master.state import PLAY, SCORE, SCORING, TRICKS, MasterState
from pizzacli.games.state import NO_MOVE, State, encode


@final
class MasterPolicy(Policy):
    TACTICS: ClassVar[tuple[float, ...]] = PLAIN
    FEATURES: ClassVar[int] = standings.FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        super().__init__(weights)
        self.tactics = Tactics(tactics)

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        if table.step == TRICKS:
            self.tactics.best(table, ranking)
        else:
            standings.rank_scoring(table, self.model, ranking)

    def choose(self, state: State, rng: Random) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return super().choose(state, rng)
        hand = table.seats[table.to_move].hand
        return self.tactics.best(table, None) if hand & (hand - 1) else encode(PLAY, bits.lowest(hand))

    def greedy(self, view: State, rng: Random) -> i64:
        table = cast(MasterState, view)
        ranking = Ranking()
        if table.step == TRICKS:
            Tactics(list(PLAIN)).best(table, ranking)
        else:
            standings.rank_scoring(table, None, ranking)
        return ranking.moves[0]

    def describe(self, state: State, seat: i64) -> None:
        standings.describe(cast(MasterState, state), seat, self.model)

    def dominant(self, state: State) -> i64:
        """In the last round, more points are never worse, and no order brings more than a large one."""
        table = cast(MasterState, state)
        if table.step != SCORING or not table.is_last_round():
            return NO_MOVE
        if bits.has(table.seats[table.to_move].held_sizes(), LARGE):
            return encode(SCORE, LARGE)
        return self.choose(table, Random(0))

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        return [(deal, weight) for deal, weight in all_deals(cast(MasterState, view), limit)]
