"""Reads what the user has seen of a turn of Pizza Love: `7 2`, `Bo gave 7 for my 3 and 4`, or the slots after it."""

import itertools
import re

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import pizzas
from pizzacli.core.state import encode, kind_of
from pizzacli.core.toppings import DECK, UNKNOWN_CARD, card_name
from pizzacli.errors import AmbiguousMoveError, InputError, listing, quote
from pizzacli.framework.follower import Asker, Follower
from pizzacli.games.love.io import move_search, wording
from pizzacli.games.love.io.move_search import Making, Stacks, known_cards, stacks_of
from pizzacli.games.love.io.notation import LoveNotation
from pizzacli.games.love.io.spoken_parser import fitting_moves
from pizzacli.games.love.io.wording import card_set_words
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, GIFT, GIVING, PLACE, PLACING, STORE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.io.interfaces import Names
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import name_to_type, read_seat_number, seat_called
from pizzacli.io.schema.toppings import read_card, read_drawn, split
from pizzacli.io.text.grammar import sentence, whose
from pizzacli.io.text.safe import fold

_PAST = {"give": "gave", "take": "took", "make": "made", "store": "stored", "swap": "swapped", "put": "put"}
_PRESENT = {form: verb for verb, past in _PAST.items() for form in (past, f"{verb}s")} | {"m": "make"}
_CARD = r"10|[1-9x?]"
_SLOT = re.compile(rf"-|\.?(?:{_CARD}|[ ,])*")
_SLOTS_EXAMPLE = '"35 7 - ." has a 5 on a 3, a 7, an empty slot, and one that is as before'


class LoveFollower(Follower[LoveState]):
    help = (
        'For a rival, say what happened: "stored 7 on slot 2" (or just "7 2"), "gave 7 for my 3 and 4", "swap" for '
        'the exchange pizza, or "made" for a pizza. Or list the rival\'s four slots after the turn, each from bottom '
        f'to top: {_SLOTS_EXAMPLE}. Put "made" in front if the turn made a pizza.'
    )

    def read(self, state: LoveState, text: str, names: Names, own: int, ask: Asker) -> list[int] | None:
        report = _without_name(state, text, names, own)
        verb, _, rest = report.partition(" ")
        verb = _PRESENT.get(verb, verb)
        has_made = verb == "make" and bool(_split_slots(rest))
        if state.step != GIVING and (has_made or _split_slots(report)):
            goal = _ask_for_slots(state, rest if has_made else report, names, ask)
            return _infer_turn(state, goal, has_made, names, own, ask)
        if verb == "make" and not state.knows(state.to_move) and re.fullmatch("[0-9x+, ]*", rest):
            return _ask_for_making(state, rest, names, ask)
        spoken = f"{verb} {rest}".strip()
        if state.step == ACTING and re.fullmatch(rf"(?:{_CARD}) [0-9]+", report):
            spoken = f"store {report}"
        if own != state.to_move:
            spoken = re.sub(r"\bme\b", f"seat {own + 1}", re.sub(r"\bmy\b", f"seat {own + 1}'s", spoken))
        try:
            return [_read_move(state, spoken, names, ask)]
        except InputError:
            if spoken != text:
                raise
            return None  # The usual refusal also shows a legal move.

    def question(self, state: LoveState, names: Names) -> str:
        name = names[state.to_move]
        if state.step == PLACING:
            cards = cardset.unpack(state.to_place)
            example = "a slot, 1 to 4" if len(set(cards)) == 1 else f'a card and a slot, like "{card_name(cards[0])} 2"'
            return f"Where did {name} put {card_set_words(state.to_place)}? ({example})"
        if state.step == GIVING:
            return f'Who got a pizza from {name}? (a name, or "me")'
        return f'What did {name} do? Like "stored 7 on slot 2", "gave 7 for my 3 and 4", "swap" or "made". See help.'

    def reports(self, state: LoveState, names: Names, own: int) -> list[list[str]]:
        found = []
        for move in state.legal_moves():
            verb, _, rest = wording.format_spoken(state, move, names).partition(" ")
            endings = [rest]
            if kind_of(move) == EXCHANGE:
                partner = moves.partner_of(move)
                owner = "my" if partner == own else f"{name_to_type(partner, names)}'s"
                given = wording.side(state, state.to_move, moves.own_slots(move))
                endings.append(f"{given} for {owner} {wording.side(state, partner, moves.their_slots(move))}")
            past = _PAST.get(verb, verb)
            starts = [verb, past, f"{names[state.to_move]} {past}", *([""] if kind_of(move) == EXCHANGE else [])]
            found.append([f"{start} {ending}".strip() for start in starts for ending in reversed(endings)])
        return found


def _without_name(state: LoveState, text: str, names: Names, own: int) -> str:
    """Strips the name from a report such as "Bo gave 7 for 3 and 4". Raises InputError if it is not Bo's move."""
    for space in re.finditer(" ", text):
        name, rest = text[: space.start()], text[space.end() :]
        seat = own if name == "i" else seat_called(name, names)
        if seat is not None and (rest.partition(" ")[0] in (*_PAST, *_PRESENT) or _split_slots(rest)):
            if seat != state.to_move:
                raise InputError(f"it is {whose(names[state.to_move])} move, not {whose(names[seat])}")
            return rest
    return text


def _split_slots(text: str) -> list[str]:
    """Returns the texts of four slots, which slashes or else spaces separate, or nothing if it is no such text."""
    parts = [part.strip() for part in text.split("/")] if "/" in text else text.split()
    return parts if len(parts) == SLOTS and all(map(_SLOT.fullmatch, parts)) else []


def _read_slots(text: str, before: Stacks) -> Stacks:
    parts = _split_slots(fold(text))
    if not parts:
        raise InputError(f"list all four slots, each from bottom to top: {_SLOTS_EXAMPLE}")
    return tuple(
        (*(old if part.startswith(".") else ()), *map(read_drawn, re.findall(_CARD, part)))
        for part, old in zip(parts, before, strict=True)
    )


def _ask_for_slots(state: LoveState, text: str, names: Names, ask: Asker) -> list[Stacks]:
    """Returns every seat's slots, given the text for the seat to move. Any other seat may have been in an exchange."""

    def slots_now(seat: int) -> Stacks:
        before = stacks_of(state, seat)
        if seat == state.to_move:
            return _read_slots(text, before)
        shown = ", ".join(" on ".join(map(card_name, reversed(stack))) or "empty" for stack in before)
        question = f"What is in {whose(names[seat])} slots now? (Press Enter if they are as before: {shown})"
        return ask(question, lambda answer: _read_slots(answer, before) if answer else before)

    return [slots_now(seat) for seat in range(state.players)]


def _ask_for_cards(state: LoveState, possible: set[int], names: Names, ask: Asker) -> int:
    """Returns which of the possible card sets went into the pizza."""
    pizza = state.pizza[state.turn]
    if not possible:
        raise InputError(f"{names[state.turn]} cannot have made the pizza {pizzas.pizza_name(pizza)} in that way")
    if len(possible) == 1:
        return min(possible)
    ordered = sorted(possible, key=lambda cards: (cardset.count(cards, FANTASY), cards))
    texts = ["+".join(map(card_name, cardset.unpack(cards))) for cards in ordered]

    def read(answer: str) -> int:
        cards = _read_cards(answer or texts[0])
        if cards not in possible:
            raise InputError(f"the cards can only be {listing(texts, 'or')}")
        return cards

    return ask(f"Which cards went into the pizza? (like {texts[1]}; Enter for {texts[0]})", read)


def _read_cards(text: str) -> int:
    cards = [read_card(card) for card in split(text)]
    if len(cards) > SLOTS:
        raise InputError(f"{quote(text)} is too many cards for a pizza")
    return cardset.pack(cards)


def _ask_for_making(state: LoveState, text: str, names: Names, ask: Asker) -> list[int] | None:
    """Returns a rival's MAKE, after asking for the cards and where they lay as far as that is in doubt."""
    ways = {move: cardset.pack(wording.faces(used)) for move, used in wording.makings(state).items()}
    if state.step != ACTING or not ways:
        return None
    possible = {cards for cards in ways.values() if not text or cards == _read_cards(text)}
    used = _ask_for_cards(state, possible, names, ask)
    return [_choose(state, [move for move, cards in ways.items() if cards == used], names, ask)]


def _choose(state: LoveState, fitting: list[int], names: Names, ask: Asker) -> int:
    """Returns the only one of the moves, or asks which it was. They differ only in where their cards lie."""
    if len(fitting) == 1:
        return fitting[0]
    if kind_of(fitting[0]) in (PLACE, STORE):
        by_slot = {str(moves.slot_put(move) + 1): move for move in fitting}

        def read(answer: str) -> int:
            if (slot := fold(answer).removeprefix("on ").removeprefix("slot ")) not in by_slot:
                raise InputError(f"type the slot's number: {listing(by_slot, 'or')}")
            return by_slot[slot]

        return ask(f"On which slot, {listing(by_slot, 'or')}?", read)
    choices = [f"{number}: {wording.format_spoken(state, move, names)}." for number, move in enumerate(fitting, 1)]
    question = f"Which was it? Type its number. {' '.join(choices)}"
    return ask(question, lambda answer: fitting[fields.read_whole(answer, 1, len(fitting)) - 1])


def _read_move(state: LoveState, text: str, names: Names, ask: Asker) -> int:
    """Reads one move, and asks for what the text leaves open."""
    notation, answers = LoveNotation(), list[str]()

    def read(answer: str) -> int:
        try:
            move = notation.parse_answer(state, text, ";".join([*answers, fold(answer)]), names)
        except AmbiguousMoveError:
            answers.append(fold(answer))
            raise
        answers.append(fold(answer))
        return move

    try:
        move = notation.parse_spoken(state, text, names)
    except AmbiguousMoveError as error:
        move = ask(sentence(error.message), read)
    if state.why_illegal(move):
        return move
    # The parser takes any of several slots with equal stacks, but later reports go by the real table's slot numbers.
    return _choose(state, fitting_moves(state, text, names, ";".join(answers)) or [move], names, ask)


def _infer_turn(state: LoveState, goal: list[Stacks], has_made: bool, names: Names, own: int, ask: Asker) -> list[int]:
    """Returns the fewest moves that lead to these slots. All others that do would leave the same table."""
    mover, name = state.turn, names[state.turn]
    start = [stacks_of(state, seat) for seat in range(state.players)]
    before, after = sum(map(known_cards, start), state.to_place + state.partner_gets), _count_cards(goal)
    gone, new = cardset.lacking(after, before), cardset.lacking(before, after)
    if cardset.size(new) > 1:
        raise InputError(f"{card_set_words(new)} were in nobody's slots before, but a turn stores only one card")
    if gone and not has_made:
        raise InputError(
            f"these slots leave out {card_set_words(gone)}. List each slot from bottom to top, "
            f'and start with "made" if {name} made a pizza'
        )
    if goal == start and not has_made and state.step == ACTING:
        raise InputError("the slots are all as they were; add the card that was stored")
    # Each reading is the pizza that was made and the card that was stored, if any.
    readings: list[tuple[Making | None, int]] = [(None, new)]
    if has_made:
        readings = [*_readings_with_pizza(state, gone, new, names, ask)]
    try:
        for exchanges, (making, stored) in itertools.product(
            range(state.options.max_exchanges - state.exchanges + 1), readings
        ):
            for ending, slots in _before_storing(goal, mover, stored):
                if (line := move_search.find_moves(state, slots, making, exchanges)) is not None:
                    return _with_gift(state, line, names, own, ask) + ending
    except move_search.TooManyMovesError:
        raise InputError(
            "no short turn leads to these slots. Check them, or enter the first exchange by itself and then the slots"
        ) from None
    raise InputError(f"{name} cannot have left the slots like that by the rules; check them")


def _count_cards(goal: list[Stacks]) -> int:
    """Returns the card set of all the slots. Raises InputError if the game has not so many copies of a card."""
    cards = [card for stacks in goal for stack in stacks for card in stack if card != UNKNOWN_CARD]
    for card in set(cards):
        if cards.count(card) > cardset.count(DECK, card):
            raise InputError(f"the game does not have {cards.count(card)} of {card_set_words(cardset.one(card))}")
    return cardset.pack(cards)


def _readings_with_pizza(state: LoveState, gone: int, new: int, names: Names, ask: Asker) -> list[tuple[Making, int]]:
    """Returns the ways in which a pizza and a stored card explain the cards that have gone from the slots or are new.

    They all leave the same table, since this asks about whatever would make a difference.
    """
    mover, pizza = state.turn, state.pizza[state.turn]
    choices = itertools.product(*((topping, FANTASY) for topping in pizzas.TOPPINGS[pizza]))
    possible = {
        cards
        for cards in (cardset.pack(list(choice)) for choice in choices)
        if cardset.holds(cards, gone) and state.deck.could_hold(state.hands[mover], cards - gone)
    }
    held = _ask_for_cards(state, possible, names, ask) - gone
    ends_game = state.pile[mover] <= pizzas.is_heart(pizza)
    question = "Has the turn ended with a stored card? (y or n)"
    if new or ends_game or not held or not ask(question, _is_yes):
        return [(Making(held, gone, ends_game), new)]
    # No card is new, so the stored one is like one that the pizza took from a slot.
    return [(Making(held - card, gone + card, False), card) for card in map(cardset.one, set(cardset.unpack(held)))]


def _is_yes(answer: str) -> bool:
    if fold(answer) not in ("y", "yes", "n", "no"):
        raise InputError("answer y or n")
    return fold(answer).startswith("y")


def _before_storing(goal: list[Stacks], mover: int, stored: int) -> list[tuple[list[int], list[Stacks]]]:
    """Returns each STORE of the card set's one card that could have ended the turn, with the slots before it."""
    if not stored:
        return [([], goal)]
    [card] = cardset.unpack(stored)
    return [
        (
            [moves.putting(STORE, card, slot)],
            [*goal[:mover], move_search.replaced(goal[mover], slot, stack[:-1]), *goal[mover + 1 :]],
        )
        for slot, stack in enumerate(goal[mover])
        if stack[-1:] == (card,)
    ]


def _with_gift(state: LoveState, line: list[int], names: Names, own: int, ask: Asker) -> list[int]:
    """Adds the gift that follows a heart pizza, after asking who got it if there are several rivals."""
    made = next((index for index, move in enumerate(line, 1) if kind_of(move) == moves.MAKE), 0)
    if not (made and pizzas.is_heart(state.pizza[state.turn]) and state.pile[state.turn]):
        return line
    rivals = [seat for seat in range(state.players) if seat != state.turn]

    def read(answer: str) -> int:
        seat = own if fold(answer) == "me" else seat_called(answer, names)
        seat = read_seat_number(answer, state.players) if seat is None else seat
        if seat == state.turn:
            raise InputError("the pizza goes to another player")
        return seat

    question = f"Who got a pizza from {names[state.turn]}, {listing((names[seat] for seat in rivals), 'or')}?"
    return [*line[:made], encode(GIFT, ask(question, read) if rivals[1:] else rivals[0]), *line[made:]]
