"""Reads and writes the texts of the board game's moves."""

import re
from collections.abc import Sequence

from pizzacli.core import bits
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import encode, kind_of
from pizzacli.errors import IllegalMoveError, InputError, listing, quote
from pizzacli.games.bellows.rules import codes, monkeys
from pizzacli.games.bellows.rules.codes import UNKNOWN_PIZZA, first_of, pair, second_of
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import COUNT, FACES
from pizzacli.io.interfaces import Notation
from pizzacli.io.schema import fields, toppings
from pizzacli.io.schema.common import read_seat_number

_VERBS = (
    *("move", "pass", "make", "stop", "slice", "lose", "play", "decline", "trade", "give", "swap", "take"),
    *("change", "keep", "roll", "monkey", "turn", "draw"),
)  # indexed by the kind of move
_BARE = (codes.PASS, codes.STOP, codes.DECLINE)
_OF_A_PIZZA = (codes.MAKE, codes.KEEP, codes.TURN, codes.DRAW)
_AROUND_A_SLICE = re.compile(r"\b(the|your|my|and|slices?|towers?|pizza)\b|(?<=[a-z]) \(\d+\)")  # "the ham slice (9)"
_AROUND_TOWERS = re.compile(r":.*|\b(to )?(the )?(line|storage)\b|\b(the|and|towers?|back)\b")
_DIRECTIONS = {"bring": "+", "send": "-"}
_PAIR_WORDS = {codes.TRADE: ("for", "9 for 4+5"), codes.GIVE: ("to", "9 to 2"), codes.CHANGE: ("paying", "")}
_NUMBERS = re.compile(r"(with )?[-+ ,0-9]+( (to|for) [-+ ,0-9]+)?")  # A move without its verb, such as "9 to 2".
_ROLLING = re.compile(r"(roll|throw)( the)?( die| dice)?|r")


def values_text(values: int) -> str:
    return "+".join(map(str, bits.members(values)))


def pizza_text(pizza: int) -> str:
    return "?" if pizza == UNKNOWN_PIZZA else pizza_name(pizza)


def pizzas_text(chosen: Sequence[int]) -> str:
    return f"the pizza{'s' if len(chosen) > 1 else ''} {listing(map(pizza_name, chosen))}"


def slice_text(value: int) -> str:
    return f"the {toppings.NAMES[value]} slice ({value})"


def slices_text(values: int) -> str:
    return f"slice{'s' if COUNT[values] > 1 else ''} {listing(bits.members(values))}"


def format_move(state: BellowsState, move: int) -> str:
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    if kind == codes.MOVE:
        parts = [*(f"+{tower}" for tower in bits.members(first)), *(f"-{tower}" for tower in bits.members(second))]
    elif kind == codes.TRADE:
        parts = [values_text(first), "for", values_text(second)]
    elif kind == codes.GIVE:
        parts = [str(first), "to", str(second + 1)]
    elif kind == codes.CHANGE:
        parts = [pizza_text(first), *(["paying", str(second)] if second else [])]
    elif kind in _OF_A_PIZZA:
        parts = [pizza_text(first)]
    else:
        parts = [] if kind in _BARE else [str(first + (kind == codes.SWAP))]
    return " ".join([_VERBS[kind], *parts])


def _read_bare_roll(state: BellowsState) -> int:
    """Returns the move that a bare "roll" stands for, which is the one that goes on to the roll, or raises an error."""
    if state.step in (codes.STARTING, codes.TRADING) and not (state.step == codes.STARTING and state.options.secrets):
        return codes.DECLINE
    if state.step == codes.MAKING and not state.rolled:
        return codes.STOP
    if state.step == codes.ROLLING:
        raise InputError('say what the die shows, like "roll 7"')
    rolled = f"the die is rolled already, and shows {state.die}" if state.has_die() else "no roll is due"
    raise IllegalMoveError(f"{rolled}: {state.why_illegal(encode(len(_VERBS), 0))}")


def _read_pizza(text: str) -> int:
    return toppings.read_pizza(_AROUND_A_SLICE.sub("", text))


def _names_toppings(text: str) -> bool:
    try:
        return bool([toppings.read_topping(word) for word in toppings.split(_AROUND_A_SLICE.sub("", text))])
    except InputError:
        return False


def _verb_for_numbers(state: BellowsState) -> str:
    """Returns the verb that is meant when a player types only numbers or toppings."""
    kinds = {kind_of(move) for move in state.legal_moves()} - {*_BARE, codes.CHANGE}
    return "make" if state.step == codes.MAKING else _VERBS[kinds.pop()] if len(kinds) == 1 else "move"


def _read_hidden(text: str) -> int:
    return UNKNOWN_PIZZA if fields.is_unknown(text) else toppings.read_pizza(text)


def read_values(items: object) -> int:
    """Reads a list of toppings as a bit set. Raises InputError if one is repeated."""
    values = fields.read_list(items, toppings.read_topping)
    repeated = [value for value in values if values.count(value) > 1] if len(set(values)) < len(values) else []
    if repeated:
        raise InputError(f"there is only one {repeated[0]} here; remove the repeat")
    return bits.mask_of(values)


def _read_towers(state: BellowsState, text: str) -> int:
    """Reads a move of towers. If no tower has a sign or a verb, each goes to the other side."""
    words = _AROUND_TOWERS.sub("", text).replace("blue cheese", "4")
    terms = re.findall(r"([+-]?) ?([^\s,+-]+)|([+-])", words)
    signs, direction = [], ""
    for sign, name, _ in terms:
        direction = _DIRECTIONS.get(name, direction)
        if name not in _DIRECTIONS:
            signs.append((direction or sign, name))
    if not signs or any(stray for _, _, stray in terms):
        raise InputError(f"{quote(text)} names no towers; write + for those to the line, - for those to the storage")
    moved = read_values([name for _, name in signs])
    sent = read_values([name for sign, name in signs if sign == "-"])
    if not any(sign for sign, _ in signs):
        sent = moved & state.line
    return pair(codes.MOVE, moved ^ sent, sent)


def _read_pair(state: BellowsState, kind: int, text: str) -> int:
    word, example = _PAIR_WORDS[kind]
    first, found, second = text.partition(f" {word} ")
    if kind == codes.CHANGE:
        return pair(kind, _read_hidden(first), toppings.read_topping(second) if found else 0)
    if not found:
        raise InputError(f'write it like "{_VERBS[kind]} {example}"')
    if kind == codes.GIVE:
        return pair(kind, toppings.read_topping(first), read_seat_number(second, state.players))
    return pair(kind, read_values(toppings.split(first)), read_values(toppings.split(second)))


class BellowsNotation(Notation[BellowsState]):
    chance_words = ("roll ", "monkey ", "turn ", "draw ")
    hidden_card_words = ("draw ?", "show ")
    pass_text = "pass"

    def parse(self, state: BellowsState, text: str) -> int:
        """Also accepts towers without a verb (`2+7-6`), toppings by name, and `pass` or `no` for `decline`."""
        text = re.sub("[\u2010-\u2014\u2212]", "-", text)
        verb, _, rest = text.partition(" ")
        if _ROLLING.fullmatch(text):
            return _read_bare_roll(state)
        if verb in _DIRECTIONS:
            verb, rest = "move", text
        elif _NUMBERS.fullmatch(text) or (verb not in _VERBS and _names_toppings(re.sub("[-+]", " ", text))):
            verb, rest = _verb_for_numbers(state), text
        if verb in ("take", "slice") and (asked := _verb_for_numbers(state)) in ("take", "slice"):
            verb = asked
        if verb == "no" or (verb == "pass" and state.step in (codes.STARTING, codes.TRADING, codes.REACTING)):
            verb = "decline"
        if verb not in _VERBS:
            raise InputError(state.why_illegal(encode(len(_VERBS), 0)))
        kind = _VERBS.index(verb)
        if kind in _BARE:
            if rest:
                raise InputError(f"{verb} takes nothing after it")
            return kind
        if kind == codes.MOVE:
            return _read_towers(state, rest)
        if kind in (codes.TRADE, codes.GIVE, codes.CHANGE):
            return _read_pair(state, kind, rest)
        if kind in _OF_A_PIZZA:
            return encode(kind, _read_hidden(rest) if kind in (codes.KEEP, codes.DRAW) else _read_pizza(rest))
        if kind == codes.SWAP:
            return encode(kind, read_seat_number(rest.removeprefix("with "), state.players))
        if kind == codes.ROLL and fields.as_whole(rest) == 0:
            return encode(kind, FACES)  # many dice print their 10 as 0
        if kind in (codes.ROLL, codes.PLAY, codes.MONKEY):
            return encode(kind, fields.read_whole(rest, 1, FACES if kind == codes.ROLL else len(monkeys.CARDS)))
        named = toppings.split(_AROUND_A_SLICE.sub("", rest))
        if len(named) > 1 and _names_toppings(rest):
            raise InputError("name one slice at a time")
        return encode(kind, toppings.read_topping(named[0] if len(named) == 1 else rest))

    def format(self, state: BellowsState, move: int) -> str:
        return format_move(state, move)
