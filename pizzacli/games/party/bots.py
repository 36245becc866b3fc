"""Connects Pizza Party to the search, and plays its bot `greedy`."""

from librt.random import Random

from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import SearchModel
from pizzacli.arithmetic.calculation import step_cost
from pizzacli.arithmetic.operators import ADD, MULTIPLY
from pizzacli.core import pizzas
from pizzacli.core.state import encode
from pizzacli.games.party import WEIGHTS
from pizzacli.games.party.ai.evaluator import new_search_model
from pizzacli.games.party.ai.events import PartyEventTracker
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.bots import PartyBassoAI
from pizzacli.games.party_basso.rules.state import MAKE, PASS

_EASY_CARDS = 3
_EASY_COST = step_cost(ADD) + step_cost(MULTIPLY)


class PartyAI(PartyBassoAI[PartyState]):
    weights_folder = WEIGHTS

    def search_model(self, view: PartyState) -> SearchModel:
        return new_search_model(view)

    def event_tracker(self, view: PartyState) -> EventTracker:
        return PartyEventTracker(view)

    def greedy_move(self, view: PartyState, rng: Random) -> int:
        """Makes the pizza with the fewest cards, and among those with the fewest fantasy cards."""
        for cards in view.ways().sets():
            return encode(MAKE, cards)
        return PASS

    def easy_limits(self, view: PartyState) -> tuple[int, int]:
        toppings = int(pizzas.SIZE[view.pizza])
        return max(_EASY_CARDS, toppings), _EASY_COST + (step_cost(ADD) if toppings > 2 else 0)
