"""Master of Pizza for a newcomer."""

from pizzacli.games import bits
from pizzacli.games.master.cards import card_kind, card_value
from pizzacli.games.master.state import TRICKS, MasterState
from pizzacli.io.game import Teaching
from pizzacli.io.games.master.counting import count
from pizzacli.io.games.master.lessons import lessons
from pizzacli.io.games.master.scene import choices, scene


def primer(state: MasterState) -> list[str]:
    return [
        f"Score the most points with your three hidden orders, in at most {state.options.rounds} rounds.",
        "Everyone plays any card. The highest card of the kind led takes the trick.",
        "Its cards go on the taker's stacks, by kind, and a low card can spoil a stack.",
        "After the last trick you may score one order: the sum of your stacks' top cards",
        "of its kinds. Once someone has scored all three, that round is the last.",
    ]


def task(state: MasterState) -> str:
    if state.step != TRICKS:
        return "Score one of your orders, or wait"
    return "Play any card" if state.trick_size else "Lead any card"


def example(state: MasterState) -> str:
    card = bits.lowest(~state.seats[state.to_move].hand)
    return f"play {state.options.kinds[card_kind(card)]}{card_value(card)}, if you held it" * (state.step == TRICKS)


TEACHING = Teaching[MasterState](
    "Take the right tricks, and dodge the wrong ones.",
    primer,
    task,
    scene,
    choices,
    {"hand_size": 8, "rounds": 3},
    lessons=lessons,
    count=count,
    example=example,
)
