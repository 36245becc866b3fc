"""The flags and questions with which a user describes a table of the board game."""

from dataclasses import replace

from pizzacli.core import bits
from pizzacli.games.bellows.rules.codes import HUNGRY, SECRET_RACE
from pizzacli.games.bellows.rules.monkeys import ONE_LESS
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import FACES, HIGHEST_DIE
from pizzacli.io.schema import fields, table_fields, toppings
from pizzacli.io.schema.table_fields import Data, Scope, TableField, extra, never, switch


def _values(text: str, table: BellowsState) -> list[int]:
    return [toppings.read_topping(value) for value in table_fields.items(text)]


def _monkey_cards(text: str, table: BellowsState) -> list[int]:
    return [table_fields.count(card, table) for card in table_fields.items(text)]


def _is_hungry(table: BellowsState) -> bool:
    return table.options.variant == HUNGRY


def _has_monkeys(table: BellowsState) -> bool:
    return table.options.monkey_cards


def _has_secrets(table: BellowsState) -> bool:
    return table.options.secrets > 0


def _infer_die(data: Data, table: BellowsState) -> str:
    """Reads a die of 0 as 10, unless monkey card 4 may have made it 0. Returns a note if it does so."""
    is_kept = any(ONE_LESS in seat.get("kept", []) for seat in data["players"])
    if data.get("die") != 0 or (bits.has(table.options.monkeys, ONE_LESS) and not is_kept):
        return ""
    data["die"] = FACES
    return f"the 0 on the die is a {FACES}"


def _infer_step(data: Data, table: BellowsState) -> str:
    """Sets the step where the other answers imply it. The note that it returns is always empty."""
    if "step" in data or "monkey" in data:
        return ""
    if data.get("offered"):
        data["step"] = "keep"
    elif data.get("turn", 1) != 1 and "die" in data:
        data["step"] = "react"
    return ""


def _for_each(key: str, question: str, example: str, lowest: int, highest: int) -> TableField:
    """Returns a field that takes one whole number for each player, in games with monkey cards."""

    def read(text: str, table: BellowsState) -> int:
        return fields.read_whole(text, lowest, highest)

    return TableField(key, key, Scope.ALL, question, example, read, matters=never, applies=_has_monkeys)


_BOX = TableField(
    "box",
    "box",
    Scope.EACH,
    "Which slices are in {whose} box?",
    "1,2",
    _values,
    assumed="a box that was not given is empty",
)
FIELDS = (
    # In hungry the box comes first, as it tells whether fewer than four pizzas can be left.
    replace(_BOX, scope=Scope.TABLE, question="Which slices are in the box?", applies=_is_hungry),
    TableField(
        "pizzas",
        "pizzas",
        Scope.TABLE,
        "Which four pizzas lie face up?",
        "8,1+6,3+4,2+7",
        table_fields.pizzas,
        is_needed=True,
    ),
    TableField(
        "line", "line", Scope.TABLE, "Which towers are on the line?", "2,5", _values, assumed="the line is empty"
    ),
    TableField(
        "die",
        "die",
        Scope.TABLE,
        "What does the die count, if you have rolled? A printed 0 is 10.",
        "4",
        lambda text, table: fields.read_whole(text, 0, HIGHEST_DIE),
        infer=_infer_die,
    ),
    replace(_BOX, applies=lambda table: not _is_hungry(table)),
    TableField(
        "secret",
        "secret",
        Scope.OWN,
        "Which are your hidden pizzas?",
        "1+2,9",
        table_fields.pizzas,
        is_needed=True,
        applies=_has_secrets,
    ),
    TableField(
        "rivals",
        "secret",
        Scope.RIVALS,
        "How many hidden pizzas have the others left, in turn after you?",
        "3",
        table_fields.count,
        matters=lambda data, table, seat: table.options.variant == SECRET_RACE,
        applies=_has_secrets,
    ),
    TableField(
        "kept",
        "kept",
        Scope.EACH,
        "Which kept monkey cards lie in front of {who}?",
        "3,27",
        _monkey_cards,
        applies=_has_monkeys,
    ),
    extra(
        "step",
        "What comes next, if not the roll? Say make if the towers have moved already.",
        "make",
        table_fields.word,
        infer=_infer_step,
    ),
    extra("monkey", "Which monkey card has just been drawn?", "12", table_fields.count, applies=_has_monkeys),
    extra("used_monkey_cards", "Which monkey cards have gone?", "4,12", _monkey_cards, applies=_has_monkeys),
    extra("direction", "Which way does play run?", "anticlockwise", table_fields.word, applies=_has_monkeys),
    _for_each("skips", "How many rolls must each player skip? Start with yourself.", "0,1", 0, 100),
    table_fields.USED_PIZZAS,
    table_fields.PIZZA_PILE,
    table_fields.PIZZAS_OUT,
    table_fields.TURN,
    replace(extra("turns", "How many turns have been played?", "30", table_fields.count), flag="turns-played"),
    extra("extra_turns", "How many extra turns have been earned in this turn?", "1", table_fields.count),
    switch("made", "Has a pizza been made in this turn, with no monkey card drawn for it yet?"),
    switch("early", "Has monkey card 30 been played in this turn?", applies=_has_monkeys),
    switch("rolled", "Is this turn's rolling over?"),
    extra(
        "second_roll",
        "After monkey card 5, is the second roll still to come (due), or is this it (now)?",
        "due",
        table_fields.word,
        applies=_has_monkeys,
    ),
    switch("moved", "Did the first of two rolls give a move?"),
    switch("traded", "Have slices been traded in this turn?", applies=lambda table: table.options.slice_trade),
    switch("changed", "Has a hidden pizza been changed in this turn?", applies=_has_secrets),
    extra("offered", "Which pizzas have you drawn for a change?", "1+3,9", table_fields.pizzas, applies=_has_secrets),
    extra(
        "under_deck", "Which pizzas were put under the deck?", "1+3,?", table_fields.hidden_pizzas, applies=_has_secrets
    ),
    extra(
        "then",
        "What follows your pick of a slice: a new pizza (turn), a hidden one (draw), or more pizzas (make)?",
        "make",
        table_fields.word,
    ),
    _for_each(
        "due", "How many slices must each player still gain, or lose, for the monkey card?", "1,-1", -FACES, FACES
    ),
    _for_each("takes", "Which slice has each player picked for monkey card 31? Give 0 for none.", "0,7", 0, FACES),
    switch("started", "Has any pizza been made yet?", applies=_is_hungry),
)
