"""Connects Pizza Basso to the search, and plays its bot `greedy`."""

from librt.random import Random

from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import SearchModel
from pizzacli.arithmetic import cardset
from pizzacli.core.state import encode
from pizzacli.games.basso import WEIGHTS
from pizzacli.games.basso.ai.evaluator import new_search_model
from pizzacli.games.basso.ai.events import BassoEventTracker
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.bots import PartyBassoAI
from pizzacli.games.party_basso.rules.state import MAKE, PASS

_EASY_CARDS = 4
_EASY_COST = 44  # The cost of one multiplication and two subtractions.


class BassoAI(PartyBassoAI[BassoState]):
    weights_folder = WEIGHTS

    def search_model(self, view: BassoState) -> SearchModel:
        return new_search_model(view)

    def event_tracker(self, view: BassoState) -> EventTracker:
        return BassoEventTracker(view)

    def greedy_move(self, view: BassoState, rng: Random) -> int:
        """Makes the pizza with the most cards, and among those with the most points."""
        ways = view.ways()
        for size in reversed(ways.sizes()):
            sets = list(ways.sets([size]))
            if sets:
                return encode(MAKE, max(sets, key=cardset.points))
        return PASS

    def easy_limits(self, view: BassoState) -> tuple[int, int]:
        return _EASY_CARDS, _EASY_COST
