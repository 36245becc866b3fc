"""Tests the inference of a turn from the slots after it, against an enumeration of all turns."""

import json
import random

import pytest
from tables import love_table

from pizzacli.app.loading import read_position
from pizzacli.app.session import transcript
from pizzacli.errors import InputError


def table(pizza, storage, *rivals, pile=3, **options):
    """Seat 1 is to move with unknown cards, and the user sits in seat 2."""
    data = love_table(pizza, 5, storage, rivals[0], pile, options={"max_exchanges": 2, **options}, swapped=True)
    data["players"][1] |= {"name": "you", "hand": [1, 1, 1, 1]}
    data["players"] += [{"pizza": [7], "pile": 3, "hand": 4, "storage": slots} for slots in rivals[1:]]
    data["players"][0]["name"] = "Bo"
    return transcript.new_record(read_position(data), 1)


def slots_of(position):
    players = position.to_json()["players"]
    return tuple(" ".join("".join(map(str, stack)) or "-" for stack in player["storage"]) for player in players)


def key(position):
    data = position.to_json()
    return json.dumps(data | {"history": None, "exchanges": None})


def all_turns(start, may_make):
    """Returns the moves of each turn that ends in another table, the shortest first. It stores only a 2 or a 9."""
    found, seen, frontier = {}, set(), [(start, ())]
    for position, line in frontier:
        for text in position.legal_moves:
            verb, _, rest = text.partition(" ")
            has_made = any(move.startswith("make") for move in line)
            is_wanted = {"make": may_make and not has_made, "turn": rest == "4+5", "store": rest[:1] in "29"}
            if not is_wanted.get(verb, True):
                continue
            after = position.apply(text, chance=False)
            if verb == "store" or after.is_over:
                found.setdefault(key(after), (after, (*line, text)))
            elif (mark := (key(after), after.state.exchanges)) not in seen:
                seen.add(mark)
                frontier.append((after, (*line, text)))
    return list(found.values())


def entered(record, line, answers):
    def ask(question, read):
        [answer] = [text for words, text in answers.items() if words in question]
        return read(answer)

    return transcript.with_moves(record, line, ask)


def report(record, slots, end=None, line=()):
    answers = {"your slots": slots[1], "3's slots": slots[-1], "Has the turn ended": "y", "is turned": "4+5"}
    has_made = any(move.startswith("make") for move in line)
    if has_made:
        answers["Which cards"] = " ".join(map(str, end.to_json()["used"]))
        answers["Who got"] = next((move[-1] for move in line if move.startswith("gift")), "")
    return entered(record, f"made {slots[0]}" if has_made else slots[0], answers)


@pytest.mark.parametrize(
    ("record", "may_make"),
    [
        (table([3], [[5, 7], [2]], [[3, 2]]), False),
        (table([3], [[6]], [[2], [3]], [[8, 6]]), False),
        (table([2, 3], [[3, 5]], [[2], [7]], max_exchanges=1), True),
        (table([2, 8], [[2]], [[8], [4]], [[2]], max_exchanges=1), True),
        (table([2, 3], [[3, 2], [6]], [[3]], max_exchanges=1, dig=False, pile=0), True),
    ],
    ids=["two players", "two partners", "pizza", "heart pizza", "last pizza"],
)
def test_every_turn_is_inferred_with_the_right_table_and_the_fewest_exchanges(record, may_make):
    turns = all_turns(record.now, may_make)
    assert len(turns) > 30
    for end, line in random.Random(1).sample(turns, min(150, len(turns))):
        inferred = report(record, slots_of(end), end, line)
        assert key(inferred.now) == key(end), line
        assert str(inferred.texts).count("exchange") <= str(line).count("exchange")


def test_slots_that_no_turn_leads_to_are_refused():
    record, rng = table([3], [[5, 7], [2]], [[3], [10]], max_exchanges=1), random.Random(2)
    possible = {slots_of(end) for end, _ in all_turns(record.now, False)}
    tried = {True: 0, False: 0}
    for _ in range(600):
        stacks = [["5"], [], [], [], [], [], [], []]
        for card in rng.sample(["7", "2", "3", "10"], 4):
            rng.choice(stacks).append(card)
        rng.choice(stacks[:4]).append("9")
        slots = tuple(" ".join("".join(stack) or "-" for stack in stacks[at : at + 4]) for at in (0, 4))
        tried[slots in possible] += 1
        if slots in possible:
            assert slots_of(report(record, slots).now) == slots
        else:
            with pytest.raises(InputError, match="cannot have left"):
                report(record, slots)
    assert min(tried.values()) > 5


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("9 3", ["store 9 on 3"]),
        ("Bo stored 9 on 3", ["store 9 on 3"]),
        (
            "Bo gave 7 for my 3 and 4; 3 1; 4 on 1; 2",
            ["exchange 1 with 2:1,2", "place 3 on 1", "place 4 on 1", "place 7 on 2"],
        ),
        ("gave me 7 for 3 and 4", ["exchange 1 with 2:1,2"]),
        ("Bo took my 3 and 4 for 7", ["exchange 1 with 2:1,2"]),
        ("7 for player 3's 3 and 4", ["exchange 1 with 3:1,2"]),
        ("gave 7 for 3 and 4", ["exchange 1 with 3:1,2"]),
        ("store 9 on an empty slot", ["store 9 on 4"]),
        (". .10 - -", ["store 10 on 2"]),
        ("Bo 5,7/2/9/", ["store 9 on 3"]),
        ("made 2+x", ["make hx s2"]),
    ],
)
def test_reports_are_read(line, moves):
    record = table([2, 3], [[5, 7], [2]], [[3], [4]], [[3], [4]])
    answers = {"slots now": "", "Which was it": "2", "On which slot": "4", "With whom": "player 3"}
    assert entered(record, line, answers).texts == moves


def test_it_asks_which_of_two_equal_slots_a_card_came_from():
    record = table([2, 3], [[3], [3]], [[3], [4]])
    assert entered(record, "gave 3 for my 3", {"Which was it": "2"}).texts == ["exchange 2 with 2:1"]
    assert entered(record, "gave 3 (slot 2) for my 3", {}).texts == ["exchange 2 with 2:1"]


@pytest.mark.parametrize("line", ["3", "put 3", "place 3", "3 on an empty slot"])
def test_a_slot_that_was_not_given_is_asked_for(line):
    record = entered(table([2, 3], [[7]], [[3], [4]]), "gave 7 for my 3 and 4", {})
    assert entered(record, line, {"On which slot": "4"}).texts[-1] == "place 3 on 4"


def test_an_answer_that_leaves_several_slots_is_followed_by_another_question():
    answers = {"Give its number": "empty", "slot, 2, 3 or 4": "3"}
    assert entered(table([2, 3], [[7]], [[3]]), "stored 4", answers).texts == ["store 4 on 3"]


def test_the_question_about_other_slots_says_what_lies_on_what():
    record = table([2, 3], [[7]], [[], [9], [], [3, 7]])
    assert entered(record, ". 4 - -", {"as before: empty, 9, empty, 7 on 3": ""}).texts == ["store 4 on 2"]


def test_the_slots_can_follow_an_exchange_that_is_not_placed_yet():
    record = table([2, 3], [[5, 7], [2]], [[3], [4]])
    assert slots_of(entered(record, "7 for 3 4; 54 . 3 9", {"your": "- - 7 -"}).now) == ("54 2 3 9", "- - 7 -")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("7 2 9 -", "leave out the 5"),
        (". . 9 8", "the 8 and 9 were in nobody's slots"),
        (". . - -", "as they were"),
        (". . - " + "1" * 40, "does not have 40"),
        ("made . - - 9", "cannot have made"),
        ("player 3 gave 3 for 3", "it is Bo's move"),
    ],
)
def test_a_report_that_does_not_fit_says_why(line, words):
    with pytest.raises(InputError, match=words):
        entered(table([1, 3], [[5, 7], [2]], [[3], [4]], [[3], [4]]), line, {"slots now": ""})
