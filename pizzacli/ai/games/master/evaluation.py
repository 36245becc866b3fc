"""What scores and unscored orders are worth between rounds, and from that, when to score."""

from typing import Final

from mypy_extensions import i64

from pizzacli.ai.games.weights import Layout, Model
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.bits import real
from pizzacli.games.master.cards import KINDS, ROUNDS, SIZES, SMALLEST_ORDER, tops_sum
from pizzacli.games.master.state import SCORE, WAIT, MasterState
from pizzacli.games.state import encode

# A seat has two things, its score and its orders. Both are weighed by the situation: the next round, and the fewest
# orders that anyone holds, since that seat can cut the game short. Many situations are rare, so the weight is
# mostly shared by all, and each situation only adds a correction.
EVALUATION: Final = Layout()
_SCORE: Final = EVALUATION.table("score")
_SCORE_NEAR_END: Final = EVALUATION.table("score_near_end")
_KINDS: Final = EVALUATION.table("kinds")  # of the orders that there is surely time to score
_KINDS_NEAR_END: Final = EVALUATION.table("kinds_near_end")
_SPARE_KINDS: Final = EVALUATION.table("spare_kinds")  # of the order that one more round would allow
_SCORE_HERE: Final = EVALUATION.table("score_here", rounds_played=ROUNDS - 1, fewest_orders=SIZES)
_ORDERS_HERE: Final = EVALUATION.table("orders_here", rounds_played=ROUNDS - 1, fewest_of_a_rival=SIZES, sizes_held=8)

_POINTS_SCALE: Final = 0.1
_CORRECTION: Final = 0.2  # a small amount needs a large weight, which the fit gives only on much evidence
_FAIR_TOP: Final = 3.5  # `greedy` scores an order whose tops average more than this


def describe(state: MasterState, seat: i64, model: Model) -> None:
    own = state.seats[seat]
    rivals = _fewest_rival_orders(state, seat)
    _describe_score(_as_of_five(state, state.round), min(rivals, own.orders_left), own.score, model)
    _describe_orders(_as_of_five(state, state.round), rivals, own.held_sizes(), model)


def _as_of_five(state: MasterState, next_round: i64) -> i64:
    """The round of a usual game that has as many rounds left, or its second."""
    return max(i64(2), next_round + ROUNDS - state.options.rounds)


def _describe_score(next_round: i64, fewest: i64, score: i64, model: Model) -> None:
    points = _POINTS_SCALE * real(score)
    model.add(_SCORE.at(), points)
    model.add(_SCORE_NEAR_END.at(), points / real(min(fewest, ROUNDS + 1 - next_round)))
    model.add(_SCORE_HERE.at(next_round - 2, fewest - 1), _CORRECTION * points)


def _describe_orders(next_round: i64, rivals: i64, sizes: i64, model: Model) -> None:
    rounds = min(min(rivals, bits.size(sizes)), ROUNDS + 1 - next_round)
    kinds: i64 = 0
    rest = sizes
    for _round in range(rounds):
        kinds += bits.highest(rest) + SMALLEST_ORDER
        rest ^= bits.bit(bits.highest(rest))
    model.add(_KINDS.at(), real(kinds))
    model.add(_KINDS_NEAR_END.at(), real(kinds) / real(rounds))
    if rest and next_round + rounds <= ROUNDS:
        model.add(_SPARE_KINDS.at(), real(bits.highest(rest) + SMALLEST_ORDER))
    model.add(_ORDERS_HERE.at(next_round - 2, rivals - 1, sizes), _CORRECTION)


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
                spare_rounds = state.options.rounds - state.round >= seat.orders_left
                merit = real(points) - _FAIR_TOP * real(size + SMALLEST_ORDER) + (0.0 if spare_rounds else 99.0)
            else:
                merit = real(points) - _later_points(state, model, held, size)
            ranking.offer(encode(SCORE, size), merit)
    ranking.offer(WAIT, 0.0)


def _is_to_come(state: MasterState, rival: i64) -> bool:
    """Whether the rival scores or waits after the mover."""
    return (rival - state.starter) % state.players > (state.to_move - state.starter) % state.players


def _later_points(state: MasterState, model: Model, held: i64, size: i64) -> float:
    """What keeping the order of this size is worth, in points, if the rivals yet to choose all score."""
    rivals: i64 = SIZES
    for rival in range(state.players):
        if rival != state.to_move:
            rivals = min(rivals, state.seats[rival].orders_left - (i64(1) if _is_to_come(state, rival) else i64(0)))
    if rivals == 0:
        return 0.0
    model.total = 0.0
    _describe_score(_as_of_five(state, state.round + 1), min(rivals, bits.size(held) - 1), 1, model)
    point = model.total
    model.total = 0.0
    _describe_orders(_as_of_five(state, state.round + 1), rivals, held ^ bits.bit(size), model)
    model.total = -model.total
    _describe_orders(_as_of_five(state, state.round + 1), rivals, held, model)
    return model.total / point if point > 0.0 else _FAIR_TOP * real(size + SMALLEST_ORDER)


def _score_to_beat(state: MasterState) -> float:
    """The best score that a rival can expect if the mover ends the game with this round."""
    best = 0.0
    for rival in range(state.players):
        score = 0.0 if rival == state.to_move else real(state.score(rival))
        if _is_to_come(state, rival):
            kinds = bits.highest(state.seats[rival].held_sizes()) + SMALLEST_ORDER
            score += real(tops_sum(state.seats[rival].tops) * kinds) / KINDS
        best = max(best, score)
    return best
