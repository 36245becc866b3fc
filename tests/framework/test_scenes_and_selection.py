"""Each game's scene: every move can be picked, nothing hidden is in it, and it fits a small screen."""

import functools
import itertools
import random
from dataclasses import replace

import pytest
from helpers import example, load, random_game, real_play
from move_picker import picks_for
from tables import TABLES

import pizzacli
from pizzacli.cli.tui.scene_layout import SCALES, layout_scene
from pizzacli.core.seeds import stream
from pizzacli.core.state import PUBLIC, kind_of
from pizzacli.framework.selection import Selection, choices_of, scene_of
from pizzacli.io.scene import CONFIRM, Edit

each_table = pytest.mark.parametrize("table", range(len(TABLES)), ids=[f"{game}{n}" for game, n, _ in TABLES])


@functools.cache
def positions(table, seed=1, count=25):
    """Some from random play, and the first with each kind of move."""
    played = [position for position, _ in itertools.islice(random_game(*TABLES[table], seed), 1500) if position.seat]
    firsts = {kind_of(move): each for each in played[::-1] for move in itertools.islice(each.state.legal_moves(), 99)}
    return [*firsts.values(), *random.Random(seed).sample(played, min(count, len(played)))]


def picked(position, keys):
    """The move that the picks make, if each was on offer and only the last ended it."""
    picking, written = Selection(choices_of(position, scene_of(position, position.seat - 1))), ""
    for count, key in enumerate(keys, 1):
        choice = picking.pick(key)
        if choice and isinstance(choice.result, str):
            written += choice.result
        elif choice:
            assert count == len(keys)
            return position.parse(written) if choice.result is Edit.SEND else choice.result
    return None


@each_table
def test_every_move_can_be_picked(table):
    for position in positions(table):
        seen = position.seen_by(position.seat)
        moves = list(itertools.islice(seen.state.legal_moves(), 300))
        by_kind = {kind_of(move): move for move in moves}
        for move in {*by_kind.values(), *random.Random(0).sample(moves, min(6, len(moves)))}:
            assert picked(seen, picks_for(seen, seen.format(move))) == move


def test_the_positions_tried_hold_every_kind_of_decision():
    verbs = {
        (each.game.name, text.split()[0])
        for table in range(len(TABLES))
        for each in positions(table)
        for text in itertools.islice(each.moves(), 99)
    }
    board = "move make stop slice lose play decline trade give swap take change keep"
    assert {verb for game, verb in verbs if game == "bellows"} >= set(board.split())
    assert {verb for game, verb in verbs if game == "love"} >= {"make", "exchange", "place", "store", "swap", "gift"}
    assert {verb for game, verb in verbs if game == "master"} == {"play", "score", "wait"}


@each_table
def test_a_seats_scene_is_the_same_whatever_the_others_hold(table):
    differed = 0
    for position in positions(table)[-8:]:
        for seat in (PUBLIC, position.seat - 1, position.seat % position.state.players):
            state = position.state.view(seat)
            state.determinize(stream(seat + 1, "test"))
            other, chair = replace(position, state=state), max(seat, 0)
            viewer = None if seat == PUBLIC else seat + 1
            assert scene_of(other.seen_by(viewer), chair) == scene_of(position.seen_by(viewer), chair)
            differed += scene_of(other, chair) != scene_of(position, chair)
    assert bool(differed) == position.game.has_secrets(position.state)


@each_table
def test_the_smallest_scale_fits_46_by_19(table):
    for position in positions(table):
        named = replace(
            position, names=("名前 of a very long kind, [bold]longer than a line",) * position.state.players
        )
        sheet = layout_scene(scene_of(named.seen_by(position.seat), position.seat - 1), SCALES[-1], 46)
        assert sheet.height < 19  # one line is for the buttons
        assert max(spot.region.right for spot in sheet.pieces) <= 46
        assert max(x + strip.cell_length for x, _, strip in sheet.texts) <= 46


def test_a_trick_stays_in_view_until_the_next_lead():
    played = real_play("master", 4, {"rounds": 1}, 1)
    for start in range(0, 40, 4):
        (middle,) = [area for area in scene_of(played[start + 4][0], 0).areas if not area.title]
        shown = [(card.caption, f"play {card.name}{card.faces[0].text}") for card in middle.rows[0].pieces]
        assert shown == [(f"player {each.seat}", each.format(move)) for each, move in played[start : start + 4]]


def test_taking_one_pick_back_keeps_the_others():
    position = load({**example("bellows"), "line": [], "die": 6})
    picking = Selection(choices_of(position, scene_of(position, 0)))
    for tower in (1, 2, 3):
        picking.pick(("tower", tower))
    assert list(picking.offers) == [CONFIRM]
    picking.take_back(("tower", 2))
    assert (picking.picks, list(picking.offers)) == ([("tower", 1), ("tower", 3)], [("tower", 2)])


def test_party_says_what_lies_under_the_pizza():
    position = pizzacli.new("party", players=2, seed=1).apply("pass", "pass", seed=1)
    assert any(row.note.endswith("1 pizza below") for area in scene_of(position, 0).areas for row in area.rows)
