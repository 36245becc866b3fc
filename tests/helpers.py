"""Small things that many tests need."""

import itertools
import json
import os
import random
import shlex
import sys
from pathlib import Path

import pytest

from pizzacli import registry
from pizzacli.ai.arena.bots import player_named
from pizzacli.ai.arena.match import Match
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.match import record_of
from pizzacli.app.positions import new_position, new_table
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.errors import InputError
from pizzacli.framework.position import Position

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
PIZZACLI = [sys.executable, "-P", "-m", "pizzacli"]  # -P: the installed package, not the current folder's
unix_only = pytest.mark.skipif(os.name == "nt", reason="it needs Unix's shell, signals, links or pipes")


def program(path, code):
    """A program that runs this Python code. On Windows its name ends in .cmd."""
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
    return Position.from_json(data)


def agent_for(state):
    return registry.spec(state.game).agent(state)


def evaluator_for(state):
    return agent_for(state).evaluator


def play(position, *moves):
    """The position after the moves, stopping at any chance event."""
    return (load(position) if isinstance(position, dict) else position).after_texts(moves, None)


def refusal(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return caught.value


def random_game(game, players, options, seed):
    """Each position of a random game with the move made in it, and last the end with None."""
    position = new_position(game, players, options, seed)
    luck, whim = stream(seed, "test"), random.Random(seed)
    while not position.state.over:
        state = position.state
        move = state.sample(luck) if state.actor() == CHANCE else whim.choice(list(itertools.islice(state.moves(), 60)))
        yield position, move
        position = position.after(move)
    yield position, None


def decisions(game, players, options, seed, count):
    """Some positions of a random game in which a seat has a choice."""
    found = [
        position
        for position, _ in random_game(game, players, options, seed)
        if position.seat and len(list(itertools.islice(position.state.moves(), 2))) > 1
    ]
    return random.Random(seed).sample(found, min(count, len(found)))


def real_play(game, players, options, seed, bot="greedy"):
    """Each position of a game between bots in which a seat is to move, with its move."""
    match = Match(new_table(game, players, options), [player_named(bot, Budget())] * players, seed)
    record = record_of(match.play_game(0), [bot] * players)
    return [(position, move) for position, move in zip(record.positions, record.moves, strict=False) if position.seat]
