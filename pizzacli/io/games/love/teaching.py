"""Pizza Love for a newcomer."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.love import moves
from pizzacli.games.love.moves import EXCHANGE, GIFT, GIVING, MAKE, PLACING, STORE, SWAP
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, detail_of, kind_of
from pizzacli.games.toppings import card_name, card_names
from pizzacli.io.game import Names, Picture, Teaching
from pizzacli.io.games.love import drawing
from pizzacli.io.games.love.scene import choices, scene
from pizzacli.io.games.tiles import card_tiles, hand_tiles, pizza_tiles
from pizzacli.io.text import grammar


def primer(state: LoveState) -> list[str]:
    return [
        "Be the first to get rid of all your pizzas. In your turn, in any order:",
        "- make: lay down your pizza's own toppings, from your hand and your slots' tops;",
        "- exchange: trade top cards with a rival, if both sides make the same number;",
        "- swap: trade your pizza for the one in the middle, once a turn.",
        "End your turn with store: put one card from your hand on one of your four slots.",
    ]


def task(state: LoveState) -> str:
    if state.step == PLACING:
        return f"Put each card that you got ({card_names(state.to_place)}) on a slot"
    return (
        "Give your next pizza to another seat"
        if state.step == GIVING
        else "Make, exchange or swap, or store a card to end"
    )


def hints(line: Line) -> list[str]:
    (state, move), (last, final) = line[0], line[-1]
    if kind_of(move) != EXCHANGE or kind_of(final) != MAKE:
        return []
    taken = state.storage.group(moves.partner_of(move), moves.their_slots(move))
    return [
        f"Exchanging gives you a way to make {pizza_name(last.pizza[last.to_move])}.",
        f"First exchange for these cards: {card_names(taken)}.",
    ]


def brief(state: LoveState, move: int, names: Names) -> str:
    """Where the cards were placed can be seen on the table."""
    kind, detail = kind_of(move), detail_of(move)
    if kind == EXCHANGE:
        partner = moves.partner_of(move)
        given, taken = (
            state.storage.group(state.to_move, moves.own_slots(move)),
            state.storage.group(partner, moves.their_slots(move)),
        )
        return f"{card_names(given)} for {grammar.whose(names[partner])} {card_names(taken)}".replace(", ", ",")
    if kind == MAKE:
        return f"made {pizza_name(state.pizza[state.to_move])}"
    if kind == GIFT:
        return f"gift to {names[detail]}"
    return f"stored {card_name(moves.card_put(move))}" if kind == STORE else "swapped" if kind == SWAP else ""


def picture(state: LoveState, names: Names) -> Picture:
    rows: Picture = [("Exchange pizza", pizza_tiles([state.exchange_pizza]))]
    for seat, hand in enumerate(state.hands):
        rows.append(
            (
                f"{names[seat]}, {plural(state.score(seat), 'pizza')} left",
                [*pizza_tiles([state.pizza[seat]]), *hand_tiles(hand)],
            )
        )
        rows += [
            (f"slot {slot + 1}, top card last", card_tiles(state.storage.cards(seat * SLOTS + slot)))
            for slot in bits.members(state.storage.filled(seat))
        ]
    return rows + [("To place", card_tiles(cardset.unpack(state.to_place)))] * bool(state.to_place)


TEACHING = Teaching[LoveState](
    "Collect the toppings of your pizzas by clever exchanges.",
    primer,
    task,
    picture,
    scene,
    choices,
    {"operators": "+-"},
    hints,
    brief,
    drawing.compact,
)
