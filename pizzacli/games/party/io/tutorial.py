"""Pizza Party for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games.party.io.render import count, scene
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.io.render import choices
from pizzacli.games.party_basso.io.tutorial import (
    effort,
    example,
    hints,
    how_to_make,
    is_sum,
    is_sum_due,
    on_paper,
    task,
    which_cards,
)
from pizzacli.io.interfaces import Teaching


def primer(state: PartyState) -> list[str]:
    rounds = state.options.rounds_to_win
    prize = "the game" if rounds == 1 else f"a round, and {rounds} rounds the game"
    return [
        f"Make pizzas for points. The most points win {prize}.",
        how_to_make(state),
        which_cards(state),
        "An x is a fantasy card. It can be any number: just write x in your sum.",
        "You draw back up to five cards. If all pass, the next pizza is worth both.",
    ]


def standing(state: PartyState, seat: int) -> str:
    return f"{plural(state.rounds_won[seat], 'round')} won"


TEACHING = Teaching[PartyState](
    "Be the first to find a calculation for the pizza.",
    primer,
    task,
    scene,
    choices,
    {"operators": "+-", "rounds_to_win": 1},
    hints,
    count=count,
    standing=standing,
    is_sum=is_sum,
    is_sum_due=is_sum_due,
    effort=effort,
    example=example,
    on_paper=lambda state: [*on_paper(state), "A pizza scores 1 point, or 2 with a ♥. In turns, you make it or pass."],
)
