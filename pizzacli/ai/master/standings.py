"""What scores and unscored orders are worth between rounds, and from that, when to score."""

from typing import Final

from mypy_extensions import i64

from pizzacli.ai.search.model import Model
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.bits import real
from pizzacli.games.master.cards import KINDS, ROUNDS, SIZES, SMALLEST_ORDER, tops_sum
from pizzacli.games.master.state import SCORE, WAIT, MasterState
from pizzacli.games.state import encode

# A seat's features: its score, by the round and the fewest orders that anyone holds; and the set of
# sizes that it holds, by the round and the fewest orders that a rival holds (who can cut the game short).
_SCORE_FEATURES: Final = (ROUNDS - 1) * SIZES
FEATURES: Final = _SCORE_FEATURES * (1 + 8)
_POINTS_SCALE: Final = 0.1
_FAIR_TOP: Final = 3.5  # `greedy` scores an order whose tops average more than this


def describe(state: MasterState, seat: i64, model: Model) -> None:
    own = state.seats[seat]
    rivals = _fewest_rival_orders(state, seat)
    model.add(_score_feature(state.round, min(rivals, own.orders_left)), _POINTS_SCALE * real(own.score))
    model.add(_orders_feature(state.round, rivals, own.held_sizes()), 1.0)


def _score_feature(next_round: i64, fewest: i64) -> i64:
    return (next_round - 2) * SIZES + fewest - 1


def _orders_feature(next_round: i64, fewest: i64, sizes: i64) -> i64:
    return _SCORE_FEATURES + _score_feature(next_round, fewest) * 8 + sizes


def _fewest_rival_orders(state: MasterState, seat: i64) -> i64:
    fewest: i64 = SIZES
    for other in range(state.players):
        if other != seat:
            fewest = min(fewest, state.seats[other].orders_left)
    return fewest


def rank_scoring(state: MasterState, model: Model | None, ranking: Ranking) -> None:
    """Offers each choice by the points that it brings now and leaves for later. No model is `greedy`."""
    mover = state.to_move
    seat = state.seats[mover]
    held = seat.held_sizes()
    last = state.is_last_round()
    for size in range(i64(SIZES)):
        if bits.has(held, size):
            points = state.order_points(mover, seat.order(size))
            if last:
                merit = real(points + 1)
            elif seat.orders_left == 1:
                merit = real(seat.score + points) - _score_to_beat(state)
            elif model is None:
                spare_rounds = ROUNDS - state.round >= seat.orders_left
                merit = real(points) - _FAIR_TOP * real(size + SMALLEST_ORDER) + (0.0 if spare_rounds else 99.0)
            else:
                merit = real(points) - _later_points(state, model, held, size)
            ranking.offer(encode(SCORE, size), merit)
    ranking.offer(WAIT, 0.0)


def _later_points(state: MasterState, model: Model, held: i64, size: i64) -> float:
    """What keeping the order of this size is worth, in points."""
    rivals = _fewest_rival_orders(state, state.to_move)
    kept = model.weights[_orders_feature(state.round + 1, rivals, held)]
    spent = model.weights[_orders_feature(state.round + 1, rivals, held ^ bits.bit(size))]
    point = model.weights[_score_feature(state.round + 1, min(rivals, bits.size(held) - 1))] * _POINTS_SCALE
    return (kept - spent) / point if point > 0.0 else _FAIR_TOP * real(size + SMALLEST_ORDER)


def _score_to_beat(state: MasterState) -> float:
    """The best score that a rival can expect if the mover ends the game with this round."""
    best = 0.0
    to_come = True
    rival = state.after(state.to_move)
    while rival != state.to_move:
        to_come = to_come and rival != state.starter
        score = real(state.score(rival))
        if to_come:
            kinds = bits.highest(state.seats[rival].held_sizes()) + SMALLEST_ORDER
            score += real(tops_sum(state.seats[rival].tops) * kinds) / KINDS
        best = max(best, score)
        rival = state.after(rival)
    return best
