"""The board game's tips, and the tables of what its slices and monkey cards are worth."""

from typing import Any

from pizzacli.core import bits, pizzas
from pizzacli.core.state import detail_of, kind_of
from pizzacli.framework.tips import TipBook, prefer
from pizzacli.games.bellows import FOLDER
from pizzacli.games.bellows.rules import codes, monkeys, towers
from pizzacli.games.bellows.rules.codes import GIVE, LOSE, MAKE, MOVE, SLICE, STOP, TAKE, first_of, second_of
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import ALL, COUNT, TOTAL
from pizzacli.io.schema.toppings import NAMES
from pizzacli.io.text import layout

_BOX_CARDS = (monkeys.BOXES_CLOCKWISE, monkeys.BOXES_ANTICLOCKWISE, monkeys.TRADE_BOXES)
_BAD_CARDS = (monkeys.SKIP, monkeys.LOSE_ALL)
_GOOD_CARDS = (monkeys.ANOTHER_TURN, monkeys.FILL_LINE, monkeys.GAIN_TWO)


def _worth_tables(measures: dict[str, Any]) -> list[str]:
    """Returns the paragraphs and tables that show the measured worth of each slice and each monkey card."""

    def worth(row: dict[str, Any]) -> list[str]:
        return [f"{row['points']:+.1f}", f"±{row['margin']:.1f}"]

    slices = [[row["slice"], NAMES[row["slice"]], *worth(row)] for row in measures["slices"]]
    cards = [
        [row["card"], monkeys.CARDS[row["card"]].text, *worth(row), *(f"{row[key]:+}" for key in ("behind", "ahead"))]
        for row in sorted(measures["monkey_cards"], key=lambda row: -row["points"])
    ]
    return [
        layout.bold("What a slice is worth"),
        layout.wrap("How many more games in 100 you win with it in your box than without it."),
        layout.table(slices, ["", "slice", "points", "margin"], "rlrr"),
        layout.bold("What a monkey card is worth"),
        layout.wrap(
            "Your chance on drawing it, less your chance with no card: on average, and roughly when you have fewer "
            "or more slices than your rival."
        ),
        layout.table(cards, ["", "card", "points", "margin", "behind", "ahead"], "rlrrrr", [None, 36, *[None] * 4]),
    ]


BOOK = TipBook(FOLDER / "tips.json", holds=lambda view: view.options.variant == codes.BASIC, appendix=_worth_tables)


def _line_after(view: BellowsState, move: int) -> int:
    return view.line ^ first_of(move) ^ second_of(move)


def _box_after_roll(view: BellowsState, die: int, line: int) -> int:
    """Returns the roller's box after a move that leaves this line, without the slices that waste costs."""
    return view.box_owner(view.turn).box & ~(view.line & ~line if towers.is_waste(view.line, die) else 0)


def _with_pizza(box: int, pizza: int) -> int:
    """Returns the box after making a pizza. A heart pizza also adds the highest missing slice."""
    box |= pizzas.MASK[pizza]
    return box | bits.bit(bits.highest(ALL ^ box)) if pizzas.is_heart(pizza) and box != ALL else box


def _best_total(line: int, box: int, choice: list[int]) -> int:
    """Returns the highest sum that the slices in the box can reach by making some of these pizzas."""
    ready = [pizza for pizza in choice if towers.is_lined_up(pizza, line)]
    return max([TOTAL[box], *(_best_total(line ^ pizzas.MASK[p], _with_pizza(box, p), ready) for p in ready)])


def _new_slices(view: BellowsState, die: int) -> int:
    """Returns the most slices that the roller can gain with this die."""
    held = COUNT[view.box_owner(view.turn).box]
    lines = towers.lines_after(view.line, die)
    most = (most_slices(line, _box_after_roll(view, die, line), view.face_up, 0) for line in lines)
    return max(most, default=held) - held


@BOOK.tip(
    "Go for the new slices that add up to most",
    "Move the towers and make pizzas so that the numbers of your new slices give the highest sum: a 9 beats a "
    "1, a 2 and a 3 together. Low slices are on many pizzas, and come by themselves.",
)
def high_sum(view: BellowsState, moves: list[int]) -> list[int]:
    box, choice = view.box_owner(view.turn).box, bits.members(view.makeable(view.turn))

    def total(move: int) -> int:
        if kind_of(move) == MOVE:
            line = _line_after(view, move)
            return _best_total(line, _box_after_roll(view, view.die, line), choice)
        pizza = detail_of(move)
        return (
            TOTAL[box] if move == STOP else _best_total(view.line ^ pizzas.MASK[pizza], _with_pizza(box, pizza), choice)
        )

    return [] if view.monkey else prefer(moves, [MOVE, MAKE, STOP], total)


@BOOK.tip(
    "Pick the highest slice, and give up the lowest",
    "Do so whenever a heart pizza or a monkey card lets you choose. The fish is on one pizza of the 42, "
    "the olive on 19.",
)
def pick_high(view: BellowsState, moves: list[int]) -> list[int]:
    return prefer(prefer(moves, [SLICE, TAKE], first_of), [LOSE, GIVE], lambda move: -first_of(move))


@BOOK.tip(
    "Make a pizza even if it brings no new slice",
    "It takes the pizza and its towers away from the next player, and most monkey cards help you or do no harm.",
)
def make_anyway(view: BellowsState, moves: list[int]) -> list[int]:
    def makes(move: int) -> bool:
        if kind_of(move) != MOVE:
            return move != STOP
        return any(towers.is_lined_up(pizza, _line_after(view, move)) for pizza in bits.members(view.face_up))

    return [] if view.monkey else prefer(moves, [MOVE, MAKE, STOP], makes)


@BOOK.tip(
    "Keep the next player's towers off the line",
    "Look at the pizzas that would bring them a new slice. Leave as few of those as you can with all their "
    "towers on the line, or all but one.",
)
def block(view: BellowsState, moves: list[int]) -> list[int]:
    box = view.box_owner(view.seat_from(view.turn, 1)).box
    wanted = [pizzas.MASK[pizza] for pizza in bits.members(view.face_up) if _with_pizza(box, pizza) != box]
    return prefer(moves, [MOVE], lambda move: -sum(COUNT[mask & ~_line_after(view, move)] <= 1 for mask in wanted))


@BOOK.tip(
    "Play a kept card only when it wins a slice",
    "Change a roll with card 3 or 4 if that gains you a slice, or costs a rival one. Play card 5 when your own "
    "roll brings no slice, and card 30 when the line already makes a pizza with a new slice.",
)
def time_cards(view: BellowsState, moves: list[int]) -> list[int]:
    def gain(move: int) -> float:
        card, is_own = detail_of(move), view.to_move == view.turn
        if move == codes.DECLINE:
            return 0.5
        if card == monkeys.MAKE_EARLY:
            box = view.box_owner(view.turn).box
            return int(most_slices(view.line, box, view.face_up, 0) - COUNT[box])
        now = _new_slices(view, view.die)
        if card == monkeys.SECOND_ROLL:
            return is_own and now <= 0
        change = _new_slices(view, view.die + (1 if card == monkeys.ONE_MORE else -1)) - now
        return change if is_own else -change

    return prefer(moves, [codes.PLAY, codes.DECLINE], gain) if codes.DECLINE in moves and not view.monkey else []


@BOOK.tip(
    "Save card 27 for a big blow",
    "Cancel only these: your own loss of a roll or of all slices; a rival's card 1, 15 or 32; and a change of "
    "boxes when you are two slices ahead.",
)
def cancel(view: BellowsState, moves: list[int]) -> list[int]:
    if view.step != codes.REACTING or not view.monkey:
        return []
    lead = view.score(view.to_move) - max(view.score(seat) for seat in range(view.players) if seat != view.to_move)
    hurts = _BAD_CARDS if view.to_move == view.turn else _GOOD_CARDS
    is_blow = view.monkey in hurts or (view.monkey in _BOX_CARDS and lead >= 2)
    return [move for move in moves if (move != codes.DECLINE) == is_blow]
