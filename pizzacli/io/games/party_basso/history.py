"""Reads the seats' latest turns from a position's `history`. They hint at the cards that the seats hold."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from pizzacli.arithmetic import cardset, checking
from pizzacli.arithmetic.parsing import parse
from pizzacli.errors import InputError, quote
from pizzacli.games.party_basso.state import DEALING, DRAWING, NO_TURN, REMEMBERED, SHOWING, PartyBassoState, turn_of
from pizzacli.games.pizzas import NO_PIZZA, pizza_name
from pizzacli.games.state import detail_of, kind_of
from pizzacli.games.toppings import DECK
from pizzacli.io.games.party_basso.notation import PASS_WORDS, way_of
from pizzacli.io.schema.toppings import read_pizza
from pizzacli.io.text.safe import fold


@dataclass
class Recall:
    turns: list[int] = field(default_factory=list)  # latest first
    notes: list[str] = field(default_factory=list)


def recall(state: PartyBassoState, history: list[str] | None) -> Recall:
    """Reads backwards, as far as the history makes sense. Without one, `passes` still tells of the latest turns."""
    found = Recall()
    waiting: list[int] = []  # the cards of turns whose pizza is not known yet
    face_up = state.pizza  # until the history shows that it changed
    for index, entry in reversed(list(enumerate(history or ["pass"] * state.passes))):
        text = fold(entry)
        verb, _, rest = text.partition(" ")
        try:
            if verb == "turn":
                pizza = read_pizza(rest)
                found.turns += [turn_of(pizza, cards) for cards in waiting]
                waiting, face_up = [], NO_PIZZA
            elif text in PASS_WORDS:
                waiting.append(0)
            elif verb not in ("draw", "show"):
                used = _cards_used(text.removeprefix("make"))
                if waiting:
                    break  # the passes that follow met a pizza whose turning is left out
                waiting, face_up = [used], NO_PIZZA
        except InputError:
            found.notes.append(f"history[{index}], {quote(entry)}, is not a move, so only what follows it is used.")
            break
        if len(found.turns) >= REMEMBERED * state.players:
            break
    if face_up != NO_PIZZA:
        found.turns += [turn_of(face_up, cards) for cards in waiting]
    return found


def _cards_used(calculation: str) -> int:
    cards = checking.cards_of(parse(calculation))
    if any(cards.count(card) > cardset.count(DECK, card) for card in set(cards)):
        raise InputError("the deck has no such cards")
    return cardset.pack(cards)


def remember(state: PartyBassoState, history: list[str] | None) -> None:
    """Seats take their turns in order, so the seat to move tells whose each was."""
    if state.over or state.step in (DEALING, SHOWING):
        return
    latest = state.to_move - (state.step != DRAWING)
    turns = recall(state, history).turns[: REMEMBERED * state.players]
    for age, turn in reversed(list(enumerate(turns))):
        state.remember((latest - age) % state.players, turn)


def history(state: PartyBassoState) -> tuple[str, ...]:
    """The turns that the state remembers, in the form that `recall` reads."""
    latest, entries = state.to_move - (state.step != DRAWING), []
    pizza = state.pizza
    for age in range(REMEMBERED * state.players):
        turn = state.turns[(latest - age) % state.players * REMEMBERED + age // state.players]
        if turn == NO_TURN:
            break
        if pizza != NO_PIZZA and (kind_of(turn) != pizza or detail_of(turn)):
            entries.append(f"turn {pizza_name(pizza)}")
        pizza = kind_of(turn)
        entries.append(f"make {way_of(state, detail_of(turn), pizza).text()}" if detail_of(turn) else "pass")
    return tuple(reversed([*entries, f"turn {pizza_name(pizza)}"] if pizza != NO_PIZZA else entries))


def history_doubts(state: PartyBassoState, history: list[str] | None) -> Iterator[InputError]:
    """The pizza that was turned last, and not made, is the face-up one."""
    latest = next((text for text in map(fold, reversed(history or [])) if text not in PASS_WORDS), "")
    with suppress(InputError):
        if latest.startswith("turn ") and (pizza := read_pizza(latest.removeprefix("turn "))) != state.pizza:
            yield InputError(
                f"the history last turns {pizza_name(pizza)}, but {pizza_name(state.pizza)} lies face up", "history"
            )
