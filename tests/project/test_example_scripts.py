"""Runs the Python scripts in `examples/`."""

import subprocess
import sys

import pytest
from helpers import EXAMPLES


@pytest.mark.parametrize(
    ("script", "words"), [("first_seat", "edge"), ("monkey_card", "card 27"), ("rate_my_bot", "HighOrLow")]
)
def test_the_research_examples_run(script, words):
    path = EXAMPLES / f"{script}.py"
    assert len(path.read_text().splitlines()) < 40
    assert words in subprocess.check_output([sys.executable, path], text=True)


@pytest.mark.parametrize("script", ["play_a_turn.py", "own_bot.py"])
def test_the_example_scripts_run(script):
    assert (
        "wins" in subprocess.run([sys.executable, EXAMPLES / script], capture_output=True, text=True, check=True).stdout
    )


@pytest.mark.parametrize(("command", "words"), [(["search_bot.py", "2"], "Sampler"), (["learning_bot.py"], "longest")])
def test_the_example_bots_run(command, words):
    assert words in subprocess.check_output([sys.executable, EXAMPLES / command[0], *command[1:]], text=True)
