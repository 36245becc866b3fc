"""Explains Pizza Basso in words: what a move does and why it is good, and the rules for a newcomer."""

from collections import Counter

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import BASSO
from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import plural
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io.explain import (
    NOTABLE,
    PartyBassoExplainer,
    cards_kept,
    coming_pizzas,
    coverage_measures,
    describe_cards,
    fantasy_measure,
)
from pizzacli.games.party_basso.io.tutorial import PartyBassoTutorial
from pizzacli.games.party_basso.rules.state import MAKE, PASS
from pizzacli.io.interfaces import Measure, Names, Phrase
from pizzacli.io.text import grammar

_GOOD_OUTS = 0.2  # A hand is praised if it can be played all at once on this share of the unseen pizzas.
_MAX_HAND_TO_DRAW = 6  # Trying every draw with a larger hand would take long.
_HAND_MEASURES = (
    "outs",
    "fantasy",
    "cards",
    "numbers",
    "covered",
)  # The names of the measures that describe the cards kept.


def _outs(state: BassoState, hand: int) -> int:
    """Returns how many of the unseen pizzas can be made with the whole hand."""
    return sum(
        bits.has(state.recipe.demands_met(hand), pizzas.DEMAND[pizza]) for pizza in bits.members(state.pizzas.unseen)
    )


def _outs_measures(state: BassoState, move: int) -> list[Measure]:
    """Counts the pizzas that would let the player go out next. After a pass, it is the mean over the card drawn."""
    kept = cards_kept(state, move)
    if move != PASS:
        outs = _outs(state, kept)
        words = f"you keep {describe_cards(kept)}, with which you can go out on {outs or 'none'} of"
        return [Measure("outs", outs, 1, f"{words} {coming_pizzas(state)}", f"{outs or 'none'}", least=NOTABLE)]
    draws = Counter(cardset.unpack(state.deck.unseen))
    if not (state.deck.pile and draws) or cardset.size(kept) > _MAX_HAND_TO_DRAW:
        return []
    total = sum(count * _outs(state, kept + cardset.one(card)) for card, count in draws.items())
    outs = round(total / draws.total())
    about = f"about {outs}" if outs else "hardly any"
    words = f"with the card that you draw, you can go out on {about} of {coming_pizzas(state)}"
    return [Measure("outs", outs, 1, words, about, least=NOTABLE)]


def _numbers_measures(state: BassoState, kept: int) -> list[Measure]:
    """Counts the different numbers in a hand, where a pizza takes only as many of them as it has toppings."""
    count = len(set(cardset.unpack(kept)) - {cardset.FANTASY})
    words = f"a pizza takes only one number for each topping, and you keep {plural(count, 'different number')}"
    return [Measure("numbers", count, -1, words, is_sure=False)] if state.recipe.way == BASSO else []


def _pizza_measure(state: BassoState, move: int, names: Names) -> Measure:
    """Measures whether the next player must face this pizza, rather than a new one."""
    rival = names[state.seat_after(state.to_move)]
    stays = move == PASS and state.passes + 1 < state.players
    if move == PASS and not stays:
        stays = not state.options.turn_when_all_pass and bool(state.deck.pile or state.deck.used)
    words = f"{rival} must make this pizza or draw a card" if stays else f"{rival} gets a new pizza to try"
    return Measure("stays", stays, 1, words, None, is_sure=False, is_merit=stays)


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
            drawing = "you draw a card" if state.deck.pile or state.deck.used else "you have nothing to draw"
            return f"{drawing}, and {_pizza_measure(state, move, names).words}"
        if not kept:
            return "you go out and win the round"
        if _outs(state, kept) >= _GOOD_OUTS * int(bits.size(state.pizzas.unseen)) > 0:
            return _outs_measures(state, move)[0].words
        return f"you get rid of {plural(cardset.size(detail_of(move)), 'card')}, and keep {describe_cards(kept)}"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        state, move = line[0]
        kept = cards_kept(state, move)
        cards = cardset.size(kept) + (move == PASS and (state.deck.pile > 0 or state.deck.used != 0))
        going_out = "you go out and win the round" if not kept else "the round goes on"
        measures = [Measure("out", not kept, 1, going_out, None)]
        if not kept:
            return measures
        measures += [
            *_outs_measures(state, move),
            fantasy_measure(state, move),
            Measure("cards", cards, -1, f"you have {plural(cards, 'card')} left to get rid of"),
            _pizza_measure(state, move, names),
        ]
        if move != PASS:  # After a pass, that depends on the card drawn.
            measures += [*_numbers_measures(state, kept), *coverage_measures(state, move)]
        points = cardset.points(kept)
        words = f"a rival who goes out would score {plural(points, 'point')} for the cards that you keep"
        # The points only matter if some rival would still be short of the target with them.
        rivals = [seat for seat in range(state.players) if seat != state.to_move]
        matters = any(state.points[seat] + points < state.options.target for seat in rivals)
        return [*measures, Measure("points", points, -1, words, is_minor=True, least=NOTABLE)] if matters else measures

    def defence(self, line: Line, rival: int, names: Names) -> str:
        return super().defence(line, rival, names) if cards_kept(*line[0]) else "go out first"

    def event_phrase(self, state: BassoState, name: str, step: int, seat: int) -> Phrase:
        is_own, is_next = seat == state.to_move, seat == state.seat_after(state.to_move)
        hand, pizza = ("out", *_HAND_MEASURES), ("stays",) if is_next else ()
        score_causes = hand if is_own else ("out", "points", "fantasy", "cards")
        return {
            "scores": Phrase(f"score {step} or more this round", 1, score_causes),
            "goes_out_now": Phrase("go out at once", 1, ("out",), is_implied=True),
            "goes_out_next_turn": Phrase("go out next turn", 1, ("outs",) if is_own else pizza, is_threat=True),
            "goes_out_in_three_turns": Phrase("go out within three turns", 1, hand),
            "passes_next_turn": Phrase("pass next turn", -1, ("covered",) if is_own else pizza),
            "wins_round": Phrase("win the round", 1, hand),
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
