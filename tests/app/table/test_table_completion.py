"""Tests that flags and questions can describe any table, and that omitted facts are inferred."""

import itertools
import random
import shlex
from statistics import fmean

import pytest
from helpers import load, new_position, random_game, real_play

import pizzacli
from pizzacli.app.table.interview import describe
from pizzacli.errors import InputError
from pizzacli.games.master.io.completion import POINTS_AN_ORDER
from pizzacli.games.party.io.fields import CARDS_PER_PIZZA
from pizzacli.io.schema.table_fields import Scope
from pizzacli.registry import game_named

SIZES = ["small", "medium", "large"]
GAMES = ["party", "basso", "love", "bellows", "master"]
# The asker is to move, so the game goes on and no chance event is due. Options have their own flag.
ALWAYS_SO = {"format", "game", "players", "options", "name", "to_move", "winners", "resigned"}
OF_CHANCE = {"party": {"step"}, "basso": {"step", "shown"}, "master": {"step", "showing"}}
WITHOUT_EFFECT = {
    "party": {"round": 9, "not_in_pile": []},  # its cards are never reshuffled
    "basso": {"round": 9},
    "love": {"starter": 2, "history": ["store 1 on 1"]},
    "bellows": {"starter": 2, "history": ["roll 3"]},
}
TABLES = [
    ("party", 3, {}),
    ("party", 2, {"scoring": "toppings"}),
    ("basso", 2, {}),
    ("basso", 5, {"rounds_to_win": 2}),
    ("love", 2, {}),
    ("love", 4, {}),
    ("bellows", 3, {"slice_trade": True}),
    ("bellows", 4, {"variant": "secret"}),
    ("bellows", 2, {"variant": "secret-race"}),
    ("bellows", 2, {"variant": "hungry"}),
    ("bellows", 2, {"monkey_cards": False}),
    ("master", 3, {}),
    ("master", 5, {}),
]


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_a_position_has_a_flag_or_cannot_move_the_advice(game):
    model = game_named(game).files.model
    player = model.model_fields["players"].annotation.__args__[0]
    keys = {(key, True) for key in model.model_fields} | {(key, False) for key in player.model_fields}
    flagged = {(each.key, each.scope is Scope.TABLE) for each in game_named(game).table_fields}
    idle = {"id": "a", **WITHOUT_EFFECT.get(game, {})}
    assert {key for key, _ in keys - flagged} == ALWAYS_SO | OF_CHANCE.get(game, set()) | set(idle)
    data = new_position(game, None, {}, 1).to_json()
    answers = [{**pizzacli.analyse(load(each), sims=20, seed=1), "seconds": 0} for each in (data, data | idle)]
    assert answers[0] == answers[1]


def typed(key, value):
    def joined(values, glue=","):
        return glue.join(map(str, values)) or "-"

    if key == "storage":
        return joined(map(joined, value), "/")
    if key == "stacks":
        return joined(f"{kind}{card}" for kind in value for card in value[kind])
    if key == "history":
        return joined(value, ";")
    if isinstance(value, list):
        return joined(joined(item, "+") if isinstance(item, list) else item for item in value)
    return joined("?" * value) if key in ("offered", "under_deck") else str(value)


def all_flags(seen):
    """Written apart from the product: all that the mover sees, from the mover on."""
    whole, first = seen.to_json(), seen.seat - 1
    seats = [*whole["players"][first:], *whole["players"][:first]]
    for key in {"starter", "turn", "partner"} & set(whole):
        whole[key] = (whole[key] - 1 - first) % len(seats) + 1
    for seat in seats:
        if "orders" in seat:
            held = [order if isinstance(order, str) else SIZES[len(order) - 3] for order in seat["orders"]]
            seat["scored"] = [size for size in SIZES if size not in held]
        if "pile" in seat:
            seat["pile"] += "pizza" in seat
    given = {}
    for each in (each for each in game_named(whole["game"]).table_fields if each.applies(seen.state)):
        if each.scope is Scope.TABLE and each.key in whole:
            given[each.flag] = [typed(each.key, whole[each.key])]
        elif each.scope in (Scope.ALL, Scope.RIVALS):
            given[each.flag] = [typed("", [seat.get(each.key, 0) for seat in seats[each.scope is Scope.RIVALS :]])]
        elif each.scope is not Scope.TABLE:
            given[each.flag] = [typed(each.key, seat.get(each.key, [])) for seat in seats]
            del given[each.flag][len(seats) if each.scope is Scope.EACH else 1 :]
    return given


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_every_decision_of_a_game_can_be_said_whole_and_none_is_doubted(game, players, options):
    steps = itertools.islice(random_game(game, players, options, players), 700)
    positions = [position for position, _ in steps if position.seat]
    for position in random.Random(1).sample(positions, min(45, len(positions))):
        seen = position.seen_by(position.seat)
        assert load(position.to_json()).doubts == ()
        described = describe(game_named(game), all_flags(seen), players, options, None)
        told, real = load(described.seated(seen.seat - 1)).to_json(), load(seen.to_json()).to_json()
        del told["players"][seen.seat - 1]["name"]
        for data, key in itertools.product((told, real), WITHOUT_EFFECT.get(game, {})):
            data.pop(key, None)
        if game == "master":  # who scored what is on the table
            real["history"] = [move for move in real["history"] if move.startswith("play")]
        if game in ("party", "basso"):
            for data in (told, real):
                data["players"] = [
                    {**seat, "rounds_won": seat["rounds_won"] * bool(options or game == "party")}
                    for seat in data["players"]
                ]
        assert told == real


def shown(cli, flags):
    result = cli("show", *shlex.split(flags), "--json")
    assert result.status == 0, result.err
    return result.json, " ".join(result.err.split())


def test_the_scores_tell_masters_round_and_orders(cli):
    data, assumed = shown(cli, "master --hand o7,o2,m6 --scores 50,45,0")
    assert data["round"] == 3
    assert [(seat["orders"], seat.get("scored")) for seat in data["players"][:2]] == [(1, ["large"]), (1, None)]
    assert "you scored 2 orders and player 2 scored 2 orders" in assumed
    assert "round 3" in assumed
    data, _ = shown(cli, "master --hand o7 --scores 0,30,25 --round 2")
    assert [seat["orders"] for seat in data["players"][1:]] == [["small", "medium"], 2]


def test_masters_scored_orders_and_used_cards_fill_in_their_keys(cli):
    flags = '--hand o7,o2,m6 --used m7,o5 --round 3 --scores 0,14,31 --scored "" --scored small --scored small,large'
    seats = [{"name": "you", "hand": ["olive7", "olive2", "mushroom6"]}, {"score": 14, "scored": ["small"]}]
    seats.append({"score": 31, "orders": ["medium"]})
    data = {"game": "master", "round": 3, "used": ["mushroom7", "olive5"], "players": seats}
    assert shown(cli, f"master {flags}")[0] == load(data).to_json()
    data, assumed = shown(cli, "master --hand o7 --scored - --scored o+pep+pi --scored 2")
    assert data["used_orders"] == [["olive", "pepper", "pineapple"]]
    assert [seat["orders"] for seat in data["players"][1:]] == [["medium", "large"], 1]
    assert "scores are 0, 12 and 24" in assumed


def test_masters_history_alone_gives_the_trick_the_stacks_and_the_starter():
    positions = [position for position, _ in random_game("master", 4, {}, 2) if position.seat][:40]
    for seen in (position.seen_by(position.seat) for position in positions):
        given = {flag: texts for flag, texts in all_flags(seen).items() if flag in ("hand", "orders", "history")}
        told = load(describe(game_named("master"), given, 4, {}, None).seated(seen.seat - 1)).to_json()
        del told["players"][seen.seat - 1]["name"]
        assert told == seen.to_json()


def test_partys_points_mean_smaller_piles_about_as_in_real_games(cli):
    data, assumed = shown(cli, "party --hand 2,3,5,8,9 --pizza 2,5 --scores 6,8,5")
    assert (data["draw_pile"], data["pizza_pile"]) == (7, 26)
    assert "the draw pile has 7 cards" in assumed
    assert shown(cli, "party --hand 2,3 --pizza 2,5")[0]["draw_pile"] == 0
    errors, cards, pizzas = [], 0, 0
    for players, seed in itertools.product((2, 3), range(2)):
        for position, _ in real_play("party", players, {}, seed, "level2")[::5]:
            seen, real = position.seen_by(position.seat), position.to_json()
            given = {
                flag: texts for flag, texts in all_flags(seen).items() if flag in ("hand", "pizza", "under", "scores")
            }
            told = load(describe(game_named("party"), given, players, {}, None).data).to_json()
            errors.append([abs(told[key] - real[key]) for key in ("draw_pile", "pizza_pile")])
            cards, pizzas = cards + len(real["used"]), pizzas + len(real["used_pizzas"])
    assert cards / pizzas == pytest.approx(CARDS_PER_PIZZA, abs=0.3)
    assert fmean(error[0] for error in errors) < 4
    assert fmean(error[1] for error in errors) < 1.5


def test_an_order_is_worth_about_what_is_assumed():
    ends = [real_play("master", 3 + seed % 3, {}, seed, "normal")[-1][0].state for seed in range(6)]
    seats = [seat for state in ends for seat in state.seats]
    worth = sum(seat.score for seat in seats) / sum(3 - seat.orders_left for seat in seats)
    assert worth == pytest.approx(POINTS_AN_ORDER, abs=2.5)


def test_partys_history_gives_the_passes_and_what_has_gone(cli):
    history = "turn 5, 4+1, turn 9, pass, pass, turn 7, pass"
    data, _ = shown(cli, f'party --hand 2,3,5,8,9 --pizza 7 --history "{history}"')
    assert [data[key] for key in ("passes", "under", "used", "used_pizzas")] == [1, [[9]], [1, 4], [[5]]]


LOVE = "love --hand 1,2 --pizza 3 --pizza 4 --exchange-pizza 5"
PARTY = "party --hand 1,2,3,4,5 --pizza 7"
BOARD = "bellows --pizzas 1,2,3,4"


@pytest.mark.parametrize(
    ("flags", "field", "words"),
    [
        (f"{LOVE} --left 9,9", "left", "each starts with 8"),
        (f"{LOVE} --left 9,7", "left", "each starts with 8"),
        (f"{LOVE} --left 8,7 --used-pizzas 1,2", "used-pizzas", "only 1 pizza"),
        (f"{LOVE} --rivals 5", "rivals", "storing one"),
        (f"{PARTY} --scores 60,60", "scores", "at most 51"),
        (f"{PARTY} --scores 9,0 --pizza-pile 40", "scores", "at most 2"),
        (f"{PARTY} --scores 0,0 --used-pizzas 10", "scores", "worth 2"),
        (f"{PARTY} --scores 3,0 --draw-pile 48", "draw-pile", "is smaller"),
        (f"{PARTY} --rivals 3 --draw-pile 9", "rivals", "drawn up to 5"),
        (f"{PARTY} --history 'turn 8; pass'", "history", "7 lies face up"),
        (f"{PARTY} --history 'turn 8; 3+4; turn 7'", "history", "makes 7, not 8"),
        (f"{PARTY} --players 0", "players", "not 0"),
        ("basso --hand 1 --pizza 2 --passes 1 --draw-pile 9", "passes", "no card to draw"),
        (f"{BOARD} --die 11 --option monkey_cards=no", "die", "1 to 10"),
        (f"{BOARD} --die 0", "die", "print 10 as 0"),
        ("master --hand o7 --scores 0,70,0", "scores", "at most 63"),
        ("master --hand o7 --scores 0,9,0 --round 1", "scores", "no order"),
        ("master --hand o7 --scores 0,22,0 --scored - --scored small", "scores", "at most 21"),
        ("master --hand o7 --scored small,small", "scored", "one order of each size"),
        ("master --hand o0,o1,o2,o3,o4,o5,o6,o7,m0,m1 --trick s1 --starter 1", "starter", "seat 3"),
    ],
)
def test_flags_refuse_a_table_that_cannot_occur(cli, flags, field, words):
    result = cli("best", *shlex.split(flags), "--json", "--sims", 2)
    assert (result.status, result.json.get("field"), words in result.err) == (2, field, True), result.err


@pytest.mark.parametrize(
    "data",
    [
        {"game": "party", "pizza": [7], "players": [{"hand": [7], "points": 60}, {"points": 60}]},
        {"game": "basso", "pizza": [7], "passes": 1, "draw_pile": 9, "players": [{"hand": [7]}, {}]},
        {"game": "love", "exchange_pizza": [5], "players": [{"hand": [1], "pizza": [n], "pile": 8} for n in (3, 4)]},
        {"game": "bellows", "pizzas": [[1], [2], [3], [4]], "die": 0, "players": [{}, {}]},
        {"game": "bellows", "pizzas": "1,2,3,4", "die": 3, "options": {"variant": "hungry"}, "players": [{"skips": 1}]},
        {"game": "master", "players": [{"hand": ["olive7"], "score": 50}, {}, {}]},
    ],
)
def test_such_a_file_still_opens_and_the_advice_warns(cli, data):
    for command in ("best", "odds"):
        assert "this table cannot occur" in cli(command, "-", "--sims", 4, "--jobs", 1, stdin=data).out


def test_a_dies_0_is_a_10_where_it_can_be_nothing_else(cli):
    for more in ("--option monkey_cards=no", "--kept - --kept 4"):
        data, assumed = shown(cli, f"{BOARD} --die 0 {more}")
        assert (data["die"], "is a 10" in assumed) == (10, True)
    assert shown(cli, f"{BOARD} --die 0 --used-monkey-cards 4")[0]["die"] == 0
    assert load(shown(cli, BOARD)[0]).apply("roll 0").to_json()["die"] == 10
    assert "seat's seat" not in " ".join(cli("best", "--help").out.split())


def interview(game, script, given=None, options=None):
    """Each line of the script is a part of a question, its answer, and a part of the complaint if one is due."""
    lines = iter(script)

    def question(words, read):
        while True:
            part, answer, *complaint = next(lines)
            assert part in words
            try:
                read(answer)
            except InputError as error:
                assert complaint, error.message
                assert complaint[0] in error.message
            else:
                assert not complaint, words
                return

    described = describe(game_named(game), given or {}, None, options or {}, question)
    assert next(lines, None) is None
    return described.data


def test_a_slip_is_asked_again_at_once():
    board = [("playing", "0", "not 0"), ("playing", ""), ("pizzas", "8,1+6,3+4", "not 3"), ("pizzas", "8,1+6,3+4,2")]
    board += [("line", "2,2", "only one 2"), ("line", "2"), ("die", "0", "print 10 as 0"), ("die", "10")]
    board += [("your box", "1"), ("2's box", "1 2 3 4 5 6 7 8 9 10", "already won"), ("2's box", "3")]
    data = interview("bellows", [*board, ("of you", "1", "can be kept"), ("of you", "3"), ("player 2", "")])
    assert data["players"] == [{"name": "you", "box": [1], "kept": [3]}, {"box": [3]}]
    basso = [("playing", "2"), ("hold", "10,10", "twice"), ("hold", "", "needs"), ("hold", "1"), ("pizza", "3")]
    basso += [("others", "0", "no cards"), ("others", "3"), ("scores", "100,0", "already won"), ("scores", "10,0")]
    assert interview("basso", basso)["players"] == [{"name": "you", "hand": [1], "score": 10}, {"hand": 3, "score": 0}]


def test_back_keeps_the_answers_and_done_skips_the_rest():
    script = [
        ("playing", "back", "first"),
        ("playing", ""),
        ("hold", "10,1"),
        ("your top", "3"),
        ("2's top", "3", "twice"),
    ]
    script += [("2's top", "4"), ("exchange", "5"), ("your slots", "10", "back"), ("your slots", "back")]
    script += [("exchange", "back"), ("2's top", "back"), ("your top", "back"), ("Enter for 10,1", "9,1")]
    script += [
        ("Enter for 3", ""),
        ("Enter for 4", ""),
        ("Enter for 5", ""),
        ("your slots", "10"),
        ("2's slots", "done"),
    ]
    assert interview("love", script)["players"] == [
        {"name": "you", "hand": [9, 1], "pizza": [3], "storage": [[10]]},
        {"pizza": [4]},
    ]


def test_a_wrong_flag_is_asked_about_too():
    script = [("hold", "1"), ("your top", "3"), ("2's top", "4"), ("exchange", "5"), ("starts with 8", "5,4")]
    data = interview("love", [*script, ("slots", "done")], {"left": ["9,9"]})
    assert [seat["pile"] for seat in data["players"]] == [4, 3]


def test_master_asks_about_orders_only_where_there_are_points():
    script = [
        ("playing", ""),
        ("hold", "o7 o2 m6"),
        ("trick", "o7", "back"),
        ("trick", ""),
        ("orders", "o+pep+pi medium large"),
    ]
    script += [*[("stacks", "")] * 3, ("gone", "m7 o5"), ("scores", "0,14,31"), ("2's orders", "small")]
    script += [("3's orders", "small", "at most 21"), ("3's orders", "small large"), ("round", "2", "round 3")]
    data = interview("master", [*script, ("round", "4")])
    assert (data["round"], data["used"], data["players"][2]["scored"]) == (4, ["mushroom7", "olive5"], SIZES[::2])


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_more_asks_about_every_field_and_any_answers_end_in_a_table(game, players, options):
    start = next(position for position, _ in random_game(game, players, options, 1) if position.seat)
    fields = [each for each in game_named(game).table_fields if each.applies(start.state)]
    rng, asked = random.Random(players), []
    junk = ["", "", "", "back", "0", "99", "?", "yes", "1,1", "x", "+", "-", "small", "\x1b"]
    junk += [each.example for each in fields] + ["1", "2", "3", "4", "5", "1,2,3,4", "1,2,3,4,5", "1+2,9"]

    def question(words, read):
        asked.append(words)
        assert len(asked) < 400
        for answer in ["more"] if len(asked) == 1 else rng.choices(junk, k=500):
            try:
                return read(answer)
            except InputError:
                continue
        raise AssertionError(words)

    assert load(describe(game_named(game), {}, players, options, question).data).doubts == ()
    assert [each.flag for each in fields if not any(each.question.split("{")[0] in words for words in asked)] == []
