"""Games end under any house rules. For a longer run of the random sample, run this file with a number of tables."""

import contextlib
import json
import random
import sys

import pytest
from click.testing import CliRunner
from helpers import example, game_of, load, new_table, play, random_game, refusal

import pizzacli
from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.positions import position_to_play, table_to_play
from pizzacli.cli.commands import positions
from pizzacli.core.pizzas import ALL_PIZZAS
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, MAX_DECISIONS
from pizzacli.errors import InputError
from pizzacli.io.schema.toppings import write_pizzas
from pizzacli.registry import game_named

QUICK = ["--sims", 20, "--seed", 1, "--jobs", 1]
# The median number of decisions between `normal` bots under the usual rules, at the smallest table. In both Pizza Love
# games a round is the whole game.
USUAL_MOVES = {"party": 25, "basso": 9, "love": 62, "bellows": 46, "master": 33}
PIZZAS = write_pizzas(ALL_PIZZAS)
LOW_PIZZAS = [[1], [2], [3], [4], [5]]


def most_moves(game):
    """A game that has no usual number here must only end before the referee would give it up."""
    return 20 * USUAL_MOVES[game] if game in USUAL_MOVES else MAX_DECISIONS


def random_options(game, rng):
    def some(items, *sizes):
        return rng.sample(list(items), rng.choice(sizes))

    singles = [pizza for pizza in PIZZAS if len(pizza) == 1]
    pizzas = {"pizzas": rng.choice(["small", some(PIZZAS, 1, 3, 6, 12, 30), some(singles, 2, 5, 8)])}
    recipe = {
        "operators": rng.choice(["+", "+-", "+*", some("+-*/", 1, 2, 3), some([*"+-*/^!", "log", "sqrt"], 2, 4)]),
        "way": rng.choice(["any", "basso", "printed"]),
        "must_multiply": True,
    }
    cards = rng.choice([False, some(range(1, 34), 1, 2, 4, 12), some([3, 8, 13, 15, 26, 27, 33], 1, 2, 3)])
    variant = rng.choice(["secret", "secret-race", "hungry"])
    options = {
        "party": pizzas | recipe | {"scoring": rng.choice(["toppings", "value"])},
        "basso": pizzas | recipe | {"rounds_to_win": 2},
        "love": pizzas | recipe | {"dig": False, "max_exchanges": rng.choice([0, 1, 3])},
        "bellows": pizzas | {"monkey_cards": cards, "variant": variant, "slice_trade": True},
        "master": {"hand_size": rng.choice([8, 9, 10]), "rounds": rng.choice([1, 7])},
    }.get(game, {})
    return {key: value for key, value in options.items() if rng.random() < 0.5}


def random_table(game, seed):
    rng = random.Random(f"{game} {seed}")
    while True:
        players, options = rng.choice(game_named(game).players), random_options(game, rng)
        with contextlib.suppress(InputError):
            return table_to_play(game_named(game), players, options), options


def moves_of_a_round(table, seed):
    """Counts the decisions of `normal` bots in the first round, and gives up just past 20 times the usual number."""
    state, rng, bot, moves = table.copy(), stream(seed, "round"), named_bot(game_of(table), "normal", Budget()), 0
    state.determinize(rng)
    while not state.over and state.round == 1 and moves <= most_moves(game_of(state).name):
        if state.current_player() == CHANCE:
            state.apply(state.sample_chance(rng))
        else:
            state.apply(bot.choose(state.view(state.current_player()), rng))
            moves += 1
    return moves


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", registry.GAMES)
def test_a_round_ends_under_random_options(game, seed):
    table, options = random_table(game, seed)
    assert moves_of_a_round(table, seed) <= most_moves(game), options


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("basso", {"operators": "+"}),
        ("basso", {"way": "printed", "must_multiply": True}),
        ("basso", {"pizzas": LOW_PIZZAS}),
        ("basso", {"operators": "+", "pizzas": [[1], [2]]}),
        ("bellows", {"monkey_cards": [33]}),
        ("bellows", {"monkey_cards": False, "pizzas": LOW_PIZZAS}),
    ],
    ids=str,
)
def test_a_round_ends_under_the_hardest_options(game, options):
    table = table_to_play(game_named(game), 2, options)
    assert moves_of_a_round(table, 1) <= most_moves(game)
    assert f"{table.options.max_turns} turns" in " ".join(game_named(game).files.warnings(table))


def basso(options, **keys):
    return {"game": "basso", "pizza": [9], "players": [{"hand": [1, 2]}, {"hand": [3, 4]}], "options": options, **keys}


def test_a_new_pizza_is_turned_once_all_have_passed_and_drawn():
    moves = ["pass", "draw 1", "pass", "draw 2"]
    assert play(basso({}), *moves).to_json()["pizza"] == [9]
    halfway = play(basso({"turn_when_all_pass": True}), *moves[:2]).to_json()
    assert (halfway["passes"], halfway["pizza"]) == (1, [9])
    after = play(halfway, *moves[2:]).to_json()
    assert (after["step"], after["to_move"], after["passes"], after["used_pizzas"]) == ("turn", 1, 0, [[9]])
    assert [player["hand"] for player in after["players"]] == [[1, 1, 2], [2, 3, 4]]


def test_the_lowest_hand_wins_after_the_last_turn():
    halfway = play(basso({"max_turns": 2}), "pass", "draw 1").to_json()
    assert halfway["turns"] == 1
    after = play(halfway, "pass", "draw 2").to_json()
    assert [(player["score"], player["rounds_won"]) for player in after["players"]] == [(9, 1), (0, 0)]
    assert (after["step"], after.get("turns")) == ("deal", None)


def test_every_step_under_the_added_options_can_be_stored():
    for position, _ in random_game("basso", 3, {"turn_when_all_pass": True, "max_turns": 11, "target": 200}, 1):
        for data in position.to_json(), position.seen_by(1).to_json():
            assert load(data).to_json() == data


@pytest.mark.parametrize(
    ("options", "added"),
    [
        ({}, {}),
        ({"operators": "+-", "pizzas": "small"}, {}),
        ({"way": "printed"}, {"max_turns": 150}),
        ({"operators": "+*"}, {"turn_when_all_pass": True, "max_turns": 150}),
        ({"operators": "+*", "max_turns": 0}, {"turn_when_all_pass": True}),
        ({"operators": "+*", "Turn-When-All-Pass": "false"}, {}),
    ],
)
def test_only_what_is_needed_and_not_set_is_added(options, added):
    written = pizzacli.new("basso", options=options, seed=1).to_json()["options"]
    assert {key: written[key] for key in ("turn_when_all_pass", "max_turns") if key in written} == added


def test_new_says_what_it_has_added():
    result = CliRunner().invoke(positions.new_command, ["basso", "--option", "operators=+"])
    assert json.loads(result.stdout)["options"]["turn_when_all_pass"]
    assert "a new pizza is turned once all have passed" in " ".join(result.stderr.split())


def test_a_real_table_and_a_file_keep_their_rule_and_get_advice():
    options = {"way": "printed", "must_multiply": True}
    assert not new_table("basso", 2, options).options.turn_when_all_pass
    position = load(basso(options, pizza=[1, 2]))
    assert "turn_when_all_pass" not in position.to_json()["options"]
    assert pizzacli.analyse(position, sims=50, seed=1)["best"]


@pytest.mark.parametrize("cards", [[15], [3, 15]])
def test_monkey_cards_with_an_endless_turn_are_refused_only_in_a_new_game(cards):
    options = {"monkey_cards": cards, "pizzas": LOW_PIZZAS}
    with pytest.raises(InputError, match="card 15 is drawn again"):
        table_to_play(game_named("bellows"), 2, options)
    stored = load({"game": "bellows", "pizzas": LOW_PIZZAS[:4], "players": [{}, {}], "die": 3, "options": options})
    assert pizzacli.analyse(stored, sims=20, seed=1)["best"]
    for change in {"pizzas": "all"}, {"pizzas": [*LOW_PIZZAS, [10]]}, {"monkey_cards": [*cards, 14]}:
        assert (
            moves_of_a_round(position_to_play(game_named("bellows"), 2, options | change, 1).state, 1)
            <= 20 * USUAL_MOVES["bellows"]
        )


if __name__ == "__main__":
    for number in range(2, 2 + int(sys.argv[1])):
        for name in sys.argv[2:] or registry.GAMES:
            sampled, chosen = random_table(name, number)
            ratio = moves_of_a_round(sampled, number) / USUAL_MOVES[name]
            print(f"{ratio:.1f} times the usual: {name}, {sampled.players} players, {chosen}", flush=True)


@pytest.mark.parametrize("operators", ["*", "log", "sqrt !", "* log"])
def test_basso_that_cannot_end_is_refused(cli, operators):
    for command in (["new", "basso"], ["play", "basso"], ["match", "basso", "easy", "easy"]):
        result = cli(*command, "--option", f"operators={operators}")
        assert (result.status, "no round ends" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ("way=any", True),
        ("operators=+", True),
        ("way=printed must_multiply=true", True),
        ("operators=+-", False),
        ("way=printed", True),
        ("must_multiply=true", True),
    ],
)
def test_basso_that_is_spoilt_gets_a_warning(cli, options, warned):
    for command in ("new", "play"):
        result = cli(command, "basso", *(f"--option={option}" for option in options.split()))
        assert (result.status, "Warning" in result.err) == (0, warned)


@pytest.mark.parametrize("rounds", [1, 3, 7])
def test_master_ends_after_its_rounds(cli, rounds):
    position = load(cli("new", "master", "--option", f"rounds={rounds}", "--seed", 1).json)
    assert f"round 1 of {rounds}" in position.draw()
    while not position.winners:
        position = position.apply(list(position.moves())[-1], seed=1)  # nobody ever scores
        if position.seat == 1 and not position.to_json()["players"][0]["hand"]:
            assert cli("best", "-", *QUICK, stdin=position.to_json()).status == 0
    assert position.to_json()["round"] == rounds
    assert refusal(load, {**example("master"), "round": 4, "options": {"rounds": 3}}).field == "round"


def test_a_game_that_the_turn_limit_ends_after_a_pass_opens_again():
    options = {"max_turns": 1, "rounds_to_win": 1}
    players = [{"hand": [1, 2]}, {"hand": [9, 9]}]
    start = load({"game": "basso", "options": options, "pizza": [7], "players": players, "history": ["turn 7"]})
    end = start.apply("pass", seed=1)
    assert end.is_over
    assert load(end.to_json()) == end
