"""Explains Pizza Basso in words: what a move does and why it is good, and the rules for a newcomer."""

from pizzacli.arithmetic import cardset
from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import plural
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io.explain import PartyBassoExplainer, cards_kept, describe_cards, kept_measures
from pizzacli.games.party_basso.io.tutorial import PartyBassoTutorial
from pizzacli.games.party_basso.rules.state import MAKE, PASS
from pizzacli.io.interfaces import Measure, Names, Phrase
from pizzacli.io.text import grammar

_GOOD_OUTS = 0.2  # A hand is praised if it goes out on at least this share of the unseen pizzas.
_HAND_MEASURES = ("outs", "cards", "covered", "fantasy")  # The names of the measures that describe the cards kept.


def _outs(state: BassoState, hand: int) -> int:
    """Returns how many of the unseen pizzas can be made with the whole hand."""
    return sum(
        bits.has(state.recipe.demands_met(hand), pizzas.DEMAND[pizza]) for pizza in bits.members(state.pizzas.unseen)
    )


def _going_out(state: BassoState, hand: int) -> str:
    return f"goes out on {_outs(state, hand)} of the {plural(bits.size(state.pizzas.unseen), 'unseen pizza')}"


class BassoExplainer(PartyBassoExplainer[BassoState]):
    def scores_after_round(self, state: BassoState, names: Names) -> str:
        rounds = f". Rounds won: {grammar.scores(names, list(state.rounds_won))}" if state.options.rounds_to_win else ""
        return f"scores: {grammar.scores(names, list(state.points))}{rounds}"

    def events(self, before: BassoState, move: int, after: BassoState, names: Names) -> list[str]:
        calls = kind_of(move) == MAKE and after.hands[before.to_move].size() == 1
        events = [grammar.does(names[before.to_move], "call PIZZAAA!")] if calls else []
        if before.turns_played + 1 == before.options.max_turns and after.turns_played < before.turns_played:
            events.append(f"that was the last of {plural(before.options.max_turns, 'turn')}, so the lowest hand wins")
        return events + super().events(before, move, after, names)

    def move_effect(self, state: BassoState, move: int, names: Names) -> str:
        kept = cards_kept(state, move)
        if move == PASS:
            drawing = "draws a card" if state.deck.pile or state.deck.used else "has nothing to draw"
            if state.options.turn_when_all_pass and state.passes + 1 == state.players:
                return f"{drawing}, and a new pizza is turned, as all have passed"
            return f"{drawing}, and leaves the pizza to {names[state.seat_after(state.to_move)]}"
        if not kept:
            return "empties your hand and wins the round"
        shed = plural(cardset.size(detail_of(move)), "card")
        if _outs(state, kept) >= _GOOD_OUTS * int(bits.size(state.pizzas.unseen)) > 0:
            return f"sheds {shed}; keeps {describe_cards(kept)}, which {_going_out(state, kept)}"
        worth = f" worth {plural(cardset.points(detail_of(move)), 'point')}" if state.options.target else ""
        return f"sheds {shed}{worth}; keeps {describe_cards(kept)}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        kept = cards_kept(state, move)
        cards = cardset.size(kept) + (move == PASS and (state.deck.pile > 0 or state.deck.used != 0))
        measures = [Measure("cards", cards, -1, f"leaves you {plural(cards, 'card')}")]
        if move == PASS or not kept:  # After a pass, the hand depends on the card drawn.
            return measures
        points = cardset.points(kept)
        return [
            Measure("outs", _outs(state, kept), 1, f"keeps a hand that {_going_out(state, kept)}"),
            *measures,
            *kept_measures(state, move),
            Measure("points", points, -1, f"keeps cards worth {plural(points, 'point')} to a rival"),
        ]

    def event_phrase(self, state: BassoState, name: str, step: int, seat: int) -> Phrase:
        is_own = seat == state.to_move
        score_causes = _HAND_MEASURES if is_own else ("points", *_HAND_MEASURES)
        return {
            "scores": Phrase(f"score {step} or more this round", 1, score_causes),
            "goes_out_now": Phrase("go out at once", 1, is_at_once=True),
            "goes_out_next_turn": Phrase("go out next turn", 1, ("outs",) if is_own else (), is_threat=True),
            "goes_out_in_three_turns": Phrase("go out within three turns", 1, _HAND_MEASURES),
            "passes_next_turn": Phrase("pass next turn", -1, ("covered", "fantasy") if is_own else ()),
            "wins_round": Phrase("win the round", 1, _HAND_MEASURES),
            "wins_game_this_round": Phrase("win the game this round", 1, score_causes),
        }[name]


class BassoTutorial(PartyBassoTutorial[BassoState]):
    def primer(self, state: BassoState) -> list[str]:
        options = state.options
        goal = f"{options.target} points win" if options.target else f"Win {plural(options.rounds_to_win, 'round')}"
        turning = ". If all pass, a new pizza is turned" if options.turn_when_all_pass else ""
        return [
            f"Empty your hand first, and score the others' cards. {goal}.",
            *self.how_to_make(state),
            f"The cards that you use are gone. If you pass, you draw one more{turning}.",
        ]
