"""Small things that many tests need."""

import functools
import itertools
import json
import os
import random
import shlex
import sys
from pathlib import Path

import pytest

from pizzacli import registry
from pizzacli.ai.analysis import analyse
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget
from pizzacli.app import positions
from pizzacli.app.arena.built_in import built_in_bot
from pizzacli.app.arena.match import record_of
from pizzacli.app.loading import read_position
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.errors import InputError

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PIZZACLI = [sys.executable, "-P", "-m", "pizzacli"]  # -P: the installed package, not the current folder's
unix_only = pytest.mark.skipif(os.name == "nt", reason="it needs Unix's shell, signals, links or pipes")
# A record of Pizza Party in which seat 1 throws away a sure win by passing. Its name must be escaped in HTML.
THROWN = {
    "start": {
        "game": "party",
        "pizza": [3, 7],
        "draw_pile": 0,
        "pizza_pile": 0,
        "passes": 1,
        "players": [
            {"name": "<script>&", "hand": [7, 3], "points": 12, "rounds_won": 2},
            {"hand": [1], "points": 13, "rounds_won": 2},
        ],
    },
    "moves": ["pass"],
}


def program(path, code):
    """Writes an executable that runs this Python code, and returns its path. On Windows its name ends in .cmd."""
    (source := path.with_suffix(".py")).write_text(code, encoding="utf-8")
    if os.name == "nt":
        (path := path.with_suffix(".cmd")).write_text(f'@"{sys.executable}" -P "{source}" %*\n')
    else:
        path.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-P", str(source)])} "$@"\n')
        path.chmod(0o755)
    return path


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def load(data):
    return read_position(data)


def new_table(game, players, options):
    return registry.game_named(game).new_table(players, options)


def new_position(game, players, options, seed):
    return positions.new_position(registry.game_named(game), players, options, seed)


def bot_named(game, name, budget=None):
    return built_in_bot(registry.game_named(game), name, budget or Budget())


def new_match(table, bots, seed, **limits):
    """Returns a match at a table that is given as a state. The bots are given by their names."""
    game = game_of(table)
    return Match(game.ai, table, [bot_named(game.name, name) for name in bots], seed, **limits)


@functools.cache
def _game_with(state_class):
    return next(game for game in registry.all_games() if type(game.new_table(None, {})) is state_class)


def game_of(state):
    return _game_with(type(state))


def search(state, *arguments, **keywords):
    return analyse(game_of(state).ai, state, *arguments, **keywords)


def agent_for(state):
    return game_of(state).ai.search_model(state)


def evaluator_for(state):
    return agent_for(state).evaluator


def play(position, *moves):
    """Returns the position after the moves, stopping at any chance event."""
    return (load(position) if isinstance(position, dict) else position).after_texts(moves, None)


def refusal(action, *arguments):
    """Returns the InputError that the call must raise."""
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return caught.value


def random_game(game, players, options, seed):
    """Yields each position of a random game with its move, and then the final position with None."""
    position = new_position(game, players, options, seed)
    chance, rng = stream(seed, "test"), random.Random(seed)
    while not position.state.over:
        state = position.state
        move = (
            state.sample_chance(chance)
            if state.current_player() == CHANCE
            else rng.choice(list(itertools.islice(state.legal_moves(), 60)))
        )
        yield position, move
        position = position.after(move)
    yield position, None


def decisions(game, players, options, seed, count):
    """Returns up to `count` positions of a random game in which a seat has a choice."""
    found = [
        position
        for position, _ in random_game(game, players, options, seed)
        if position.seat and len(list(itertools.islice(position.state.legal_moves(), 2))) > 1
    ]
    return random.Random(seed).sample(found, min(count, len(found)))


def real_play(game, players, options, seed, bot="greedy"):
    """Returns each position of a game between bots in which a seat is to move, with its move."""
    match = new_match(new_table(game, players, options), [bot] * players, seed)
    record = record_of(registry.game_named(game), match.play_game(0), [bot] * players)
    return [(position, move) for position, move in zip(record.positions, record.moves, strict=False) if position.seat]


def sensible_move(position):
    """Returns a move that a newcomer might make."""
    move = position.game.tutorial.simple_move(position.state)
    return position.game.ai.greedy_move(position.state, stream(0)) if move is None else move
