"""Pizza Basso for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Teaching
from pizzacli.io.games.basso.counting import count
from pizzacli.io.games.basso.scene import scene
from pizzacli.io.games.party_basso.scene import choices
from pizzacli.io.games.party_basso.teaching import hints, task, which_cards


def primer(state: BassoState) -> list[str]:
    options = state.options
    aim = f"{options.target} points win" if options.target else f"Win {options.rounds_to_win} rounds"
    return [
        f"Empty your hand first, and score the others' cards. {aim}.",
        "A pizza's value is the sum of its toppings. Make it by a calculation, like 10/2.",
        which_cards(state),
        "An x is a fantasy card. It can be any number: write it like [5].",
        "The cards that you use are gone. If you pass, you draw one more.",
    ]


def standing(state: BassoState, seat: int) -> str:
    return f"{plural(state.points[seat], 'point')}, {plural(state.rounds_won[seat], 'round')} won"


TEACHING = Teaching[BassoState](
    "Get rid of your cards by calculating with them.",
    primer,
    task,
    scene,
    choices,
    {"operators": "+-", "target": 30},
    hints,
    count=count,
    standing=standing,
)
