"""Puts the moves of Master of Pizza into words, with their effects, measures and events."""

from pizzacli.core import bits
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.master.io.files import trick_cards
from pizzacli.games.master.io.notation import order_names
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import (
    ORDER_KINDS,
    ORDERS,
    SIZE_NAMES,
    VALUES,
    card_kind,
    card_value,
    values_in,
)
from pizzacli.games.master.rules.state import PLAY, SCORE, SHOWING, MasterState
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase
from pizzacli.io.text.grammar import does, scores, whose

_LOW, _HIGH = 2, 5  # The highest value of a low card, and the lowest of a high one.
_STRONG_CARDS = ("winner", "high")  # The names of the measures for cards that are kept to take a later trick.


def _card_name(state: MasterState, card: int) -> str:
    return f"{state.options.kinds[card_kind(card)]} {card_value(card)}"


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


def _gain(state: MasterState, card: int) -> int:
    """Returns how the trick so far, with this card, would change the mover's top cards of the kinds on its orders."""
    change = _top_changes(state, state.to_move, card)
    return sum(change[kind] for kind in change if bits.has(_wanted_kinds(state), kind))


def _higher_cards(state: MasterState, card: int) -> list[int]:
    """Returns the values above this card, of its kind, that the players after the mover may hold."""
    later = [(state.to_move + step) % state.players for step in range(1, state.players - state.trick_size)]
    held = {value for seat in later for value in bits.members(values_in(state.possible_cards(seat), card_kind(card)))}
    return sorted(value for value in held if value > card_value(card))


def _winning_words(state: MasterState, card: int) -> str:
    """Says how safely a card that is winning so far takes the trick."""
    higher, name = _higher_cards(state, card), _card_name(state, card)
    if not higher:
        return f"your {name} is sure to take the trick"
    if len(higher) == 1:
        return f"your {name} can be beaten only by the {higher[0]}"
    so_far = "is winning so far but " if state.trick_size else ""
    return f"your {name} {so_far}can be beaten by the {listing(higher, 'or')}"


def _gift(state: MasterState, card: int, names: Names) -> tuple[int, str]:
    """Returns what a losing card adds to the top cards of the player who is winning the trick, also in words."""
    kind, taker = card_kind(card), names[state.taker]
    under = [card_value(played) for played in trick_cards(state) if card_kind(played) == kind]
    covered = under[-1] if under else state.top(state.taker, kind)
    gift, name = card_value(card) - covered, _card_name(state, card)
    if gift < 0:
        covers = (
            f"the {covered} in the trick and leaves {taker}" if under else f"{whose(taker)} {covered} and leaves them"
        )
        words = f"your {name} covers {covers} with {plural(-gift, 'point')} less"
    else:
        words = f"your {name} adds {plural(gift, 'point') if gift else 'nothing'} to {whose(taker)} top cards"
        words += f", as it covers the {covered} in the trick" if under else ""
    trick = trick_cards(state)
    winner = max((played for played in trick if card_kind(played) == card_kind(trick[0])), key=card_value)
    return gift, f"{words} if they take the trick" if _higher_cards(state, winner) else words


def _trick_measures(state: MasterState, card: int, names: Names) -> list[Measure]:
    """Measures what the card does in this trick. That is only certain for the last card."""
    is_last, wins = state.trick_size == state.players - 1, state.beats(card)
    gain = _gain(state, card) if wins else 0
    found = []
    if is_last:
        added = plural(gain, "point") if gain else "nothing"
        words = f"you take the trick, which adds {added} to the top cards that your orders need"
        change = _top_changes(state, state.to_move, card)
        kind = min(change, key=lambda each: change[each] if bits.has(_wanted_kinds(state), each) else 0)
        if gain < 0:
            top = f"{state.options.kinds[kind]} {state.top(state.to_move, kind)}"
            words = f"you take the trick, which covers your {top} and costs you {plural(-gain, 'point')} in all"
        found.append(Measure("gain", gain, 1, words if wins else f"you leave the trick to {names[state.taker]}", None))
    else:
        words = _winning_words(state, card) if wins else f"your {_card_name(state, card)} cannot take the trick"
        strength = -len(_higher_cards(state, card)) if wins else -VALUES
        worth = f", and the trick so far adds {plural(gain, 'point')} to the top cards that your orders need"
        found.append(
            Measure(
                "strong", strength, 1, words + (worth if state.trick_size and gain > 0 else ""), None, is_sure=False
            )
        )
        if -VALUES < strength < 0:
            words += ", which would spare you the trick"
        found.append(Measure("weak", strength, -1, words, None, is_sure=False, is_merit=strength < 0))
    if state.trick_size and not wins:
        gift, words = _gift(state, card, names)
        found.append(Measure(f"gift {state.taker}", gift, -1, words, None))
    if wins and not is_last:
        topping = state.options.kinds[card_kind(card)]
        rise = card_value(card) - state.top(state.to_move, card_kind(card))
        shown = sum(bits.has(ORDER_KINDS[order], card_kind(card)) for order in _orders(state).values())
        words = f"your card would not raise your top {topping}"
        if rise > 0:
            words = f"your card would raise your top {topping} by {rise}, for {shown or 'none'} of your orders"
        found.append(Measure("rise", rise * shown, 1, words, None, is_sure=False, is_merit=rise * shown > 0))
    return found


def _use_of(state: MasterState, card: int) -> tuple[str, str]:
    """Returns the name and the words for what a card is good for in a later trick, or empty strings."""
    kind, value = card_kind(card), card_value(card)
    others = [seat for seat in range(state.players) if seat != state.to_move]
    if value >= _HIGH and not any(values_in(state.possible_cards(seat), kind) >> value for seat in others):
        return "winner", "which nobody can beat when you lead it"
    if value >= _HIGH and bits.has(_wanted_kinds(state), kind):
        return "high", "a high card that your orders need"
    return ("low", "which can spoil a rival's stack") if value <= _LOW else ("", "")


def _kept_measures(state: MasterState, played: int) -> list[Measure]:
    """Measures whether each useful card is kept. Keeping one is no merit if a better one of its sort is played."""
    found, spent = [], _use_of(state, played)[0]
    hand = bits.members(state.seats[state.to_move].hand)
    winning_kinds = [card_kind(card) for card in hand if _use_of(state, card)[0] == "winner"]
    for card in hand:
        name, use = _use_of(state, card)
        if name == "winner" and winning_kinds.count(card_kind(card)) > 1:
            continue  # Whichever of them is played, an unbeatable card of this kind stays in the hand.
        rise = card_value(card) - card_value(played)
        is_lesser = (spent == "low" and rise >= 0) if name == "low" else (spent in ("winner", name) and rise <= 0)
        if not name or (is_lesser and card != played):
            continue
        words = f"you save the {_card_name(state, card)}, {use}, for a later trick"
        if card == played:
            words = f"you {'use up' if state.beats(card) else 'give away'} the {_card_name(state, card)}, {use}"
        is_sure = name != "low" and not state.beats(card)
        found.append(Measure(f"{name} {card}", card != played, 1, words, None, is_sure, is_merit=card != played))
    return found


def _order_measures(state: MasterState, move: int) -> list[Measure]:
    """Measures what scoring an order or waiting brings now, and which orders it keeps."""
    worth = {name: state.order_points(state.to_move, order) for name, order in _orders(state).items()}
    scored = SIZE_NAMES[detail_of(move)] if kind_of(move) == SCORE else ""
    points = worth.get(scored, 0)
    scoring = f"you score {plural(points, 'point')} for the {scored} order now" if scored else "you score nothing now"
    found = [
        Measure("points", points, 1, scoring, f"{points or 'none'}", is_sure=bool(scored) or state.is_last_round())
    ]
    if state.is_last_round():
        return found
    if scored and len(worth) > 1:
        kept = [name for name in worth if name != scored]
        kinds = sum(bits.size(ORDER_KINDS[_orders(state)[name]]) for name in kept)
        keeping = f"the {listing(kept)} {'orders' if len(kept) > 1 else 'order'}"
        words = f"you keep {keeping}, which can score {kinds} top cards later"
        found.append(Measure("sizes", kinds, 1, words))
    for name, now in worth.items():
        saving = f"you save the {name} order, worth {plural(now, 'point')} now, for a later round"
        words = scoring if name == scored else saving
        found.append(Measure(f"{name}_saved", name != scored, 1, words, None, is_sure=False, is_merit=name != scored))
    words = f"{scoring} and still have {_orders_left(state, bool(scored))}"
    return [*found, Measure("left", not scored, -1, words, None, is_sure=False, is_merit=bool(scored))]


class MasterExplainer(Explainer[MasterState]):
    def instruction(self, state: MasterState, move: int, names: Names) -> str:
        if kind_of(move) == PLAY:
            return f"{'play' if state.trick_size else 'lead'} the {_card_name(state, detail_of(move))}"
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
            card = detail_of(move)
            if not state.beats(card):
                return _gift(state, card, names)[1]
            return _trick_measures(state, card, names)[0].words
        scoring = _order_measures(state, move)[0].words
        if state.is_last_round():
            return f"{scoring}, in the last round"
        if kind_of(move) == SCORE and state.seats[state.to_move].orders_left == 1:
            return f"{scoring}, and the game ends with this round"
        return f"{scoring}, and keep {_orders_left(state, kind_of(move) == SCORE)}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        if kind_of(move) == PLAY:
            first, *others = _trick_measures(state, detail_of(move), names)
            return [first, *_kept_measures(state, detail_of(move)), *others]
        return _order_measures(state, move)

    def event_phrase(self, state: MasterState, name: str, step: int, seat: int) -> Phrase:
        is_own = seat == state.to_move
        amount = "points" if step == 1 else f"{step} points or more"
        if name.endswith("_brings"):
            size = name.removesuffix("_brings")
            is_more = step > state.order_points(seat, _orders(state).get(size, 0))
            causes = ("sizes", f"{size}_saved") if is_more else ("sizes",)
            return Phrase(f"get {amount} for the {size} order", 1, causes, is_implied=True)
        cards = "your top cards" if is_own else "their top cards"
        gains = ("gain", "strong", "rise") if is_own else (f"gift {seat}", "gain", "strong")
        losses = ("gain", "weak", "rise") if is_own else (f"gift {seat}",)
        hand = () if is_own else bits.members(state.seats[state.to_move].hand)
        spoilers = [f"low {card}" for card in hand if state.top(seat, card_kind(card)) > card_value(card)]
        overall = ("gain", *_STRONG_CARDS, "strong", "rise") if is_own else (f"gift {seat}", "gain", *spoilers)
        gaining, losing = (f"take a {sort} trick ({amount}) later" for sort in ("valuable", "costly"))
        if step == 1:
            gaining, losing = "gain points from a later trick", "lose points in a later trick"
        return {
            "gains_by_trick": Phrase(f"add {amount} to {cards} with this trick", 1, gains, is_implied=True),
            "loses_by_trick": Phrase(f"lose {amount} from {cards} in this trick", -1, losses, is_implied=True),
            "takes_trick": Phrase("take this trick", 0, is_implied=True),
            "gains_later": Phrase(gaining, 1, _STRONG_CARDS),
            "loses_later": Phrase(losing, -1, tuple(spoilers)),
            "scores": Phrase(f"score {'an order' if step == 1 else amount} this round", 1, overall),
            "leads": Phrase("end this round in the lead", 1, ("gain", "gift", *_STRONG_CARDS, "low")),
            "wins_game_this_round": Phrase("win the game this round", 1, ("points",)),
            "leaves_order": Phrase(f"leave {'an order' if step == 1 else 'two orders'} unscored", -1, ("left",)),
            "scores_all_orders": Phrase("score all three orders", 1),
            "scores_in_all": Phrase(f"score {amount} in the rest of the game", 1, ("points", "sizes", "left")),
        }[name]
