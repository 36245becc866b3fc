"""Master of Pizza for a newcomer."""

from collections.abc import Iterable

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.master.cards import KINDS, ORDERS, SIZES, card_kind, card_of
from pizzacli.games.master.state import TRICKS, MasterState
from pizzacli.io.game import Names, Picture, Teaching, Tile
from pizzacli.io.games.master.notation import order_names
from pizzacli.io.games.master.scene import choices, scene
from pizzacli.io.games.master.wording import spoken
from pizzacli.io.games.master.writing import trick_cards


def primer(state: MasterState) -> list[str]:
    return [
        f"Score the most points with your three hidden orders, in at most {state.options.rounds} rounds.",
        "Everyone plays any card. The highest card of the kind led takes the trick.",
        "Its cards go on the taker's stacks, by kind. Only a stack's top card counts,",
        "so a low card can spoil a good stack. After the last trick you may score",
        "one order: the sum of your top cards of its kinds.",
    ]


def task(state: MasterState) -> str:
    if state.step != TRICKS:
        return "Score one of your orders, or wait"
    return "Play any card" if state.trick_size else "Lead any card"


def picture(state: MasterState, names: Names) -> Picture:
    def tiles(cards: Iterable[int]) -> list[Tile]:
        return [Tile(spoken(state, card), _COLOURS[card_kind(card)]) for card in cards]

    mover = state.seats[state.to_move]
    rows: Picture = [("Trick", tiles(trick_cards(state))), ("Hand", tiles(bits.members(mover.hand)))]
    held = [mover.order(size) for size in range(SIZES) if mover.order(size) < ORDERS]
    rows.append(("Orders", [Tile(", ".join(order_names(order, state.options.kinds)), 0, "pizza") for order in held]))
    for seat in range(state.players):
        tops = [card_of(kind, state.top(seat, kind)) for kind in range(KINDS) if state.stacks[seat * KINDS + kind]]
        rows.append((f"{names[seat]}, {plural(state.score(seat), 'point')}", tiles(tops)))
    return [row for row in rows if row[1] or "," in row[0]]


_COLOURS = (1, 2, 3, 8, 9)
TEACHING = Teaching[MasterState](
    "Take the right tricks, and dodge the wrong ones.",
    primer,
    task,
    picture,
    scene,
    choices,
    {"hand_size": 8, "rounds": 3},
)
