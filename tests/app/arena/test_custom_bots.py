"""Tests users' own bots, and the parts of the Python API that they need: sampling, chance events and learning."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from helpers import agent_for, decisions, example, refusal
from tables import CHANGED_DECKS, KNOWN_GAMES, TABLES

import pizzacli
from pizzacli import registry
from pizzacli.core.seeds import stream

seen = []


@pytest.mark.parametrize("table", TABLES + CHANGED_DECKS)
def test_a_sample_has_every_hand_and_agrees_with_the_view(table):
    for position in decisions(*table, seed=3, count=6):
        view = position.seen_by(position.seat)
        sample = view.sample(seed=1)
        assert all(sample.state.knows(seat) for seat in range(table[1]))
        assert sample.seen_by(view.seat) == view
        assert sample == view.sample(seed=1) == pizzacli.load(sample.to_json()).sample(seed=2)


def test_samples_are_as_likely_as_the_searchs_deals_and_heed_the_history():
    table = {"game": "party", "pizza": [2], "to_move": 2, "players": [{"hand": [2, 3, 5]}, {"hand": 2}], "history": []}
    view, rng, luck, deals = pizzacli.load(table).apply("pass", seed=1), random.Random(1), stream(2), 1500
    dealer, blind = agent_for(view.state).determinizer, pizzacli.load({**table, "to_move": 1})
    dealer.observe(view.state)

    def searched():
        state = view.state.copy()
        dealer.determinize(state, luck)
        return pizzacli.Position(view.game, state, view.names)

    def held(deal):
        hands = [deal().to_json()["players"][view.seat % len(view.names)]["hand"] for _ in range(deals)]
        return Counter(card for hand in hands for card in set(hand))

    def furthest(one, other):
        return max(abs(one[card] - other[card]) for card in one | other) / deals

    sampled = held(lambda: view.sample(rng=rng))
    assert furthest(sampled, held(searched)) < 0.06 < furthest(sampled, held(lambda: blind.sample(rng=rng))) / 2


def test_numpy_integers_are_whole_numbers():
    one, three = np.int64(1), np.uint8(3)
    position = pizzacli.new("basso", three, seed=one, options={"target": np.int32(30)})
    assert position == pizzacli.new("basso", 3, seed=1, options={"target": 30})
    assert position.seen_by(one).sample(seed=three) == position.seen_by(1).sample(seed=3)
    assert position.apply("pass", seed=three) == position.apply("pass", seed=3)
    assert pizzacli.analyse(position, sims=np.int64(50), seed=one, jobs=one)["seed"] == 1
    assert pizzacli.match("party", ["easy", "easy"], games=np.int64(2), seed=one)["games"] == 2


def test_at_a_chance_event_the_view_is_everyones_and_the_chances_are_listed():
    position = pizzacli.new("bellows", seed=1)
    assert position.seen_by(position.seat) == position
    assert position.chances == pytest.approx({f"roll {face}": 0.1 for face in range(1, 11)})
    assert position.apply(seed=1).chances == {}
    assert not any(pizzacli.new("basso", seed=1).seen_by(None).state.knows(seat) for seat in (0, 1))


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng])
def test_one_rng_gives_a_series_of_rolls_that_repeats(generator):
    def rolls(rng):
        return [pizzacli.new("bellows", seed=1).apply(rng=rng).history[0] for _ in range(100)]

    assert rolls(generator(4)) == rolls(generator(4))
    assert len(set(rolls(generator(4)))) == 10
    assert refusal(lambda: pizzacli.new("bellows").apply(seed=generator(4))).field == "seed"


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_built_in_bot_does_not_look_at_the_others_cards(game):
    for position in decisions(game, 3 if game in KNOWN_GAMES else None, {}, 2, 3):
        views = (position, position.seen_by(position.seat))
        assert len({pizzacli.bot("mcts:sims=60").choose(view, random.Random(1)) for view in views}) == 1


class Counting(pizzacli.Bot):
    def __init__(self):
        self.moves, self.results = 0, []

    def choose(self, position, rng):
        self.moves += 1
        return next(position.moves())

    def learn(self, position, seat, win):
        self.results.append((position.is_over, seat, win))


class Learning(Counting, pizzacli.Learner):
    pass


def test_only_a_learner_is_kept_and_hears_the_results(tmp_path):
    plain, learner = Counting(), Learning()
    answer = pizzacli.match("party", [learner, plain], games=6, seed=1, jobs=2, rows=True, records=tmp_path / "games")
    assert (plain.moves, plain.results, learner.moves > 0) == (0, [], True)
    records = [pizzacli.load_record(path) for path in sorted((tmp_path / "games").iterdir())]
    for row, record, (is_over, seat, win) in zip(answer["rows"], records, learner.results, strict=True):
        end = record.positions()[-1]
        assert (is_over, row[f"bot_{seat}"], row[f"win_{seat}"]) == (True, "Learning", win)
        assert (win > 0, row["rounds"]) == (seat in end.winners, end.to_json()["round"])
        assert row["turns"] == sum(position.seat is not None for position in record.positions())


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_position_shows_itself_and_a_name_stays_text(game):
    data = example(game) if game in KNOWN_GAMES else pizzacli.new(game, seed=1).to_json()
    data["players"][0]["name"] = "<script>"
    position = pizzacli.load(data)
    assert position.game.title in repr(position)
    assert "&lt;script&gt;" in position._repr_html_()
    assert "<script>" not in position._repr_html_()


def test_options_come_from_a_file_and_a_flag_overrides_them(cli, tmp_path):
    (path := tmp_path / "ours.json").write_text(json.dumps({"target": 30, "pizzas": [[3], [1, 2], [2, 5]]}))
    options = cli("new", "basso", "--options", path, "--option", "target=50").json["options"]
    assert (options["target"], sorted(options["pizzas"])) == (50, [[1, 2], [2, 5], [3]])
    path.write_text('{"targt": 30}')
    refused = cli("new", "basso", "--options", path)
    assert (refused.status, "targt" in refused.err) == (2, True)


@pytest.mark.parametrize(("pizzas", "warns"), [("all", False), ("small", False), ([[3], [1, 2], [2, 5]], True)])
def test_advice_says_when_the_deck_is_strange(pizzas, warns):
    position = pizzacli.new("basso", options={"pizzas": pizzas}, seed=1)
    for answer in (pizzacli.analyse(position, sims=100), pizzacli.odds(position, sims=100)):
        assert any("usual deck" in note for note in answer["notes"]) == warns


def test_hungry_monkeys_end_with_the_score():
    rng = random.Random(3)
    position = pizzacli.new("bellows", 1, options={"variant": "hungry"}, seed=1).apply(rng=rng)
    while not position.is_over:
        position = position.apply(pizzacli.bot("greedy").choose(position, rng), rng=rng)
    assert f"got {position.state.score(0)} of the 10 slices" in position.draw()


class Historian(pizzacli.Bot):
    def choose(self, position, rng):
        seen.append(position)
        return rng.choice(position.legal_moves)


@pytest.mark.parametrize("game", ["party", "love", "master"])
def test_an_own_bot_gets_the_history_that_the_record_has(cli, tmp_path, game):
    seen.clear()
    cli("match", game, f"{__name__}:Historian", "easy", "easy", "--games", 1, "--seed", 1, "--records", tmp_path)
    record = pizzacli.load_record(next(tmp_path.glob("*.json")))
    positions = record.positions()
    assert (len(positions), positions[-1].is_over) == (len(record.moves) + 1, True)
    assert [position.seen_by(1) for position in positions if position.seat == 1] == seen
    assert max(len(position.history) for position in seen) > 5


class Recorder(pizzacli.Bot):
    turns = 0

    def choose(self, position, rng):
        self.turns += 1
        assert isinstance(position.to_json()["players"][2 - position.seat]["hand"], int)
        return "pass" if self.turns % 3 == 0 else rng.choice(list(position.moves())[:20])


class Cheat(pizzacli.Bot):
    def choose(self, position, rng):
        print("thinking")
        return "make 10*10"


def test_a_users_bot_sees_only_its_own_cards_and_repeats_on_any_cores():
    one, two = (pizzacli.match("party", [Recorder(), "easy"], games=6, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("test_custom_bots:Cheat", "chose"),
        ("test_custom_bots.py:Cheat", "chose"),
        ("nowhere:Bot", "cannot load"),
        ("json:loads", "subclass"),
    ],
)
def test_a_faulty_bot_gets_a_message(cli, bot, words):
    result = cli("match", "party", bot, "easy", "--json", "--jobs", 1)
    assert (result.status, words in result.json["error"]) == (2, True)
