"""Reads and writes the cards, orders and moves of Master of Pizza."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from pizzacli.core import bits
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.errors import AmbiguousMoveError, InputError, listing, quote, suggest
from pizzacli.games.master.rules.cards import (
    KINDS,
    ORDER_KINDS,
    SIZE_NAMES,
    SMALLEST_ORDER,
    UNKNOWN_CARD,
    VALUES,
    card_of,
    order_of,
    order_size,
)
from pizzacli.games.master.rules.state import DRAW, PLAY, SCORE, SHOW, WAIT, MasterState
from pizzacli.io.interfaces import Notation
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import fold

Kinds = Sequence[str]


def read_kind(value: Any, kinds: Kinds) -> int:
    """Reads a kind's name, in the singular or the plural. Its first letters are enough."""
    word = fold(value) if isinstance(value, str) else ""
    names = [fold(name) for name in kinds]
    for form in (word, word.removesuffix("s")):
        if form in names:
            return names.index(form)
    starts = [kind for kind, name in enumerate(names) if word and name.startswith(word)]
    if len(starts) > 1:
        raise AmbiguousMoveError(f"{quote(value)} could be {listing((kinds[kind] for kind in starts), 'or')}")
    if not starts:
        raise InputError(f"{quote(value)} is not a kind; {suggest(value, kinds)}")
    return starts[0]


def read_card(value: Any, kinds: Kinds) -> int:
    """Reads a card such as `olive7`, `o7`, `Olive 7`, `olive-7` or `7 olive`."""
    text = fold(value) if isinstance(value, str) else ""
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) != 1 or not (text.startswith(numbers[0]) or text.endswith(numbers[0])) or text == numbers[0]:
        raise InputError(f'{quote(value)} is not a card; write a kind and a value, like "{kinds[0]}7"')
    kind = read_kind(text.replace(numbers[0], "").strip(" _-"), kinds)
    number = fields.as_whole(numbers[0])
    if number is None or number >= VALUES:
        raise InputError(f"{quote(value)} is not a card; values run from 0 to {VALUES - 1}")
    return card_of(kind, number)


def read_order(value: Any, kinds: Kinds) -> int:
    """Reads an order from a list of kinds, or from text such as `olive+pepper+salami`."""
    names = re.split(r"[+,]", value) if isinstance(value, str) else value
    shown = fields.read_list(names, lambda name: read_kind(name, kinds))
    if len(set(shown)) < len(shown):
        raise InputError("an order shows each kind at most once; remove the repeat")
    if len(shown) < SMALLEST_ORDER:
        raise InputError(f"an order shows {SMALLEST_ORDER} to {KINDS} kinds, not {len(shown)}")
    return order_of(bits.mask_of(shown))


def read_typed_order(text: str, kinds: Kinds, size: int | None = None) -> int:
    """Reads an order as a user types it, where first letters will do and spaces may separate the kinds."""
    order = read_order(text if re.search("[+,]", text) else text.split(), kinds)
    if size is not None and order_size(order) != size:
        raise InputError(f"a {SIZE_NAMES[size]} order shows {size + SMALLEST_ORDER} kinds")
    return order


def order_names(order: int, kinds: Kinds) -> list[str]:
    return [kinds[kind] for kind in bits.members(ORDER_KINDS[order])]


def parse_move(state: MasterState, text: str) -> int:
    """Reads a move. The verb may be left out, first letters will do (`o7`, `score s`), and `pass` means `wait`."""
    kinds = state.options.kinds
    verb, _, rest = text.partition(" ")
    if text in ("wait", "w", "pass"):
        return WAIT
    if verb == "draw":
        return encode(DRAW, UNKNOWN_CARD if fields.is_unknown(rest) else read_card(rest, kinds))
    if verb == "show":
        return encode(SHOW, read_typed_order(rest, kinds))
    if verb == "play" or (verb != "score" and re.search("[0-9]", text)):
        return encode(PLAY, read_card(rest if verb == "play" else text, kinds))
    word = rest if verb == "score" else text
    for size, name in enumerate(SIZE_NAMES):
        if word and name.startswith(word):
            return encode(SCORE, size)
    raise InputError(
        f"name a size: {listing(SIZE_NAMES, 'or')}" if verb == "score" else state.why_illegal(encode(SHOW + 1, 0))
    )


class MasterNotation(Notation[MasterState]):
    chance_words = ("draw ", "show ")
    hidden_card_words = ("draw ?", "show ")

    def parse(self, state: MasterState, text: str) -> int:
        return parse_move(state, text)

    def format(self, state: MasterState, move: int) -> str:
        kind, detail = kind_of(move), detail_of(move)
        if kind in (PLAY, DRAW):
            return f"{'play' if kind == PLAY else 'draw'} {state.options.card_name(detail)}"
        if kind == SHOW:
            return f"show {'+'.join(order_names(detail, state.options.kinds))}"
        return f"score {SIZE_NAMES[detail]}" if kind == SCORE else "wait"

    def cache_key(self, state: MasterState) -> Hashable:
        return state.options.kinds

    def split_moves(self, text: str) -> list[str]:
        """Splits a line that lists the cards of a trick, such as "olive7 pepper3"."""
        pieces = re.split(r"[ ,]+", text.removeprefix("play "))
        return pieces if all(re.fullmatch(r"[^\W\d]+\d|pass|wait", piece) for piece in pieces) else []
