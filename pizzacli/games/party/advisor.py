"""Pizza Party's plans, and its play in real time."""

import functools

from pizzacli.core.state import detail_of
from pizzacli.framework.advisor import Extras, RealTime, has_strange_pizzas
from pizzacli.games.party.io.explain import REASONS
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.advisor import operators_in, plan, reads, simplest_move
from pizzacli.games.party_basso.io.notation import way_of
from pizzacli.games.party_basso.rules.state import PASS


def _effort(state: PartyState, move: int) -> float:
    return 2.0 + min(way_of(state, detail_of(move)).calculation.cost, 120) / 12


EXTRAS = Extras(
    functools.partial(plan, usual_goal="fewest-cards"),
    example=simplest_move,
    real_time=RealTime(PASS, _effort),
    operators_in=operators_in,
    reasons=REASONS,
    reads=reads,
    has_strange_deck=has_strange_pizzas,
    score_means=lambda state: "points in the last round",
)
