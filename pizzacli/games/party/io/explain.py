"""Explains Pizza Party in words: what a move does and why it is good, and the rules for a newcomer."""

from pizzacli.arithmetic import cardset
from pizzacli.core.state import Line, detail_of
from pizzacli.errors import plural
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.io.explain import PartyBassoExplainer, cards_kept, describe_cards, kept_measures
from pizzacli.games.party_basso.io.notation import way_of
from pizzacli.games.party_basso.io.tutorial import PartyBassoTutorial
from pizzacli.games.party_basso.rules.state import PASS
from pizzacli.io.interfaces import Measure, Names, Phrase, at_least
from pizzacli.io.text import grammar

_SMALL_DRAW = 2  # After a larger draw, the cards kept say little about the next hand.


def _pace_measures(state: PartyState, points: int, pile: int) -> list[Measure]:
    """Measures the draw pile that a move leaves. The round ends soon after the pile does, which suits the leader."""
    seat = state.to_move
    lead = state.points[seat] + points - max(state.points[other] for other in range(state.players) if other != seat)
    if lead == 0:
        return []
    effect = "draws out a round that you lead" if lead > 0 else "shortens a round in which you trail"
    words = f"{effect}: leaves {plural(pile, 'card')} in the pile"
    return [Measure("pace", pile, -1 if lead > 0 else 1, words, is_sure=False)]


class PartyExplainer(PartyBassoExplainer[PartyState]):
    def scores_after_round(self, state: PartyState, names: Names) -> str:
        points, rounds = grammar.scores(names, list(state.last_points)), grammar.scores(names, list(state.rounds_won))
        return f"points: {points}. Rounds won: {rounds}"

    def move_effect(self, state: PartyState, move: int, names: Names) -> str:
        stake = plural(state.stake(), "point")
        if move == PASS:
            if state.passes + 1 < state.players:
                return (
                    f"saves your cards for later pizzas, and leaves {stake} to {names[state.seat_after(state.to_move)]}"
                )
            if state.deck.pile == 0 or state.pizzas.size == 0:
                return "ends the round"
            return f"leaves {stake} under a new pizza"
        if state.pizzas.size == 0:
            return f"takes {stake} and ends the round"
        kept = cards_kept(state, move)
        drawn = min(state.deck.pile, HAND_SIZE - cardset.size(kept))
        emptying = ", emptying the pile" if 0 < drawn == state.deck.pile else ""
        return f"takes {stake}, keeps {describe_cards(kept)}, draws {drawn or 'none'}{emptying}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        points = 0 if move == PASS else state.stake()
        kept = cardset.size(cards_kept(state, move))
        drawn = 0 if move == PASS else min(state.deck.pile, HAND_SIZE - kept)
        pile = state.deck.pile - drawn
        stake = plural(state.stake(), "point")
        measures = [Measure("points", points, 1, f"leaves the pizza, worth {stake}, to the others", None)]
        measures += [each for each in kept_measures(state, move) if each.name != "covered" or drawn <= _SMALL_DRAW]
        if pile == 0 or move == PASS:
            held = plural(kept + drawn, "card")
            measures.append(Measure("held", kept + drawn, 1, f"leaves you {held} with nothing to draw"))
        return [
            *measures,
            Measure("drawn", drawn, 1, f"draws {plural(drawn, 'new card')}", is_sure=False),
            Measure("pile", pile, -1, f"leaves {plural(pile, 'card')} for the others to draw", is_sure=False),
            *_pace_measures(state, points, pile),
        ]

    def event_phrase(self, state: PartyState, name: str, step: int, seat: int) -> Phrase:
        if name == "takes_pizza":
            return Phrase("get this pizza", 1, ("points",), is_at_once=True)
        if name == "makes_next_turn":
            return Phrase("make a pizza next turn", 1, ("covered", "fantasy", "drawn"))
        if name == "makes_late":
            when = "from here on" if state.deck.pile == 0 else "after the pile runs out"
            causes = ("held", "covered", "fantasy") if seat == state.to_move else ("pile",)
            return Phrase(f"make {at_least(step, 'pizza')} {when}", 1, causes)
        return Phrase("win the round (alone or shared)", 1, ("points", "held", "covered", "fantasy", "pace", "drawn"))


class PartyTutorial(PartyBassoTutorial[PartyState]):
    def primer(self, state: PartyState) -> list[str]:
        rounds = state.options.rounds_to_win
        prize = "the game" if rounds == 1 else f"a round, and {rounds} rounds the game"
        return [
            f"Make pizzas for points. The most points win {prize}.",
            *self.how_to_make(state),
            "You draw back up to five cards. If all pass, the next pizza is worth both.",
        ]

    def worksheet_rules(self, state: PartyState) -> list[str]:
        scoring = "A pizza scores 1 point, or 2 with a ♥. In turns, you make it or pass."
        return [*super().worksheet_rules(state), scoring]

    def seconds_to_find(self, state: PartyState, move: int) -> float:
        return 2.0 + min(way_of(state, detail_of(move)).calculation.cost, 120) / 12
