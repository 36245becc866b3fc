"""In Pizza Love, a rival is unlikely to hold cards with which it could have made a pizza by now."""

from __future__ import annotations

from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.rejection_sampler import HandDealer
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import State
from pizzacli.games.love.ai.distance import AT_ONCE, FURTHER, Shortfall, Supply
from pizzacli.games.love.rules.state import LoveState

# What a hand would have let a waiting seat make, and how near it brings a seat that is exchanging to either pizza.
WAITING_CLUES: Final = ("nothing", "own_at_once", "own_by_exchange", "middle_at_once")
TRADING_CLUES: Final = ("trader_at_once", "trader_by_exchange", "trader_by_digging", "trader_lacks_a_card")
CLUES: Final = (*WAITING_CLUES, *TRADING_CLUES)
_NOTHING: Final = 0
_OWN_AT_ONCE: Final = 1
_OWN_BY_EXCHANGE: Final = 2
_MIDDLE_AT_ONCE: Final = 3
_TRADER: Final = 4


@final
class LoveDealer(HandDealer):
    """The table may have changed since that turn, so each clue has fitted odds against a hand with none."""

    def __init__(self, supply: Supply, odds: dict[str, float]) -> None:
        super().__init__(8)
        self.supply = supply
        self.odds = vec[float]([odds[clue] for clue in CLUES])

    def deal(self, view: State, rng: Random) -> None:
        table = cast(LoveState, view)
        self.supply.look(table)
        self.deal_hands(table, table.deck, table.hands, rng)

    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        return rng.random() < self.odds[clue_of(cast(LoveState, state), self.supply, seat, hand)]


def clue_of(state: LoveState, supply: Supply, seat: i64, hand: i64) -> i64:
    """Once the supply has looked at the state."""
    if state.pizza[seat] == NO_PIZZA:
        return _NOTHING
    if seat == state.turn and state.exchanges:
        distance = _distance(supply.measure(state, seat, state.pizza[seat], hand))
        if not state.swapped:
            distance = min(distance, _distance(supply.measure(state, seat, state.exchange_pizza, hand)))
        return _TRADER + distance
    bare = supply.measure(state, seat, state.pizza[seat], 0).stage()
    own = supply.measure(state, seat, state.pizza[seat], hand).stage()
    if own < bare:
        return _OWN_AT_ONCE if own == AT_ONCE else _OWN_BY_EXCHANGE
    is_swapped = state.swapped_before if seat == state.turn else state.swapped
    is_old = not is_swapped and supply.measure(state, seat, state.exchange_pizza, 0).at_once > 0
    is_made = is_old and supply.measure(state, seat, state.exchange_pizza, hand).at_once == 0
    return _MIDDLE_AT_ONCE if is_made else _NOTHING


def _distance(shortfall: Shortfall) -> i64:
    return shortfall.stage() + (i64(1) if shortfall.stage() == FURTHER and shortfall.in_all else i64(0))
