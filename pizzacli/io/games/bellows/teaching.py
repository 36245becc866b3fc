"""The board game for a newcomer."""

from pizzacli.errors import listing
from pizzacli.games import bits
from pizzacli.games.bellows import codes, legal, towers, turn
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import ALL
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Names, Picture, Teaching, Tile
from pizzacli.io.games.bellows.notation import format_move
from pizzacli.io.games.bellows.scene import choices, scene
from pizzacli.io.games.tiles import card_tiles, pizza_tiles
from pizzacli.io.text import grammar


def primer(state: BellowsState) -> list[str]:
    when = "Then" if turn.rolls_first(state) else "Before you roll,"
    goals = {
        SECRET_RACE: "Be the first to make all seven of your hidden pizzas.",
        HUNGRY: "Together, fill the box with all ten slices. Make a pizza in every turn.",
    }
    return [
        goals.get(state.options.variant, "Be the first to have a slice of all ten toppings in your box."),
        "Roll the die, and move towers so that the line's sum grows by exactly that much:",
        "bring any towers to the line (+), and send at most one back (-).",
        f"{when} make any pizzas whose towers are on the line, for their slices.",
        "After a pizza comes a monkey card, which can change anything."
        if state.options.monkey_cards
        else "A die that is more than the storage's sum costs you slices.",
    ]


def task(state: BellowsState) -> str:
    if state.step == codes.MOVING:
        change = "shrinks" if towers.is_waste(state.line, state.die) else "grows"
        return f"Move towers so that the line {change} by {state.die}"
    return f"You {legal.task(state)}".rstrip(".")


def hints(line: Line) -> list[str]:
    (state, move), (_, final) = line[0], line[-1]
    if kind_of(move) != codes.MOVE or kind_of(final) != codes.MAKE:
        return []
    moved = listing(bits.members(first_of(move) | second_of(move)))
    return (
        [f"There is a way to line up {pizza_name(first_of(final))}.", f"Move these towers: {moved}."]
        if not state.monkey
        else []
    )


def brief(state: BellowsState, move: int, names: Names) -> str:
    """The towers and the new pizzas can be seen on the table."""
    return "" if kind_of(move) in (codes.STOP, codes.TURN, codes.DRAW, codes.DECLINE) else format_move(state, move)


def picture(state: BellowsState, names: Names) -> Picture:
    rows: Picture = [("Die", [Tile(str(state.die), 0)])] * state.has_die()
    rows += [
        ("Line", card_tiles(bits.members(state.line), "tower")),
        ("Storage", card_tiles(bits.members(ALL ^ state.line), "tower")),
        ("Pizzas", pizza_tiles(bits.members(state.face_up))),
    ]
    rows += [("Monkey card", [Tile(str(state.monkey), 0)])] * (state.monkey > 0)
    for seat in range(1 if state.is_cooperative() else state.players):
        own = state.seats[seat]
        rows.append(
            (
                grammar.sentence(f"{grammar.whose(names[seat])} box").rstrip("."),
                card_tiles(bits.members(own.box), "slice"),
            )
        )
        held = [
            *pizza_tiles(bits.members(own.secret.known)),
            *(Tile(f"card {card}", 0) for card in bits.members(own.kept)),
        ]
        rows += [("and holds", held)] * bool(held)
    return rows


TEACHING = Teaching[BellowsState](
    "Roll, move towers, and collect a slice of every topping.",
    primer,
    task,
    picture,
    scene,
    choices,
    {"monkey_cards": False, "max_turns": 30},
    hints,
    brief,
)
