"""Tests short answers to questions, moves without their verb, and that the guide and the refusals tell the truth."""

import itertools

import pytest
from helpers import load, random_game, real_play

from pizzacli.app.session.answers import AnswerReader
from pizzacli.app.session.tutor import TutorialGuide
from pizzacli.errors import AmbiguousMoveError
from pizzacli.framework.selection import Selection, choices_of, scene_of
from pizzacli.games.love.io.refusals import still_needed


def table(own, *rivals, hand=(3, 6, 7), pizza=(3, 6)):
    others = [
        {"name": name, "pizza": [number], "storage": storage}
        for number, (name, storage) in enumerate(zip(("Bo", "Cy"), rivals, strict=False), 1)
    ]
    players = [{"name": "you", "hand": list(hand), "pizza": list(pizza), "storage": own}, *others]
    return load({"game": "love", "exchange_pizza": [9], "players": players})


def after_typing(position, *lines):
    reader = AnswerReader()
    for line in lines[:-1]:
        with pytest.raises(AmbiguousMoveError):
            position.parse_typed(reader.whole_move(position, line))
    return position.format(position.parse_typed(reader.whole_move(position, lines[-1])))


@pytest.mark.parametrize(
    ("position", "lines", "move"),
    [
        (table([[4]], []), ["store 3", "1"], "store 3 on 1"),
        (table([[4]], []), ["store 3", "on slot 3"], "store 3 on 3"),
        (table([[4]], []), ["store 3", "empty"], "store 3 on 2"),
        (table([[4]], []), ["store 3", "7 on 1"], "store 7 on 1"),
        (table([[4]], []), ["store 3", "swap"], "swap"),
        (table([[6]], []), ["make", "slot 1"], "make h3 s1"),
        (table([[6]], []), ["make", "from my hand"], "make h3 h6"),
        (table([], [], hand=[3, 6, "x"]), ["make", "3 and x"], "make hx h3"),
        (table([[4], [2, 4]], [[4]]), ["4 = 4", "2"], "exchange 2 with 2:1"),
        (table([[4]], [[4]], [[4]]), ["4 = 4", "Cy"], "exchange 1 with 3:1"),
        (table([[4], [2, 4]], [[4]], [[4]]), ["4 = 4", "with Bo", "slot 2"], "exchange 2 with 2:1"),
    ],
)
def test_a_question_accepts_its_own_answer(position, lines, move):
    assert position.parse(after_typing(position, *lines)) == position.parse(move)


def test_the_only_kind_of_move_needs_no_verb():
    placing = table([[7]], [[3], [4]]).apply("7 = 3+4")
    assert after_typing(placing, "4 on 1") == "place 4 on 1"
    assert after_typing(placing.apply("4 on 1"), "2") == "place 3 on 2"
    giving = table([], [], [], hand=[3, 7, 1], pizza=[3, 7]).apply("make")
    assert [after_typing(giving, *lines) for lines in (["Cy"], ["2"], ["gift", "to Cy"])] == [
        "gift 3",
        "gift 2",
        "gift 3",
    ]


def test_the_board_game_takes_a_trade_without_its_verb():
    start = {"game": "bellows", "options": {"slice_trade": True}, "step": "start", "players": [{"box": [9]}, {}]}
    position = load({**start, "pizzas": [[8], [1, 6], [3, 4], [2, 7]]})
    assert after_typing(position, "9 for 4+5") == "trade 9 for 4+5"


@pytest.mark.parametrize(
    ("own", "hand", "needed"),
    [
        ([[2]], [1, 5], ""),
        ([[2, 1]], [5], ""),
        ([[2, 7]], [1, 5], "a 2"),
        ([], [1], "a 2 and a 5"),
        ([["x"]], [1], "a 2 or a 5"),
        ([["x"]], [7], "2 of the toppings 1, 2 and 5"),
    ],
)
def test_a_refusal_names_the_toppings_that_are_missing(own, hand, needed):
    assert still_needed(table(own, [], hand=hand, pizza=[1, 2, 5]).state) == needed


@pytest.mark.parametrize("game", ["love", "party", "basso", "bellows", "master"])
def test_any_piece_after_any_pick_is_accepted_or_explained(game):
    """In Pizza Love, only a piece without a key is left to the table's general words."""
    played = [each for each, _ in itertools.islice(random_game(game, 3, {}, 1), 300) if each.seat]
    for position in played[::15]:
        seen = position.seen_by(position.seat)
        scene = scene_of(seen, seen.seat - 1)
        keys = {piece.key for area in scene.areas for row in area.rows for piece in row.pieces}
        picking = Selection(choices_of(seen, scene))
        for first in [None, *picking.offers]:
            picking.restart()
            if first is not None:
                picking.pick(first)
            for key in keys - {*picking.offers, *picking.picks}:
                words = seen.game.tutorial.why_not_picked(seen.state, picking.picks, key, seen.labels)
                assert words.endswith(".") or game == "bellows" or key is None or picking.can_start_with(key)


@pytest.mark.parametrize(
    ("game", "verbs"),
    [
        (
            "love",
            {"Make your pizza": "make", "Exchange cards": "exchange", "Swap pizzas": "swap", "Store a card": "store"},
        ),
        ("party", {"Make the pizza": "make", "Pass": "pass"}),
        ("basso", {"Make the pizza": "make", "Pass": "pass"}),
        ("bellows", {"Make a pizza": "make", "Move towers": "move"}),
    ],
)
def test_the_guides_lesson_is_about_the_move_that_it_suggests(game, verbs):
    taught = set()
    for position, _ in real_play(game, 2, {}, 1)[:60]:
        seen = position.seen_by(position.seat)
        for move in {
            seen.format(each).split()[0]: each for each in itertools.islice(seen.state.legal_moves(), 99)
        }.values():
            guide, line = TutorialGuide(), [(seen.state, move)]
            for _ in range(3):
                title = guide.guidance(seen, lambda line=line: line)[0].text
                assert title not in verbs or seen.format(move).startswith(verbs[title])
                taught.add(title)
    assert taught >= set(verbs)
