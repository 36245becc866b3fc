"""Tests that each kind of sentence in the advice is true, in random positions and in cases that were once wrong."""

import functools
import json
import re
from collections import Counter

import click
import pytest
from helpers import ROOT, decisions, example, load
from reference import arithmetic as plain_arithmetic
from tables import love_table

import pizzacli
from pizzacli.ai.analysis import CLOSE_LOSS, MIN_VISITS, Verdict
from pizzacli.ai.budget import Budget
from pizzacli.ai.explain import rollout_count
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.compare import Contrast
from pizzacli.app.advice.move_table import rounded_chance
from pizzacli.app.review.review import judge_move
from pizzacli.core.pizzas import TOPPINGS

PLAYERS = {"party": 3, "basso": 2, "love": 2, "bellows": 2, "master": 3}
SIMS = {"party": 1500, "basso": 1500, "love": 150, "bellows": 300, "master": 1500}


def case(name):
    return load(json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text()))


@functools.cache
def answers(game):
    options = {"max_exchanges": 2} if game == "love" else {}
    positions = [each for seed in range(3) for each in decisions(game, PLAYERS[game], options, seed, 7)]
    studied = case("love-like-for-like") if game == "love" else load(example(game))
    quick = [advise(each.seen_by(each.seat), Budget(sims=SIMS[game]), 1) for each in positions]
    return [*quick, advise(studied, Budget(sims=2500), 1)]


@functools.cache
def long_party_answers():
    """Returns answers from searches that are long enough for the rollouts to tell two sums apart."""
    return [advise(each.seen_by(each.seat), Budget(sims=20_000), 1) for each in decisions("party", 2, {}, 1, 6)]


def random_moves(game, count=25):
    """Each legal move of some positions, as the mover sees them, with what can be counted after it."""
    for position in decisions(game, PLAYERS[game], {}, 4, count):
        seen = position.seen_by(position.seat)
        for move in list(seen.state.legal_moves())[:12]:
            measures = seen.game.explainer.measures([(seen.state, move)], seen.labels)
            yield seen, move, {measure.name.split()[0]: measure.words for measure in reversed(measures)}


def numbers(words):
    return [int(number) for number in re.findall(r"(?<!player )\b\d+", words)]


def mover(position, seat):
    return position.to_json()["players"][seat - 1]


@pytest.mark.parametrize("game", PLAYERS)
def test_a_reason_tells_the_counted_chances_and_speaks_against_the_move(game):
    checked = 0
    for advice in [*answers(game), *(long_party_answers() if game == "party" else [])]:
        comparison, (best, *others) = advice.comparison, advice.to_json()["moves"]
        for info, move in zip(advice.analysis.moves[1:], others, strict=True):
            if found := re.search(r"(\d+)% of the time, instead of (\d+)%", move["versus"]):
                event = comparison.contrast(info).event
                assert min(rollout_count(event.own), rollout_count(event.best)) >= MIN_VISITS
                assert ", so " in move["versus"] or re.match(r"Player \d (wins|goes out) ", move["versus"])
                words = comparison.event_text(event.own.event)
                own, other = (next(it for it in each["outcomes"] if it["words"] == words) for each in (move, best))
                assert [own["chance"], other["chance"]] == pytest.approx(
                    [int(found[n]) / 100 for n in (1, 2)], abs=0.01
                )
                is_good = (own["seat"] == advice.position.seat) != bool(
                    re.search("lose|costly|pass|fall|unscored", words)
                )
                assert (own["chance"] < other["chance"]) == is_good
                checked += 1
    assert checked or game in ("love", "bellows")  # Their moves are nearly always explained by counts alone.


@pytest.mark.parametrize("game", PLAYERS)
def test_the_best_moves_reason_is_a_sentence_that_sets_it_apart_from_a_move_in_the_table(game):
    compared = has_worse = 0
    for advice in answers(game):
        comparison, reason = advice.comparison, advice.to_json(1)["moves"][0]["why"]
        assert re.fullmatch(r"[A-Z][^;]*\.", reason)
        foil, best = comparison.foil, comparison.best
        has_worse += any(best.win - info.win > max(CLOSE_LOSS, info.gap_margin) for info in comparison.alternatives)
        if foil and comparison.quoted(foil) in reason:
            assert foil in advice.default_rows(2)
            assert foil.win < comparison.best.win
            if measures := comparison.contrast(foil).measures:
                own, best = measures
                assert own.words != best.words and (best.value - own.value) * own.sign > 0
            compared += 1
    assert compared > has_worse / 2 > 0


@pytest.mark.parametrize("game", PLAYERS)
def test_a_reason_is_given_only_for_a_real_gap_and_a_fault_that_no_close_move_has(game):
    checked = 0
    for advice in answers(game):
        comparison, analysis, foil = advice.comparison, advice.analysis, advice.comparison.foil
        assert not any(comparison.drawback(info) for info in analysis.too_close)
        if not foil:
            continue
        gap, contrast = comparison.best.win - foil.win, comparison.contrast(foil)
        assert gap > foil.gap_margin or foil is analysis.obvious
        assert gap >= CLOSE_LOSS or contrast.explained_share >= 1 / 3
        for info in advice.default_rows() if contrast.measures else []:
            if info in analysis.too_close:
                fault, counted = (
                    contrast.measures[0],
                    comparison.explainer.measures(comparison.line(info), comparison.names),
                )
                assert all((each.value - fault.value) * fault.sign > 0 for each in counted if each.name == fault.name)
        checked += 1
    assert checked


@pytest.mark.parametrize("game", PLAYERS)
def test_the_moves_listed_as_close_are_those_that_the_words_call_close(game):
    for advice in answers(game):
        answer, distinct = advice.to_json(), {advice.position.format(it.move) for it in advice.analysis.distinct_moves}
        close = [move["move"] for move in answer["moves"][1:] if re.match("It (is|wins the game too)", move["versus"])]
        assert answer["close"] == [move for move in close if move in distinct]


@pytest.mark.parametrize("game", PLAYERS)
def test_what_speaks_for_a_move_sets_it_apart_from_each_close_move_that_is_named(game):
    for advice in answers(game):
        comparison, text = advice.comparison, " ".join(click.unstyle(advice.to_text()).split())
        before, _, merit = text.partition("One thing speaks for this move: ")
        named = [info for info in comparison.alternatives if merit and comparison.quoted(info) in before]
        assert bool(named) == bool(merit)
        for info in named:
            best, other = (
                comparison.explainer.measures(comparison.line(it), comparison.names) for it in (comparison.best, info)
            )
            pairs = [(a, b) for a in best for b in other if a.name == b.name and merit.startswith(a.words)]
            assert any((a.value - b.value) * a.sign > 0 for a, b in pairs)


@pytest.mark.parametrize("game", ["party", "basso"])
def test_a_simpler_move_spends_no_more_fantasy_cards(game):
    tempting = 0
    for advice in answers(game):
        answer, analysis = advice.to_json(), advice.analysis
        assert answer["simplest"].count("[") <= answer["best"].count("[")
        easier = [advice.position.format(info.move) for info in analysis.easier_moves(1.0)]
        tempting += any(move.count("[") > answer["best"].count("[") for move in easier)
    assert tempting


@pytest.mark.parametrize("game", PLAYERS)
def test_it_hardly_matters_only_within_two_points_and_no_better_move_is_skipped(game):
    for advice in answers(game):
        text, comparison = " ".join(click.unstyle(advice.to_text()).split()), advice.comparison
        ranked = advice.turns[1:] or comparison.alternatives
        is_equal = [comparison.best.win - info.win + info.gap_margin < 0.02 for info in ranked]
        if "choice hardly matters" in text:
            assert all(is_equal)
        for kind, choice in re.findall(r"(hardly matters whether you choose|Whether) this(.*?)(?:\. |is best)", text):
            named = re.findall(r'"[^"]+"', choice)
            assert named == [comparison.quoted(info) for info in ranked[: len(named)]]
            assert all(is_equal[: len(named)]) == (kind != "Whether")


@pytest.mark.parametrize("game", PLAYERS)
def test_the_usual_answer_fits_a_small_screen_and_leaves_out_the_searchs_figures(game):
    fits = []
    for advice in answers(game):
        above = f"{advice.position.draw()}\n\n"
        text = click.unstyle(advice.to_text(room=23 - above.count("\n")))
        assert not re.search("seed|simulation|_pile", text)
        assert ("±" in text) == ("± is the margin of error" in " ".join(text.split()))
        assert re.search("seed 1|solved", " ".join(advice.to_text(details=True).split()))
        assert max(map(len, text.splitlines())) <= 80
        has_small_table = above.count("\n") <= 10
        fits.append((above + text if has_small_table else text).count("\n") < 23)
    assert sum(fits) >= 0.9 * len(fits)


def test_a_short_table_says_so_if_its_second_row_is_not_the_second_best_move():
    said = set()
    for advice in (each for game in ("basso", "master") for each in answers(game)):
        text, rows = advice.to_text(room=0), advice.default_rows(3)
        wins = sorted((info.win for info in advice.analysis.distinct_moves if info is not rows[0]), reverse=True)
        is_said = "Other moves rank between these." in text
        assert is_said == (len(rows) > 1 and wins[0] > rows[1].win)
        said.add(is_said)
    assert said == {False, True}


def test_the_assumption_about_the_piles_is_a_detail(cli):
    usual, detailed = (
        cli("best", "basso", "--hand", "1,4", "--pizza", 4, "--sims", 50, *flags).out for flags in ([], ["--details"])
    )
    assert ("unseen" in usual, "unseen" in detailed) == (False, True)


@pytest.mark.parametrize(
    ("win", "margin", "text"),
    [(0.537, 0.009, "54% ±1"), (0.537, 0.003, "53.7% ±0.3"), (0.999, 0.02, ">99% ±2"), (0.5, 0, "50%"), (1, 0, "100%")],
)
def test_a_chance_is_rounded_to_its_margin(win, margin, text):
    assert rounded_chance(win, margin, is_exact=not margin) == text


def test_a_gap_that_no_count_explains_gets_a_few_moves_of_the_better_line_only_in_a_review(monkeypatch):
    advice = advise(load(example("basso")), Budget(sims=3000), 1)
    comparison, worst = advice.comparison, advice.analysis.moves[-1]
    monkeypatch.setattr(type(comparison), "_compare", lambda self, info: Contrast(Verdict.WORSE))
    sample = comparison.why_best(worst).partition("It may go on like this. ")[2]
    assert 0 < len(re.findall(r"(Player 2|You) (make|pass)", sample)) <= 3
    assert "go on like this" not in advice.to_text()


@pytest.mark.parametrize("game", ["party", "basso"])
def test_what_a_kept_hand_makes_agrees_with_a_plain_count(game):
    checked = 0
    for seen, move, told in random_moves(game, 12):
        before, after = seen.to_json(), seen.after(move).to_json()
        hand = after["players"][seen.seat - 1]["hand"]
        if after["round"] != before["round"] or len(hand) > 4 or "fantasy" not in told:
            continue
        if "points" in told and game == "basso":
            assert "x" in hand or numbers(told["points"]) == [sum(hand)]
        if "covered" in told and game == "party" and hand.count("x") < 2:
            unseen = [each for each in TOPPINGS if list(each) not in map(list, gone(before))]
            made = {value for value in range(1, 11) if plain_arithmetic.ways(hand, value)}
            count = sum(sum(pizza) in made for pizza in unseen)
            assert not hand or f"can make {count or 'none'} of the {len(unseen)} pizza" in told["covered"]
        fantasy = (mover(seen, seen.seat)["hand"].count("x"), hand.count("x"))
        assert ("you save" in told["fantasy"]) == (0 < fantasy[0] == fantasy[1])
        if "numbers" in told:
            assert numbers(told["numbers"]) == [len(set(hand) - {"x"})]
        if "pile" in told:
            drawn = seen.apply(seen.format(move), seed=1).to_json()
            assert numbers(told["pile"])[-1] == drawn["draw_pile"]
        if "drawn" in told:
            left = seen.apply(seen.format(move), seed=1).to_json()["draw_pile"]
            assert numbers(told["drawn"]) == [before["draw_pile"] - left]
        if "outs" in told and seen.format(move) != "pass":
            pizzas = [list(each) for each in TOPPINGS if list(each) not in map(list, gone(before))]
            outs = sum(goes_out(hand, pizza) for pizza in pizzas)
            assert f"go out on {outs or 'none'} of the {len(pizzas)} pizza" in told["outs"]
        checked += 1
    assert checked > 5


def gone(data):
    return [data["pizza"], *data.get("under", []), *data["used_pizzas"]]


def goes_out(hand, pizza):
    position = load({"game": "basso", "pizza": pizza, "players": [{"hand": hand}, {"hand": 1}]})
    return any(position.apply(move, chance=False).state.step == 4 for move in position.moves())


def test_a_tricks_worth_counts_only_the_seats_own_orders():
    checked = 0
    for seen, move, told in random_moves("master", 60):
        after, seat = seen.after(move), seen.seat
        if "gain" not in told or after.state.round != seen.state.round:
            continue

        def change(seat, kinds, pair=(seen, after)):
            tops = [{kind: stack[-1] for kind, stack in mover(each, seat)["stacks"].items()} for each in pair]
            return sum(tops[1].get(kind, 0) - tops[0].get(kind, 0) for kind in kinds)

        orders = mover(seen, seat)["orders"]
        own = change(seat, {kind for order in orders for kind in order})
        said = numbers(told["gain"])[-1:] or [0]
        assert (said, "costs" in told["gain"]) == ([abs(own)], own < 0)
        assert told["gain"].startswith("you take") == (after.state.taker == seat - 1)
        if "gift" in told:
            kind, value = re.fullmatch(r"play (\D+)(\d)", seen.format(move)).groups()
            *_, under, top = [0, *mover(after, seen.state.taker + 1)["stacks"][kind]]
            said = re.search(r"(adds|with) (\d+|nothing)", told["gift"])
            assert (top, said[1] == "adds", said[2]) == (int(value), top >= under, str(abs(top - under) or "nothing"))
        checked += 1
    assert checked > 30


def test_a_rivals_winning_rolls_agree_with_trying_every_move():
    data = {
        "game": "bellows",
        "options": {"monkey_cards": False},
        "die": 5,
        "pizzas": [[9], [1, 2, 3, 4], [2, 3, 5], [1, 4, 5]],
        "players": [{}, {"box": [1, 2, 3, 4, 5, 6, 7, 8, 10]}],
    }

    def can_win(position):
        moves = [move for move in position.moves() if position.seat == 2 and move != "stop"]
        if position.seat is None and not position.is_over and position.legal_moves[0].startswith("turn"):
            moves = position.legal_moves[-1:]
        return position.winners == [2] or any(can_win(position.apply(move, chance=False)) for move in moves)

    position = load(data)
    for move in position.moves():
        rolling = position.apply(move, "stop", chance=False)
        told = position.game.explainer.measures([(position.state, position.parse(move))], position.labels)
        wins = sum(can_win(rolling.apply(f"roll {face}")) for face in range(1, 11))
        assert f"player 2 can then win on {wins or 'none'} of the 10 rolls" in [measure.words for measure in told]


def test_a_card_on_the_roll_is_judged_with_the_move_that_follows():
    data = {"game": "bellows", "die": 6, "pizzas": [[7], [1, 9], [2, 8], [3, 5]], "players": [{"kept": [3]}, {}]}
    moves = {move["move"]: move for move in pizzacli.analyse(load(data), sims=400, seed=1, moves=["play 3"])["moves"]}
    assert "1 new slice" in moves["play 3"]["why"] and "the pizza 7" in moves["play 3"]["why"]


def tops(player):
    return [stack[-1] for stack in player["storage"] if stack]


def test_the_turns_of_pizza_love_differ_and_do_what_they_say():
    checked, seven_on_offer = Counter(), load(love_table([2, 7], [1, 1, 1, 5, 5], [[3], [4]], [[7]]))
    for advice in [*answers("love"), advise(seven_on_offer, Budget(sims=500), 1)]:
        start, turns = advice.position, advice.to_json()["turns"]
        ends = [start.apply(*turn["moves"], chance=False) for turn in turns]
        assert 1 <= len(turns) == len(set(ends)) <= 3
        assert [turn["win"] for turn in turns] == sorted((turn["win"] for turn in turns), reverse=True)
        own, rival = start.seat, 3 - start.seat
        for turn, end in zip(turns, ends, strict=True):
            if start.state.turn != own - 1:
                continue
            cards = mover(end, own)["hand"] + tops(mover(end, own))
            for kind, named in re.findall(
                r"(takes|hides|gets|uncovers) the (\d+) that (?:your|player .\'s) pizza", turn["why"]
            ):
                card = int(named)
                if kind in ("takes", "hides"):
                    assert card in mover(start, rival)["pizza"] and card not in tops(mover(end, rival))
                else:
                    assert card in mover(end, own)["pizza"] and card in cards and card not in mover(start, own)["hand"]
                checked[kind] += 1
            for named in re.findall(r"the (\d+) for the pizza", turn["why"]):
                assert turn["moves"][-1].startswith(("make", "gift"))
                assert int(named) in mover(start, own)["pizza"] + start.to_json()["exchange_pizza"]
                checked["for the pizza"] += 1
    assert checked.total() > 5 and len(checked) > 2


@pytest.mark.parametrize("sims", [600, 2500])
def test_a_threat_comes_first_and_once(sims):
    advice = advise(case("love-only-defence"), Budget(sims=sims), 1)
    text = click.unstyle(advice.to_text())
    assert text.startswith("Player 2 wins next turn unless you take their 10.")
    assert (text.count("wins next turn"), sum(info.surely_loses for info in advice.turns)) == (1, 1)


@pytest.mark.parametrize("game", ["basso", "love", "bellows"])
def test_a_threat_is_told_only_where_a_rival_is_likely_to_win(game):
    for advice in answers(game):
        answer = advice.to_json()
        dangers = [
            [each["chance"] for each in move["outcomes"] if each["seat"] != answer["seat"] and is_winning(each["name"])]
            for move in answer["moves"]
            if move["outcomes"]
        ]
        if answer["threat"] and game == "love":
            assert advice.position.state.score(2 - answer["seat"]) <= 4
        elif answer["threat"]:
            assert max(map(max, dangers)) >= 0.5
        elif answer["moves"][0]["win"] < 1 and rollout_count(advice.comparison.best.event_stats[0]) >= 10:
            assert max(dangers[0]) < 0.5


def is_winning(name):
    return name in ("wins_this_turn", "wins_next_turn", "goes_out_next_turn")


def test_like_for_like_is_not_said_to_get_a_card_that_is_held():
    answer = answers("love")[-1].to_json()
    said = " ".join(each["why"] for each in [*answer["moves"], *answer["turns"]])
    assert not re.search("gets the 2,? (that|which) your pizza", said)
    assert re.search(r"take away the 2 that player 2's pizza 2\+3 needs", said)


def test_a_topping_that_no_order_shows_adds_nothing():
    seen = case("master-useless-topping")
    for move in (move for move in seen.moves() if "pepper" in move):
        told = {each.name: each for each in seen.game.explainer.measures([(seen.state, seen.parse(move))], seen.labels)}
        assert told["rise"].value == 0 and "none of your orders" in told["rise"].words


def test_the_pile_is_named_only_with_why_it_matters():
    studied = [*long_party_answers(), advise(case("party-pile"), Budget(sims=20_000), 1)]
    moves = [move for advice in studied for move in advice.to_json()["moves"][1:]]
    told = [move["versus"] for move in moves if re.search("to draw|[Dd]rawing|new card", move["versus"])]
    assert told and all("of the time" in words for words in told)


def test_a_judged_move_says_whether_its_loss_is_explained():
    position = case("love-only-defence")
    judged = [judge_move(position, position.parse(move), Budget(sims=500), 1) for move in ("store 4 on 1", "swap")]
    assert [each.is_explained for each in judged] == [True, False]
