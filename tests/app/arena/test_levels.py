"""Tests the six levels: their names and files, the slips that none of them makes, and that their games end."""

import itertools
import json
import statistics
import subprocess
import sys

import pytest
from helpers import EXAMPLES, ROOT, THROWN, bot_named, decisions, load, new_match, new_table, random_game, real_play
from tables import TABLES, love_table

import pizzacli
from pizzacli import registry
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.levels import CHARACTERS, LEVEL_NAMES, level_number, levels_file, levels_of
from pizzacli.app.session import setup
from pizzacli.app.session.realtime import Pace
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import step_cost
from pizzacli.arithmetic.operators import MULTIPLY, SUBTRACT
from pizzacli.cli.console import PlainUI
from pizzacli.core import pizzas
from pizzacli.core.seeds import stream
from pizzacli.core.state import detail_of, kind_of
from pizzacli.games.love.rules import moves as love
from pizzacli.games.party_basso.rules.state import MAKE

SMALL = Budget(sims=100)  # This is the budget of the top level in these tests.
BELOW_THE_TOP = LEVEL_NAMES[:-1]


def choices(position, level, seeds):
    """Returns the texts of the moves that a level chooses with so many seeds."""
    bot, view = bot_named(position.game.name, level, SMALL), position.seen_by(position.seat).state
    return {position.format(bot.choose(view, stream(seed))) for seed in range(seeds)}


def test_the_old_names_stand_for_levels():
    names = ["easy", " Normal ", "paced", "EXPERT", "level3", "level0", "level7", "greedy", "mcts:sims=9", None]
    assert [level_number(name) for name in names] == [1, 4, 4, 6, 3, None, None, None, None, None]
    for name, level in [("easy", "level1"), ("normal", "level4"), ("paced", "level4")]:
        assert bot_named("party", name) == bot_named("party", level)
    assert bot_named("party", "level6", SMALL).budget == SMALL
    assert bot_named("party", "level6").budget.stops_early


def test_a_level_that_does_not_exist_is_refused(cli):
    result = cli("match", "party", "level7", "level1")
    assert (result.status, '"level7" is not a bot' in result.err, "level6" in result.err) == (2, True, True)


def test_the_characters_differ_and_fit_any_terminal():
    assert all(len(set(column)) == len(LEVEL_NAMES) for column in zip(*CHARACTERS, strict=True))
    for name, face, line in CHARACTERS:
        assert (name + face + line).isascii()
        assert (len(name) <= 6, len(face), len(line) <= 50) == (True, 5, True)


@pytest.mark.parametrize("name", registry.GAMES)
def test_ratings_rise_and_normal_and_above_search(name):
    levels = levels_of(registry.game_named(name))
    assert [level.bot for level in levels] == list(LEVEL_NAMES)
    assert all(low.rating < high.rating for low, high in itertools.pairwise(levels))
    assert all(level.temperature > 0 for level in levels[:-1])
    assert not any(level.sims for level in levels if level.is_beginner)
    assert 0 < levels[3].sims < levels[4].sims


def test_a_game_without_a_file_has_levels_that_differ_in_strength(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setitem(registry.GAMES, "last_slice", "last_slice.game")
    game = registry.game_named("last_slice")
    assert (levels_file(game).exists(), len(levels_of(game))) == (False, 6)
    assert pizzacli.match("last_slice", ["level4", "level1"], games=400, seed=1, jobs=1)["bots"][0]["low"] > 0.5


def test_reading_the_levels_loads_no_search():
    code = (
        "import sys; from pizzacli import registry; from pizzacli.app.arena.levels import levels_of;"
        "[levels_of(game) for game in registry.all_games()]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-P", "-c", code], check=True, capture_output=True, text=True).stdout
    assert "pizzacli.app.arena.levels" in loaded
    assert not [name for name in loaded.split() if ".ai." in name]


@pytest.mark.parametrize("level", LEVEL_NAMES)
def test_no_level_plays_a_proved_loss(level):
    for case, losing in [("bellows-card-loses", "play 3"), ("bellows-gives-away", "give 8 to 2")]:
        assert losing not in choices(pizzacli.load(ROOT / "tests" / "cases" / f"{case}.json"), level, 30)


@pytest.mark.parametrize("level", LEVEL_NAMES)
def test_every_level_finds_a_long_sum_if_passing_loses_the_game(level):
    players = [{**THROWN["start"]["players"][0], "hand": [9, 9, 8, 8]}, THROWN["start"]["players"][1]]
    position = load({**THROWN["start"], "pizza": [2], "players": players})
    assert [position.format(move) for move in position.game.ai.beginner_moves(position.state)] == ["pass"]
    assert position.apply("pass").winners == [2]
    assert "pass" not in choices(position, level, 5)


def test_no_level_loses_at_once_while_another_move_does_not():
    """The positions are the last decisions of random games."""
    tried = 0
    for table, seed in itertools.product([table for table in TABLES if table[0] in ("bellows", "master")], range(4)):
        last = [position for position, _ in random_game(*table, seed) if position.seat][-1]
        view = last.seen_by(last.seat)
        ends = {view.format(move): view.after(move) for move in view.state.legal_moves()}
        losing = {move for move, end in ends.items() if end.is_over and last.seat not in end.winners}
        if 0 < len(losing) < len(ends):
            assert not any(choices(last, level, 8) & losing for level in BELOW_THE_TOP)
            tried += 1
    assert tried


@pytest.mark.parametrize("level", LEVEL_NAMES)
@pytest.mark.parametrize("hand", [[2, 5, 7, 8], [3, 4, 7, 9]], ids=["its own", "the exchange pizza"])
def test_every_level_makes_a_ready_pizza_in_love_before_its_turn_ends(level, hand):
    """The top level may exchange first. With a budget far below its usual one, it can lose the pizza that way."""
    for seed in range(5):
        state, rng = load(love_table([2, 5], hand, [[1], [6]], [[10], [4]])).state.copy(), stream(seed)
        state.determinize(rng)
        bot = bot_named("love", level, Budget(sims=900))
        while kind_of(move := bot.choose(state.view(state.current_player()), rng)) != love.MAKE:
            assert kind_of(move) in ((love.SWAP, love.EXCHANGE, love.PLACE) if level == "level6" else (love.SWAP,))
            state.apply(move)


def could_make(state):
    """Returns whether the player could make a pizza now, or after taking the exchange pizza."""
    kinds = {kind_of(move): move for move in state.legal_moves()}
    if love.MAKE in kinds or love.SWAP not in kinds:
        return love.MAKE in kinds
    swapped = state.copy()
    swapped.apply(kinds[love.SWAP])
    return could_make(swapped)


@pytest.mark.parametrize("level", BELOW_THE_TOP)
def test_in_whole_games_of_love_no_pizza_is_left_and_no_exchange_is_idle(level):
    played = [(position.state, move) for position, move in real_play("love", 2, {}, 2, level)]
    stores = [state for state, move in played if kind_of(move) in (love.STORE, love.END)]
    assert stores
    assert not any(map(could_make, stores))
    exchanges = [(state, move) for state, move in played if kind_of(move) == love.EXCHANGE]
    assert exchanges
    turns_with_a_pizza = {state.turns for state, move in played if kind_of(move) == love.MAKE}
    for state, move in exchanges:
        view = state.view(state.to_move)
        if level in ("level1", "level2"):
            assert state.turns in turns_with_a_pizza
        else:
            assert not registry.game_named("love").ai.search_model(view).planner.is_reversible(view, move)


@pytest.mark.parametrize(("game", "most_cards"), [("party", 3), ("basso", 4)])
def test_the_two_lowest_levels_make_only_short_easy_sums(game, most_cards):
    easy_cost = step_cost(MULTIPLY) + 2 * step_cost(SUBTRACT)

    def calculations(level):
        for position in [each for seed in range(3) for each in decisions(game, 2, {}, seed, 40)]:
            state = position.state.view(position.seat - 1)
            move, toppings = bot_named(game, level).choose(state, stream(1)), pizzas.SIZE[state.pizza]
            if kind_of(move) == MAKE:
                way = state.recipe.simplest(detail_of(move), pizzas.VALUE[state.pizza], toppings)
                yield cardset.size(way.cards) <= max(most_cards, toppings) and way.calculation.cost <= easy_cost

    for level in ("level1", "level2"):
        assert set(calculations(level)) == {True}
    assert False in calculations("level3")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_games_between_levels_end(table):
    """The tables take turns at which levels meet, and level 1 also plays itself."""
    game, players, first = registry.game_named(table[0]), table[1], TABLES.index(table)
    mixed = [LEVEL_NAMES[(first + 2 * seat) % len(LEVEL_NAMES)] for seat in range(players)]
    for levels in (mixed, ["level1"] * players):
        bots = [bot_named(game.name, level, Budget(sims=20)) for level in levels]
        assert not Match(game.ai, new_table(*table), bots, 1, max_moves=3000).play_game(0).capped


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_level_repeats_its_game_for_a_seed(game):
    table = registry.game_named(game).new_table(None, {})
    levels = ["level4", *["level2"] * (table.players - 1)]
    first, second = (new_match(table, levels, 3, max_moves=40).play_game(0).moves for _ in range(2))
    assert first == second


def test_in_a_race_higher_levels_are_quicker_and_paced_keeps_the_persons_pace():
    def seconds(bot):
        (ui := PlainUI()).is_full_screen = True
        session = setup.start_session(
            ui, setup.PlayConfig("party", bots=[bot], seat=1, race=True, seed=1, budget=SMALL)
        )
        session.pace = Pace([1000.0])
        players = [{"hand": [1, 1, 1, 1, 1]}, {"hand": [7]}]
        position = load({"game": "party", "pizza": [7], "draw_pile": 0, "to_move": 2, "players": players})
        claims = [session._claim(position, turn) for turn in range(30)]
        return statistics.mean(claim.seconds for claim in claims if claim)

    times = [seconds(level) for level in LEVEL_NAMES]
    assert all(slow > quick for slow, quick in itertools.pairwise(times))
    assert [seconds("easy"), seconds("normal")] == [times[0], times[3]]
    assert seconds("paced") == pytest.approx(1000, rel=0.25)


@pytest.mark.parametrize("name", ["easy", "normal", "expert", "paced"])
def test_a_released_game_that_names_an_old_bot_resumes(cli, tmp_path, name):
    lines = (ROOT / "tests" / "released" / "1.0" / "records.jsonl").read_text(encoding="utf-8").splitlines()
    record = next(each for line in lines if (each := json.loads(line)["record"])["bots"] == [None, "normal"])
    (path := tmp_path / "old.json").write_text(json.dumps({**record, "bots": [None, name]}))
    result = cli("play", "--resume", path, "--sims", 20, "--seed", 1, stdin="#1\n" * 12)
    resumed = json.loads(path.read_text(encoding="utf-8"))
    assert (result.status, resumed["bots"]) == (0, [None, name]), result.err
    assert resumed["moves"][: len(record["moves"])] == record["moves"]
    assert len(resumed["moves"]) > len(record["moves"]) + 12
