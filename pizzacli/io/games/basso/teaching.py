"""Pizza Basso for a newcomer."""

from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Teaching
from pizzacli.io.games.basso.scene import scene
from pizzacli.io.games.party_basso.scene import choices
from pizzacli.io.games.party_basso.teaching import hints, picture, task, which_cards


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


TEACHING = Teaching[BassoState](
    "Get rid of your cards by calculating with them.",
    primer,
    task,
    picture,
    scene,
    choices,
    {"operators": "+-", "target": 30},
    hints,
)
