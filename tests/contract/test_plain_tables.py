"""A table as text is short, and names only the rules that differ from the usual ones."""

import pytest
from helpers import example

from pizzacli import registry
from pizzacli.app.loading import read_position
from pizzacli.app.positions import position_to_play


def drawn(game, players=3, **options):
    return position_to_play(registry.game_named(game), players, options, 1).seen_by(1).draw(colour=False)


@pytest.mark.parametrize("game", ["party", "basso", "bellows", "master"])
def test_a_table_of_three_takes_ten_lines_at_most_and_names_no_house_rule(game):
    table = drawn(game)
    assert len(table.splitlines()) <= 10
    assert "House rules" not in table


@pytest.mark.parametrize(
    ("game", "options", "rule"),
    [
        ("party", {"way": "printed"}, "A pizza takes as many cards as it has toppings."),
        ("party", {"operators": "+-"}, "Calculations may use only + and -."),
        ("party", {"operators": "+-*/^"}, "Calculations may use +, -, *, / and ^."),
        ("party", {"scoring": "value"}, "A pizza scores its value, and a heart one more."),
        ("basso", {"way": "any"}, "Any cards may make a pizza."),
        ("basso", {"must_multiply": True}, "Each calculation must multiply or divide."),
        ("basso", {"turn_when_all_pass": True}, "A new pizza is turned once all have passed."),
        ("basso", {"pizzas": "small"}, "Pizzas have one or two toppings."),
        ("bellows", {"monkey_cards": [1, 2]}, "The game has only 2 monkey cards."),
        ("bellows", {"slice_trade": True}, "Slices may be traded."),
    ],
)
def test_a_house_rule_is_named_when_it_is_on(game, options, rule):
    assert f"House rules: {rule}" in " ".join(drawn(game, **options).split())


def test_master_of_pizza_names_orders_and_kinds_in_whole_words():
    position = read_position(example("master"))
    assert "19  small, medium  olive4 pineapple6 mushroom2" in position.draw(colour=False)
    scene = position.game.renderer.scene(position.state, position.labels, 2)
    assert [stack.kind for stack in scene.areas[0].rows[0].pieces] == list(position.state.options.kinds)
