"""The pieces of a table stay whole and apart on a small screen."""

import re

import pytest
from helpers import example, load

from pizzacli.cli.tui.scene_layout import Scale, layout_scene
from pizzacli.cli.tui.sprites import NARROW, PieceStyle, Size, sprite
from pizzacli.core.pizzas import PIZZAS, TOPPINGS, is_heart
from pizzacli.framework.selection import scene_of
from pizzacli.io.pieces import card_piece, face, pizza_piece


def lines(piece, *style):
    return [line.text for line in sprite(piece, PieceStyle(*style))]


@pytest.mark.parametrize("size", Size)
def test_a_pizza_shows_its_toppings_heart_and_star_within_its_outline(size):
    for pizza in range(PIZZAS):
        drawn = lines(pizza_piece(pizza)._replace(is_lit=True), size)
        text = "".join(drawn)
        assert list(map(int, re.findall(r"\d+", text))) == list(TOPPINGS[pizza])
        assert ("♥" in text, "★" in text, len(set(map(len, drawn)))) == (is_heart(pizza), True, 1)
        assert size > Size.FLAT or re.fullmatch(r" \(.*\)", text)


@pytest.mark.parametrize("size", [Size.FLAT, Size.USUAL])
def test_buried_cards_stay_apart(size):
    drawn = lines(card_piece(10)._replace(under=tuple(map(face, (10, 9, 6)))), size, 3, 5)
    expected = ["10", "6", "9", "10"] if size == Size.FLAT else ["10", "9", "6", "10"]  # One line reads "10 on 6,9,10".
    assert re.findall(r"\d+", drawn[len(drawn) // 2]) == expected


def test_the_cards_of_love_name_their_toppings_at_80_columns():
    canvas = layout_scene(scene_of(load(example("love")), 0), Scale((1, 1, 1)), 52)
    cards = [placed for placed in canvas.pieces if placed.piece.name]
    assert cards
    assert all(piece.name[:6] in sprite(piece, style)[0].text for piece, style, _ in cards)


def test_a_narrow_card_never_shows_part_of_its_name_as_a_word():
    assert lines(card_piece(6), Size.USUAL, 0, NARROW)[0].strip() == "╭───╮"
    assert lines(card_piece(6)._replace(note="1"), Size.USUAL, 0, NARROW)[0].strip() == "aube…"
