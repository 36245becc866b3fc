"""Says what a Master of Pizza move does."""

from pizzacli.errors import listing, plural
from pizzacli.games import bits
from pizzacli.games.master import orders
from pizzacli.games.master.cards import KINDS, SIZE_NAMES, card_kind, card_value, values_in
from pizzacli.games.master.state import PLAY, SCORE, SHOWING, MasterState
from pizzacli.games.state import detail_of, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.master.notation import order_names
from pizzacli.io.games.master.writing import trick_cards
from pizzacli.io.text.grammar import does, scores


def spoken(state: MasterState, card: int) -> str:
    return f"{state.options.kinds[card_kind(card)]} {card_value(card)}"


def advise(state: MasterState, move: int, names: Names) -> str:
    if kind_of(move) == PLAY:
        return f"{'play' if state.trick_size else 'lead'} the {spoken(state, detail_of(move))}"
    if kind_of(move) == SCORE:
        return f"score the {SIZE_NAMES[detail_of(move)]} order"
    return "wait, and score no order this round"


def why(state: MasterState, move: int, names: Names) -> str:
    if kind_of(move) == PLAY:
        card = detail_of(move)
        return _why_win(state, card) if state.beats(card) else _why_throw(state, card, names[state.taker])
    seat = state.seats[state.to_move]
    if kind_of(move) == SCORE:
        points = plural(state.order_points(state.to_move, seat.order(detail_of(move))), "point")
        if state.is_last_round():
            return f"{points}, in the last round"
        return f"{points}, and ends the game" if seat.orders_left == 1 else f"{points} now, leaving {_later(state, 1)}"
    return "scores nothing in the last round" if state.is_last_round() else f"keeps {_later(state, 0)}"


def _later(state: MasterState, scored: int) -> str:
    orders = plural(state.seats[state.to_move].orders_left - scored, "order")
    return f"{orders} for at most {plural(state.options.rounds - state.round, 'more round')}"


def _why_win(state: MasterState, card: int) -> str:
    mover = state.to_move
    others = 0
    for seat in range(state.players):
        if (seat - mover) % state.players in range(1, state.players - state.trick_size):
            others |= state.possible_cards(seat)
    higher = bits.size(values_in(others, card_kind(card)) >> card_value(card))
    if not others:
        claim = "takes the trick"
    elif higher:
        claim = f"may take the trick ({higher} higher still out)"
    else:
        claim = "is sure to take the trick"
    tops = {card_kind(played): card_value(played) for played in [*trick_cards(state), card]}
    change = {kind: value - state.top(mover, kind) for kind, value in tops.items()}
    worst = min(change, key=change.__getitem__)
    if change[worst] < 0:
        return f"{claim}, but covers your {state.options.kinds[worst]} {state.top(mover, worst)} with a {tops[worst]}"
    gain = sum(change.values())
    return f"{claim}, adding {gain} to your stacks" if gain else claim


def _why_throw(state: MasterState, card: int, taker: str) -> str:
    kind, value = card_kind(card), card_value(card)
    under = [card_value(played) for played in trick_cards(state) if card_kind(played) == kind]
    if not under and state.stacks[state.taker * KINDS + kind]:
        under = [state.top(state.taker, kind)]
    is_last = state.trick_size == state.players - 1
    if under and under[-1] > value:
        verb = "covers" if is_last else "may cover"
        return f"{verb} the {state.options.kinds[kind]} {under[-1]} of {taker} with a {value}"
    gain = value - (under[-1] if under else 0)
    gift = plural(gain, "point") if gain else "nothing"
    return f"ducks, and {'gives' if is_last else 'would give'} {gift} to {taker}"


def events(before: MasterState, move: int, after: MasterState, names: Names) -> list[str]:
    seat, told = before.to_move, []
    if kind_of(move) == PLAY and after.trick_size == 0:
        told.append(does(names[after.taker], "take the trick"))
    if after.seats[seat].orders_left < before.seats[seat].orders_left:
        kinds = order_names(orders.listed(after.used_orders - before.used_orders)[0], before.options.kinds)
        told.append(f"the order shows {listing(kinds)}: {plural(after.score(seat) - before.score(seat), 'point')}")
    if after.round != before.round or after.over:
        told.append(f"scores after round {before.round}: {scores(names, [player.score for player in after.seats])}")
    return told


def chance_prompt(state: MasterState, names: Names) -> str:
    if state.step == SHOWING:
        return f"Which kinds does the order of {names[state.to_move]} show?"
    due = state.options.hand_size - state.seats[state.to_move].hand_size()
    return f"Which cards were you dealt? ({due} to go, like {state.options.kinds[0]}7 {state.options.kinds[1]}0)"
