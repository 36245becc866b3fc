"""Counts what a turn of Pizza Love achieves, by comparing the table at its start with the table at its end."""

from collections import Counter

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.love.io.turns import PIZZAS_WITH, end_of, needs, owned, stored, the_cards, tops
from pizzacli.games.love.rules.moves import MAKE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.io.interfaces import Measure, Names
from pizzacli.io.text.grammar import whose


def turn_measures(line: Line, names: Names) -> list[Measure]:
    """Measures a turn. One that stops at a new pizza may go on in any way, so less can be said about it."""
    start, end = line[0][0], end_of(line)
    seat = start.current_player()
    made = [state.pizza[seat] for state, move in line if kind_of(move) == MAKE]
    words = f"you make the pizza {listing(map(pizza_name, made))}" if made else "you make no pizza this turn"
    hearts = sum(map(pizzas.is_heart, made))
    words += ", a heart that lets you give a pizza away too" if hearts else ""
    found = [Measure("made", len(made) + hearts, 1, words, None)]
    rivals = [rival for rival in range(start.players) if rival != seat and end.pizza[rival] != NO_PIZZA]
    by_rival = [_rival_measures(start, end, seat, rival, names) for rival in rivals]
    if end.turns == start.turns and seat == end.turn:
        theirs = [each for measures in by_rival for each in measures if each.name.startswith(("theirs", "tops"))]
        return [*found, _fantasy(start, end, seat), *_after_pizza(end, seat), *theirs] if made else []
    return [
        *found,
        _fantasy(start, end, seat),
        *(measures[0] for measures in by_rival),
        *_own_measures(start, end, seat, rivals),
        *(measure for measures in by_rival for measure in measures[1:]),
        *_card_measures(start, end, seat),
    ]


def _missing(state: LoveState, seat: int, pizza: int, with_hand: bool) -> tuple[list[int], int]:
    """Returns the toppings of a pizza that the seat cannot reach, and how many fantasy cards it has to replace them.

    The seat reaches its top cards and, where digging is allowed, those under cards that go into the pizza.
    """
    cards = cardset.unpack(state.hands[seat].cards) if with_hand else []
    for slot in range(SLOTS):
        dug: list[int] = []
        for depth in range(state.storage.heights[seat * SLOTS + slot] if state.options.dig else 1):
            card = state.storage.card(seat * SLOTS + slot, depth) if state.storage.cards(seat * SLOTS + slot) else 0
            if card != FANTASY and (card in dug or card not in pizzas.TOPPINGS[pizza]):
                break
            dug.append(card)
        cards += dug
    return [topping for topping in pizzas.TOPPINGS[pizza] if topping not in cards], cards.count(FANTASY)


def _shortage(state: LoveState, seat: int, pizza: int, with_hand: bool) -> tuple[int, str]:
    """Returns how many cards the seat lacks for a pizza, and words for them such as "only the 3"."""
    missing, fantasy = _missing(state, seat, pizza, with_hand)
    count = max(0, len(missing) - fantasy)
    words = plural(count, "card") if fantasy else the_cards(missing)
    is_near = count == 1 < pizzas.SIZE[pizza]
    return count, "nothing" if not count else f"only {words}" if is_near else words


def _exchanges(state: LoveState, taker: int, giver: int) -> list[int]:
    """Returns each set of the giver's top cards that the taker can get by a single exchange."""

    def groups(seat: int) -> set[int]:
        filled = state.storage.filled(seat)
        return {state.storage.group(seat, slots) for slots in range(1, 1 << SLOTS) if not slots & ~filled}

    offers = groups(taker)
    return [group for group in groups(giver) if any(state.options.barter.allows(offer, group) for offer in offers)]


def _obtainable(state: LoveState, taker: int, giver: int) -> list[int]:
    """Returns the giver's top cards that the taker lacks for its pizza, and can get by a single exchange."""
    missing, _ = _missing(state, taker, state.pizza[taker], with_hand=True)
    offered = {card for group in _exchanges(state, taker, giver) for card in cardset.unpack(group)}
    return sorted(offered & {*missing, FANTASY}) if missing else []


def _fantasy(start: LoveState, end: LoveState, seat: int) -> Measure:
    before, after = (owned(state, seat).count(FANTASY) for state in (start, end))
    verb = "gain" if after > before else "give up" if after < before else "keep" if after else "get"
    count = abs(after - before) or after
    cards = "no fantasy card" if not count else "a fantasy card" if count == 1 else plural(count, "fantasy card")
    return Measure("fantasy", after, 1, f"you {verb} {cards}", None)


def _after_pizza(end: LoveState, seat: int) -> list[Measure]:
    """Measures the means for a second pizza in the same turn."""
    short, lacks = _shortage(end, seat, end.exchange_pizza, with_hand=True)
    words = f"you can still swap for the exchange pizza {pizza_name(end.exchange_pizza)}"
    words += f", for which you lack {lacks}" if short else " and make it too"
    second = Measure("second", short, -1, words, None)
    if end.swapped:
        second = Measure("second", SLOTS + 1, -1, "you have used this turn's swap", None)
    held, filled = end.hands[seat].size(), len(tops(end, seat))
    refill = f"you keep {plural(held, 'card')} in your hand" if held else "you empty your hand and draw five new cards"
    coming = bits.members(end.pizzas.unseen)
    ready = sum(not _shortage(end, seat, pizza, with_hand=True)[0] for pizza in coming)
    readiness = f"the cards that you keep can make {ready or 'none'} of the {len(coming)} pizzas that may come next"
    return [
        second,
        Measure("refill", not held, 1, refill, None),
        Measure("ready", ready, 1, readiness, f"{ready or 'none'}"),
        Measure("slots", filled, 1, f"you keep {plural(filled, 'top card')} for exchanges"),
    ]


def _own_measures(start: LoveState, end: LoveState, seat: int, rivals: list[int]) -> list[Measure]:
    """Measures how near the mover ends to its own pizza and to the exchange pizza."""
    pizza = end.pizza[seat]
    if pizza == NO_PIZZA:
        return []
    short, lacks = _shortage(end, seat, pizza, with_hand=True)
    name = f"your {'' if pizza == start.pizza[seat] else 'new '}pizza {pizza_name(pizza)}"
    reach = sorted({card for rival in rivals for card in _obtainable(end, seat, rival)})
    buying = f"your top cards can be exchanged for {the_cards(reach)} that {name} needs"
    if not reach:
        buying = f"no single exchange would get you a card for {name}"
    hand = cardset.unpack(end.hands[seat].cards)
    risked = [card for card in pizzas.TOPPINGS[pizza] if card in tops(end, seat) and card not in hand]
    safety = f"{the_cards(risked)} for {name} can be taken from your storage"
    if not risked:
        safety = f"no card that you need for {name} can be taken from you"
    second, second_lacks = _shortage(end, seat, end.exchange_pizza, with_hand=True)
    middle = f"you lack {second_lacks} for the exchange pizza {pizza_name(end.exchange_pizza)}"
    return [
        Measure(
            "short", short, -1, f"you lack {lacks} for {name}" if short else f"you have all the cards for {name}", None
        ),
        Measure("safe", len(risked), -1, safety, None),
        Measure("reach", len(reach), 1, buying, None),
        Measure("second next", second, -1, middle, None),
    ]


def _rival_measures(start: LoveState, end: LoveState, seat: int, rival: int, names: Names) -> list[Measure]:
    """Measures how near a rival's storage ends to its pizza and to the exchange pizza."""
    pizza, who = end.pizza[rival], names[rival]
    had, has = ([card for card in tops(state, rival) if needs(pizza, card)] for state in (start, end))
    (before, _), (short, lacks) = (_shortage(state, rival, pizza, with_hand=False) for state in (start, end))
    lost, won = list(set(had) - set(has)), list(set(has) - set(had))
    if short > before and lost:
        theirs = f"you take away {the_cards(lost)} that {whose(who)} pizza {pizza_name(pizza)} needs"
    elif short < before and won:
        theirs = f"{who} ends up with {the_cards(won)} that their pizza needs"
    elif has and short == before:
        theirs = f"{who} keeps {the_cards(has)} that their pizza {pizza_name(pizza)} needs"
    else:
        theirs = f"{whose(who)} storage lacks {lacks} for their pizza {pizza_name(pizza)}"
    offered = _obtainable(end, rival, seat)
    offer = f"no single exchange with you gets {who} a card for their pizza {pizza_name(pizza)}"
    if offered:
        offer = f"{who} can take {the_cards(offered)} from you for their pizza {pizza_name(pizza)}"
    middle, middle_lacks = _shortage(end, rival, end.exchange_pizza, with_hand=False)
    swap = f"the exchange pizza is then {pizza_name(end.exchange_pizza)}, for which {whose(who)} storage lacks"
    count = len(tops(end, rival))
    within_reach = sorted({card for group in _exchanges(end, rival, seat) for card in cardset.unpack(group)})
    access = f"{who} can reach {len(within_reach) or 'none'} of your top cards by an exchange"
    access += f" ({the_cards(within_reach)})" if within_reach else ""
    return [
        Measure(f"theirs {rival}", short, 1, theirs, None),
        Measure(f"offered {rival}", len(offered), -1, offer, None),
        Measure(f"middle {rival}", middle, 1, f"{swap} {middle_lacks}", None),
        Measure(f"tops {rival}", count, -1, f"{who} has {plural(count, 'top card')} to exchange with"),
        Measure(f"access {rival}", len(within_reach), -1, access, f"{len(within_reach) or 'none'}"),
    ]


def _card_measures(start: LoveState, end: LoveState, seat: int) -> list[Measure]:
    """Measures the mover's means for later pizzas: its top cards, and the cards that stay safe in its hand."""
    shown = tops(end, seat)
    found = [Measure("slots", len(shown), 1, f"you have {plural(len(shown), 'top card')} to exchange with")]
    worth = sum(PIZZAS_WITH[card] or pizzas.PIZZAS for card in set(shown))
    words = f"the others can take nothing from you but {the_cards(shown)}" if shown else "your storage is empty"
    found.append(Measure("exposed", worth, -1, words, None, is_sure=False))
    hand = cardset.unpack(end.hands[seat].cards)
    for card in Counter(cardset.unpack(start.hands[seat].cards)) - Counter(hand):
        if card != FANTASY and card in stored(end, seat):
            uses = 0 if card in hand else PIZZAS_WITH[card]
            words = f"you store your only {card}, which {uses} of the {pizzas.PIZZAS} pizzas need"
            if card in hand:
                words = f"you store a spare {card} and keep another safe in your hand"
            found.append(Measure("hand", uses, -1, words, None))
    return found
