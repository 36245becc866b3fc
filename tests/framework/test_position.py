"""Tests `Position`: its moves, the probabilities of its chance outcomes, equality and drawing."""

import random
import sys
from collections import Counter
from dataclasses import replace

import click
import pytest
from helpers import example, load, random_game, refusal
from tables import KNOWN_GAMES, TABLES

import pizzacli
from pizzacli.app.positions import moves_json
from pizzacli.core.seeds import stream


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_chances_of_outcomes_agree_with_many_draws(table):
    followed, events = None, {}
    for position, _ in random_game(*table, 2):
        for each in (position, position.seen_by(1)):
            if each.seat is None and not each.is_over:
                events[each.chance_word(), len(each.legal_moves) > 1] = each
            elif each.seat and each.game.name in ("master", "basso") and not each.state.knows(each.seat - 1):
                followed = each.after(next(iter(each.state.legal_moves())))
                if followed.seat is None and not followed.is_over:
                    events[followed.chance_word(), "followed"] = followed
    for position in events.values():
        answer, rng = moves_json(position, None), stream(1)
        drawn = Counter(position.format(position.state.sample_chance(rng)) for _ in range(4000))
        assert sum(answer["chances"]) == pytest.approx(1)
        assert [drawn[move] / 4000 for move in answer["moves"]] == pytest.approx(answer["chances"], abs=0.03)
    assert events


def test_a_position_is_a_value_whose_moves_come_as_an_iterator_or_a_list():
    position = pizzacli.new("basso", seed=1)
    assert random.Random(1).choice(position.legal_moves) in position.moves()
    moves = position.moves()
    assert [next(moves), *moves] == position.legal_moves
    assert pizzacli.load(position.to_json()) == position != position.apply("pass")
    assert len({position, pizzacli.load(position.to_json())}) == 1
    assert position.seen_by(1) == replace(position, state=position.state.view(0))
    assert "text" in refusal(position.apply, 3).message
    assert (position.apply("pass", chance=False).is_over, load(example("basso")).apply("pass").history) == (
        False,
        ("pass",),
    )


@pytest.mark.parametrize("game", KNOWN_GAMES)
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
