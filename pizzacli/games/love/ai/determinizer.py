"""Deals the rivals' hidden cards. A rival is unlikely to hold cards with which it could have made a pizza by now."""

from __future__ import annotations

from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.model import RejectionSampler
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import State
from pizzacli.games.love.ai.distance import AT_ONCE, FURTHER, Shortfall, ShortfallEstimator
from pizzacli.games.love.rules.state import LoveState

# A clue is a class of hands. For a seat that has exchanged in this turn, it says how near the hand is to making a
# pizza. For any other seat, it says what the hand would have let it make. "Middle" means the exchange pizza.
WAITING_CLUES: Final = ("nothing", "own_at_once", "own_by_exchange", "middle_at_once")
TRADING_CLUES: Final = ("trader_at_once", "trader_by_exchange", "trader_by_digging", "trader_lacks_a_card")
CLUES: Final = (*WAITING_CLUES, *TRADING_CLUES)
_NOTHING: Final = 0
_OWN_AT_ONCE: Final = 1
_OWN_BY_EXCHANGE: Final = 2
_MIDDLE_AT_ONCE: Final = 3


@final
class LoveDeterminizer(RejectionSampler):
    """Keeps a sampled hand with the fitted odds of its clue, relative to a hand that has no clue."""

    def __init__(self, estimator: ShortfallEstimator, odds: dict[str, float]) -> None:
        super().__init__(8)
        self.estimator = estimator
        self.odds = vec[float]([odds[clue] for clue in CLUES])

    def determinize(self, view: State, rng: Random) -> None:
        table = cast(LoveState, view)
        self.estimator.update(table)
        self.deal_hands(table, table.deck, table.hands, rng)

    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        return rng.random() < self.odds[clue_of(cast(LoveState, state), self.estimator, seat, hand)]


def clue_of(state: LoveState, estimator: ShortfallEstimator, seat: i64, hand: i64) -> i64:
    """Returns the index in CLUES of the clue that fits the seat if it holds `hand`. Update the estimator first."""
    if state.pizza[seat] == NO_PIZZA:
        return _NOTHING
    if seat == state.turn and state.exchanges:
        distance = _distance(estimator.measure(state, seat, state.pizza[seat], hand))
        if not state.swapped:
            distance = min(distance, _distance(estimator.measure(state, seat, state.exchange_pizza, hand)))
        return len(WAITING_CLUES) + distance
    without_hand = estimator.measure(state, seat, state.pizza[seat], 0).stage()
    with_hand = estimator.measure(state, seat, state.pizza[seat], hand).stage()
    if with_hand < without_hand:
        return _OWN_AT_ONCE if with_hand == AT_ONCE else _OWN_BY_EXCHANGE
    is_swapped = state.swapped_before if seat == state.turn else state.swapped
    is_old = not is_swapped and estimator.measure(state, seat, state.exchange_pizza, 0).at_once > 0
    is_made = is_old and estimator.measure(state, seat, state.exchange_pizza, hand).at_once == 0
    return _MIDDLE_AT_ONCE if is_made else _NOTHING


def _distance(shortfall: Shortfall) -> i64:
    """Returns the index in TRADING_CLUES that fits a shortfall."""
    return shortfall.stage() + (i64(1) if shortfall.stage() == FURTHER and shortfall.in_all else i64(0))
