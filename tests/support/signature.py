"""Computes fingerprints of how the bots play on fixed seeds. Run this file to write them to signatures.json."""

import hashlib
import json
from pathlib import Path

from helpers import bot_named, decisions
from tables import tables_of

from pizzacli import registry
from pizzacli.core.seeds import stream

FILE = Path(__file__).with_name("signatures.json")
BOTS = {"greedy": 200, "easy": 50, "normal": 25, "mcts:sims=600": 25}  # with how many decisions each meets


def signature(game, name):
    bot, moves = bot_named(game, name), []
    for table in tables_of(game):
        for number, position in enumerate(decisions(*table, seed=11, count=BOTS[name])):
            moves.append(bot.choose(position.state.view(position.state.current_player()), stream(number)))
    return hashlib.sha256(repr(moves).encode()).hexdigest()[:12]


if __name__ == "__main__":
    signatures = {game: {name: signature(game, name) for name in BOTS} for game in registry.GAMES}
    FILE.write_text(json.dumps(signatures, indent=2) + "\n")
