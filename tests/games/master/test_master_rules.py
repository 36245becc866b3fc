"""Tests the rules of Master of Pizza."""

import pytest
from helpers import example, load, new_position, play, random_game, refusal
from reference import master as reference

from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError


@pytest.mark.parametrize("players", [3, 4, 5])
def test_rules_agree_with_the_plain_version(players):
    for seed in range(8):
        for position, move in random_game("master", players, {}, seed):
            if position.seat:
                data = position.to_json()
                assert list(position.moves()) == reference.moves(data)
                expected, actual = reference.after(data, position.format(move)), position.after(move).to_json()
                for key in ("round", "to_move", "starter", "trick", "players", "winners"):
                    assert actual.get(key) == expected.get(key)


@pytest.mark.parametrize(("players", "cards"), [(3, 10), (4, 10), (5, 8)])
def test_a_new_deal(players, cards):
    data = new_position("master", players, {}, 1).to_json()
    assert [len(player["hand"]) for player in data["players"]] == [cards] * players
    assert [[len(order) for order in player["orders"]] for player in data["players"]] == [[3, 4, 5]] * players
    assert len({tuple(player["orders"][0]) for player in data["players"]}) == players


def test_a_custom_order_deck_is_dealt():
    small, medium, large = (
        "olive+pepper+mushroom",
        "olive+pepper+mushroom+salami",
        "olive+pepper+pineapple+mushroom+salami",
    )
    data = new_position("master", 3, {"order_deck": ",".join([small, medium, large] * 3)}, 1).to_json()
    assert [player["orders"][0] for player in data["players"]] == [["olive", "pepper", "mushroom"]] * 3


def test_only_the_kind_led_wins_and_the_last_card_lies_on_top():
    data = play(example("master"), "play olive7", "play mushroom0").to_json()
    assert data["to_move"] == 1
    assert data["players"][0]["stacks"]["mushroom"] == [2, 4, 0]


def test_a_hidden_order_is_shown_before_it_scores():
    table = {"game": "master", "players": [{"hand": 0, "stacks": {"olive": 5, "salami": 2}}, {}, {}]}
    showing = play(table, "score small")
    assert showing.seat is None
    assert len(list(showing.moves())) == 5
    data = play(showing, "show salami+olive+pepper").to_json()
    assert (data["players"][0]["score"], data["players"][0]["orders"]) == (7, ["medium", "large"])


def test_a_count_of_orders_narrows_as_they_are_scored():
    table = {"game": "master", "round": 2, "players": [{"hand": 0, "orders": 2}, {}, {}]}
    player = play(table, "score small", "show olive+pepper+salami").to_json()["players"][0]
    assert (player["orders"], player["scored"]) == (1, ["small"])


def test_redeals_leave_buried_cards_out_of_hands():
    data = example("master")
    data["players"][1]["stacks"]["pepper"] = ["?", "?", "?", "?", 6]
    del data["players"][2]["stacks"]["pepper"]
    state = load(data).state
    for seed in range(30):
        deal = state.copy()
        deal.determinize(stream(seed))
        peppers = sum(bits.size(seat.hand & 0xFF00) for seat in deal.seats)
        assert peppers <= 3


def test_history_rules_out_the_cards_under_a_top():
    data = {
        "game": "master",
        "history": ["play olive7", "play olive1", "play olive2"],
        "players": [{"hand": 9, "stacks": {"olive": 2}}, {}, {}],
    }
    assert isinstance(refusal(load(data).parse, "play olive7"), IllegalMoveError)
    assert "play olive6" in load(data).moves()


@pytest.mark.parametrize("text", ["play olive7", "o7", "Olive 7", "play  OLIVES-7", "7 olive"])
def test_loose_moves(text):
    position = load(example("master"))
    assert position.format(position.parse(text)) == "play olive7"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("p3", AmbiguousMoveError),
        ("play olive8", InvalidMoveError),
        ("", InvalidMoveError),
        ("dance", InvalidMoveError),
        ("play olive0", IllegalMoveError),
        ("wait", IllegalMoveError),
        ("draw ?", IllegalMoveError),
    ],
)
def test_bad_moves(text, kind):
    assert type(refusal(load(example("master")).parse, text)) is kind
