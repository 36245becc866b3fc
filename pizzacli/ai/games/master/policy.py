"""Master of Pizza for the search. One network chooses the moves, and another judges the table between tricks."""

from __future__ import annotations

from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.fitted import trained
from pizzacli.ai.games.master.deals import all_deals
from pizzacli.ai.games.master.evaluation import ALL_KINDS, MOST_KINDS, POSITION, Sight, is_to_score
from pizzacli.ai.games.master.inference import Inference
from pizzacli.ai.games.master.playout import MOVES, Chooser
from pizzacli.ai.games.network import ChoiceNetwork
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import KINDS, SIZES, VALUES, tops_sum
from pizzacli.games.master.state import DEALING, PLAY, ROUND_TICKS, SCORE, SCORING, SHOWING, TRICKS, WAIT, MasterState
from pizzacli.games.state import NO_MOVE, State, encode

FEWEST_JUDGED: Final = 4  # cards in each hand; later tricks turn on details that only playing them out shows
_SHORT_SEARCH: Final = 2_500  # simulations
_LONG_SEARCH: Final = 100_000


@final
class MasterPolicy(Policy):
    def __init__(self, moves: vec[i64], positions: vec[i64]) -> None:
        super().__init__()
        self.chooser = Chooser(moves)
        self.network = ChoiceNetwork(positions)
        self.sight = Sight()
        self.inference: Inference | None = None
        self.settings.merit_worth = 1.0
        self.settings.widest_gap = 0.3
        self.settings.fallibility = 0.008
        self.settings.drift = 0.005

    def suit(self, view: State, sims: int, only_best: bool) -> None:
        """A longer playout is truer, but noisier and slower."""
        settings = self.settings
        settings.horizon = 2 if sims < _SHORT_SEARCH else 3 if sims < _LONG_SEARCH else ROUND_TICKS
        if self.horizon(view) % ROUND_TICKS:  # it ends within the round
            settings.surprise = 0.4
            settings.drift = 0.024 if sims < _SHORT_SEARCH else 0.016
            settings.gap_drift = 0.003
            settings.first_scored = 0.0 if only_best else 12.0
            settings.scored_share = 0.0 if only_best else 1 / 64

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(MasterState, state)
        own, chooser = table.seats[table.to_move], self.chooser
        chooser.look(table)
        stake = chooser.stake(table)
        if table.step == TRICKS:
            hand = own.hand
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                ranking.offer(move, stake * chooser.merit(table, move))
                hand &= hand - 1
            return
        is_last = table.is_last_round()
        for size in range(i64(SIZES)):
            if bits.has(own.held_sizes(), size):
                move = encode(SCORE, size)
                points = bits.real(table.order_points(table.to_move, own.order(size)))
                ranking.offer(move, 0.01 * (points + 1.0) if is_last else stake * chooser.merit(table, move))
        ranking.offer(WAIT, 0.0 if is_last else stake * chooser.merit(table, WAIT))

    def choose(self, state: State) -> i64:
        table = cast(MasterState, state)
        if table.step != TRICKS:
            return _most_points(table) if table.is_last_round() else super().choose(state)
        hand = table.seats[table.to_move].hand
        best = encode(PLAY, bits.lowest(hand))
        if hand & (hand - 1):
            self.chooser.look(table)
            best_merit = -1e9
            while hand:
                move = encode(PLAY, bits.lowest(hand))
                hand &= hand - 1
                merit = self.chooser.merit(table, move)
                if merit > best_merit:
                    best = move
                    best_merit = merit
        return best

    def horizon(self, state: State, times: i64 = 1) -> i64:
        table = cast(MasterState, state)
        left = table.seats[table.to_move].hand_size() - self.settings.horizon
        if times == 1 and table.step == TRICKS and left >= FEWEST_JUDGED:
            return state.clock() + self.settings.horizon
        return (state.round + times) * ROUND_TICKS

    def evaluate(self, state: State) -> None:
        table = cast(MasterState, state)
        self.sight.survey(table)
        for seat in range(state.players):
            self.wins[seat] = self.strength(table, seat)
        self.share_out(state.players)

    def strength(self, state: MasterState, seat: i64) -> float:
        """In the log of the odds, once the table is surveyed."""
        self.sight.show(state, seat, self.network)
        return self.sight.lean(seat) + self.network.of_position()

    def watch(self, view: State) -> None:
        table = cast(MasterState, view)
        has_hints = table.step == TRICKS and table.remembered >= max(i64(1), table.trick_size)
        self.inference = Inference(table, self.chooser) if has_hints else None

    def deal(self, view: State, rng: Random) -> None:
        view.redeal(rng)
        if self.inference is not None:
            self.inference.sway(cast(MasterState, view), rng)

    def score(self, state: State, seat: i64) -> i64:
        """At the end of the round."""
        while cast(MasterState, state).step != DEALING and not state.over:
            state.apply(self.choose(state))
        return state.score(seat)

    def may_win_soon(self, state: State, seat: i64) -> bool:
        return self.has_won(state, seat) or (cast(MasterState, state).step == SCORING and state.to_move == seat)

    def has_won(self, state: State, seat: i64) -> bool:
        """No rival could catch up, even with the highest card on every stack."""
        table = cast(MasterState, state)
        for rival in range(table.players):
            if rival != seat and table.score(rival) + _most_to_gain(table, rival) >= table.score(seat):
                return False
        return True

    def dominant(self, state: State) -> i64:
        table = cast(MasterState, state)
        return _most_points(table) if table.step == SCORING and table.is_last_round() else i64(NO_MOVE)

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        return [(deal, weight) for deal, weight in all_deals(cast(MasterState, view), limit)]


def _most_to_gain(state: MasterState, seat: i64) -> i64:
    held = state.seats[seat].held_sizes()
    if not state.is_last_round() or state.step == SHOWING:
        return (VALUES - 1) * (ALL_KINDS[held] + (i64(KINDS) if state.step == SHOWING else i64(0)))
    if not is_to_score(state, seat):
        return 0
    return tops_sum(state.seats[seat].tops) if state.step == SCORING else (VALUES - 1) * MOST_KINDS[held]


def _most_points(state: MasterState) -> i64:
    """In the last round, more points are never worse, and no order brings more than a large one."""
    own = state.seats[state.to_move]
    held = own.held_sizes()
    if held != 3:
        return encode(SCORE, bits.highest(held))
    is_medium = state.order_points(state.to_move, own.order(1)) > state.order_points(state.to_move, own.order(0))
    return encode(SCORE, 1 if is_medium else 0)


def new_policy(state: State) -> MasterPolicy:
    return MasterPolicy(trained("master", "moves"), trained("master", "positions"))


NETWORKS: Final = {"moves": MOVES, "positions": POSITION}
