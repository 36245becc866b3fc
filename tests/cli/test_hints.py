"""A variant's name leads to its option, and a table from Python has colour only where that suits."""

import sys

import click
import pytest
from helpers import example, load

from pizzacli import registry
from pizzacli.games.bellows.rules.codes import VARIANT_NAMES


@pytest.mark.parametrize("command", ["rules", "new", "play"])
@pytest.mark.parametrize("variant", VARIANT_NAMES[1:])
def test_a_variant_named_as_a_game_points_to_its_option(cli, command, variant):
    result = cli(command, variant)
    assert (result.status, "bellows" in result.err, f"variant={variant}" in result.err) == (2, True, True)


@pytest.mark.parametrize("game", registry.GAMES)
@pytest.mark.parametrize(
    ("is_terminal", "no_color", "has_colour"), [(False, "", False), (True, "1", False), (True, "", True)]
)
def test_a_drawn_table_is_plain_in_a_pipe_and_under_no_color(monkeypatch, game, is_terminal, no_color, has_colour):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    position = load(example(game))
    coloured, plain = position.draw(colour=True), position.draw(colour=False)
    assert click.unstyle(coloured) == plain != coloured
    assert position.draw() == (coloured if has_colour else plain)
