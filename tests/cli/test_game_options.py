"""A game's options mean the same however they are given."""

import json

import pytest


@pytest.mark.parametrize(
    ("value", "cards"),
    [(1, [1]), (1.0, [1]), (2, [2]), ([1], [1]), ("1,2", [1, 2]), (True, True), ("yes", True), (0, False)],
)
def test_a_number_of_a_monkey_card_means_that_card(cli, tmp_path, value, cards):
    (path := tmp_path / "options.json").write_text(json.dumps({"monkey_cards": value}))
    for flags in (["--option", f"monkey_cards={value}"], ["--options", path]):
        assert cli("new", "bellows", *flags).json["options"]["monkey_cards"] == cards


def test_files_of_options_are_merged_and_the_later_one_wins(cli, tmp_path):
    (first := tmp_path / "first.json").write_text('{"target": 30, "way": "printed", "operators": "+-"}')
    (second := tmp_path / "second.json").write_text('{"Target": 50, "pizzas": "small"}')
    options = cli("new", "basso", "--option", "way=any", "--options", first, "--options", second).json["options"]
    assert [options[key] for key in ("target", "way", "operators", "pizzas")] == [50, "any", "+-", "small"]
