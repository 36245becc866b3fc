"""Draws a table of Pizza Love, and says which clicks make each move."""

import itertools
from collections.abc import Hashable, Iterable, Iterator

from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import detail_of, kind_of
from pizzacli.errors import plural
from pizzacli.games.love.io.files import USUAL_EXCHANGES
from pizzacli.games.love.io.refusals import are_toppings
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, GIFT, MAKE, PLACE, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS
from pizzacli.io.interfaces import Names, Renderer
from pizzacli.io.pieces import SLOT, card_piece, face, hand_pieces, pizza_piece
from pizzacli.io.scene import CONFIRM, Area, Choice, Face, Piece, Rank, Row, Scene, around, by_button
from pizzacli.io.schema import toppings
from pizzacli.io.schema.options import operator_rules, pizza_rules
from pizzacli.io.schema.toppings import unseen_lines
from pizzacli.io.text import layout

_SLOT_WORDS = 16  # If a seat's slots take more words than this, each gets a line of its own.


def _seat_rows(state: LoveState, seat: int, names: Names) -> list[tuple[str, str]]:
    """Returns labelled rows for a seat's pizza, hand and slots, and for the cards that it has to place."""
    hand = state.hands[seat]
    label = layout.seat_label(names, seat, state.current_player())
    if names[seat] not in (f"player {seat + 1}", "you"):
        label += f" (seat {seat + 1})"
    facts = [] if state.pizza[seat] == NO_PIZZA else [toppings.draw_pizza(state.pizza[seat])]
    facts.append(f"{plural(state.score(seat), 'pizza')} left")
    if hand.cards:
        rows = [(label, ", ".join(facts)), ("    hand", " ".join(toppings.draw_hand(hand)))]
    else:
        rows = [(label, ", ".join([*facts, plural(hand.size(), "card")]))]
    stacks = [_stack(state, seat, slot) for slot in range(SLOTS)]
    if sum(map(len, stacks)) <= _SLOT_WORDS:
        rows.append(("    slots", "   ".join(" ".join(stack) for stack in stacks)))
    else:
        rows += [(f"    slot {slot}", " ".join(stack[1:])) for slot, stack in enumerate(stacks, 1)]
    lifted = state.to_place if seat == state.to_move else state.partner_gets if seat == state.partner else 0
    if lifted:
        rows.append(("    to place", " ".join(toppings.painted(card) for card in cardset.unpack(lifted))))
    return rows


def _house_rules(state: LoveState) -> list[str]:
    options = state.options
    rules = operator_rules(options.barter.operators) + pizza_rules(options.pizzas)
    if not options.dig:
        rules.append("A pizza may use only one card from each slot.")
    if options.max_exchanges != USUAL_EXCHANGES:
        rules.append(f"A turn may have {plural(options.max_exchanges, 'exchange')}.")
    return rules


def _stack(state: LoveState, seat: int, slot: int) -> list[str]:
    *under, top = [toppings.painted(card) for card in state.storage.cards(seat * SLOTS + slot)] or [" "]
    return [layout.dim(f"{slot + 1}:"), *under, f"[{top}]"]


def _seat(state: LoveState, name: str, seat: int, is_near: bool) -> Area:
    hand = state.hands[seat]
    stored = [pizza_piece(state.pizza[seat]) if state.score(seat) else Piece("tag", (Face("done"),))]
    stored += [_slot(state, seat, slot) for slot in range(SLOTS)]
    rows = [Row("", stored, Rank.MAIN if is_near else Rank.NEAR, is_aligned=True)]
    facts = [f"{plural(state.score(seat), 'pizza')} left"]
    if hand.cards:
        rows.append(Row("hand", hand_pieces(hand, seat), Rank.MAIN if is_near else Rank.FAR))
    else:
        facts.append(plural(hand.size(), "card"))
    return Area(name, facts, rows, seat, seat == state.current_player())


def _slot(state: LoveState, seat: int, slot: int) -> Piece:
    cards = state.storage.cards(seat * SLOTS + slot)
    top = card_piece(cards[-1]) if cards else SLOT
    return top._replace(key=("slot", seat, slot), note=str(slot + 1), under=tuple(map(face, cards[:-1])))


def _exchanging(seat: int, move: int) -> Choice:
    tops = _tops(seat, moves.own_slots(move)) + _tops(moves.partner_of(move), moves.their_slots(move))
    return Choice(move, [tops, [CONFIRM]], "Pick top cards to give, and top cards to take.")


def _tops(seat: int, slots: int) -> list[Hashable]:
    return [("slot", seat, slot) for slot in bits.members(slots)]


def _making(state: LoveState, move: int, is_only_way: bool) -> Iterator[Choice]:
    """Yields the pizza and its cards in any order. If there is only one way, the pizza makes it at once."""
    seat, hint = state.to_move, "Pick your pizza and the cards for it."
    pizza = ("pizza", state.pizza[seat])
    cards: list[Hashable] = [("hand", seat, card) for card in cardset.unpack(moves.from_hand(move))]
    cards += [("slot", seat, slot) for slot in range(SLOTS) for _ in range(moves.from_slot(move, slot))]
    yield Choice(move, [[*cards, pizza]], hint)
    for count in range(len(cards) if is_only_way else 0):
        yield from (Choice(move, [some, [pizza]], hint) for some in itertools.combinations(cards, count))


def _storing(state: LoveState, move: int) -> Choice:
    """Returns the card and then the slot, and asks for the button too if both may have been meant for the pizza."""
    card, slot = ("hand", state.to_move, moves.card_put(move)), ("slot", state.to_move, moves.slot_put(move))
    steps: list[list[Hashable]] = [[card], [slot]]
    hint = "Pick a slot to store it and end your turn."
    return Choice(move, [*steps, [CONFIRM]] if are_toppings(state, [card, slot]) else steps, hint)


def _placing(state: LoveState, move: int) -> Iterator[Choice]:
    card, slot = ("lifted", state.to_move, moves.card_put(move)), ("slot", state.to_move, moves.slot_put(move))
    is_only = len(set(cardset.unpack(state.to_place))) == 1
    hint = "Pick a slot for it." if is_only else "Pick a card to place, then its slot."
    yield Choice(move, [[card], [slot]], hint)
    if is_only:
        yield Choice(move, [[slot]], hint)


class LoveRenderer(Renderer[LoveState]):
    def draw(self, state: LoveState, names: Names) -> str:
        rows = []
        if state.exchange_pizza != NO_PIZZA:
            swapped = ", already swapped this turn" if state.swapped else ""
            rows.append(("Exchange pizza", toppings.draw_pizza(state.exchange_pizza) + swapped))
        for seat in range(state.players):
            rows += _seat_rows(state, seat, names)
        if state.exchanges:
            when = "this turn" if state.to_move == state.turn else f"by {names[state.turn]}, whose turn it still is"
            rows.append(("Exchanges", f"{state.exchanges} of {state.options.max_exchanges} made {when}"))
        title = f"Pizza Love: {plural(state.deck.pile, 'card')} to draw. Each slot's top card is in brackets."
        return "\n".join(layout.heading(title, _house_rules(state)) + layout.labelled(rows))

    def scene(self, state: LoveState, names: Names, seat: int) -> Scene:
        note = "swapped" if state.swapped else ""
        rows = [Row("exchange pizza", [pizza_piece(state.exchange_pizza)], Rank.NEAR, note)]
        for owner, cards in ((state.to_move, state.to_place), (state.partner, state.partner_gets)):
            if cards:
                lifted = [card_piece(card, ("lifted", owner, card)) for card in cardset.unpack(cards)]
                rows.append(Row("to place" if owner == state.to_move else "given", lifted, Rank.NEAR))
        facts = [f"pile {state.deck.pile}", f"exchanges {state.exchanges} of {state.options.max_exchanges}"]
        seats = [_seat(state, names[each], each, each == seat) for each in range(state.players)]
        return Scene("Pizza Love", facts, around(seat, seats, Area("", (), rows)))

    def choices(self, state: LoveState, names: Names) -> Iterable[Choice]:
        legal = list(state.legal_moves())
        makings = sum(kind_of(move) == MAKE for move in legal)
        for move in legal:
            kind = kind_of(move)
            if kind == MAKE:
                yield from _making(state, move, makings == 1)
            elif kind == EXCHANGE:
                yield _exchanging(state.to_move, move)
            elif kind == STORE:
                yield _storing(state, move)
            elif kind == PLACE:
                yield from _placing(state, move)
            elif kind == SWAP:
                yield Choice(move, [[("pizza", state.exchange_pizza)], [CONFIRM]])
            else:
                yield by_button(move, f"to {names[detail_of(move)]}" if kind == GIFT else "end the turn")

    def wrong_choices(self, state: LoveState) -> Iterable[Choice]:
        """Yields the exchanges whose two sides cannot make the same number."""
        if state.step == ACTING and state.exchanges < state.options.max_exchanges and not state.storage.unknown_tops:
            seat, filled = state.to_move, state.storage.filled
            groups = [
                [slots for slots in range(1, ALL_SLOTS + 1) if not slots & ~filled(each)]
                for each in range(state.players)
            ]
            rivals = [(rival, theirs) for rival in range(state.players) if rival != seat for theirs in groups[rival]]
            exchanges = {moves.exchange(own, rival, theirs) for own in groups[seat] for rival, theirs in rivals}
            yield from (_exchanging(seat, move) for move in sorted(exchanges - set(state.legal_moves())))

    def unseen_cards(self, state: LoveState) -> list[str]:
        return unseen_lines(state.deck, state.pizzas.unseen)

    def score_title(self, state: LoveState) -> str:
        return "pizzas"

    def final_score_unit(self, state: LoveState) -> str:
        return "pizzas left"

    def standing(self, state: LoveState, seat: int) -> str:
        return f"{plural(state.score(seat), 'pizza')} left"
