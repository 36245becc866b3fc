"""Checks each claim that advice makes about a turn of Pizza Love against the table, on random turns."""

import functools
import re
from collections import Counter

import pytest
from helpers import decisions

from pizzacli.core.pizzas import TOPPINGS
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE


class Played:
    """A random turn of a game of two, with all that is said about it."""

    def __init__(self, start, rng):
        self.start, self.end, self.me, self.rival, line = start, start, start.seat, 3 - start.seat, []
        while self.end.state.current_player() != CHANCE and self.end.state.turns == start.state.turns:
            if self.end.is_over:
                break
            legal = list(self.end.moves())
            choices = [move for move in legal if move.startswith("make")] * 5 + legal
            move = choices[rng.randrange(len(choices))]
            line.append((self.end.state, self.end.parse(move)))
            self.end = self.end.apply(move, chance=False)
        explainer, names = start.game.explainer, start.labels
        self.clauses = [each.words for each in explainer.measures(line, names)]
        self.clauses += [explainer.line_purpose(line, names)]
        self.clauses += [step.purpose for step in explainer.describe_turn(line, names).steps]
        self.before, self.after = (each.to_json()["players"][self.me - 1] for each in (start, self.end))
        self.theirs = self.end.to_json()["players"][self.rival - 1]

    def obtainable(self, seat):
        """Returns the other player's top cards that a legal exchange gains the seat, beyond those that it gives."""
        table = self.end.sample(seed=1).apply(seed=1)
        if table.seat != seat:
            state = table.state.copy()
            state.turn = state.to_move = seat - 1
            table = type(table).of(table.game, state)
        players = table.to_json()["players"]

        def top_cards(player, slots):
            return Counter(player["storage"][int(slot) - 1][-1] for slot in slots.split(","))

        exchanges = [re.fullmatch(r"exchange (\S+) with \d:(\S+)", move) for move in table.moves()]
        return {
            card
            for found in filter(None, exchanges)
            for card in top_cards(players[2 - seat], found[2]) - top_cards(players[seat - 1], found[1])
        }


@functools.cache
def random_turns():
    rng = stream(2)
    starts = [each.seen_by(each.seat) for seed in range(4) for each in decisions("love", 2, {}, seed, 25)]
    return [Played(start, rng) for start in starts if start.state.turn == start.seat - 1 for _ in range(4)]


def cards(words):
    return {"x" if card.startswith("f") else int(card) for card in re.findall(r"fantasy card|\d+", words)}


def tops(player):
    return {stack[-1] for stack in player["storage"] if stack}


def stored(player):
    return [card for stack in player["storage"] for card in stack]


def at_hand(player):
    return {*player["hand"], *tops(player)}


def pizzas_with(toppings):
    return sum("x" in toppings or bool(toppings & set(pizza)) for pizza in TOPPINGS)


# Each claim gets the turn, and the set of cards or numbers in each group of its pattern.
CLAIMS = {
    r"gets you down to (\d+)": lambda turn, left: left == {turn.end.state.score(turn.me - 1)},
    r"you stay at (\d+)": lambda turn, left: left == {turn.start.state.score(turn.me - 1)},
    r"frees your hand for (\d+)": lambda turn, freed: freed == {len(turn.before["hand"]) - len(turn.after["hand"])},
    r"and have no (.*) within reach": lambda turn, named: named <= set(turn.after["pizza"]) - at_hand(turn.after),
    r"only fantasy cards for the (.*)": lambda turn, named: named <= set(turn.after["pizza"]) - at_hand(turn.after),
    r"with the (.*) on top, your cards": lambda turn, named: named == tops(turn.after),
    r"with no (.*) in your hand": lambda turn, named: named == set(turn.after["pizza"]) - at_hand(turn.after),
    r"fantasy cards? be the (.*?), so the .*pizza (\S+)": lambda turn, named, pizza: named <= pizza,
    r"you bury the (.*) that .* pizza (\S+)": lambda turn, named, pizza: (
        named <= pizza & set(stored(turn.after)) - at_hand(turn.after)
    ),
    r"you give away the (.*) that .* pizza (\S+)": lambda turn, named, pizza: (
        named <= pizza & {*stored(turn.before), *turn.before["hand"]} - at_hand(turn.after)
    ),
    r"you bring the (.*) within reach for .* pizza (\S+)": lambda turn, named, pizza: (
        named <= pizza & set(stored(turn.after)) - at_hand(turn.before)
    ),
    r"you keep the (.*) within reach for .* pizza (\S+)": lambda turn, named, pizza: (
        pizza & at_hand(turn.after) <= named <= pizza & {*stored(turn.after), *turn.after["hand"]}
    ),
    r"can take the ([^(]*) \(.* that your pizza needs": lambda turn, named: (
        named == turn.obtainable(turn.rival) & {*turn.after["pizza"], "x"} - set(turn.after["hand"])
    ),
    r"rob you of a card for .* pizza (\S+)": lambda turn, pizza: (
        not turn.obtainable(turn.rival) & pizza - set(turn.after["hand"])
    ),
    r"can then get you the ([^(]*) \(.* pizza (\S+)": lambda turn, named, pizza: (
        named <= turn.obtainable(turn.me) & {"x", *(pizza - at_hand(turn.after))}
    ),
    r"would get you a card for .* pizza (\S+)": lambda turn, pizza: (
        not turn.obtainable(turn.me) & pizza - {*stored(turn.after), *turn.after["hand"]}
    ),
    r"you cover the (.*) that .* pizza (\S+), and": lambda turn, named, pizza: (
        named <= {"x", *(pizza - tops(turn.theirs))} & set(stored(turn.after)) - tops(turn.after)
    ),
    r"pizza (\S+), and leave (.*) on top for it": lambda turn, pizza, named: (
        tops(turn.after) & pizza - set(stored(turn.theirs)) <= named <= tops(turn.after) & {"x", *pizza}
    ),
    r"hides the (.*) that": lambda turn, named: named <= set(stored(turn.after)) - tops(turn.after),
    r"you leave the (.*) on top that .* pizza (\S+)": lambda turn, named, pizza: (
        named <= tops(turn.after) & {"x", *(pizza - tops(turn.theirs))}
    ),
    r"you leave the (.*) \(of use in (\d+)": lambda turn, named, count: (
        named == turn.obtainable(turn.rival) and count == {pizzas_with(named)}
    ),
    r"you leave no card open": lambda turn: not turn.obtainable(turn.rival),
    r"loses a spare (\d+)": lambda turn, named: named <= set(turn.after["hand"]) & set(stored(turn.after)),
    r"loses (?:its only|the) (\d+), .* that (\d+) of": lambda turn, named, count: (
        named <= set(turn.before["hand"]) - set(turn.after["hand"]) and count == {pizzas_with(named)}
    ),
}


@pytest.mark.parametrize("pattern", CLAIMS)
def test_a_claim_about_a_turn_holds_at_its_end(pattern):
    said = [(turn, found) for turn in random_turns() for each in turn.clauses if (found := re.search(pattern, each))]
    assert said
    for turn, found in said[:40]:
        assert CLAIMS[pattern](turn, *map(cards, found.groups())), found.string
