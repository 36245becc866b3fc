"""Checks each claim that advice makes about a turn of Pizza Love against the table, on random turns."""

import functools
import json
import re
from collections import Counter
from dataclasses import replace

import click
import pytest
from helpers import ROOT, decisions, example, load

from pizzacli.ai.analysis import CLOSE_LOSS
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.app.review.review import review_from_analysis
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
        self.line = line
        explainer, names = start.game.explainer, start.labels
        self.clauses = [each.words for each in explainer.measures(line, names)]
        self.clauses += [words for each in explainer.measures(line, names) for words in (each.excuse, each.as_better)]
        self.clauses += [explainer.line_purpose(line, names)]
        self.clauses += [step.purpose for step in explainer.describe_turn(line, names).steps]
        self.before, self.after = (each.to_json()["players"][self.me - 1] for each in (start, self.end))
        self.theirs = self.end.to_json()["players"][self.rival - 1]

    def next_turn_of(self, seat):
        """Returns the table after the turn, with the seat to move and no new card in the mover's hand."""
        table = self.end.sample(seed=1).apply(seed=1)
        state = table.state.copy()
        state.turn = state.to_move = seat - 1
        return type(table).of(table.game, state)

    def other_placings(self):
        """Returns the rival's entry at the end of the turn, for each way to place the cards of the last exchange."""
        notation = self.start.game.notation
        steps = [(state.current_player() + 1, notation.format(state, move)) for state, move in self.line]
        last = max((place for place, (_, move) in enumerate(steps) if move.startswith("exchange")), default=len(steps))
        tables = [self.start.apply(*(move for _, move in steps[:last]), chance=False)]
        for seat, move in steps[last:]:
            tables = {
                table.apply(each, chance=False)
                for table in tables
                for each in (table.moves() if seat == self.rival else [move])
            }
        return [table.to_json()["players"][self.rival - 1] for table in tables]

    def can_make_later(self):
        return any(move.startswith("make") for move in self.next_turn_of(self.me).moves())

    def exchanges(self, seat):
        """Returns the cards that the seat gives and takes in each of its legal exchanges."""
        table = self.next_turn_of(seat)
        players = table.to_json()["players"]

        def top_cards(player, slots):
            return Counter(player["storage"][int(slot) - 1][-1] for slot in slots.split(","))

        exchanges = [re.fullmatch(r"exchange (\S+) with \d:(\S+)", move) for move in table.moves()]
        return [
            (top_cards(players[seat - 1], found[1]), top_cards(players[2 - seat], found[2]))
            for found in filter(None, exchanges)
        ]

    def obtainable(self, seat):
        """Returns the other player's top cards that a legal exchange gains the seat, beyond those that it gives."""
        return {card for given, taken in self.exchanges(seat) for card in taken - given}


@functools.cache
def random_turns():
    rng = stream(2)
    starts = [each.seen_by(each.seat) for seed in range(4) for each in decisions("love", 2, {}, seed, 25)]
    own = {"pizza": [1, 6], "hand": [1, 2, 2, 3, 3], "storage": [[6], [], [], []]}
    rival = {"pizza": [2, 8], "hand": 4, "storage": [[10], [], [], []]}
    starts += 2 * [load({"game": "love", "exchange_pizza": [9], "players": [own, rival]})]  # The stored 6 is safe.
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
    r"and have no (.*) within reach for your pizza (\S+)": lambda turn, named, pizza: (
        pizza == set(turn.after["pizza"]) and named <= pizza - at_hand(turn.after)
    ),
    r"can take only the ([^(]*) \(.* pizza (\S+)": lambda turn, named, pizza: (
        turn.obtainable(turn.rival) & pizza - set(stored(turn.theirs)) <= named <= turn.obtainable(turn.rival)
    ),
    r"takes? (?:away )?the (.*) that player": lambda turn, named: (
        not any(named & tops(theirs) for theirs in turn.other_placings())
    ),
    r"can end up with the (.*) that": lambda turn, named: (
        sum(state.current_player() == turn.rival - 1 for state, _ in turn.line) > 1
        or all(any(card in tops(theirs) for theirs in turn.other_placings()) for card in named)
    ),
    r"can end up with the (.*) that their pizza (\S+)": lambda turn, named, pizza: all(
        tops(theirs) & {"x", *pizza} <= named for theirs in turn.other_placings()
    ),
    r"may have (.*) on top for .* pizza (\S+)": lambda turn, named, pizza: all(
        tops(theirs) & {"x", *pizza} <= named <= set(stored(theirs)) for theirs in turn.other_placings()
    ),
    r"only fantasy cards for the (.*)": lambda turn, named: named <= set(turn.after["pizza"]) - at_hand(turn.after),
    r"keep the (.*) within reach, which can make": lambda turn, named: named == at_hand(turn.after),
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
    r"you cover the (.*), and .* pizza (\S+)": lambda turn, named, pizza: (
        named <= {"x", *(pizza - tops(turn.theirs))} & tops(turn.before) & set(stored(turn.after)) - tops(turn.after)
    ),
    r"has (.*) on top for .* pizza (\S+)": lambda turn, named, pizza: all(
        named == tops(theirs) & {"x", *pizza} for theirs in turn.other_placings()
    ),
    r"pizza (\S+) next turn, as its cards stay in your hand": lambda turn, pizza: (
        pizza == set(turn.after["pizza"]) and len(pizza - set(turn.after["hand"])) <= turn.after["hand"].count("x")
    ),
    r"pizza (\S+) next turn, as no single exchange": lambda turn, pizza: (
        turn.can_make_later() and not turn.obtainable(turn.rival) & pizza - set(turn.after["hand"])
    ),
    r"your next pizza stays hidden": lambda turn: turn.can_make_later() and turn.end.state.score(turn.me - 1) > 1,
    r"parts with a spare (.*)": lambda turn, named: named <= set(turn.after["hand"]) & tops(turn.after),
    r"hides the (.*) that": lambda turn, named: named <= set(stored(turn.after)) - tops(turn.after),
    r"(\d+) ways? to exchange with you": lambda turn, count: (
        count == {len({tuple(frozenset(side.items()) for side in sides) for sides in turn.exchanges(turn.rival)})}
    ),
    r"no way to exchange with you": lambda turn: not turn.exchanges(turn.rival),
    r"gets no new top card for their pizza (\S+)": lambda turn, pizza: all(
        tops(theirs) & {"x", *pizza} <= tops(turn.start.to_json()["players"][turn.rival - 1])
        for theirs in turn.other_placings()
    ),
    r"you lack (?:only )?the (.*) to make the exchange pizza (\S+) too": lambda turn, named, pizza: (
        pizza == set(turn.end.to_json()["exchange_pizza"]) and named <= pizza - at_hand(turn.after)
    ),
    r"^uncovers the ([^ ]*(?: and \d+)?)$": lambda turn, named: named <= tops(turn.after),
    r"^covers the (\d+)$": lambda turn, named: named <= set(stored(turn.after)),
    r"leaves you fewer top cards": lambda turn: (
        sum(map(bool, turn.after["storage"]))
        < max(state.storage.filled(turn.me - 1).bit_count() for state, _ in turn.line)
    ),
    r"gets the (.*) that more pizzas need": lambda turn, named: named <= tops(turn.after) - at_hand(turn.before),
    r"you keep this turn's swap": lambda turn: not turn.end.state.swapped,
    r"loses a spare (\d+)": lambda turn, named: named <= set(turn.after["hand"]) & set(stored(turn.after)),
    r"loses (?:its only|the) (\d+), .* that (\d+) of": lambda turn, named, count: (
        named <= set(turn.before["hand"]) - set(turn.after["hand"]) and count == {pizzas_with(named)}
    ),
}


def test_nothing_is_said_of_what_a_rival_lacks():
    clauses = [each for turn in random_turns() for each in turn.clauses]
    assert not any(re.search(r"(player \d|cards|they) lacks? ", each) for each in clauses)


def test_nothing_is_said_of_later_exchanges_with_a_rival_who_chooses_where_cards_go():
    said = Counter()
    for turn in random_turns():
        is_placing = any(state.current_player() == turn.rival - 1 for state, _ in turn.line)
        pattern = r"single exchange|to exchange with you|can then get you|from you for|player \d has \d top card"
        said[is_placing] += any(re.search(pattern, each) for each in turn.clauses)
    assert said[False] and True in said and not said[True]


def test_a_rival_who_has_used_up_their_exchanges_is_not_said_to_take_a_card():
    own = {"pizza": [1, 3], "hand": [5, 5, 6, 6], "storage": [[3], [7], [], []]}
    rival = {"pizza": [2, 8], "hand": [1, 1, 4, 4, 5], "storage": [[7], [3], [4], []]}
    for limit in (1, 2):
        table = {"game": "love", "options": {"max_exchanges": limit}, "exchange_pizza": [9], "players": [rival, own]}
        position = load(table).apply("exchange 1 with 2:2", "place 7 on 1", chance=False)
        line = [(position.state, position.parse("place 7 on 2"))]
        words = " ".join(each.words for each in position.game.explainer.measures(line, position.labels))
        assert ("can take the 3" in words, "no way to exchange" in words) == (limit > 1, limit == 1)


def test_the_stored_card_is_no_reason_for_a_turn_with_exchanges():
    said = Counter()
    for turn in random_turns():
        said[exchange_count(turn) > 0] += any(each.startswith("your hand") for each in turn.clauses)
    assert said[False] and True in said and not said[True]


def steps_of(storage, theirs, *moves):
    """Returns the steps in words of a turn in which the mover's pizza lacks only a 3."""
    own = {"pizza": [1, 3], "hand": [1, 5, 5, 6, 6], "storage": storage}
    rival = {"pizza": [2, 8], "hand": 4, "storage": theirs}
    position, line = load({"game": "love", "exchange_pizza": [9], "players": [own, rival]}), []
    for move in moves:
        line.append((position.state, position.parse(move)))
        position = position.apply(move, chance=False)
    return position.game.explainer.describe_turn(line, position.labels).steps


def test_a_card_is_uncovered_only_by_the_step_that_leaves_it_on_top():
    covering = ["exchange 1 with 2:1,2", "place 1 on 2", "place 1 on 1", "place 1 on 1"]
    moving = ["exchange 1 with 2:1", "place 1 on 3", "place 1 on 1"]
    first, second, _ = steps_of([[3, 1], [], [], []], [[1], [1], [], []], *covering, *moving, "store 5 on 4")
    assert "uncovers" not in first.purpose and "on top" not in first.words
    assert second.purpose == "uncovers the 3 that your pizza lacks"
    assert (
        second.words == "move your 1 from slot 1 to slot 3 by exchanging it for player 2's 1 (if that is then on top)"
    )


def test_a_card_that_is_moved_twice_is_planned_to_move_once():
    own = {"pizza": [1, 3], "hand": [1, 5, 5, 6, 6], "storage": [[3, 4], [], [], []]}
    rival = {"pizza": [2, 8], "hand": 4, "storage": [[4], [], [], []]}
    position, line = load({"game": "love", "exchange_pizza": [9], "players": [own, rival]}), []
    detour = ["exchange 1 with 2:1", "place 4 on 2", "place 4 on 1", "exchange 2 with 2:1"]
    for move in ["swap", *detour, "place 4 on 3", "place 4 on 1", "store 5 on 2"]:
        line.append((position.state, position.parse(move)))
        position = position.apply(move, chance=False)
    planned = [position.game.notation.format(*step) for step in position.game.explainer.plannable_part(line)]
    assert planned == ["swap", "exchange 1 with 2:1", "place 4 on 3", "place 4 on 1", "store 5 on 2"]


def test_the_planned_part_of_a_turn_is_legal_and_leaves_the_mover_the_same_cards():
    shortened = 0
    for turn in random_turns():
        line = turn.start.game.explainer.plannable_part(turn.line)
        end = turn.start.apply(*(turn.start.game.notation.format(*step) for step in line), chance=False)
        after = end.to_json()["players"][turn.me - 1]
        assert (after["hand"], after.get("pizza")) == (turn.after["hand"], turn.after.get("pizza"))
        assert sorted(map(str, after["storage"])) == sorted(map(str, turn.after["storage"]))
        shortened += len(line) < len(turn.line)
    assert shortened


@pytest.mark.parametrize("pattern", CLAIMS)
def test_a_claim_about_a_turn_holds_at_its_end(pattern):
    said = [(turn, found) for turn in random_turns() for each in turn.clauses if (found := re.search(pattern, each))]
    assert said
    for turn, found in said[:40]:
        assert CLAIMS[pattern](turn, *map(cards, found.groups())), found.string


@functools.cache
def ready_pizza():
    """Returns advice where the hand holds the pizza 1+6, and the entries for making it and for waiting."""
    own = {"pizza": [1, 6], "hand": [1, 3, 4, 5, 6], "storage": [[2], [], [], []]}
    rival = {"pizza": [2, 8], "hand": 4, "storage": [[7], [], [], []]}
    position = load({"game": "love", "exchange_pizza": [9], "players": [own, rival]})
    advice = advise(position, Budget(sims=600), 1, study=["make 1+6", "store 5 on 2"])
    return advice, *map(advice.analysis.info_on, advice.studied)


def ranked(first, second, loss, margin):
    """Returns the advice on the ready pizza as if the search had found only these two moves, this far apart."""
    advice = ready_pizza()[0]
    moves = [replace(first, win=0.5), replace(second, win=0.5 - loss, gap_margin=margin)]
    return replace(advice, analysis=replace(advice.analysis, moves=moves), studied=[])


def words_of(advice):
    return " ".join(click.unstyle(advice.to_text()).split())


@pytest.mark.parametrize(("loss", "margin"), [(0.015, 0.04), (0.015, 0.01), (0.03, 0.05), (0.06, 0.03)])
def test_waiting_is_advised_over_a_ready_pizza_only_if_it_is_ahead_and_says_why(loss, margin):
    _, making, waiting = ready_pizza()
    advice = ranked(waiting, making, loss, margin)
    is_made = advice.analysis.preferred().move == making.move
    assert is_made == (loss < min(margin, CLOSE_LOSS))
    if not is_made:
        assert re.search(r'still make the pizza 1\+6 next turn.* Meanwhile .* after "make 1\+6"', words_of(advice))
        assert ("a longer search" in words_of(advice)) == (loss < margin)


def test_waiting_is_not_offered_as_a_choice_beside_making_the_pizza():
    _, making, waiting = ready_pizza()
    words = words_of(ranked(making, waiting, 0.005, 0.01))
    assert "gets you down to 7 pizzas" in words and "Waiting costs little" in words
    assert not re.search("hardly matters|whereas", words)


@functools.cache
def long_turn_advice():
    position = load(json.loads((ROOT / "tests" / "cases" / "love-long-turn.json").read_text()))
    return advise(position, Budget(sims=1000), 1, study=["make h2"])


@pytest.mark.parametrize(("loss", "margin"), [(0.03, 0.02), (0.03, 0.05), (0.08, 0.02)])
def test_a_turn_with_exchanges_is_compared_with_simply_making_the_pizza(loss, margin):
    advice = long_turn_advice()
    making, lines = advice.analysis.info_on(advice.studied[0]), advice.comparison.line
    studied = [info for info in advice.analysis.moves if info.event_stats]
    storing = next(info for info in advice.analysis.moves if advice.position.format(info.move).startswith("store"))
    long_turns = [info for info in studied if len(lines(info)) > 1 and "make 2" in advice.comparison.quoted(info)]
    assert long_turns
    for long_turn in long_turns[:3]:
        wins = [(long_turn, 0.5), (making, 0.5 - loss), (storing, 0.3)]
        moves = [replace(info, win=win, gap_margin=margin) for info, win in wins]
        reason = replace(advice, analysis=replace(advice.analysis, moves=moves)).comparison.why_best()
        assert '"make 2"' in reason and '"store' not in reason
        if "simply" in reason:
            assert ("only a little" in reason, "too close to call" in reason) == (loss < 0.05, loss < margin)


def advice_on(turn, monkeypatch):
    """Returns advice whose best turn is a random one, as if the search had found no other move."""
    advice = advise(turn.start, Budget(sims=20), 1)
    advice = replace(advice, analysis=replace(advice.analysis, moves=[replace(advice.analysis.moves[0], win=0.5)]))
    monkeypatch.setattr(advice.comparison, "line", lambda info: turn.line)
    return advice


def exchange_count(turn):
    return sum(turn.start.game.notation.format(*step).startswith("exchange") for step in turn.line)


def turns_by_exchanges():
    """Returns a few random turns of several steps for each number of exchanges."""
    turns = [turn for turn in random_turns() if len(turn.line) > 1 and turn.start.state.to_place == 0]
    return [turn for count in range(7) for turn in [each for each in turns if exchange_count(each) == count][:3]]


def test_equal_first_steps_do_not_make_all_turns_equal(monkeypatch):
    for turn in turns_by_exchanges():
        assert "all moves" not in words_of(advice_on(turn, monkeypatch))


def test_a_reason_is_conditional_only_if_an_exchange_depends_on_where_the_rival_puts_cards(monkeypatch):
    said = Counter()
    for turn in turns_by_exchanges():
        advice = advice_on(turn, monkeypatch)
        if not (advice.comparison.best.exact or advice.comparison.is_for_score):
            is_conditional = advice.comparison.why_best().startswith("If the turn goes as planned, ")
            assert is_conditional == (exchange_count(turn) > 1) == ("then on top" in words_of(advice))
            said[is_conditional] += 1
    assert len(said) == 2


def test_a_long_turn_is_cut_after_its_first_exchange_only_to_fit(monkeypatch):
    long_turns = [turn for turn in turns_by_exchanges() if exchange_count(turn) > 3]
    assert long_turns
    for turn in long_turns:
        advice = advice_on(turn, monkeypatch)
        short = click.unstyle(advice.to_text(room=9 + bool(advice.threat)))
        assert f"ask again, as the plan has {exchange_count(turn) - 1} more exchanges" in " ".join(short.split())
        assert short.partition("Best for")[2].partition("\n\n")[0].count("\n") < 6
        assert "the plan has" not in " ".join(advice.to_text(room=40).split())


def test_a_merit_names_the_turn_that_lacks_it():
    said = 0
    for position in decisions("love", 2, {"max_exchanges": 2}, 1, 12):
        comparison = advise(position.seen_by(position.seat), Budget(sims=150), 1).comparison
        for other in comparison.alternatives[:4]:
            if merit := comparison.merit([other]):
                assert comparison.quoted(other) in merit or re.search("gets you down to|wins the game", merit)
                said += 1
    assert said


def test_a_shortened_turn_names_every_card_of_its_pizza(monkeypatch):
    own = {"pizza": [2, 3], "hand": [1, 2, 4, 6, 9], "storage": [[2], [], [], []]}
    position = load({"game": "love", "exchange_pizza": [1, 2, 6], "players": [own, {"pizza": [9], "hand": 4}]})
    comparison, swapped = advise(position, Budget(sims=20), 1).comparison, position.apply("swap")
    line = [(position.state, position.parse("swap")), (swapped.state, swapped.parse("make h1 h6 s1"))]
    monkeypatch.setattr(comparison, "line", lambda info: line)
    name = comparison.quoted(comparison.best)
    assert name == '"swap for the pizza 1+2+6, then make 1 + 2 + 6"'


def test_a_review_names_the_ready_pizza_where_a_long_turn_is_better_still():
    advice = long_turn_advice()
    position = advice.position
    lines = {info.move: advice.comparison.line(info) for info in advice.analysis.moves if info.event_stats}
    making, long_turn = advice.studied[0], max(lines, key=lambda move: len(lines[move]))
    played = next(move for move in position.state.legal_moves() if position.format(move).startswith("store"))
    wins = {long_turn: 0.5, making: 0.45, played: 0.3}
    moves = [replace(advice.analysis.info_on(move), win=win, gap_margin=0.01) for move, win in wins.items()]
    reviewed = review_from_analysis(position, replace(advice.analysis, moves=moves), played)
    assert reviewed.why_best.endswith('Simply "make 2" would have been better too.')


def test_a_rival_turn_that_is_only_the_end_of_the_best_is_told_apart(monkeypatch):
    position = load(example("love"))
    comparison = advise(position, Budget(sims=60), 1).comparison
    best, rival = comparison.analysis.moves[:2]
    first, last = (position.state, best.move), (position.state, rival.move)
    for best_turn, prefix in [([first, last], "just "), ([first], "")]:
        monkeypatch.setattr(comparison, "line", lambda info, turn=best_turn: turn if info is best else [last])
        assert comparison.as_rival(rival) == prefix + comparison.quoted(rival)
