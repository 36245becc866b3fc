"""Tests what must hold for every registered game, on seeded random games."""

import copy
import itertools
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
from dataclasses import replace

import click
import jsonschema
import pytest
from helpers import ROOT, bot_named, decisions, load, new_match, new_table, random_game
from tables import ALL_TABLES, CHANGED_DECKS, CONSERVED, KNOWN_GAMES, SHOWN, cards_of

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.app.arena.built_in import LEVELS
from pizzacli.app.arena.match import record_of
from pizzacli.app.json_schema import json_schema
from pizzacli.app.loading import read_record
from pizzacli.cli.output import ENGINE
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.io.text.layout import WIDTH
from pizzacli.registry import game_named


def table_id(table):
    return "-".join(map(str, [*table[:2], *table[2]]))


every_table = pytest.mark.parametrize("table", ALL_TABLES + CHANGED_DECKS, ids=table_id)


def steps(table, seeds=(1, 2), most=600):
    """Up to `most` steps of each game, its last among them."""
    for seed in seeds:
        *earlier, last = random_game(*table, seed)
        yield from random.Random(seed).sample(earlier, min(most, len(earlier)))
        yield last


def redealt(position, seed):
    state = position.state.copy()
    state.determinize(stream(seed))
    return replace(position, state=state)


def without_memory(position):
    """One who follows a game remembers which cards were not reshuffled; a view of the true state does not."""
    return {key: value for key, value in position.to_json().items() if key != "not_in_pile"}


def test_every_game_is_in_the_battery():
    assert {game for game, _, _ in ALL_TABLES} == set(registry.GAMES)
    assert set(CONSERVED) == set(KNOWN_GAMES)


@pytest.mark.parametrize(
    "table", [table for table in ALL_TABLES + CHANGED_DECKS if table[0] in CONSERVED], ids=table_id
)
def test_cards_are_conserved(table):
    for position, _ in steps(table):
        CONSERVED[table[0]](position.to_json())
        CONSERVED[table[0]](position.seen_by(1).to_json())


@every_table
def test_random_games_end(table):
    match = new_match(new_table(*table), ["random"] * table[1], seed=3)
    for game in match.play(20, jobs=1):
        assert not game.capped
        if match.table.is_cooperative():
            assert set(game.shares) in ({0}, {1})
        else:
            assert sum(game.shares) == pytest.approx(1)


@every_table
def test_states_survive_writing_pickling_and_copying(table):
    for whole, move in steps(table, most=250):
        for position in (whole, whole.seen_by(1)):
            data = position.to_json()
            twins = [pickle.loads(pickle.dumps(position.state)), copy.copy(position.state)]
            twins.append(load(json.loads(json.dumps(data))).state)
            for twin in twins:
                assert replace(position, state=twin).to_json() == data
            if move is not None and position is whole:
                expected = position.after(move).to_json()
                for twin in twins:
                    assert replace(position, state=twin).after(move).to_json() == expected
                twins[1].apply(move)
                assert position.to_json() == data


@every_table
def test_moves_survive_writing_and_are_legal(table):
    for whole, played in steps(table, most=150):
        for position in (whole, whole.seen_by(1)):
            moves = list(itertools.islice(position.state.legal_moves(), 40))
            assert len(set(moves)) == len(moves)
            assert bool(moves) != position.state.over
            for move in moves:
                text = position.format(move)
                assert position.parse(text) == position.parse(f" {text.upper()} ") == move
                assert position.is_chance(text) == (position.state.current_player() == CHANCE)
        assert played is None or not whole.state.why_illegal(played)


@every_table
def test_unlisted_moves_are_refused(table):
    game = list(steps(table, seeds=(4,), most=300))
    pool = {move for position, move in game if position.seat}
    for position, _ in game:
        legal = set(itertools.islice(position.state.legal_moves(), 2000))
        if len(legal) < 2000:
            assert {move for move in pool if not position.state.why_illegal(move)} == pool & legal


@every_table
def test_a_redeal_agrees_with_the_view(table):
    for number, (position, _) in enumerate(steps(table, most=150)):
        seat = number % table[1]
        view = position.seen_by(seat + 1)
        deal = redealt(view, number)
        assert all(deal.state.knows(other) for other in range(table[1]))
        assert deal.seen_by(seat + 1).to_json() == view.to_json()
        if table[0] in CONSERVED:
            CONSERVED[table[0]](deal.to_json())


@every_table
def test_a_view_follows_a_game_without_inventing_cards(table):
    """Told only what seat 1 observes, and what is shown to all, it stays equal to that seat's view."""
    followed = None
    for position, move in random_game(*table, 5):
        followed = followed or position.seen_by(1)
        if move is None:
            assert followed.winners == position.winners
            break
        written = followed.to_json()
        for player, truth in zip(written["players"], position.to_json()["players"], strict=True):
            for key in {"hand", "secret"} & set(truth) if table[0] in KNOWN_GAMES else ():
                known, unknown = cards_of(player[key])
                assert len(known) + unknown == len(truth[key])
                assert all(known.count(card) <= truth[key].count(card) for card in known)
        assert without_memory(followed.seen_by(1)) == without_memory(position.seen_by(1))
        seen = position.state.observed_move(move, 0)
        followed = load(written)
        assert not followed.state.why_illegal(seen), followed.format(seen)
        followed = followed.after(seen)
        for shown in SHOWN[table[0]](position, move, followed) if table[0] in SHOWN else []:
            followed = followed.after(followed.parse(shown))


@every_table
def test_advice_is_the_same_whatever_is_hidden(table):
    for number, position in enumerate(decisions(*table, seed=6, count=5)):
        view = position.seen_by(position.seat)
        answers = [advise(p, Budget(sims=60), 7).to_json() for p in (position, view, redealt(view, number))]
        for answer in answers:
            del answer["seconds"]
        assert answers[0] == answers[1] == answers[2]
        for move in answers[0]["moves"]:
            assert 0 <= move["win"] <= 1
            assert move["why"] or table[0] not in KNOWN_GAMES
            assert move["line"][0] == move["move"]
            view.after_texts(move["line"], None)


@every_table
def test_every_bot_plays_legally(table):
    for level in LEVELS:
        bot = bot_named(table[0], level, Budget(sims=20))
        for position in decisions(*table, seed=7, count=25):
            assert not position.state.why_illegal(
                bot.choose(position.state.view(position.state.current_player()), stream(1))
            )


@every_table
def test_tables_and_advice_fit_the_terminal(table):
    texts = [position.draw() for position, _ in steps(table, seeds=(8,), most=60)]
    texts += [advise(position, Budget(sims=30), 1).to_text() for position in decisions(*table, seed=8, count=8)]
    for text in texts:
        assert max(map(len, click.unstyle(text).splitlines())) <= WIDTH, text


@every_table
def test_files_follow_the_schema_and_records_replay(table):
    validator = jsonschema.Draft202012Validator(json_schema())
    for position, _ in steps(table, seeds=(9,), most=25):
        validator.validate(position.to_json())
        validator.validate(position.seen_by(1).to_json())
    game = new_match(new_table(*table), ["greedy"] * table[1], seed=9).play_game(0)
    record = record_of(game_named(table[0]), game, ["greedy"] * table[1])
    validator.validate(record.to_json())
    assert record.now.state.over
    assert read_record(record.to_json()).now.to_json() == record.now.to_json()


@pytest.mark.skipif(ENGINE != "compiled", reason="there is no compiled engine to compare")
@pytest.mark.parametrize("game", registry.GAMES)
def test_compiled_and_interpreted_runs_agree(game, tmp_path):
    def transcript(engine, path):
        command = [sys.executable, ROOT / "tests" / "support" / "print_games.py", game]
        run = subprocess.run(
            command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True, check=True
        )
        first, *rest = run.stdout.splitlines()
        assert first == engine
        return rest

    compiled = transcript("compiled", os.environ.get("PYTHONPATH", ""))
    assert len(compiled) > 3
    shutil.copytree(ROOT / "pizzacli", tmp_path / "pizzacli", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    assert transcript("interpreted", str(tmp_path)) == compiled
