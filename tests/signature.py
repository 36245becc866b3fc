"""Fingerprints of how the bots play on fixed seeds. Run it to write them to signatures.json."""

import hashlib
import json
from pathlib import Path

from helpers import decisions
from tables import TABLES

from pizzacli.ai.arena.bots import player_named
from pizzacli.ai.budget import Budget
from pizzacli.core.seeds import stream

FILE = Path(__file__).with_name("signatures.json")
BOTS = {"greedy": 200, "easy": 50, "normal": 25, "mcts:sims=600": 25}  # with how many decisions each meets


def signature(game, name):
    bot, moves = player_named(name, Budget()), []
    for table in TABLES:
        for number, position in enumerate(decisions(*table, seed=11, count=BOTS[name]) if table[0] == game else []):
            moves.append(bot.choose(position.state.view(position.state.actor()), stream(number)))
    return hashlib.sha256(repr(moves).encode()).hexdigest()[:12]


if __name__ == "__main__":
    signatures = {game: {name: signature(game, name) for name in BOTS} for game in dict.fromkeys(t[0] for t in TABLES)}
    FILE.write_text(json.dumps(signatures, indent=2) + "\n")
