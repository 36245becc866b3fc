"""Master of Pizza for the search: playouts run to the end of the round."""

from __future__ import annotations

from typing import Final, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.games.fitted import Weights, fitted
from pizzacli.ai.games.linear import LinearPolicy
from pizzacli.ai.games.master.deals import all_deals
from pizzacli.ai.games.master.evaluation import EVALUATION, describe, rank_scoring
from pizzacli.ai.games.master.inference import Inference
from pizzacli.ai.games.master.playout import PLAYOUT, Chooser
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import LARGE
from pizzacli.games.master.state import PLAY, SCORE, SCORING, TRICKS, MasterState
from pizzacli.games.state import NO_MOVE, State, detail_of, encode


@final
class MasterPolicy(LinearPolicy):
    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        super().__init__(playout, evaluation)
        self.chooser = Chooser(self.playout)
        self.opening = 4
        self.inference: Inference | None = None

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        if table.step == TRICKS:
            self.chooser.rank(table, ranking)
        else:
            rank_scoring(table, self.evaluation, ranking)

    def choose(self, state: State) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return super().choose(state)
        hand = table.seats[table.to_move].hand
        return self.chooser.best(table) if hand & (hand - 1) else encode(PLAY, bits.lowest(hand))

    def watch(self, view: State) -> None:
        table = cast(MasterState, view)
        has_hints = table.step == TRICKS and table.remembered >= max(i64(1), table.trick_size)
        self.inference = Inference(table, self.chooser) if has_hints else None

    def deal(self, view: State, rng: Random) -> None:
        view.redeal(rng)
        if self.inference is not None:
            self.inference.sway(cast(MasterState, view), rng)

    def describe(self, state: State, seat: i64) -> None:
        describe(cast(MasterState, state), seat, self.evaluation)

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(MasterState, state)
        if table.step == TRICKS:
            self.chooser.look(table)
            self.chooser.merit(detail_of(move))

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


def table_name(state: State) -> str:
    """Each table size has weights of its own."""
    return str(state.players)


def new_policy(state: State, weights: Weights | None = None) -> MasterPolicy:
    weights = weights or fitted("master", table_name(state))
    return MasterPolicy(state, weights["playout"], weights["evaluation"])


LAYOUTS: Final = {"playout": PLAYOUT, "evaluation": EVALUATION}
