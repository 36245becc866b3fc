"""Reads the moves of Pizza Love by their cards: `7 = 3+4`, `give 7 for 3 and 4`, `put 7 on 1`, `make 3+6`.

It reads all that `wording.format_spoken` and `wording.instruction` write.
"""

import re
from collections import Counter
from dataclasses import dataclass

from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.operators import number_text
from pizzacli.arithmetic.parser import ParsedCalculation, parse
from pizzacli.core import bits
from pizzacli.core.pizzas import TOPPINGS, pizza_name
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import AmbiguousMoveError, IllegalMoveError, InputError, listing, quote
from pizzacli.games.love.io import slot_notation
from pizzacli.games.love.io.refusals import still_needed
from pizzacli.games.love.io.turns import end_of, sorted_stacks
from pizzacli.games.love.io.tutorial import example_exchange
from pizzacli.games.love.io.wording import HAND, Placed, cards_used, faces, format_spoken, makings, tops
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, END, EXCHANGE, GIFT, GIVING, MAKE, PLACE, PLACING, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.common import read_seat_number, seat_called
from pizzacli.io.schema.toppings import read_card, read_pizza, split

_MOST_OFFERED = 4
_FILLERS = re.compile(r"\b(?:my|your|their|his|her|the|an?)\b ?")
_PLACE = re.compile(r" ?(\()?(?:\b(?:from|in|on|of) )?(?:\bslot ?([0-9]+)|\bhand)\b(?(1)\))")
_BY_SLOTS = re.compile(r"\S+ [s0-9 ,+]+ (?:with|for) (.+?) ?:[s0-9 ,+]+")
_AROUND_AN_ANSWER = {"on", "onto", "in", "from", "with", "to", "and", "slot", "slots", "the", "my", "an", "one"}
_GIVING = ("give", "trade", "exchange", "swap")
_TAKING = ("take", "get")


def parse_spoken(state: LoveState, text: str, names: Names, answer: str = "") -> int | None:
    """Returns the move that a text means, or None if the text is one for `slot_notation` to read.

    If the text can mean several moves, the user's `answer` to the question about it chooses among them.
    """
    meant = fitting_moves(state, text, names, answer)
    if len(meant) < 2:
        return meant[0] if meant else None
    outcomes = [_outcome(state, move) for move in meant]
    different = [move for index, move in enumerate(meant) if outcomes.index(outcomes[index]) == index]
    if len(different) > 1:
        raise AmbiguousMoveError(_question(state, different, names))
    return different[0]


def fitting_moves(state: LoveState, text: str, names: Names, answer: str) -> list[int]:
    """Returns all the moves that fit a text and an answer, even those that differ only in which slot is which."""
    meant = _moves_meant(state, re.sub(r"^i | ?\.$", "", text.replace("\u2019", "'")).replace(" equals ", " = "), names)
    return _fitting_answer(state, meant, answer, names) if answer else meant


def _moves_meant(state: LoveState, text: str, names: Names) -> list[int]:
    word, _, rest = text.partition(" ")
    verb = word if word in (*_GIVING, *_TAKING, "put") else slot_notation.verb_of(word)
    if implied := _implied_verb(state, text, verb, names):
        is_slot = implied == "put" and re.fullmatch("[1-4]", text) and len(set(cardset.unpack(state.to_place))) == 1
        verb, rest = implied, f"on {text}" if is_slot else text
    if verb == "make":
        return [] if slot_notation.names_places(rest) else _making(state, rest)
    if verb in ("put", "place", "store"):
        is_placing = verb == "place" or (verb == "put" and state.step == PLACING)
        return _putting(state, PLACE if is_placing else STORE, rest)
    if verb == "gift" or (verb == "give" and (state.step == GIVING or "pizza" in rest.split())):
        return _gift(state, rest, names)
    if verb == "swap" and (not rest or re.search(r"\bpizzas?\b", rest)):
        return [SWAP]
    if verb == "end":
        return [END] if _FILLERS.sub("", rest) == "turn" else []
    by_slots = _BY_SLOTS.fullmatch(text)
    if verb == "exchange" and by_slots and (by_slots[1].isdigit() or seat_called(by_slots[1], names) is not None):
        return []
    if verb in (*_GIVING, *_TAKING):
        return _exchange(state, rest, verb in _TAKING, names)
    return _exchange(state, text, False, names) if not verb and re.search("=| for ", text) else []


def _implied_verb(state: LoveState, text: str, verb: str, names: Names) -> str:
    """Returns the verb that a text can do without, because only one kind of move fits it, or else ""."""
    if state.step == GIVING and (text.isdigit() or seat_called(text.removeprefix("to "), names) is not None):
        return "gift"
    if verb or not text or re.search("=| for ", text):
        return ""
    if state.step == PLACING:
        return "put"
    return "store" if state.step == ACTING and re.search(r". (on|onto|in|into) ", text) else ""


def _check_acting(state: LoveState) -> None:
    if state.step != ACTING or state.storage.unknown_tops:
        raise IllegalMoveError(state.why_illegal(END))


def _outcome(state: LoveState, move: int) -> object:
    """Returns a key that is equal for moves between which the player need not choose."""
    after = end_of([(state, move)])
    partner = moves.partner_of(move) if kind_of(move) == EXCHANGE else None
    return sorted_stacks(after), list(after.pile), after.hands[state.to_move].cards, partner


def _question(state: LoveState, meant: list[int], names: Names) -> str:
    """Asks which of several moves of one kind is meant."""
    kind = kind_of(meant[0])
    offered = [f'"{format_spoken(state, move, names)}"' for move in meant[:_MOST_OFFERED]]
    if kind in (PLACE, STORE):
        return f"on which slot? Give its number, as in {offered[0]}"
    if len(meant) > len(offered):
        offered.append("the like")
    question = {GIFT: "to whom?", MAKE: "which cards?"}.get(kind, "from which slot?")
    if kind == EXCHANGE and len({moves.partner_of(move) for move in meant}) > 1:
        question = "with whom?"
    return f"{question} Say {listing(offered, 'or')}"


def _details(state: LoveState, move: int) -> set[tuple[object, str]]:
    """Returns what a move uses, as pairs of a thing and a word by which an answer may name it."""
    kind, seat = kind_of(move), state.to_move
    if kind in (PLACE, STORE):
        slot = moves.slot_put(move)
        is_filled = bits.has(state.storage.filled(seat), slot)
        return {(slot, word) for word in (str(slot + 1), *(() if is_filled else ("empty", "free")))}
    if kind == MAKE:
        used = cards_used(state, move)
        places = {((card, slot), "hand" if slot == HAND else f"slot {slot + 1}") for card, slot in used}
        return {*places, *((card, card_name(card)) for card, _ in used)}
    if kind == EXCHANGE:
        sides = [("own", moves.own_slots(move)), ("theirs", moves.their_slots(move))]
        return {(side, str(slot + 1)) for side, slots in sides for slot in bits.members(slots)}
    return set()


def _fitting_answer(state: LoveState, meant: list[int], answer: str, names: Names) -> list[int]:
    """Returns the moves that fit the answers to `_question`, which are separated by semicolons.

    Raises InputError if none does.
    """
    for part in answer.split(";"):
        seats = {move: detail_of(move) if kind_of(move) == GIFT else moves.partner_of(move) for move in meant}
        if meant and kind_of(meant[0]) in (GIFT, EXCHANGE) and len(set(seats.values())) > 1:
            seat = _read_seat(state, re.sub("^(to|with|from) ", "", part), names)
            meant = [move for move in meant if seats[move] == seat]
            continue
        details = {move: _details(state, move) for move in meant}
        shared = set.intersection(*details.values()) if meant else set()
        is_making = any(kind_of(move) == MAKE for move in meant)
        words = set(re.findall(r"slot \d|\w+" if is_making else r"\w+", part)) - _AROUND_AN_ANSWER
        # An answer names what sets a move apart. It may also repeat what all the moves share.
        telling = [move for move in meant if words and words <= {word for _, word in details[move] - shared}]
        meant = telling or [move for move in meant if words and words <= {word for _, word in details[move]}]
    if not meant:
        raise InputError(f"{quote(answer)} does not answer the question")
    return meant


def _read_seat(state: LoveState, text: str, names: Names) -> int:
    seat = None if text.isdigit() else seat_called(text, names)
    return read_seat_number(text, state.players) if seat is None else seat


def _read_list(text: str) -> list[int]:
    return [read_card(card) for card in split(re.sub(r"\b(and|plus)\b|&", ",", text)) if card]


def _take_places(text: str) -> tuple[str, list[Placed]]:
    """Returns the text without phrases like "(slot 2)" and "from your hand", and the cards that they locate."""
    text = _FILLERS.sub("", text)
    placed = []
    for found in _PLACE.finditer(text):
        card = re.search(r"(\[[0-9]+\]|fantasy card|egg plant|\w+)\)*$", text[: found.start()])
        if card is None:
            raise InputError('name a card first and then where it lies, as in "4 (slot 2)"')
        slot = HAND if found[2] is None else slot_notation.read_slot(found[2])
        placed.append((cardset.FANTASY if card[1].startswith("[") else read_card(card[1]), slot))
    return _PLACE.sub("", text).strip(), placed


def _fits(cards: list[Placed], named: list[int], placed: list[Placed]) -> bool:
    return faces(cards) == sorted(named) and not Counter(placed) - Counter(cards)


# Making, putting and gifts


def _making(state: LoveState, text: str) -> list[int]:
    """Reads a MAKE from the cards that it uses, from the pizza's toppings, or from an empty text."""
    _check_acting(state)
    pizza = state.pizza[state.to_move]
    title, has_title, cards = _FILLERS.sub("", text).removeprefix("pizza").strip().rpartition("with ")
    if has_title and title and read_pizza(title) != pizza:
        raise IllegalMoveError(f"the pizza to make is {pizza_name(pizza)}")
    bare, placed = _take_places(cards)
    named, ways = _read_list(bare), makings(state)
    if not ways:
        raise IllegalMoveError(
            f"seat {state.to_move + 1} lacks {still_needed(state)} for the pizza {pizza_name(pizza)}"
        )
    meant = [move for move, used in ways.items() if _fits(used, named, placed)]
    if not meant and not placed and sorted(named) in ([], TOPPINGS[pizza]):
        meant = list(ways)
    if not meant:
        raise IllegalMoveError(f"the pizza {pizza_name(pizza)} cannot be made with these cards")
    # "The 3 and 6 from your hand" is about both cards, where it can be.
    ends = list(_PLACE.finditer(cards := _FILLERS.sub("", cards)))
    grouped = [
        (card, slot)
        for start, end, (_, slot) in zip([0, *(end.end() for end in ends)], ends, placed, strict=False)
        if not end[1]
        for card in _read_list(cards[start : end.start()])
    ]
    return [move for move in meant if _fits(ways[move], named, grouped)] or meant


def _putting(state: LoveState, kind: int, text: str) -> list[int]:
    """Reads a PLACE or a STORE. The slot is given by its number or its top card, as "empty", or not at all."""
    waiting = set(cardset.unpack(state.to_place))
    if kind == PLACE and len(waiting) == 1 and re.fullmatch(r"slot ?[0-9]+|(the |an )?(empty|free)( slot)?", text):
        text = f"on {text}"
    parts = re.fullmatch(r"(.*?) ?\b(?:on top of|on|onto|in|into|to) (.+)|(.+?) ((?:slot ?|s)?[0-9]+)", text)
    what, where = (parts[1] or parts[3] or "", parts[2] or parts[4]) if parts else (text, "")
    what = _FILLERS.sub("", what).strip()
    if what in ("", "it") and (kind != PLACE or len(waiting) != 1):
        raise InputError(f'name a card and a slot, like "{"put" if kind == PLACE else "store"} 7 on 1"')
    card = waiting.pop() if what in ("", "it") else read_card(what)
    if refusal := state.why_illegal(moves.putting(kind, card, 0)):
        raise IllegalMoveError(refusal)
    filled = state.storage.filled(state.to_move)
    if not where:
        slots = bits.members(ALL_SLOTS)
    elif number := re.fullmatch(r"(?:(?:my |your )?slot ?|s)?([0-9]+)", where):
        if SLOTS < int(number[1]) <= cardset.HIGHEST and where.isdigit():
            raise InputError(f'{where} is not a slot. Use 1 to {SLOTS}, or say "on the {where}" to cover that card')
        slots = [slot_notation.read_slot(number[1])]
    elif re.search(r"\b(empty|free)\b", where):
        slots = bits.members(ALL_SLOTS & ~filled)
        if not slots:
            raise IllegalMoveError("no slot is empty")
    else:
        covered = read_card(_FILLERS.sub("", where))
        slots = [slot for top, slot in tops(state, state.to_move, filled) if top == covered]
        if not slots:
            raise IllegalMoveError(f"seat {state.to_move + 1} has no {card_name(covered)} on top of a slot")
    return [moves.putting(kind, card, slot) for slot in slots]


def _gift(state: LoveState, text: str, names: Names) -> list[int]:
    pizza = r"(?:(?:my|your|the|a) )?(?:next )?pizza"
    who = re.sub(rf"^(?:(?:{pizza}|it) )?to | {pizza}$|^{pizza}$", "", text)
    if who:
        return [encode(GIFT, _read_seat(state, who, names))]
    gifts = [encode(GIFT, seat) for seat in range(state.players) if seat != state.to_move]
    return gifts if state.step == GIVING else gifts[:1]


# Exchanges


@dataclass(frozen=True)
class _Side:
    """Holds one side of an exchange, as the user typed it."""

    text: str
    cards: list[int]
    placed: list[Placed]
    written: ParsedCalculation | None  # The calculation, or None if the cards are only listed.

    def choices(self, state: LoveState, seat: int) -> list[int]:
        """Returns each set of the seat's slots whose top cards fit this side."""
        filled = state.storage.filled(seat)
        subsets = [slots for slots in range(1, ALL_SLOTS + 1) if not slots & ~filled]
        return [slots for slots in subsets if _fits(tops(state, seat, slots), self.cards, self.placed)]

    def lack(self, who: str, verb: str = "does not have") -> str:
        where = (
            " of the slot that is named" if self.placed else " of a slot" if len(self.cards) == 1 else " of the slots"
        )
        return f"{who} {verb} {listing(map(card_name, self.cards))} on top{where}"


def _read_side(text: str) -> _Side:
    text, placed = _take_places(text)
    if not text:
        raise InputError('name the cards of both sides: yours, then "for" or "=", then theirs')
    try:
        written = parse(text)
    except InputError:
        is_list = not re.search(r"[*/:^!()\u00b7\u00f7\u221a]|\s-|[0-9]-|.\[", text)
        if not is_list:
            raise
        return _Side(text, _read_list(text), placed, None)
    return _Side(text, parser.cards_of(written), placed, written)


def _take_partner(state: LoveState, text: str, names: Names) -> tuple[str, int | None]:
    """Returns the text without the partner's name, and the partner's seat if one was named.

    The name may stand as "from Bo" at the end, as "Bo's", as "to Bo" before "for", or before the cards given.
    """
    words = text.split()
    for length in range(len(words) - 1, 0, -1):
        for start in range(len(words) - length + 1):
            before, name, after = words[:start], " ".join(words[start : start + length]), words[start + length :]
            is_addressed = before[-1:] in (["from"], ["to"], ["with"]) and after[:1] in ([], ["for"], ["="])
            if is_addressed and name.isdigit() and re.search("=| for ", text):
                return " ".join(before[:-1] + after), read_seat_number(name, state.players)
            is_first = not before and after[0] not in ("for", "and", "with", "=", "+") and not _is_card(name)
            is_owner = name.endswith("'s") and bool(after)
            is_first |= not before and after[0] in ("my", "your", "the", "a", "an")
            seat = seat_called(name.removesuffix("'s") if is_owner else name, names)
            if seat is not None and (is_addressed or is_first or is_owner):
                return " ".join(before[: len(before) - is_addressed] + after), seat
    stranger = re.search(r" from ([^\W\d_]+)$", text)
    if stranger:
        raise InputError(f"nobody here is called {quote(stranger[1])}. The players are {listing(names)}")
    return text, None


def _is_card(text: str) -> bool:
    try:
        read_card(text)
    except InputError:
        return False
    return True


def _exchange(state: LoveState, text: str, is_taking: bool, names: Names) -> list[int]:
    _check_acting(state)
    text, proof = told.groups() if (told := re.fullmatch(r"(.+ for .+?): (.+=.+)", text)) else (text, "")
    text, partner = _take_partner(state, text, names)
    parts = re.split(r"=|\bfor\b", text) if re.search(r"=|\bfor\b", text) else text.split(" with ")
    if len(parts) != 2:
        raise InputError(f'write an exchange like "give {example_exchange(state)}", or as an equation')
    given, taken = [_read_side(part.strip()) for part in parts][:: -1 if is_taking else 1]
    _check_calculations(state, given, taken)
    shown = [_read_side(part.strip()) for part in proof.split("=", 1) if proof]
    if shown:
        if [sorted(each.cards) for each in shown] != [sorted(given.cards), sorted(taken.cards)]:
            raise IllegalMoveError(f"{quote(proof)} is not a calculation with these cards")
        _check_calculations(state, *shown)
    if partner == state.to_move:
        raise IllegalMoveError("an exchange needs a rival")
    rivals = [seat for seat in range(state.players) if seat != state.to_move and partner in (None, seat)]

    def exchanges(own: _Side, theirs: _Side) -> list[int]:
        return [
            moves.exchange(slots, seat, others)
            for slots in own.choices(state, state.to_move)
            for seat in rivals
            for others in theirs.choices(state, seat)
        ]

    # An equation is as true from right to left.
    meant = exchanges(given, taken) or (exchanges(taken, given) if "=" in text else [])
    if not meant and not given.choices(state, state.to_move):
        shown_cards = tops(state, state.to_move, state.storage.filled(state.to_move))
        lacking = Counter(given.cards) - Counter(faces(shown_cards))
        is_held = any(cardset.count(state.hands[state.to_move].cards, card) for card in lacking)
        hint = ". Cards in the hand cannot be exchanged" if is_held else ""
        raise IllegalMoveError(given.lack(f"seat {state.to_move + 1}") + hint)
    if not meant:
        raise IllegalMoveError(taken.lack("no rival", "has") if rivals[1:] else taken.lack(f"seat {rivals[0] + 1}"))
    _check_operators(state, meant[0], [given, taken, *shown])
    if refusal := slot_notation.why_exchange_illegal(state, meant[0]):
        raise IllegalMoveError(refusal)
    return meant


def _check_calculations(state: LoveState, *sides: _Side) -> None:
    """Raises IllegalMoveError if a typed calculation is wrong, even where another would fit the same cards."""
    worked = [(side.text, side.written) for side in sides if side.written]
    for _, written in worked:
        if written.fault:
            raise IllegalMoveError(written.fault)
    if len({written.calculation.value for _, written in worked}) > 1:
        results = [
            f"{text} makes {number_text(written.calculation.value)}" if written.calculation.operators else ""
            for text, written in worked
        ]
        if not any(results):
            return
        other = worked[results.index("")][1].calculation.value if "" in results else None
        told = f"{''.join(results)}, not {number_text(other)}" if other else ", but ".join(results)
        raise IllegalMoveError(f'{told}. Correct it, or just list the cards, with "and"')


def _check_operators(state: LoveState, move: int, sides: list[_Side]) -> None:
    operators = state.options.barter.operators
    for side in sides:
        if side.written and (fault := parser.unknown_operator(side.written, operators)):
            hint = parser.ALL_OPERATORS_HINT if slot_notation.is_legal_with_all_operators(state, move) else ""
            raise IllegalMoveError(fault + hint)
