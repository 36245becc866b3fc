"""Counts what a turn of Pizza Love achieves, by comparing the table at its start with the table at its end."""

import itertools
from collections import Counter
from collections.abc import Collection

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.love.io.turns import (
    PIZZAS_WITH,
    denied,
    end_of,
    lacking,
    needs,
    owned,
    placings,
    possible_tops,
    stored,
    the_cards,
    tops,
)
from pizzacli.games.love.io.wording import cards_used, equation_of, faces
from pizzacli.games.love.rules.moves import MAKE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.io.interfaces import Measure, Names
from pizzacli.io.text.grammar import whose

_FAR = 3  # An exchange pizza that lacks this many cards is out of reach, however many more it lacks.
_NOTABLE_PIZZAS = 4  # Two turns are only told apart by this many pizzas that their cards can make next.


def turn_measures(line: Line, names: Names) -> list[Measure]:
    """Measures a turn. One that stops at a new pizza may go on in any way, so less can be said about it.

    Nothing is said of the exchanges that will be possible with a rival who has yet to choose where some cards go.
    """
    start, end = line[0][0], end_of(line)
    seat = start.current_player()
    rivals = [rival for rival in range(start.players) if rival != seat and end.pizza[rival] != NO_PIZZA]
    made = _made(line, end, rivals, names)
    by_rival = [_rival_measures(line, end, rival, names) for rival in rivals]
    is_settled = not any(placings(line, rival) for rival in rivals)
    if end.turns == start.turns and seat == end.turn:
        theirs = [measures[0] for measures in by_rival]
        words = f"it is turned up, and {'the others' if len(rivals) != 1 else names[rivals[0]]} can play against it"
        turned = Measure("hidden", 0, 1, words, None, is_minor=True)
        return [made, _fantasy(start, end, seat), *_after_pizza(end, seat), *theirs, turned] if made.value else []
    shown = len(tops(end, seat))
    hidden = Measure("hidden", 1, 1, "your next pizza stays hidden", None, is_minor=True)
    return [
        made,
        _fantasy(start, end, seat),
        *(measures[0] for measures in by_rival),
        *_own_measures(start, end, seat, rivals if is_settled else [], names),
        *(measure for measures in by_rival for measure in measures[1:]),
        Measure("slots", shown, 1, f"you have {plural(shown, 'top card')} to exchange with", is_minor=True),
        *([] if placings(line, seat) else _hand_measures(start, end, seat)),
        *([hidden] if made.excuse and end.score(seat) > 1 else []),
    ]


def _made(line: Line, end: LoveState, rivals: list[int], names: Names) -> Measure:
    """Measures the pizzas that a turn gets rid of. It says what makes the pizza possible, or what waiting risks."""
    start = line[0][0]
    seat = start.current_player()
    state, move = next((step for step in line if kind_of(step[1]) == MAKE), line[0])
    if kind_of(move) != MAKE:
        words, pizza = f"you stay at {plural(end.score(seat), 'pizza')}", end.pizza[seat]
        missing, fantasy = ([], 0) if pizza == NO_PIZZA else _missing(end, seat, pizza, with_hand=True)
        if 0 < len(missing) <= fantasy:
            words += f" and have only fantasy cards for {the_cards(missing)}"
        elif missing and fantasy:
            words += f" and are {plural(len(missing) - fantasy, 'card')} short of your pizza"
        elif missing:
            words += f" and have no {listing(map(str, missing), 'or')} within reach for your pizza {pizza_name(pizza)}"
        elif theft := _theft(end, seat, rivals, names)[1]:
            words += f", and {theft}"
        return Measure("made", 0, 1, words, None, excuse=_excuse(line, end, rivals, names))
    pizza, used = state.pizza[seat], faces(cards_used(state, move))
    fetched = [card for card in _missing(start, seat, pizza, with_hand=True)[0] if card in used]
    means = ["swap for a pizza that you can make"] if pizza != start.pizza[seat] else []
    means += [f"bring {the_cards(fetched)} within reach"] if fetched else []
    if replaced := [card for card in pizzas.TOPPINGS[pizza] if card not in used]:
        means.append(f"let {'a fantasy card' if len(replaced) == 1 else 'fantasy cards'} be {the_cards(replaced)}")
    count = min(start.score(seat), 1 + pizzas.is_heart(pizza))
    words = f"you {listing(means)}, so " if means else "you have every topping now, so "
    words += f"the {'heart ' if count > 1 else ''}pizza {pizza_name(pizza)} "
    left = start.score(seat) - count
    words += f"gets you down to {plural(left, 'pizza')}" if left else "wins the game"
    if left and not means and (freed := start.hands[seat].size() - end.hands[seat].size()):
        words += f" and frees your hand for {plural(freed, 'more new card')}"
    return Measure("made", count, 1, words, None, is_merit=True)


def _excuse(line: Line, end: LoveState, rivals: list[int], names: Names) -> str:
    """Says why a pizza that was not made can wait, or returns "" if its cards are not at hand or not safe."""
    seat = line[0][0].current_player()
    pizza = end.pizza[seat]
    if pizza == NO_PIZZA or _shortage(end, seat, pizza, with_hand=True)[0] or _theft(end, seat, rivals, names)[0]:
        return ""
    is_in_hand = not lacking(pizza, cardset.unpack(end.hands[seat].cards))
    if not is_in_hand and any(placings(line, rival) for rival in rivals):
        return ""
    why = "its cards stay in your hand" if is_in_hand else "no single exchange can take its cards"
    return f"you can {'' if is_in_hand else 'probably '}still make the pizza {pizza_name(pizza)} next turn, as {why}"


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


def _exchanges(state: LoveState, taker: int, giver: int) -> list[tuple[int, int]]:
    """Returns the card sets given and taken in each exchange that the top cards allow the taker, up to the limit."""

    def groups(seat: int) -> set[int]:
        filled = state.storage.filled(seat)
        return {state.storage.group(seat, slots) for slots in range(1, 1 << SLOTS) if not slots & ~filled}

    if (state.exchanges if taker == state.turn else 0) >= state.options.max_exchanges:
        return []
    return [pair for pair in itertools.product(groups(taker), groups(giver)) if state.options.barter.allows(*pair)]


def _obtainable(state: LoveState, taker: int, giver: int, wanted: Collection[int]) -> tuple[list[int], str]:
    """Returns the wanted top cards that the taker can get by a single exchange, and words such as "the 1 (6 = 7-1)"."""

    def gained(given: int, taken: int) -> list[int]:
        """A card that is exchanged for its like is no gain."""
        return [card for card in cardset.unpack(cardset.lacking(given, taken)) if card in wanted]

    trades = [pair for pair in _exchanges(state, taker, giver) if gained(*pair)]
    if not trades:
        return [], ""
    cards = sorted({card for pair in trades for card in gained(*pair)})
    simplest = min(trades, key=lambda pair: (cardset.size(sum(pair)), pair))
    return cards, f"{the_cards(cards)} ({'such as by ' if len(cards) > 1 else ''}{equation_of(state, *simplest)})"


def _wanted(state: LoveState, seat: int, with_hand: bool) -> list[int]:
    """Returns the cards that would bring the seat nearer to its pizza."""
    missing, _ = _missing(state, seat, state.pizza[seat], with_hand)
    return [*missing, FANTASY] if missing else []


def _theft(state: LoveState, seat: int, rivals: list[int], names: Names) -> tuple[int, str]:
    """Returns how many top cards for the seat's pizza a rival can take by one exchange, and a clause that says so."""
    hand = cardset.unpack(state.hands[seat].cards)
    needed = [card for card in tops(state, seat) if needs(state.pizza[seat], card) and card not in hand]
    for rival in rivals:
        cards, words = _obtainable(state, rival, seat, needed)
        if cards:
            return len(cards), f"{names[rival]} can take {words} that your pizza needs"
    return 0, ""


def _progress(start: LoveState, end: LoveState, seat: int, pizza: int, name: str) -> tuple[int, str]:
    """Returns how many cards the seat ends up lacking for a pizza, and what the turn does to its cards for it."""
    before, after = (_missing(state, seat, pizza, with_hand=True)[0] for state in (start, end))
    short, lacks = _shortage(end, seat, pizza, with_hand=True)
    if lost := [card for card in after if card not in before]:
        had, has = ([*stored(state, seat), *cardset.unpack(state.hands[seat].cards)] for state in (start, end))
        kept = [has.count(card) >= had.count(card) for card in lost]
        verb = "bury" if all(kept) else "lose" if any(kept) else "give away"
        return short, f"you {verb} {the_cards(lost)} that {name} needs"
    rest = f"lack {lacks}" if short else "have all that it needs"
    if won := [card for card in before if card not in after]:
        return short, f"you bring {the_cards(won)} within reach for {name} and {rest}"
    if held := [card for card in pizzas.TOPPINGS[pizza] if card not in after]:
        return short, f"you keep {the_cards(held)} within reach for {name} and {rest}"
    return short, f"you lack {lacks} for {name}"


def _fantasy(start: LoveState, end: LoveState, seat: int) -> Measure:
    before, after = (owned(state, seat).count(FANTASY) for state in (start, end))
    verb = "gain" if after > before else "give up" if after < before else "keep" if after else "get"
    count = abs(after - before) or after
    cards = "no fantasy card" if not count else "a fantasy card" if count == 1 else plural(count, "fantasy card")
    use = " for any topping that you lack" if after >= max(1, before) else ""
    return Measure("fantasy", after, 1, f"you {verb} {cards}{use}", None)


def _after_pizza(end: LoveState, seat: int) -> list[Measure]:
    """Measures the means for a second pizza in the same turn."""
    short, lacks = _shortage(end, seat, end.exchange_pizza, with_hand=True)
    middle = f"the exchange pizza {pizza_name(end.exchange_pizza)}"
    second = f"you lack {lacks} to make {middle} too" if short else f"you can still swap for {middle} and make it too"
    swap = "you keep this turn's swap in case your next pizza is a hard one"
    if end.swapped:
        second = swap = "you have used this turn's swap"
    held, filled = end.hands[seat].size(), len(tops(end, seat))
    refill = f"you keep {plural(held, 'card')} in your hand" if held else "you empty your hand and draw five new cards"
    coming = bits.members(end.pizzas.unseen)
    ready = sum(not _shortage(end, seat, pizza, with_hand=True)[0] for pizza in coming)
    kept = owned(end, seat)
    readiness = f"you keep {the_cards(kept) if kept else 'no card'} within reach, which can make {ready or 'none'}"
    readiness += f" of the {len(coming)} pizzas that may come next"
    return [
        Measure("second", not (short or end.swapped), 1, second, None),
        Measure("second swap", not end.swapped, 1, swap, None),
        Measure("refill", not held, 1, refill, None),
        Measure("ready", ready, 1, readiness, f"{ready or 'none'}", least=_NOTABLE_PIZZAS),
        Measure("slots now", filled, 1, f"you keep {plural(filled, 'top card')} for exchanges", is_minor=True),
    ]


def _own_measures(start: LoveState, end: LoveState, seat: int, rivals: list[int], names: Names) -> list[Measure]:
    """Measures how near the mover ends to its own pizza and the exchange pizza, and its exchanges with `rivals`."""
    pizza, middle = end.pizza[seat], end.exchange_pizza
    if pizza == NO_PIZZA:
        return []
    # What an exchange can take or get is only compared between turns that end equally near their pizza.
    name = f"your {'' if pizza == start.pizza[seat] else 'new '}pizza {pizza_name(pizza)}"
    short, progress = _progress(start, end, seat, pizza, name)
    risked, theft = _theft(end, seat, rivals, names)
    safe = f"no single exchange can rob you of a card for {name}"
    reach, buying = 0, f"no single exchange would get you a card for {name}"
    for rival in rivals:
        cards, words = _obtainable(end, seat, rival, _wanted(end, seat, with_hand=True))
        if len(cards) > reach:
            reach, buying = len(cards), f"your top cards can then get you {words} for {name}"
    second, option = _progress(start, end, seat, middle, f"the exchange pizza {pizza_name(middle)}")
    return [
        Measure("short", short, -1, progress, None),
        *([Measure(f"safe {short}", risked, -1, theft or safe, None)] if rivals else []),
        *([Measure(f"reach {short}", reach > 0, 1, buying, None, is_minor=True)] if short and rivals else []),
        Measure(f"second {middle}", min(second, _FAR), -1, option, None, is_minor=True),
    ]


def _rival_measures(line: Line, end: LoveState, rival: int, names: Names) -> list[Measure]:
    """Measures what a rival has on top, and can take from the mover. Their hand is hidden, so nothing is said of it."""
    start, pizza, middle, who = line[0][0], end.pizza[rival], end.exchange_pizza, names[rival]
    seat, name, is_placing = start.current_player(), f"their pizza {pizza_name(pizza)}", bool(placings(line, rival))
    had, has = tops(start, rival), possible_tops(line, rival)

    def on_top(wanted: int) -> str:
        cards = [card for card in has if needs(wanted, card)]
        return (
            f"{who} {'may have' if cards and is_placing else 'has'} {the_cards(cards) if cards else 'no card'} on top"
        )

    before, short = lacking(pizza, had), lacking(pizza, has)
    old, new = ({card for card in cards if needs(pizza, card)} for cards in (had, has))
    words = f"{on_top(pizza)} for {name}"
    if short > before and (taken := denied(line, rival, pizza)):
        words = f"you take away {the_cards(taken)} that {whose(who)} pizza {pizza_name(pizza)} needs"
    elif short < before and not old & new:
        words = f"{who} can end up with {the_cards(list(new))} that {name} needs"
    unchanged = f"{who} gets no new top card for {name}" if old == new else ""
    theirs = Measure(f"theirs {rival}", short, 1, words, None, as_better=unchanged)
    # The exchange pizza only matters to a rival who has a card for it, and is nearer to it than to their own.
    is_tempted = lacking(middle, has) < min(short, pizzas.SIZE[middle], _FAR - 1)
    words = f"{on_top(middle)} for the exchange pizza {pizza_name(middle)}"
    swap = Measure(f"middle {rival}", is_tempted, -1, words, None)
    if is_placing:
        return [theirs, swap]
    count = len(tops(end, rival))
    return [
        theirs,
        _offer(start, end, seat, rival, who),
        swap,
        _access(end, seat, rival, who),
        Measure(f"tops {rival}", count, -1, f"{who} has {plural(count, 'top card')} to exchange with", is_minor=True),
    ]


def _access(end: LoveState, seat: int, rival: int, who: str) -> Measure:
    """Counts a rival's possible exchanges with the mover on a logarithmic scale, on which doubling them adds 2."""
    count = len(_exchanges(end, rival, seat))
    ways = plural(count, "way") if count else "no way"
    words = f"{who} is left with {ways} to exchange with you"
    return Measure(
        f"access {rival}", (2 * count**2).bit_length(), -1, words, f"{count or 'none'}", is_minor=True, least=2
    )


def _offer(start: LoveState, end: LoveState, seat: int, rival: int, who: str) -> Measure:
    """Counts the cards for a rival's pizza that they can take from the mover by one exchange."""
    name, wanted = f"their pizza {pizza_name(end.pizza[rival])}", _wanted(end, rival, with_hand=False)
    offered, cards = _obtainable(end, rival, seat, wanted)
    words = f"{who} can take {cards} from you for {name}"
    if not offered:
        words = f"no single exchange with you gets {who} a card for {name}"
        covered = [card for card in tops(start, seat) if card in stored(end, seat) and card not in tops(end, seat)]
        if covered := [card for card in covered if card in wanted]:
            words = f"you cover {the_cards(covered)}, and {words}"
    fewer = f"{who} can take only {cards} from you for {name}" if offered else ""
    return Measure(f"offered {rival}", len(offered), -1, words, None, as_better=fewer)


def _hand_measures(start: LoveState, end: LoveState, seat: int) -> list[Measure]:
    """Measures the card that is stored. It only tells apart turns that have no exchange and end with the same pizza."""
    found = []
    hand = cardset.unpack(end.hands[seat].cards)
    for card in Counter(cardset.unpack(start.hands[seat].cards)) - Counter(hand):
        if card != FANTASY and card in stored(end, seat):
            uses = f"that {PIZZAS_WITH[card]} of the {pizzas.PIZZAS} pizzas need"
            is_dear = card not in hand and PIZZAS_WITH[card] >= pizzas.PIZZAS / 4
            words = f"your hand loses its only {card}, a common topping {uses}"
            if not is_dear:
                spare = f"a spare {card}" if card in hand else f"the {card}, a rarer topping {uses}"
                words = f"your hand only loses {spare}"
            found.append(Measure(f"hand {end.pizza[seat]}", is_dear, -1, words, None, is_minor=True))
    return found
