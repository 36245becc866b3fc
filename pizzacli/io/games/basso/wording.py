"""Says what a Pizza Basso move does."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games import bits, pizzas
from pizzacli.games.basso.state import BassoState
from pizzacli.games.party_basso.state import MAKE, PASS
from pizzacli.games.state import detail_of, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.wording import keeps, shared_events
from pizzacli.io.text import grammar

_GOOD_OUTS = 0.2  # the share of the pizzas from which going out on them speaks for a move


def outs(state: BassoState, hand: int) -> int:
    """How many of the unseen pizzas the whole hand makes."""
    return sum(
        bits.has(state.recipe.profile(hand), pizzas.DEMAND[pizza]) for pizza in bits.members(state.pizzas.unseen)
    )


def going_out(state: BassoState, hand: int) -> str:
    return f"goes out on {outs(state, hand)} of the {plural(bits.size(state.pizzas.unseen), 'unseen pizza')}"


def why(state: BassoState, move: int, names: Names) -> str:
    kept, words = keeps(state, move)
    if move == PASS:
        drawing = "draws a card" if state.deck.pile or state.deck.used else "has nothing to draw"
        if state.options.turn_when_all_pass and state.passes + 1 == state.players:
            return f"{drawing}, and a new pizza is turned, as all have passed"
        return f"{drawing}, and leaves the pizza to {names[state.after(state.to_move)]}"
    if not kept:
        return "empties your hand and wins the round"
    shed = plural(cardset.size(detail_of(move)), "card")
    if outs(state, kept) >= _GOOD_OUTS * int(bits.size(state.pizzas.unseen)) > 0:
        return f"sheds {shed}; keeps {words}, which {going_out(state, kept)}"
    worth = f" worth {plural(cardset.points(detail_of(move)), 'point')}" if state.options.target else ""
    return f"sheds {shed}{worth}; keeps {words}"


def events(before: BassoState, move: int, after: BassoState, names: Names) -> list[str]:
    calls = kind_of(move) == MAKE and after.hands[before.to_move].size() == 1
    told = [grammar.does(names[before.to_move], "call PIZZAAA!")] if calls else []
    if before.turns_played + 1 == before.options.max_turns and after.turns_played < before.turns_played:
        told.append(f"that was the last of {plural(before.options.max_turns, 'turn')}, so the lowest hand wins")
    return told + shared_events(before, move, after, names, _scores(after, names))


def _scores(after: BassoState, names: Names) -> str:
    rounds = f". Rounds won: {grammar.scores(names, list(after.rounds_won))}" if after.options.rounds_to_win else ""
    return f"scores: {grammar.scores(names, list(after.points))}{rounds}"
