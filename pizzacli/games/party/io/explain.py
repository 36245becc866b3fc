"""Explains Pizza Party in words: what a move does and why it is good, and the rules for a newcomer."""

from pizzacli.arithmetic import cardset
from pizzacli.core.pizzas import SCORING_NAMES
from pizzacli.core.state import Line, detail_of
from pizzacli.errors import plural
from pizzacli.games.party.io.render import SCORING_RULES
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.io.explain import (
    PartyBassoExplainer,
    cards_kept,
    coverage_measures,
    describe_cards,
    fantasy_measure,
)
from pizzacli.games.party_basso.io.notation import way_of
from pizzacli.games.party_basso.io.tutorial import PartyBassoTutorial
from pizzacli.games.party_basso.rules.state import PASS
from pizzacli.io.interfaces import Measure, Names, Phrase, at_least
from pizzacli.io.text import grammar

_SMALL_DRAW = 2  # After a larger draw, the cards kept say little about the next hand.


def _pace_measures(state: PartyState, points: int, drawn: int) -> list[Measure]:
    """Measures the cards that a move draws. The round ends soon after the pile does, which suits the leader."""
    seat = state.to_move
    lead = state.points[seat] + points - max(state.points[other] for other in range(state.players) if other != seat)
    if lead == 0:
        return []
    standing = f"you will be {plural(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}"
    effect = "brings the end of the round nearer" if drawn > _SMALL_DRAW else "makes the round last longer"
    amount = plural(drawn, "card") if drawn > _SMALL_DRAW else f"only {plural(drawn, 'card')}" if drawn else "no card"
    sign = 1 if lead > 0 else -1
    words, suits = f"{standing}, and drawing {amount} {effect}", (lead > 0) == (drawn > _SMALL_DRAW)
    return [Measure(f"pace {sign}", drawn > _SMALL_DRAW, sign, words, None, is_sure=False, is_merit=suits)]


class PartyExplainer(PartyBassoExplainer[PartyState]):
    def scores_after_round(self, state: PartyState, names: Names) -> str:
        points, rounds = grammar.scores(names, list(state.last_points)), grammar.scores(names, list(state.rounds_won))
        return f"points: {points}. Rounds won: {rounds}"

    def move_effect(self, state: PartyState, move: int, names: Names) -> str:
        stake = plural(state.stake(), "point")
        if move == PASS:
            if state.passes + 1 < state.players:
                return f"you save your cards for later pizzas, and leave {stake} to the others"
            if state.deck.pile == 0 or state.pizzas.size == 0:
                return "this ends the round"
            return f"a new pizza is turned, and whoever makes it gets this one's {stake} too"
        if state.pizzas.size == 0:
            return f"you score {stake} and end the round"
        kept = cards_kept(state, move)
        drawn = min(state.deck.pile, HAND_SIZE - cardset.size(kept))
        drawing = f"draw {plural(drawn, 'card')}" if drawn else "have nothing to draw"
        return f"you score {stake}, keep {describe_cards(kept)}, and {drawing}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        points, stake = 0 if move == PASS else state.stake(), plural(state.stake(), "point")
        kept = cardset.size(cards_kept(state, move))
        drawn = 0 if move == PASS else min(state.deck.pile, HAND_SIZE - kept)
        pile = state.deck.pile - drawn
        scoring = f"you score {stake} at once" + (" and refill your hand" if drawn else "")
        if move == PASS:
            scoring = f"the others get the chance to score this pizza's {stake}"
        measures = [Measure("points", points, 1, scoring, None), fantasy_measure(state, move)]
        if pile == 0 or move == PASS:
            last_pizzas = "pizzas once the draw pile is empty" if state.deck.pile else "remaining pizzas"
            words = f"you have {plural(kept + drawn, 'card')} for the {last_pizzas}"
            measures.append(Measure("held", kept + drawn, 1, words))
        if drawn <= _SMALL_DRAW:
            measures += coverage_measures(state, move)
        measures += _pace_measures(state, points, drawn)
        if pile <= HAND_SIZE:
            words = f"you draw {drawn or 'no card'} and leave the others {plural(pile, 'card')} to draw"
            measures.append(Measure("pile", pile, -1, words, f"leaving {pile}", is_sure=False))
        if 0 < pile <= 2 * HAND_SIZE and move != PASS:
            words = f"with few cards left to draw, you spend {plural(drawn, 'card')}"
            measures.append(Measure("spent", drawn, -1, words, is_sure=False))
        words = f"you draw {plural(drawn, 'new card')}"
        return [*measures, Measure("drawn", drawn, 1, words, is_sure=False)]

    def event_phrase(self, state: PartyState, name: str, step: int, seat: int) -> Phrase:
        if name == "takes_pizza":
            return Phrase("get this pizza", 1, ("points",), is_implied=True)
        if name == "makes_next_turn":
            return Phrase("make a pizza next turn", 1, ("fantasy", "covered", "drawn"))
        if name == "makes_late":
            when = "in the rest of the round (counting this one)"
            if state.deck.pile:
                when = "late in the round (once the draw pile is empty)"
            causes = ("fantasy", "held", "covered") if seat == state.to_move else ("pile",)
            return Phrase(f"make {at_least(step, 'pizza')} {when}", 1, causes)
        return Phrase("win the round", 1, ("points", "fantasy", "held", "covered", "pace", "pile", "spent"))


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
        rule = SCORING_RULES.get(SCORING_NAMES[state.options.scoring])
        scoring = [f"A house rule replaces the usual scoring. {rule}"] if rule else []
        return [*super().worksheet_rules(state), "In turns, you make the pizza or pass. ♥ marks a heart.", *scoring]

    def seconds_to_find(self, state: PartyState, move: int) -> float:
        return 2.0 + min(way_of(state, detail_of(move)).calculation.cost, 120) / 12
