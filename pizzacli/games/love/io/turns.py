"""Describes a whole turn of Pizza Love: its steps, and the purpose of each, as judged by what the turn leads to."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterator

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import listing
from pizzacli.games.love.io import wording
from pizzacli.games.love.io.wording import card_words, equation, groups, move_effect
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, MAKE, PLACE, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS
from pizzacli.io.interfaces import Names, Step, Turn
from pizzacli.io.text.grammar import whose

PIZZAS_WITH = Counter(topping for toppings in pizzas.TOPPINGS for topping in toppings)


def tops(state: LoveState, seat: int) -> list[int]:
    return wording.faces(wording.tops(state, seat, state.storage.filled(seat)))


def stored(state: LoveState, seat: int) -> list[int]:
    return [card for slot in range(SLOTS) for card in state.storage.cards(seat * SLOTS + slot)]


def sorted_stacks(state: LoveState) -> list[list[list[int]]]:
    """Returns each seat's stacks in a form that ignores the order of its slots."""
    return [sorted(state.storage.cards(seat * SLOTS + slot) for slot in range(SLOTS)) for seat in range(state.players)]


def owned(state: LoveState, seat: int) -> list[int]:
    """Returns the seat's known cards in its hand and on top of its slots."""
    return [*cardset.unpack(state.hands[seat].cards), *tops(state, seat)]


def lacking(pizza: int, cards: list[int]) -> int:
    """Returns how many of a pizza's toppings the cards lack, after fantasy cards are used."""
    return max(0, sum(topping not in cards for topping in pizzas.TOPPINGS[pizza]) - cards.count(FANTASY))


def plannable_part(line: Line) -> Line:
    """Returns the steps of a line that its first mover plans.

    In a rival's turn, these only place its cards. In its own turn, they are all but those that go round in a circle,
    and the like-for-like exchanges without which the mover ends with the same stacks.
    """
    start = line[0][0]
    if start.current_player() != start.turn:
        return list(itertools.takewhile(lambda step: step[0].current_player() == start.current_player(), line))
    kept: Line = []
    for state, move in line:
        passed = (place for place in range(1, len(kept)) if _is_same_position(kept[place][0], state))
        kept[next(passed, len(kept)) :] = [(state, move)]
    for place in range(len(kept) - 1, 0, -1):
        if kind_of(kept[place][1]) == EXCHANGE and len(set(groups(*kept[place]))) == 1:
            kept = _without_exchange(kept, place) or kept
    return kept


def _without_exchange(line: Line, place: int) -> Line | None:
    """Replays a line without the exchange at `line[place]`. Returns None if that changes the mover's last stacks."""
    state, seat, shorter = line[place][0], line[0][0].current_player(), line[:place]
    for before, move in itertools.dropwhile(lambda step: kind_of(step[1]) == PLACE, line[place + 1 :]):
        same = next((each for each in (move, *state.legal_moves()) if _is_same_move(state, each, before, move)), None)
        if same is None:
            return None
        shorter.append((state, same))
        state = end_of(shorter)
    return shorter if sorted_stacks(state)[seat] == sorted_stacks(end_of(line))[seat] else None


def _is_same_move(state: LoveState, move: int, other_state: LoveState, other: int) -> bool:
    """Returns whether a move is legal and does what the other does. An exchange may take its cards from other slots."""
    if kind_of(move) != kind_of(other) or state.why_illegal(move):
        return False
    if kind_of(move) != EXCHANGE:
        return move == other
    return moves.partner_of(move) == moves.partner_of(other) and groups(state, move) == groups(other_state, other)


def _is_same_position(a: LoveState, b: LoveState) -> bool:
    """Returns whether two states of one turn offer the same choice, apart from the exchanges used up."""
    is_alike = a.step == b.step == ACTING and (a.swapped, a.made) == (b.swapped, b.made)
    return is_alike and all(a.storage.cards(stack) == b.storage.cards(stack) for stack in range(a.players * SLOTS))


def end_of(line: Line) -> LoveState:
    state: LoveState = line[-1][0].copy()
    state.apply(line[-1][1])
    return state


def the_cards(cards: list[int]) -> str:
    return f"the {listing(map(card_words, sorted(set(cards))))}"


def needs(pizza: int, card: int) -> bool:
    return pizza != NO_PIZZA and (card == FANTASY or bits.has(pizzas.MASK[pizza], card))


def placings(line: Line, seat: int) -> Line:
    """Returns the steps in which a seat places cards. If it is a rival, the line only guesses where they go."""
    return [(state, move) for state, move in line if kind_of(move) == PLACE and state.current_player() == seat]


def possible_tops(line: Line, rival: int) -> list[int]:
    """Returns the cards that a rival may have on top after the line, wherever they place the cards that they get."""
    end = end_of(line)
    seen = {card for state, put in placings(line, rival) for card in (*tops(state, rival), moves.card_put(put))}
    shown = tops(end, rival)
    return [*shown, *(card for card in seen if card in stored(end, rival) and card not in shown)]


def denied(line: Line, rival: int, pizza: int) -> list[int]:
    """Returns the cards for a pizza that the rival had on top at the start, and cannot have there at the end."""
    left = possible_tops(line, rival)
    return [card for card in tops(line[0][0], rival) if needs(pizza, card) and card not in left]


def _puts(line: Line, place: int) -> list[int]:
    """Returns the moves by which the mover places the cards from the exchange at `line[place]`."""
    return [put for _, put in line[place + 1 :][: cardset.size(groups(*line[place])[1])]]


def _uncovered(line: Line, place: int) -> list[int]:
    """Returns the mover's cards that the exchange at `line[place]` brings to the top from below."""
    lifted, seat = end_of(line[: place + 1]), line[place][0].to_move
    left_open = moves.own_slots(line[place][1]) & ~bits.mask_of([moves.slot_put(put) for put in _puts(line, place)])
    return wording.faces(wording.tops(lifted, seat, left_open & lifted.storage.filled(seat)))


def _exchange_effect(line: Line, place: int) -> str:
    """Says what the exchange at `line[place]` does to the mover's top cards, or returns "" if that does not last."""
    (state, move), end = line[place], end_of(line)
    seat, placed = state.to_move, end_of(line[: place + 1 + len(_puts(line, place))])
    if cards := [card for card in _uncovered(line, place) if card in tops(end, seat) and card not in tops(state, seat)]:
        return f"uncovers {the_cards(cards)}"
    staying = wording.faces(wording.tops(state, seat, state.storage.filled(seat) & ~moves.own_slots(move)))
    covered = [card for card in staying if card not in (*tops(placed, seat), *tops(end, seat))]
    if cards := [card for card in covered if card in stored(end, seat)]:
        return f"covers {the_cards(cards)}"
    is_fewer = max(len(tops(placed, seat)), len(tops(end, seat))) < len(tops(state, seat))
    return "leaves you fewer top cards that can be taken" if is_fewer else ""


def _exchange_purposes(line: Line, place: int, names: Names) -> Iterator[str]:
    """Yields every purpose that the exchange at `line[place]` serves, the most important first, and then ""."""
    (state, move), start, end = line[place], line[0][0], end_of(line)
    seat, rival = state.to_move, moves.partner_of(move)
    given, taken = (cardset.unpack(group) for group in groups(state, move))
    had, won, uncovered = owned(state, seat), [card for card in taken if card not in given], _uncovered(line, place)
    later = [(each, step) for each, step in line[place + 1 :] if each.current_player() == seat]
    making = next((wording.cards_used(*step) for step in later if kind_of(step[1]) == MAKE), [])
    missing = Counter(wording.faces(making)) - Counter(had)
    if cards := [card for card in taken if missing[card]]:
        yield f"gets {the_cards(cards)} for the pizza"
    if cards := [card for card in uncovered if missing[card]]:
        yield f"uncovers {the_cards(cards)} for the pizza"
    had = [*had, *owned(start, seat)]
    if FANTASY in won and stored(end, seat).count(FANTASY) > stored(start, seat).count(FANTASY):
        yield "gains a fantasy card"
    if cards := [card for card in denied(line, rival, state.pizza[rival]) if card in won]:
        yield f"takes {the_cards(cards)} that {whose(names[rival])} pizza needs"
    new = [card for card in owned(end, seat) if card not in had and needs(end.pizza[seat], card)]
    if cards := [card for card in new if card in won]:
        yield f"gets {the_cards(cards)} that your pizza lacks"
    if cards := [card for card in new if card in uncovered]:
        yield f"uncovers {the_cards(cards)} that your pizza lacks"
    following = next((step for step in later if kind_of(step[1]) == EXCHANGE), None)
    offered = Counter(cardset.unpack(groups(*following)[0]) if following else []) - Counter(tops(state, seat))
    if cards := [card for card in offered if card in (*won, *uncovered)]:
        yield f"brings {the_cards(cards)} to the top for the next exchange"
    if cards := [card for card in denied(line, rival, end.exchange_pizza) if card in won]:
        yield f"takes {the_cards(cards)} that {names[rival]} could use for the exchange pizza"
    if cards := [
        card for card in taken if card in owned(end, seat) and card not in had and needs(end.exchange_pizza, card)
    ]:
        yield f"gets {the_cards(cards)} for the exchange pizza"
    if len(taken) > len(given):
        yield f"gets {len(taken)} cards for {len(given)}"
    if len(tops(end, seat)) > max(len(tops(start, seat)), len(tops(state, seat))) + (kind_of(line[-1][1]) == STORE):
        yield "spreads your cards over more slots"
    most_needed = max(PIZZAS_WITH[card] for card in given) if FANTASY not in given else pizzas.PIZZAS
    if cards := [
        card for card in won if card in owned(end, seat) and card not in had and PIZZAS_WITH[card] > most_needed
    ]:
        yield f"gets {the_cards(cards)} that more pizzas need"
    yield ""


def _swap_purpose(line: Line, place: int, names: Names) -> str:
    state, end = line[place][0], end_of(line)
    seat, new, old = state.to_move, state.exchange_pizza, state.pizza[state.to_move]
    if any(kind_of(move) == MAKE for _, move in line[place:]):
        return "lets you make a pizza"
    if lacking(new, owned(end, seat)) < lacking(old, owned(end, seat)):
        return "gets you a pizza for which you lack fewer cards"
    for rival in range(state.players):
        is_nearer = lacking(new, tops(end, rival)) < min(pizzas.SIZE[new], lacking(old, tops(end, rival)))
        if rival != seat and is_nearer:
            return f"keeps the exchange pizza from {names[rival]}"
    if pizzas.is_heart(new) and not pizzas.is_heart(old) and state.score(seat) > 1:
        return "gets you a heart pizza"
    return "gets you a pizza with fewer toppings" if pizzas.SIZE[new] < pizzas.SIZE[old] else ""


def _put_purpose(line: Line, place: int, names: Names) -> str:
    (state, move), end = line[place], end_of(line)
    seat, card = state.to_move, moves.card_put(move)
    top = state.storage.tops[seat * SLOTS + moves.slot_put(move)]
    if top != NO_CARD and top in stored(end, seat) and top not in tops(end, seat):
        for rival in range(state.players):
            is_hidden = needs(state.pizza[rival], top) and not needs(state.pizza[rival], card)
            if rival != seat and is_hidden and top not in tops(end, rival):
                return f"hides {the_cards([top])} that {whose(names[rival])} pizza needs"
    if (
        card != FANTASY
        and needs(end.pizza[seat], card)
        and owned(end, seat).count(card) == 1
        and card in tops(end, seat)
    ):
        return "keeps it on top for your pizza"
    if kind_of(move) != STORE:
        return ""
    if not any(needs(pizza, card) for pizza in [*end.pizza, end.exchange_pizza]):
        return "parts with a card that no pizza in view needs"
    return f"parts with a spare {card_words(card)}" if cardset.count(end.hands[seat].cards, card) else ""


def _purpose(line: Line, place: int, names: Names) -> str:
    kind = kind_of(line[place][1])
    if kind == EXCHANGE:
        return next(_exchange_purposes(line, place, names))
    if kind == SWAP:
        return _swap_purpose(line, place, names)
    return _put_purpose(line, place, names) if kind in (PLACE, STORE) else move_effect(*line[place], names)


def line_purpose(line: Line, names: Names) -> str:
    """Says what a turn or a short turn's first move is for, or else which pizza it leaves the mover to work towards."""
    end, seat = end_of(line), line[0][0].current_player()
    is_short = all(kind_of(move) != EXCHANGE for _, move in line[1:])
    purpose, pizza = _turn_purpose(line, names) or (_purpose(line, 0, names) if is_short else ""), end.pizza[seat]
    if purpose or pizza == NO_PIZZA:
        return purpose
    missing = [card for card in pizzas.TOPPINGS[pizza] if card not in owned(end, seat)]
    lack = f", with no {listing(map(str, missing), 'or')} in your hand or on top yet" if missing else ""
    return f"leaves you working towards the pizza {pizza_name(pizza)}{lack}"


def defence(line: Line, rival: int) -> str:
    """Says how a line keeps a rival from winning, such as "take their 10", or returns "" if it does not."""
    start, end = line[0][0], end_of(line)
    if cards := denied(line, rival, start.pizza[rival]):
        return f"take their {listing(map(card_words, sorted(set(cards))))}"
    needed = sorted({card for card in tops(end, rival) if needs(end.pizza[rival], card)})
    if end.turns == start.turns and start.current_player() == start.turn and needed:
        return f"take their {listing(map(card_words, needed), 'or')} later in this turn"
    return "swap for the exchange pizza" if end.exchange_pizza != start.exchange_pizza else ""


def _words(line: Line, place: int, names: Names) -> str:
    """Returns the words for the move at `line[place]`. Those for an exchange also say where its cards go."""
    state, move = line[place]
    words = wording.format_spoken(state, move, names)
    if kind_of(move) == SWAP:
        return f"swap for the pizza {pizza_name(state.exchange_pizza)}"
    if kind_of(move) != EXCHANGE:
        return words
    puts = [(card_name(moves.card_put(put)), moves.slot_put(put) + 1) for put in _puts(line, place)]
    (given, taken), rival, source = groups(state, move), moves.partner_of(move), bits.lowest(moves.own_slots(move)) + 1
    remarks = [equation(state, move)] if cardset.size(given + taken) > 2 else []
    if placings(line[:place], rival):
        remarks.append(f"if {'those are' if cardset.size(taken) > 1 else 'that is'} then on top")
    aside = f" ({', '.join(remarks)})" if remarks else ""
    if given == taken and cardset.size(taken) == 1 and puts and puts[0][1] != source:
        theirs = f"{whose(names[rival])} {wording.side(state, rival, moves.their_slots(move))}"
        return f"move your {puts[0][0]} from slot {source} to slot {puts[0][1]} by exchanging it for {theirs}{aside}"
    piles = itertools.groupby(sorted(puts, key=lambda put: put[1]), key=lambda put: put[1])
    where = listing(f"{' then '.join(card for card, _ in pile)} on slot {slot}" for slot, pile in piles)
    return words + aside + (f" and put {where}" if puts else "")


def describe_turn(line: Line, names: Names) -> Turn:
    start, end = line[0][0], end_of(line)
    seat, steps, has_exchanged = start.current_player(), [], False
    is_aimless = False
    for place, (state, move) in enumerate(line):
        is_exchange = kind_of(move) == EXCHANGE
        if state.current_player() == seat and not (has_exchanged and kind_of(move) == PLACE):
            purpose = _purpose(line, place, names)
            if is_exchange and not purpose:
                purpose, is_aimless = _exchange_effect(line, place), True
            steps.append(Step(_words(line, place, names), purpose, is_exchange))
        has_exchanged |= is_exchange
    return Turn(steps, _gists(start, end, has_exchanged), _table(end, seat), is_aimless)


def _turn_purpose(line: Line, names: Names) -> str:
    start, end = line[0][0], end_of(line)
    seat = start.current_player()
    for rival in range(start.players):
        if rival != seat and (cards := denied(line, rival, start.pizza[rival])):
            return f"takes away {the_cards(cards)} that {whose(names[rival])} pizza needs"
    new = [card for card in owned(end, seat) if card not in owned(start, seat) and needs(end.pizza[seat], card)]
    return f"brings {the_cards(new)} that your pizza lacks within reach" if new else ""


def _gists(start: LoveState, end: LoveState, has_exchanged: bool) -> list[Hashable]:
    """Returns four ever finer keys for a turn's result: who has which pizza, then which cards the mover has.

    In a turn without an exchange, the finer keys also say where the cards lie.
    """
    seat, hand = start.current_player(), end.hands[start.current_player()].cards
    sort = (tuple(end.pizza), end.exchange_pizza, has_exchanged)
    cards = (sort, tuple(sorted([*stored(end, seat), *cardset.unpack(hand)])))
    return [sort, cards, cards, cards] if has_exchanged else [sort, cards, (cards, hand), _table(end, seat)]


def _table(state: LoveState, seat: int) -> Hashable:
    """Returns a key for the table that ignores the order of each seat's slots."""
    stacks = tuple(
        tuple(sorted(tuple(state.storage.cards(each * SLOTS + slot)) for slot in range(SLOTS)))
        for each in range(state.players)
    )
    return tuple(state.pizza), state.exchange_pizza, state.hands[seat].cards, stacks, state.turns
