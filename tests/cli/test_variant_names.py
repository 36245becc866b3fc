"""Tests that typing a variant's name in place of a game points to the option that selects it."""

import pytest

from pizzacli.games.bellows.rules.codes import VARIANT_NAMES


@pytest.mark.parametrize("command", ["rules", "new", "play"])
@pytest.mark.parametrize("variant", VARIANT_NAMES[1:])
def test_a_variant_named_as_a_game_points_to_its_option(cli, command, variant):
    result = cli(command, variant)
    assert (result.status, "bellows" in result.err, f"variant={variant}" in result.err) == (2, True, True)
