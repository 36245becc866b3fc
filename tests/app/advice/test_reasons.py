"""Tests the reasons on positions where they were once false or empty, and checks their claims on random play."""

import json
import re
from collections import Counter

import click
import pytest
from helpers import ROOT, decisions, load

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.plan import plan_turn
from pizzacli.core import bits
from pizzacli.core.pizzas import TOPPINGS
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE


def case(name):
    return load(json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text()))


def answer(name, sims):
    """Returns the advice's JSON, and its text on one line."""
    advice = advise(case(name), Budget(sims=sims), 1)
    return advice.to_json(), " ".join(click.unstyle(advice.to_text()).split())


def told(position, *moves):
    """Returns the words of each measure of a line of moves, by name, and the position after the line."""
    line, end = [], position
    for move in moves:
        line.append((end.state, end.parse(move)))
        end = end.apply(move, chance=False)
    return {each.name: each.words for each in position.game.explainer.measures(line, position.labels)}, end


def seen_decisions(game, players, count):
    return [each.seen_by(each.seat) for seed in range(3) for each in decisions(game, players, {}, seed, count)]


def player(position, seat):
    return position.to_json()["players"][seat - 1]


def test_orders_that_score_the_same_differ_in_what_they_keep():
    found, text = answer("master-same-points", 3000)
    assert found["moves"][0]["why"].startswith("You keep the medium order, which can score 4 top cards")
    assert "gives up" not in text


def test_the_best_card_is_not_praised_for_what_the_next_does_better():
    found, _ = answer("master-cover", 5000)
    reason = found["moves"][0]["why"]
    assert found["best"] != "play pepper2" or "cover" not in reason or '"play pepper0"' not in reason
    assert re.search(r'after "play \w+"', reason)


def test_a_pass_is_explained_by_what_waiting_gains():
    found, text = answer("basso-pass", 20_000)
    assert found["best"] == "pass" and "you pass next turn" not in text
    assert re.search("must make this pizza or draw|save your fantasy card|card that you draw", found["moves"][0]["why"])


def test_a_card_that_the_rival_needs_too_hides_nothing():
    position = case("love-hides")
    line = [(position.state, position.parse("store 2 on 2"))]
    assert "hides" not in position.game.explainer.line_purpose(line, position.labels)


def test_a_long_turn_takes_credit_only_for_what_changes_from_its_start_to_its_end():
    position = case("love-long-turn")
    for turn in answer("love-long-turn", 3000)[0]["turns"]:
        assert not re.search("takes? (away )?the 3 that player 3", turn["why"])
    assert "take away" not in " ".join(told(position, "make h2")[0].values())


def test_a_card_that_would_lose_the_game_is_no_threat():
    found, _ = answer("bellows-card-loses", 600)
    assert (found["best"], found["threat"]) == ("decline", None)
    assert found["moves"][0]["why"].startswith('After "play 3" the die counts 8, with which player 2 can win at once')


def test_a_quiet_move_is_explained_by_its_difference_from_the_next():
    assert re.search(r'their pizza 4\+5.* after "put 4 on slot', answer("love-no-reason", 3000)[0]["moves"][0]["why"])
    found, text = answer("bellows-no-reason", 3000)
    assert re.search("of the 10 rolls|No move with this roll lines up a pizza", found["moves"][0]["why"])
    assert re.search("hardly matters|too close to call", text)


def test_a_lost_game_is_played_for_the_score():
    found, text = answer("master-lost", 4000)
    assert "as good as lost" in text and "whatever you do" not in text
    assert found["moves"][0]["score"] == max(move["score"] for move in found["moves"])


@pytest.mark.parametrize("game", ["basso", "love", "bellows"])
def test_a_plan_says_what_it_is_optimal_for(game):
    plan = plan_turn(load(json.loads((ROOT / "examples" / f"{game}.json").read_text())), None, 10)
    assert re.search(r"proved optimal for (using the most cards|making the most pizzas|gaining slices)", plan.to_text())


def test_a_card_is_beaten_by_the_unseen_cards_that_are_named():
    checked = Counter()
    for seen in seen_decisions("master", 4, 12):
        for move in (move for move in seen.moves() if move.startswith("play")):
            words, (kind, value) = told(seen, move)[0].get("strong", ""), re.findall(r"play (\D+)(\d)", move)[0]
            if "sure" in words or "beaten" in words:
                named = {int(number) for number in re.findall(r"\d", words.partition(" by ")[2].partition(", and ")[0])}
                if found := re.search(r"so far adds (\d+)", words):
                    own, trick = player(seen, seen.seat), [*seen.to_json()["trick"], kind + value]
                    new = {card[:-1]: int(card[-1]) for card in trick if any(card[:-1] in it for it in own["orders"])}
                    assert int(found[1]) == sum(top - own["stacks"].get(each, [0])[-1] for each, top in new.items())
                    checked["worth"] += 1
                later = [(seen.seat + step - 1) % 4 + 1 for step in range(1, 4 - seen.state.trick_size)]
                deals = [seen.sample(seed=seed) for seed in range(6)]
                held = {card for deal in deals for seat in later for card in player(deal, seat)["hand"]}
                assert {int(card[-1]) for card in held if card[:-1] == kind and card[-1] > value} <= named
                assert not {f"{kind}{number}" for number in named} & set(player(seen, seen.seat)["hand"])
                checked["sure" in words] += 1
    assert len(checked) == 3


def test_an_order_scores_and_keeps_what_is_said():
    checked = 0
    for seen in seen_decisions("master", 3, 60):
        for move in (move for move in seen.moves() if move.startswith("score")):
            words, end = told(seen, move)
            gain = player(end, seen.seat)["score"] - player(seen, seen.seat)["score"]
            assert words["points"].startswith(f"you score {gain} point")
            if "sizes" in words:
                assert f"score {sum(map(len, player(end, seen.seat)['orders']))} top cards" in words["sizes"]
                checked += 1
    assert checked


def test_the_board_games_slices_are_those_that_the_named_pizzas_bring():
    checked = Counter()
    for seen in seen_decisions("bellows", 2, 25):
        for move in [move for move in seen.moves() if move.startswith(("move", "make", "slice"))][:8]:
            words, end = told(seen, move)
            before, box = (set(player(each, seen.seat)["box"]) for each in (seen, end))
            if found := re.search(r"get (\d+) new slices? from the pizzas? (.*)", words.get("slices", "")):
                pizzas = [set(map(int, name.split("+"))) for name in re.findall(r"[\d+]+", found[2])]
                kept, hearts = box & before, sum(sum(pizza) == 10 for pizza in pizzas)
                assert int(found[1]) == min(10, len(box.union(*pizzas)) + hearts) - len(kept)
                assert all(pizza <= {*end.to_json()["line"], *seen.to_json()["line"]} for pizza in pizzas)
                checked["slices"] += 1
            if "lost" in words:
                assert set(map(int, re.findall(r"\d+", words["lost"]))) == before - box
                checked["lost"] += 1
            if "pizza next" in words:
                if not move.startswith("make"):
                    [making] = [each for each in end.moves() if each.startswith("make")]
                    end = end.apply(making, chance=False)
                unseen = [set(TOPPINGS[pizza]) for pizza in bits.members(end.state.deck.unseen)]
                fits = sum(pizza <= set(end.to_json()["line"]) for pizza in unseen)
                assert f"fit {fits or 'none'} of the {len(unseen)} pizzas" in words["pizza next"]
                checked["next"] += 1
            for each in words.values():
                if found := re.search(r" \((\d+)\), which is on (?:only )?(\d+) of the 42", each):
                    assert int(found[2]) == sum(int(found[1]) in pizza for pizza in TOPPINGS)
                    checked["rarity"] += 1
    assert len(checked) == 4


def test_slices_are_promised_only_from_the_pizza_that_the_turn_goes_on_to_make():
    data = {"game": "bellows", "line": [2], "die": 3, "pizzas": [[3], [2, 3], [9], [1, 7]], "players": [{}, {}]}
    lesser = told(load(data), "move +3", "make 3")[0]
    assert lesser["slices"] == "you can get 2 new slices from the pizza 2+3"
    assert not re.search("rolls|rarest|towers left", " ".join(lesser.values()))
    assert told(load(data), "move +3", "make 2+3")[0]["slices"] == "you get 2 new slices from the pizza 2+3"


def test_a_move_before_a_second_roll_says_that_pizzas_must_wait():
    players = [{"box": [2, 3, 4, 5, 6, 7, 8, 9, 10]}, {}]
    table = {"line": [3, 5], "die": 7, "second_roll": "due", "pizzas": [[1, 6], [2, 3], [9], [8]], "players": players}
    position = load({"game": "bellows", **table})
    advice = advise(position, Budget(sims=200), 1, study=["move +1 +6"])
    effect = advice.comparison.effect(advice.analysis.info_on(advice.studied[0]))
    assert effect == "you leave the pizza 1+6 on the line and must roll again before you make a pizza"
    assert "second roll follows" in " ".join(position.draw().split())
    assert not re.search("of the 10 rolls|make no pizza", " ".join(told(position, "move +1 +6")[0].values()))


def test_a_card_that_brings_a_second_roll_is_not_judged_by_the_first_alone():
    position = case("bellows-card-rolls-twice")
    assert "slices" in told(position, "decline", "move +4")[0]
    assert "slices" not in told(position, "play 5", "move +10 -6")[0]


def test_a_losing_card_names_what_it_covers_and_doubts_the_taker_only_if_they_can_be_beaten():
    checked = Counter()
    for seen in seen_decisions("master", 4, 12):
        for move in (move for move in seen.moves() if move.startswith("play")):
            taker, trick = seen.state.taker + 1, seen.to_json()["trick"]
            if words := told(seen, move)[0].get(f"gift {taker - 1}"):
                kind = move[len("play ") : -1]
                if found := re.search(r"covers (the|player \d's) (\d)", words):
                    under = [int(card[-1]) for card in trick if card[:-1] == kind]
                    assert (found[1] == "the") == bool(under)
                    assert int(found[2]) == (under or player(seen, taker)["stacks"][kind])[-1]
                    checked[bool(under)] += 1
                if "if they take" not in words and len(trick) < 3:
                    best, deal = max(card for card in trick if card[:-1] == trick[0][:-1]), seen.sample(seed=1)
                    later = [(seen.seat + step - 1) % 4 + 1 for step in range(1, 4 - len(trick))]
                    held = [card for seat in later for card in player(deal, seat)["hand"]]
                    assert not any(card[:-1] == best[:-1] and card > best for card in held)
                    checked["sure"] += 1
    assert len(checked) == 3


def random_turn(position, rng):
    """Returns the texts of random moves up to the end of the turn, or up to a chance event."""
    moves, now = [], position
    while not now.is_over and now.state.current_player() != CHANCE and now.state.turns == position.state.turns:
        legal = list(now.moves())
        moves.append(legal[rng.randrange(len(legal))])
        now = now.apply(moves[-1], chance=False)
    return moves


def tops(position, seat):
    return [stack[-1] for stack in player(position, seat)["storage"] if stack]


def named_cards(words):
    return {"x" if card.startswith("f") else int(card) for card in re.findall(r"fantasy card|\d+", words)}


def test_the_claims_about_a_turn_of_pizza_love_hold_at_its_end():
    checked, rng = Counter(), stream(1)
    for start in seen_decisions("love", 2, 15):
        seat, rival = start.seat, 3 - start.seat
        for _ in range(6 if start.state.turn == seat - 1 else 0):
            words, end = told(start, *random_turn(start, rng))
            text, needed = ". ".join(words.values()), {*(player(end, rival).get("pizza") or ()), "x"}
            if found := re.search(r"you take away the (.*?) that", text):
                assert named_cards(found[1]) <= set(tops(start, rival)) & needed - set(tops(end, rival))
                checked["taken"] += 1
            if found := re.search(r"can end up with the (.*?) that", text):
                stored = {card for stack in player(end, rival)["storage"] for card in stack}
                assert named_cards(found[1]) <= stored & needed - set(tops(start, rival))
                checked["given"] += 1
            if found := re.search(r"you lack (?:only )?the (.*?) for your", text):
                held = {*player(end, seat)["hand"], *tops(end, seat)}
                assert named_cards(found[1]) <= set(player(end, seat)["pizza"]) - held
                checked["lacking"] += 1
            if (offer := words.get(f"offered {rival - 1}")) and not end.is_over:
                named = named_cards(offer.partition(" can take the ")[2].partition(" (")[0])
                lacking = needed - {card for stack in player(end, rival)["storage"] for card in stack} - {"x"}
                assert exchangeable(end, rival) & lacking <= named <= exchangeable(end, rival) & needed
                checked["offered", bool(named)] += 1
            if found := re.search(r"can make (\w+) of the (\d+) pizzas", text):
                held = [*player(end, seat)["hand"], *tops(end, seat)]
                unseen = [TOPPINGS[pizza] for pizza in bits.members(end.state.pizzas.unseen)]
                without_digging = sum(len(set(pizza) - set(held)) <= held.count("x") for pizza in unseen)
                assert without_digging <= int(found[1].replace("none", "0")) <= int(found[2]) == len(unseen)
                checked["ready"] += 1
    assert len(checked) == 6


def exchangeable(position, seat):
    """Returns the other player's cards that the seat's legal exchanges would get, once it has drawn."""
    moves = position.sample(seed=1).apply(seed=1).moves()
    storage = player(position, 3 - seat)["storage"]
    slots = [move.partition(":")[2].split(",") for move in moves if move.startswith("exchange")]
    return {storage[int(slot) - 1][-1] for each in slots for slot in each}


@pytest.mark.parametrize("options", [{}, {"turn_when_all_pass": True}])
def test_a_pizza_is_said_to_stay_only_if_it_does(options):
    checked = Counter()
    for position in decisions("basso", 2, options, 2, 25):
        for move in position.moves():
            if words := told(position, move)[0].get("stays"):
                end = position.apply(move, seed=1)
                stays = end.to_json()["pizza"] == position.to_json()["pizza"]
                assert ("must make this pizza" in words) == stays
                checked[stays] += 1
    assert len(checked) == 2


def test_the_pace_of_a_round_names_the_lead_and_the_cards_drawn():
    checked = 0
    for position in decisions("party", 3, {}, 2, 20):
        for move in position.moves():
            words, end = told(position, move)[0], position.apply(move, seed=1).to_json()
            pace = words.get("pace 1") or words.get("pace -1")
            if pace and end["round"] == position.to_json()["round"]:
                points = [each["points"] for each in end["players"]]
                lead = points.pop(position.seat - 1) - max(points)
                drawn = position.to_json()["draw_pile"] - end["draw_pile"]
                assert re.match(rf"you will be {abs(lead)} points? {'ahead' if lead > 0 else 'behind'}", pace)
                assert re.search(rf"drawing (only )?{drawn or 'no'} card", pace)
                checked += 1
    assert checked > 20
