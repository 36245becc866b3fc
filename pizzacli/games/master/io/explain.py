"""Puts the moves of Master of Pizza into words, with their effects, measures and events."""

from collections import defaultdict

from pizzacli.core import bits
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.master.io.files import trick_cards
from pizzacli.games.master.io.notation import order_names
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import KINDS, ORDER_KINDS, ORDERS, SIZE_NAMES, card_kind, card_value, values_in
from pizzacli.games.master.rules.state import PLAY, SCORE, SHOWING, MasterState
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase
from pizzacli.io.text.grammar import does, scores

_LOW_LEAD = 3  # A lead up to this value is described as low.
_SMALL_GIFT = 2  # Giving the taker up to this many points is described as ducking.
_LOW, _HIGH = 2, 5  # The highest value of a low card, and the lowest of a high one.
_KEPT = ("winners", "high", "low")  # The names of the measures that `_spent_measures` returns.


def _orders_left(state: MasterState, scored: int) -> str:
    orders = plural(state.seats[state.to_move].orders_left - scored, "order")
    return f"{orders} for at most {plural(state.options.rounds - state.round, 'more round')}"


def _wanted_kinds(state: MasterState) -> int:
    """Returns the set of kinds that the mover's known orders show."""
    return bits.mask_of([kind for order in _orders(state).values() for kind in bits.members(ORDER_KINDS[order])])


def _orders(state: MasterState) -> dict[str, int]:
    seat = state.seats[state.to_move]
    return {name: seat.order(size) for size, name in enumerate(SIZE_NAMES) if seat.order(size) < ORDERS}


def _top_changes(state: MasterState, seat: int, card: int) -> dict[int, int]:
    """Returns, by kind, how the seat's top cards would change if it took the trick with this card added."""
    tops = {card_kind(played): card_value(played) for played in [*trick_cards(state), card]}
    return {kind: value - state.top(seat, kind) for kind, value in tops.items()}


def _worth(state: MasterState, card: int) -> str:
    """Says what taking the trick with this card would do to the mover's orders, as a clause with a leading comma."""
    change, sizes = _top_changes(state, state.to_move, card), defaultdict(list)
    for name, order in _orders(state).items():
        sizes[sum(change[kind] for kind in change if bits.has(ORDER_KINDS[order], kind))].append(name)
    gain = max(sizes, default=0)
    if gain == 0:
        return ""
    which = "your orders" if len(sizes) == 1 < len(sizes[gain]) else f"your {listing(sizes[gain])} order"
    if len(sizes) > 1 and len(sizes[gain]) > 1:
        which += "s"
    return f", {'gaining' if gain > 0 else 'losing'} {plural(abs(gain), 'point')} for {which}"


def _winning_effect(state: MasterState, card: int) -> str:
    others = 0
    for seat in range(state.players):
        if (seat - state.to_move) % state.players in range(1, state.players - state.trick_size):
            others |= state.possible_cards(seat)
    higher = bits.size(values_in(others, card_kind(card)) >> card_value(card))
    if not others:
        return f"takes the trick{_worth(state, card)}"
    worth = _worth(state, card) and f"{_worth(state, card)} unless later cards change that"
    if not higher:
        return f"is sure to take the trick{worth}"
    if state.trick_size == 0 and card_value(card) <= _LOW_LEAD:
        return f"leads low, with {higher} higher still out"
    return f"may take the trick ({higher} higher still out){worth}"


def _losing_effect(state: MasterState, card: int, taker: str) -> str:
    kind, value = card_kind(card), card_value(card)
    under = [card_value(played) for played in trick_cards(state) if card_kind(played) == kind]
    if not under and state.stacks[state.taker * KINDS + kind]:
        under = [state.top(state.taker, kind)]
    is_last = state.trick_size == state.players - 1
    if under and under[-1] > value:
        verb = "covers" if is_last else "may cover"
        return f"{verb} the {state.options.kinds[kind]} {under[-1]} of {taker} with a {value}"
    gain = value - (under[-1] if under else 0)
    gift = f"only {plural(gain, 'point')}" if gain else "nothing"
    if gain <= _SMALL_GIFT:
        return f"ducks, and {'gives' if is_last else 'would give'} {taker} {gift}"
    can_win = any(state.beats(other) for other in bits.members(state.seats[state.to_move].hand))
    return (
        f"leaves the trick to {taker if is_last else 'the others'}" if can_win else "ducks, as no card of yours can win"
    )


def _trick_measures(state: MasterState, card: int, names: Names) -> list[Measure]:
    """Measures what the trick brings its taker. It does so only for the last card, since later ones would change it."""
    if state.trick_size < state.players - 1:
        return []
    seat, taker = state.to_move, state.to_move if state.beats(card) else state.taker
    change = _top_changes(state, taker, card)
    own = sum(change[kind] for kind in change if taker == seat and bits.has(_wanted_kinds(state), kind))
    gift = sum(change.values()) if taker != seat else 0
    gains = f"gains {own or 'nothing'} for your orders" if own >= 0 else f"costs your orders {-own}"
    name = names[state.taker]
    gives = f"gives {plural(gift, 'point') if gift else 'nothing'} to {name}"
    spoils = f"takes {plural(-gift, 'point')} off {name}"
    return [
        Measure("gain", own, 1, gains, f"gaining {own or 'nothing'}" if own >= 0 else f"costing {-own}"),
        Measure(
            f"gift {state.taker}",
            gift,
            -1,
            *((gives, f"{gift or 'none'}") if gift >= 0 else (spoils, f"taking {-gift} off")),
        ),
    ]


def _spent_measures(state: MasterState, card: int) -> list[Measure]:
    """Returns measures that are 1 if the card is a sure winner, a high card that an order needs, or a low card."""
    kind, value = card_kind(card), card_value(card)
    is_wanted = bits.has(_wanted_kinds(state), kind)
    others = [seat for seat in range(state.players) if seat != state.to_move]
    is_top = not any(values_in(state.possible_cards(seat), kind) >> value for seat in others)
    return [
        Measure("winners", is_top and value >= _HIGH, -1, "uses up a card that nobody can beat", None, False),
        Measure("high", is_wanted and value >= _HIGH, -1, "uses up a high card that your orders need", None, False),
        Measure("low", value <= _LOW, -1, "uses up a low card", None, False),
    ]


class MasterExplainer(Explainer[MasterState]):
    def instruction(self, state: MasterState, move: int, names: Names) -> str:
        if kind_of(move) == PLAY:
            verb, card = "play" if state.trick_size else "lead", detail_of(move)
            return f"{verb} the {state.options.kinds[card_kind(card)]} {card_value(card)}"
        if kind_of(move) == SCORE:
            return f"score the {SIZE_NAMES[detail_of(move)]} order"
        return "wait, and score no order this round"

    def events(self, before: MasterState, move: int, after: MasterState, names: Names) -> list[str]:
        seat, told = before.to_move, []
        if kind_of(move) == PLAY and after.trick_size == 0:
            told.append(does(names[after.taker], "take the trick"))
        if after.seats[seat].orders_left < before.seats[seat].orders_left:
            kinds = order_names(orders.listed(after.used_orders - before.used_orders)[0], before.options.kinds)
            told.append(f"the order shows {listing(kinds)}: {plural(after.score(seat) - before.score(seat), 'point')}")
        if after.round != before.round or after.over:
            told.append(f"scores after round {before.round}: {scores(names, [player.score for player in after.seats])}")
        return told

    def chance_prompt(self, state: MasterState, names: Names) -> str:
        if state.step == SHOWING:
            return f"Which kinds does the order of {names[state.to_move]} show?"
        due = state.options.hand_size - state.seats[state.to_move].hand_size()
        return f"Which cards were you dealt? ({due} to go, like {state.options.kinds[0]}7 {state.options.kinds[1]}0)"

    def move_effect(self, state: MasterState, move: int, names: Names) -> str:
        if kind_of(move) == PLAY:
            card, taker = detail_of(move), names[state.taker]
            return _winning_effect(state, card) if state.beats(card) else _losing_effect(state, card, taker)
        seat = state.seats[state.to_move]
        if kind_of(move) == SCORE:
            points = plural(state.order_points(state.to_move, seat.order(detail_of(move))), "point")
            if state.is_last_round():
                return f"{points}, in the last round"
            if seat.orders_left == 1:
                return f"{points}, and ends the game"
            return f"{points} now, leaving {_orders_left(state, 1)}"
        return "scores nothing in the last round" if state.is_last_round() else f"keeps {_orders_left(state, 0)}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        if kind_of(move) == PLAY:
            return [*_trick_measures(state, detail_of(move), names), *_spent_measures(state, detail_of(move))]
        seat, size = state.to_move, detail_of(move)
        points = state.order_points(seat, state.seats[seat].order(size)) if kind_of(move) == SCORE else 0
        found = []
        if state.is_last_round() or kind_of(move) == SCORE:
            found.append(Measure("points", points, 1, f"scores {plural(points, 'point')}"))
        for other, name in enumerate(SIZE_NAMES):
            is_spent = kind_of(move) == SCORE and size == other
            found.append(
                Measure(f"{name}_brings", is_spent, -1, f"spends the order on {plural(points, 'point')}", None, False)
            )
            if (order := state.seats[seat].order(other)) < ORDERS:
                worth = plural(state.order_points(seat, order), "point")
                found.append(Measure(f"{name}_kept", not is_spent, -1, f"passes up {worth} now", None, False))
        return found

    def event_phrase(self, state: MasterState, name: str, step: int, seat: int) -> Phrase:
        is_own = seat == state.to_move
        amount = "points" if step == 1 else f"{step} or more"
        if name.endswith("_brings"):
            size = name.removesuffix("_brings")
            return Phrase(f"get {amount} for the {size} order", 1, (name, f"{size}_kept"), needs_cause=True)
        gain = f"{amount} for your orders" if is_own else amount
        trick_causes = ("gain",) if is_own else (f"gift {seat}",)
        return {
            "gains_by_trick": Phrase(f"gain {gain} from this trick", 1, trick_causes, is_at_once=True),
            "loses_by_trick": Phrase(f"lose {amount} by this trick", -1, trick_causes, is_at_once=True),
            "takes_trick": Phrase("take this trick", 0, is_at_once=True),
            "gains_later": Phrase(f"gain {amount} from a later trick", 1, _KEPT),
            "loses_later": Phrase(f"lose {amount} by a later trick", -1, ("low",)),
            "scores": Phrase(
                f"score {'an order' if step == 1 else amount} this round", 1, _KEPT if is_own else ("low",)
            ),
            "leads": Phrase("lead after this round", 1, _KEPT),
            "wins_game_this_round": Phrase("win the game this round", 1),
            "leaves_order": Phrase(f"leave {'an order' if step == 1 else 'two orders or more'} unscored", -1),
            "scores_all_orders": Phrase("score all three orders", 1),
            "scores_in_all": Phrase(f"score {amount} in the rest of the game", 1, ("points",)),
        }[name]
