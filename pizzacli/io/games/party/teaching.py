"""Pizza Party for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games.party.state import PartyState
from pizzacli.io.game import Teaching
from pizzacli.io.games.party.counting import count
from pizzacli.io.games.party.scene import scene
from pizzacli.io.games.party_basso.scene import choices
from pizzacli.io.games.party_basso.teaching import hints, task, which_cards


def primer(state: PartyState) -> list[str]:
    return [
        f"Make pizzas for points. Most points win a round; win {state.options.rounds_to_win} to win the game.",
        "A pizza's value is the sum of its toppings. Make it by a calculation, like 10/2.",
        which_cards(state),
        "An x is a fantasy card. It can be any number: write it like [5].",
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
)
