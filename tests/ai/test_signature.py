"""Tests that the bots play exactly as they did when `support/signatures.json` was written."""

import json

import pytest
from signature import BOTS, FILE, signature
from tables import KNOWN_GAMES

from pizzacli import registry


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("game", registry.GAMES)
def test_the_bots_play_as_before(game, bot):
    advice = "Play has changed. If that is meant, and a match shows it better, run tests/support/signature.py"
    stored = json.loads(FILE.read_text())
    if game in stored or game in KNOWN_GAMES:
        assert signature(game, bot) == stored[game][bot], advice
    else:
        assert signature(game, bot) == signature(game, bot), "The same seeds must give the same moves."
