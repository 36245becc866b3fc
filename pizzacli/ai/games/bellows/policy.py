"""The board game for the search. Long playouts are mostly monkey-card noise, so they stop after a few turns."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.games.bellows.playout import Chooser, Menu
from pizzacli.ai.games.fitted import Weights, fitted
from pizzacli.ai.games.linear import LinearPolicy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import monkeys
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, VARIANT_NAMES
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import ALL, COUNT, FACES
from pizzacli.games.bits import real
from pizzacli.games.state import State

# Where each group of features starts.
_LEFT: Final = 0  # how many slices, or hidden pizzas, are still needed: one feature for each number
_LACKING: Final = 11  # which toppings: each once as it is, and once more as the end nears
_KEPT: Final = 33  # each kept card
_OTHER: Final = 38
_FEATURES: Final = 50
_UPSETS: Final = 1 << 9 | 1 << 10 | 1 << 12 | 1 << 13 | 1 << 33  # cards that undo a lead
_WINDFALLS: Final = 1 << 6 | 1 << 15 | 1 << 28 | 1 << 32  # cards that bring any slice
_HORIZON: Final = 3
_HUNGRY_HORIZON: Final = 1000  # such a game is short, and is played to its end


@final
class BellowsPolicy(LinearPolicy):
    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        super().__init__(playout, evaluation)
        options = cast(BellowsState, state).options
        self.settings.horizon = _HUNGRY_HORIZON if options.variant == HUNGRY else max(i64(_HORIZON), state.players) + 1
        self.opening = 3 * state.players
        self.settings.merit_worth = 0.03 / 256
        self.settings.widest_gap = 0.25
        self.settings.rivals_search = options.secrets == 0
        self.settings.score_sign = -1 if options.variant == SECRET_RACE else 1
        self.chooser = Chooser(playout)
        self.menu = Menu()

    def rank(self, state: State, ranking: Ranking) -> None:
        self.chooser.rank(cast(BellowsState, state), ranking)

    def describe(self, state: State, seat: i64) -> None:
        table = cast(BellowsState, state)
        own = table.seats[seat]
        lacking = ALL ^ table.owner(seat).box
        left = COUNT[lacking]
        if table.options.variant == SECRET_RACE:
            left = own.secret.size()
        nearness = 1.0 / real(max(i64(1), left))
        self.evaluation.add(_LEFT + left, 1.0)
        self._describe_toppings(table, seat, lacking, nearness)
        kept = own.kept
        while kept:
            self.evaluation.add(_KEPT + bits.size(monkeys.KEEP_CARDS & ((kept & -kept) - 1)), 1.0)
            kept &= kept - 1

        # What the line offers: most to the seat that is next, and a little to the others.
        self.chooser.fill(self.menu, table, seat, table.makeable(seat))
        is_next = seat == table.turn
        offer = self.menu.harvest(table.line, 0) if table.options.secrets else self.menu.prospects(table.line, 0)
        chances = real(offer) / 1024.0
        self.evaluation.add(_OTHER + (0 if is_next else 1), chances)
        self.evaluation.add(_OTHER + (2 if is_next else 3), chances * nearness)
        self.evaluation.add(_OTHER + 4, real(self.menu.worths[0]) / 1024.0 if self.menu.size else 0.0)
        wait = ((seat - table.turn) * table.direction + table.players) % table.players
        self.evaluation.add(_OTHER + 5, real(wait))
        self.evaluation.add(_OTHER + 6, real(wait) * nearness)
        self.evaluation.add(_OTHER + 7, real(own.skips - (table.extra_turns if is_next else i64(0))))

        # What is left in the monkey deck.
        if table.options.monkey_cards:
            deck = table.monkeys if table.monkeys else table.used_monkeys
            upsets = 5.0 * real(bits.size(deck & _UPSETS)) / real(bits.size(deck) + 3)
            windfalls = 5.0 * real(bits.size(deck & _WINDFALLS)) / real(bits.size(deck) + 3)
            self.evaluation.add(_OTHER + 8, upsets * real(left) / FACES)
            self.evaluation.add(_OTHER + 9, upsets * nearness)
            self.evaluation.add(_OTHER + 10, windfalls * nearness)
            self.evaluation.add(_OTHER + 11, upsets * real(self.chooser.slices[lacking]) / 2560.0)

    def _describe_toppings(self, table: BellowsState, seat: i64, lacking: i64, nearness: float) -> None:
        """The slices that the seat lacks or, in the race, the toppings of its hidden pizzas."""
        hidden = table.seats[seat].secret.known if table.options.variant == SECRET_RACE else i64(0)
        toppings = i64(0) if hidden else lacking
        while toppings or hidden:
            if not toppings:
                toppings = pizzas.MASK[bits.lowest(hidden)]
                hidden &= hidden - 1
            self.evaluation.add(_LACKING + 2 * bits.lowest(toppings), 1.0)
            self.evaluation.add(_LACKING + 2 * bits.lowest(toppings) + 1, nearness)
            toppings &= toppings - 1


def table_name(state: State) -> str:
    """Each table size, and each option that makes it a different game, has weights of its own."""
    return (
        "hungry"
        if cast(BellowsState, state).options.variant == HUNGRY
        else f"{VARIANT_NAMES[cast(BellowsState, state).options.variant]}-{state.players}"
        + (
            "-plain"
            if cast(BellowsState, state).options.variant == 0 and not cast(BellowsState, state).options.monkey_cards
            else ""
        )
    )


def new_policy(state: State, weights: Weights | None = None) -> BellowsPolicy:
    weights = weights or fitted("bellows", table_name(state))
    return BellowsPolicy(state, weights["playout"], weights["evaluation"])
