import json

import pytest
from signature import BOTS, FILE, signature

from pizzacli import registry


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("game", registry.GAMES)
def test_the_bots_play_as_before(game, bot):
    advice = "Play has changed. If that is meant, and a match shows it better, run: .venv/bin/python tests/signature.py"
    assert signature(game, bot) == json.loads(FILE.read_text())[game][bot], advice
