"""Tests that what a newcomer types is understood, and that the answers can be understood in turn."""

import itertools

import pytest
from helpers import new_position, random_game

from pizzacli.arithmetic import cardset, parser
from pizzacli.cli.tui.sprites import MEDIUM, PieceStyle, Size, sprite
from pizzacli.io.pieces import SLOT, card_piece, face
from pizzacli.io.schema.toppings import read_pizza


@pytest.mark.parametrize("game", ["party", "basso", "love", "master", "bellows"])
@pytest.mark.parametrize("seed", range(3))
def test_an_instruction_is_accepted_as_typed(game, seed):
    for position, move in itertools.islice(random_game(game, 3, {}, seed), 400):
        if position.seat:
            text = position.game.explainer.instruction(position.state, move, position.labels)
            assert position.parse_typed(text) == position.parse_typed(f"{text.capitalize()}.") == move, text


def test_a_sum_in_the_words_of_a_hint_counts_for_the_stats():
    assert new_position("basso", 2, {}, 0).game.notation.operators_in("Make the pizza with 5+3 = 8.") == ("+",)


def assisted(cli, *lines):
    result = cli("assist", "love", "--players", 2, "--plain", "--sims", 10, stdin="\n".join(["2", *lines, ""]))
    return " ".join((result.out + result.err).split())


def test_assist_answers_in_a_players_words(cli):
    said = assisted(cli, "hint", "2+3", "4+5", "olive and ham", "help")
    assert "A hint has to wait for your move." in said
    assert "The exchange pizza is 1+9." in said
    assert '"35 7 - ." has a 5 on a 3' in said


@pytest.mark.parametrize(("cards", "named"), [("1 2 3 4 5 6", '"6" and'), ("1 2 3 4 5 2", '"2" (number 6 in')])
def test_a_card_too_many_is_quoted(cli, cards, named):
    assert f"leave out {named}" in assisted(cli, "1+9", "2+3", "4+5", "9 1", cards)


def test_and_may_stand_between_toppings():
    assert read_pizza("olive and ham") == read_pizza("1+9")
    assert read_pizza("olive, tomato, and blue cheese") == read_pizza("1+2+4")


def test_counts_of_cards_are_words():
    missing = parser.missing_cards(parser.parse("3+3+3+3"), cardset.pack([3, 3, 3]))
    assert missing == "it uses the 3 four times, but the hand has only three"


def test_a_slot_on_one_line_has_its_number_and_says_what_lies_on_what():
    def drawn(piece):
        return " ".join(sprite(piece, PieceStyle(Size.FLAT, 2))[0].text.split())

    assert drawn(card_piece(7)._replace(note="4", under=(face(3),))) == "4:7 rocket on 3"
    assert drawn(SLOT._replace(note="1")) == "1:[ ]"


@pytest.mark.parametrize("card", range(1, 11))
def test_no_name_is_cut_on_a_card_of_medium_width(card):
    assert "…" not in "".join(line.text for line in sprite(card_piece(card), PieceStyle(Size.USUAL, 0, MEDIUM)))
