"""Pizza Basso for a newcomer."""

from pizzacli.errors import plural
from pizzacli.games.basso.io.render import count, scene
from pizzacli.games.basso.rules.state import BassoState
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


def primer(state: BassoState) -> list[str]:
    options = state.options
    aim = f"{options.target} points win" if options.target else f"Win {plural(options.rounds_to_win, 'round')}"
    turning = ". If all pass, a new pizza is turned" if options.turn_when_all_pass else ""
    return [
        f"Empty your hand first, and score the others' cards. {aim}.",
        how_to_make(state),
        which_cards(state),
        "An x is a fantasy card. It can be any number: just write x in your sum.",
        f"The cards that you use are gone. If you pass, you draw one more{turning}.",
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
    is_sum=is_sum,
    is_sum_due=is_sum_due,
    effort=effort,
    example=example,
    on_paper=on_paper,
)
