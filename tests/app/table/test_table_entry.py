"""Tests describing a table by flags or by answering questions, and typing moves."""

import json
import random
import re

import pytest
from helpers import example, load, real_play, refusal
from terminal import at_prompt, terminal

import pizzacli

EFFORT = ["--sims", 60, "--seed", 1, "--jobs", 1]


def joined(values, glue=","):
    return glue.join(map(str, values)) or "-"


def as_flags_and_file(position):
    """Written apart from the product: what the mover sees, from the mover on."""
    whole = position.to_json()
    game, first = whole["game"], position.seat - 1
    seats = [*whole["players"][first:], *whole["players"][:first]]
    flags, data, players = [], {"game": game}, [{"name": "you"}, *({} for _ in seats[1:])]

    def table(flag, key, text):
        flags.extend([f"--{flag}", text])
        data[key] = whole[key]

    def each(flag, key, write, count=None, together=False):
        texts = [write(seat[key]) for seat in seats[:count]]
        flags.extend(
            [f"--{flag}", joined(texts)] if together else [part for text in texts for part in (f"--{flag}", text)]
        )
        for player, seat in zip(players, seats[:count], strict=False):
            player[key] = seat[key]

    if game != "bellows":
        each("hand", "hand", joined, 1)
    if game in ("party", "basso"):
        table("pizza", "pizza", joined(whole["pizza"]))
        table("draw-pile", "draw_pile", whole["draw_pile"])
        table("pizza-pile", "pizza_pile", whole["pizza_pile"])
        each("scores", "points" if game == "party" else "score", str, together=True)
        flags += ["--rivals", joined(len(seat["hand"]) for seat in seats[1:])]
        for player, seat in zip(players[1:], seats[1:], strict=True):
            player["hand"] = len(seat["hand"])
    elif game == "love":
        table("exchange-pizza", "exchange_pizza", joined(whole["exchange_pizza"], "+"))
        each("pizza", "pizza", joined)
        each("storage", "storage", lambda stacks: joined(map(joined, stacks), "/"))
        each("left", "pile", lambda pile: pile + 1, together=True)
    elif game == "bellows":
        table("line", "line", joined(whole["line"]))
        table("pizzas", "pizzas", joined(joined(pizza, "+") for pizza in whole["pizzas"]))
        table("die", "die", whole["die"])
        each("box", "box", joined)
    else:
        table("trick", "trick", joined(whole["trick"]))
        whole["starter"] = (whole["starter"] - 1 - first) % len(seats) + 1
        table("starter", "starter", whole["starter"])
        each("orders", "orders", lambda orders: joined(joined(order, "+") for order in orders), 1)
        each("stacks", "stacks", lambda stacks: joined(f"{kind}{value}" for kind in stacks for value in stacks[kind]))
        for seat in seats:
            held = [len(order) - 3 for order in seat["orders"]]
            seat["scored"] = [name for size, name in enumerate(("small", "medium", "large")) if size not in held]
        each("scored", "scored", joined)
        each("scores", "score", str, together=True)
    return [game, *flags], {**data, "players": players}


def is_describable(position):
    data = position.to_json()
    return (
        data.get("step") in (None, "act", "move")
        and data["players"][position.seat - 1].get("hand") != []
        and ("line" not in data or 1 <= data.get("die", 0) <= 10)
    )


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
@pytest.mark.parametrize("seed", range(4))
def test_flags_and_the_same_file_give_the_same_answer(cli, game, seed):
    positions = [
        position for position, _ in real_play(game, 3 + seed % 2, {}, seed, "easy") if is_describable(position)
    ]
    for position in random.Random(seed).sample(positions, 5):
        flags, data = as_flags_and_file(position)
        answers = [cli("best", *arguments, *EFFORT, "--json", stdin=data) for arguments in (flags, ["-"])]
        assert answers[0].status == 0, answers[0].err
        assert {**answers[0].json, "seconds": 0} == {**answers[1].json, "seconds": 0}
        assert cli("show", *flags, "--json").json == load(data).to_json()


@pytest.mark.parametrize(
    ("flags", "players"),
    [
        ("party --hand 2,3,5,8,9 --pizza 2,5", 2),
        ("basso --hand 1,4,4,6,x --pizza 1,3 --rivals 1,5 --scores 40,85,12", 3),
        ("bellows --line 2,5 --pizzas 8,1+6,3+4,2+7 --die 4 --box 1,2 --box 3", 2),
        ("bellows --pizzas 1,2,3,4 --box 5 --option variant=hungry", 1),
        ("master --hand o7,pep0,m6,s3 --trick s5,s1 --players 4", 4),
        ("master --hand o7 --trick s5,s1,m2,m3", 5),
    ],
)
def test_the_table_has_the_fewest_seats_that_fit_and_is_saved(cli, tmp_path, flags, players):
    answer = cli("best", *flags.split(), *EFFORT, "--json", "--save", tmp_path / "p.json").json
    assert len(json.loads((tmp_path / "p.json").read_text())["players"]) == players
    assert {**cli("best", tmp_path / "p.json", *EFFORT, "--json").json, "seconds": 0} == {**answer, "seconds": 0}


@pytest.mark.parametrize(
    ("flags", "field", "words"),
    [
        ("party --hand 1,2", "pizza", "--pizza is missing"),
        ("love --hand 1 --pizza 2 --exchange-pizza 3", "pizza", "missing for player 2"),
        ("party --hand 10,10 --pizza 2", "hand", "twice"),
        ("party --hand 1 --pizza 2 --die 3", "die", "no --die"),
        ("basso --hand 1 --pizza 2 --rivals 3,4 --scores 1,2", "scores", "3 numbers"),
        ("master --hand p7", "hand", "pepper or pineapple"),
    ],
)
def test_a_missing_or_wrong_flag_is_named(cli, flags, field, words):
    result = cli("best", *flags.split(), "--json")
    assert (result.status, result.json["field"], words in result.json["error"]) == (2, field, True), result.err


def test_a_file_wins_over_a_games_name_and_no_other_file_is_replaced(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "love").write_text(json.dumps(example("party")))
    (tmp_path / "notes").write_text("mine")
    assert "Pizza Party" in cli("show", "love").out
    assert cli("show", "party", "--hand", 1, "--pizza", 1, "--save", "notes").status == 2
    assert "Assumed: 2 players" in cli("plan", "party", "--hand", 1, "--pizza", 1).out


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("party", ["", "2 3 5 8 9", "2,5", "", "3,4", "", ""]),
        ("basso", ["2", "1,4,4,6,x", "1+3", "3", "40,85"]),
        ("love", ["2", "1 2 2 4 7", "3,6", "2,5", "1,9", "5/3,8/1", "6", "4,3"]),
        ("bellows", ["", "8,1+6,3+4,2+7", "2,5", "4", "1,2", "3", "", ""]),
        ("master", ["3", "o7 pep0 m6 s3", "s5,s1", "", "o2", "", "", "m7", ""]),
    ],
)
def test_a_bare_best_asks_few_questions(game, answers):
    child = terminal("best", game, *EFFORT)
    for answer in answers:
        at_prompt(child)
        child.send(answer + "\r")
    assert at_prompt(child, "Best for you") == 1


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
@pytest.mark.parametrize("typed", ["draw", "make", "dance", "2 plus 50", "store 11", "play"])
def test_a_refusal_ends_with_a_move_that_is_legal_here(game, typed):
    position = load(example(game))
    error = refusal(position.parse, typed)
    if not isinstance(error, pizzacli.AmbiguousMoveError):
        offered = re.search(r'a legal move here is "(.+)"$', error.message)[1]
        assert position.format(position.parse(offered)) in position.moves()


def test_moves_may_use_words_names_and_toppings():
    assert (
        load({"game": "party", "pizza": [7], "players": [{"hand": [2, 5]}, {}]})
        .apply("2 plus 5")
        .to_json()["players"][0]["points"]
        == 1
    )
    players = [
        {"pizza": [3, 6], "hand": [3, 1], "storage": [[6], [4]]},
        {"name": "Bo Ek", "pizza": [1], "storage": [[4]]},
    ]
    love = load({"game": "love", "exchange_pizza": [9], "players": players})
    assert love.parse("make 3+6") == love.parse("make aubergine pineapple") == love.parse("make h3 s1")
    assert (
        love.parse("exchange 2 with bo ek:1")
        == love.parse("exchange 2 with player 2:1")
        == love.parse("exchange 2 with 2:1")
    )
    players[0]["hand"].append(6)
    with pytest.raises(pizzacli.AmbiguousMoveError, match=r"make 3 \+ 6 \(hand\)"):
        load({"game": "love", "exchange_pizza": [9], "players": players}).parse("make 3+6")


def test_the_questions_mark_the_words_to_type_and_name_what_is_assumed(cli):
    asked = " ".join(cli("assist", "basso", "--join", *EFFORT).out.split())
    assert 'type "back" for the one before, "more" to be asked every detail, or "done" to skip the rest' in asked
    shown = cli("show", "love", "--hand", "1,2,3", "--pizza", "4+5", "--pizza", 9, "--exchange-pizza", "1,9").out
    assert "Assumed: Slots that were not given are empty." in shown
