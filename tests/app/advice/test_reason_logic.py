"""Tests that a reason follows from its fact and is told once, and checks claims about draws and saved cards."""

import functools
import re
from collections import Counter

import click
import pytest
from helpers import decisions, load

from pizzacli.ai.analysis import CLOSE_LOSS, Verdict
from pizzacli.ai.budget import Budget
from pizzacli.app.advice import move_table
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.compare import is_rough
from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.pizzas import TOPPINGS

PLAYERS = {"party": 2, "basso": 2, "master": 3}


@functools.cache
def answers(game):
    positions = [each for seed in range(2) for each in decisions(game, PLAYERS[game], {}, seed, 8)]
    return [advise(each.seen_by(each.seat), Budget(sims=2000), 1) for each in positions]


def measures(position, move):
    return position.game.explainer.measures([(position.state, position.parse(move))], position.labels)


def test_a_good_result_follows_only_from_an_advantage():
    reasons = [advice.comparison.why_best() for game in PLAYERS for advice in answers(game)]
    causes = [reason.partition(", so ")[0] for reason in reasons if ", so " in reason]
    assert causes
    for cause in causes:
        assert re.search(
            "[Yy]ou save|must make|will be|would raise|be beaten|cannot take|still have|, instead of ", cause
        )


@pytest.mark.parametrize("game", PLAYERS)
def test_an_answer_repeats_no_reason_and_has_no_empty_figure(game):
    for advice in answers(game):
        text = " ".join(click.unstyle(advice.to_text()).split())
        assert not re.search(r"\b(100|0)% of the time|instead of (100|0)%", text)
        assert text.count("simple") <= 1
        if "choice hardly matters" in text:
            assert not re.search("whereas|instead of", text)
        table = move_table.table(advice.comparison, advice.default_rows(), as_turns=False, numbered=False)
        sentences = re.findall(r"[A-Z][^.]*\.", " ".join(re.sub(r"(?m)^\S.*?%.*?\d\.\d(?=  |$)", "", table).split()))
        assert len(sentences) == len(set(sentences))


@pytest.mark.parametrize("game", PLAYERS)
def test_a_hardly_studied_move_is_compared_only_if_no_studied_one_will_do(game):
    for advice in answers(game):
        comparison = advice.comparison
        studied = [info for info in comparison.alternatives if not is_rough(info)]
        worse = [info for info in studied if advice.analysis.verdict(info) is Verdict.WORSE]
        worse = [info for info in worse if comparison.best.win - info.win >= CLOSE_LOSS]
        if worse and comparison.contrast(worse[0]).is_explained:
            assert not is_rough(comparison.foil)


@pytest.mark.parametrize("hand", [[2], [3, 4], [1, 6, "x"]])
def test_the_pizzas_to_go_out_on_after_a_pass_are_the_mean_over_the_draws(hand):
    def position(cards, pizza):
        return load({"game": "basso", "pizza": pizza, "players": [{"hand": cards}, {"hand": 3}]})

    def goes_out(cards, pizza):
        start = position(cards, list(pizza))
        return any(not start.apply(move, chance=False).state.hands[0].size() for move in start.moves())

    start = position(hand, [9])
    unseen = [TOPPINGS[pizza] for pizza in bits.members(start.state.pizzas.unseen)]
    draws = Counter("x" if card == cardset.FANTASY else card for card in cardset.unpack(start.state.deck.unseen))
    total = sum(count * goes_out([*hand, card], pizza) for card, count in draws.items() for pizza in unseen)
    words = next(each.words for each in measures(start, "pass") if each.name == "outs")
    assert f"go out on about {round(total / draws.total())} of the {len(unseen)} pizzas" in words


def test_a_saved_card_stays_in_the_hand_and_is_good_for_what_is_said():
    checked = Counter()
    for position in decisions("master", 3, {}, 1, 40):
        seen, players = position.seen_by(position.seat), position.to_json()["players"]
        own = players.pop(position.seat - 1)
        for move in (move for move in seen.moves() if move.startswith("play")):
            for each in measures(seen, move):
                if found := re.match(r"you save the (\w+) (\d), (.*), for a later trick", each.words):
                    kind, value, use = found.groups()
                    assert kind + value in own["hand"] and move != f"play {kind}{value}"
                    held = [card[-1] for rival in players for card in rival["hand"] if card[:-1] == kind]
                    if "nobody can beat" in use:
                        assert all(other < value for other in held)
                    elif "your orders" in use:
                        assert value >= "5" and any(kind in order for order in own["orders"])
                    else:
                        assert value <= "2"
                    checked[use] += 1
    assert len(checked) == 3


def test_new_slices_are_never_compared_with_the_slices_in_a_box():
    players = [{"box": [1, 3, 4, 5, 6, 9, 10], "kept": [4]}, {"box": [1, 2, 3, 5, 6, 8, 10]}]
    pizzas = [[5], [2, 6], [3, 6], [2, 3, 4]]
    table = load({"game": "bellows", "line": [3, 4, 5, 8], "pizzas": pizzas, "players": players})
    position = table.apply("roll 1", chance=False)
    advice = advise(position, Budget(sims=2000), 1)
    explainer, lines = position.game.explainer, map(advice.comparison.line, advice.analysis.moves)
    gains = [
        each.value for line in lines for each in explainer.measures(line, position.labels) if each.name == "slices"
    ]
    assert sorted(gains) == [0, 1]
