"""Master of Pizza for the search: playouts run to the end of the round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.master import standings
from pizzacli.ai.master.deals import all_deals
from pizzacli.ai.master.greedy import greedy_play
from pizzacli.ai.master.reading import Reading
from pizzacli.ai.master.tactics import WEIGHTS, Tactics
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import LARGE
from pizzacli.games.master.state import PLAY, SCORE, SCORING, TRICKS, MasterState
from pizzacli.games.state import NO_MOVE, State, detail_of, encode


def _any_card(hand: i64, played: i64) -> i64:
    """As good as random, since the cards played so far choose it."""
    for _skipped in range(played % 1_000_003 % bits.size(hand)):
        hand &= hand - 1
    return bits.lowest(hand)


@final
class MasterPolicy(Policy):
    TACTICS: ClassVar[Sequence[float]] = [0.0] * WEIGHTS
    FEATURES: ClassVar[int] = standings.FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        super().__init__(tactics, weights)
        self.tactics = Tactics(self.taste)
        self.opening = 4
        self.hasty = False  # whether playouts play any card: far quicker, and kept to measure that it is weaker
        self.reading: Reading | None = None

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        if table.step == TRICKS:
            self.tactics.rank(table, ranking)
        else:
            standings.rank_scoring(table, self.model, ranking)

    def choose(self, state: State) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return super().choose(state)
        hand = table.seats[table.to_move].hand
        if self.hasty:
            return encode(PLAY, _any_card(hand, table.played))
        return self.tactics.best(table) if hand & (hand - 1) else encode(PLAY, bits.lowest(hand))

    def watch(self, view: State) -> None:
        table = cast(MasterState, view)
        has_hints = table.step == TRICKS and table.remembered >= max(i64(1), table.trick_size)
        self.reading = Reading(table, self.tactics) if has_hints else None

    def deal(self, view: State, rng: Random) -> None:
        view.redeal(rng)
        if self.reading is not None:
            self.reading.sway(cast(MasterState, view), rng)

    def greedy(self, view: State, rng: Random) -> i64:
        table = cast(MasterState, view)
        if table.step == TRICKS:
            return greedy_play(table)
        ranking = Ranking()
        standings.rank_scoring(table, None, ranking)
        return ranking.moves[0]

    def describe(self, state: State, seat: i64) -> None:
        standings.describe(cast(MasterState, state), seat, self.model)

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(MasterState, state)
        if table.step == TRICKS:
            self.tactics.look(table)
            self.tactics.merit(detail_of(move))

    def straying(self, state: State) -> float:
        """People wait far more often than playouts do."""
        return 0.5 if cast(MasterState, state).step == SCORING else 0.05

    def dominant(self, state: State) -> i64:
        """In the last round, more points are never worse, and no order brings more than a large one."""
        table = cast(MasterState, state)
        if table.step != SCORING or not table.is_last_round():
            return NO_MOVE
        if bits.has(table.seats[table.to_move].held_sizes(), LARGE):
            return encode(SCORE, LARGE)
        return self.choose(table)

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        return [(deal, weight) for deal, weight in all_deals(cast(MasterState, view), limit)]
