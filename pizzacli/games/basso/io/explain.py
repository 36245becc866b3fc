"""The outcomes of Pizza Basso, in words.

What can be counted after a move of Pizza Basso.

Says what a Pizza Basso move does.
"""

from pizzacli.arithmetic import cardset
from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import plural
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io.explain import keeps, kept_measures, shared_events
from pizzacli.games.party_basso.rules.state import MAKE, PASS
from pizzacli.io.interfaces import Measure, Names, Phrase, Reasons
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


def measures(line: Line, names: Names) -> list[Measure]:
    state, move = line[0]
    kept = keeps(state, move)[0]
    cards = cardset.size(kept) + (move == PASS and (state.deck.pile > 0 or state.deck.used != 0))
    found = [Measure("cards", cards, -1, f"leaves you {plural(cards, 'card')}")]
    if move == PASS or not kept:  # after a pass, the hand is not known yet
        return found
    points = cardset.points(kept)
    return [
        Measure("outs", outs(state, kept), 1, f"keeps a hand that {going_out(state, kept)}"),
        *found,
        *kept_measures(state, move),
        Measure("points", points, -1, f"keeps cards worth {plural(points, 'point')} to a rival"),
    ]


_HAND = ("outs", "cards", "covered", "fantasy")


def phrase(state: BassoState, name: str, step: int, seat: int) -> Phrase:
    is_own = seat == state.to_move
    if name == "scores":
        return Phrase(f"score {step} or more this round", 1, _HAND if is_own else ("points", *_HAND))
    return {
        "goes_out_now": Phrase("go out at once", 1, is_at_once=True),
        "goes_out_next_turn": Phrase("go out next turn", 1, ("outs",) * is_own, is_threat=True),
        "goes_out_in_three_turns": Phrase("go out within three turns", 1, _HAND),
        "passes_next_turn": Phrase("pass next turn", -1, ("covered", "fantasy") * is_own),
        "wins_round": Phrase("win the round", 1, _HAND),
        "wins_game_this_round": Phrase("win the game this round", 1, _HAND if is_own else ("points", *_HAND)),
    }[name]


REASONS = Reasons(phrase)
