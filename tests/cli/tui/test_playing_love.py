"""Plays Pizza Love on the full screen as a beginner would: with clicks, short answers and hints."""

import json

import pytest
import tui_driver
from move_picker import picks_for

from pizzacli.app.loading import load_record

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]


def table(hand, storage, pizza, rival=([5], [1])):
    players = [
        {"name": "you", "hand": hand, "pizza": pizza, "storage": storage},
        {"pizza": [4, 6], "storage": list(rival)},
    ]
    return {"game": "love", "exchange_pizza": [1, 9], "players": players}


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Runs `play love` with a script, which starts at the first move, and returns the record."""

    def with_script(script, *arguments, start=None):
        async def from_first_move(person):
            await person.click("Play")
            await person.question()
            await script(person)

        tui_driver.run_on_screen(monkeypatch, from_first_move)
        if start:
            (tmp_path / "start.json").write_text(json.dumps(start))
            arguments = (*arguments, "--from", tmp_path / "start.json")
        result = cli("play", "love", *QUICK, "--bots", "random", "--save", tmp_path / "game.json", *arguments)
        assert result.status == 0, result.err
        return load_record(tmp_path / "game.json")

    return with_script


async def click(person, key):
    """Clicks the piece with this key, whether or not it is marked. Of equal cards, it takes one that is not picked."""
    view = person.screen.table
    index = min((at for at, placed in enumerate(view.pieces) if placed.piece.key == key), key=view.picked.__contains__)
    await person.pilot.click(view, view.pieces[index].region.translate((2, 0)).offset + view.content_offset)


def pizza_key(person, seat=0):
    return "pizza", person.screen.table.position.state.pizza[seat]


@pytest.mark.parametrize("is_pizza_first", [False, True], ids=["cards first", "pizza first"])
def test_a_whole_game_is_won_with_clicks_alone(play, is_pizza_first):
    async def script(person):
        while (await person.question()).is_move:
            text, asked = person.sensible_move(), person.screen.answer
            keys = picks_for(person.screen.table.position, text)
            if text.startswith("make"):
                keys.sort(key=lambda key: (key == pizza_key(person)) != is_pizza_first)
                assert keys[0 if is_pizza_first else -1] == pizza_key(person)
            for key in keys:
                if person.screen.answer is asked:  # The pizza alone makes it, if there is only one way.
                    await click(person, key)
                    await person.pilot.pause()
            assert person.screen.answer is not asked, person.text

    record = play(script, "--preset", "children")
    own = {text.split()[0] for each, text in zip(record.positions, record.texts, strict=False) if each.seat == 1}
    assert (record.now.winners, own >= {"make", "store"}) == ([1], True)


def test_a_hand_card_and_a_stored_one_go_on_the_pizza_and_are_not_taken_for_storing(play):
    async def script(person):
        for key in [("hand", 0, 2), ("slot", 0, 0), pizza_key(person)]:
            await click(person, key)
        await person.sees("You make")

    assert play(script, start=table([2, 8, 8, 7, 7], [[3]], [2, 3])).texts[0] == "make h2 s1"


def test_each_click_that_is_not_accepted_says_why(play):
    async def script(person):
        for keys, words in [
            ([pizza_key(person)], "You still need a 3 for your pizza."),
            ([pizza_key(person, 1)], "You can make only your own."),
            ([("slot", 0, 3)], "That slot is empty."),
            ([("hand", 0, 2), ("hand", 0, 4)], "You still need a 3 for your pizza."),
            ([("hand", 0, 8), ("slot", 1, 0)], "Cards in your hand cannot be exchanged."),
        ]:
            for key in keys:
                await click(person, key)
            await person.sees(words)
        assert person.screen.table.picking.picks == [("hand", 0, 8)]  # It took the place of the 2.

    assert play(script, start=table([2, 4, 8, 7, 7], [[6]], [2, 3, 4])).texts == []


def test_a_question_takes_its_answer_and_a_refused_line_can_be_edited_or_recalled(play):
    async def script(person):
        prompt = person.screen.prompt
        await person.type("give 6 for 5 and 2")
        await person.until(lambda: prompt.value == "give 6 for 5 and 2")
        await person.press("backspace", "1", "enter")
        await person.type("5 on 2")
        await person.type("3")
        await person.type("store 7")
        await person.sees("On which slot?")
        await person.press("up")
        assert prompt.value == "3"
        await person.press("up", "down", "down")
        assert prompt.value == "store 7"
        await person.press("escape")
        await person.type("4")
        await person.sees("You store")

    record = play(script, start=table([2, 4, 8, 7, 7], [[6]], [2, 3, 4]))
    own = [text for each, text in zip(record.positions, record.texts, strict=False) if each.seat == 1]
    assert own[:4] == ["exchange 1 with 2:1,2", "place 5 on 2", "place 1 on 3", "store 7 on 4"]


def test_a_hint_is_one_sentence_and_then_a_plan_that_is_ticked_off(play):
    async def script(person):
        panel = person.screen.side_panel
        await person.type("hint")
        await person.sees("Ask again for more")
        assert [text for text, _ in panel.remarks[:-1]] == ["Exchanging gives you a way to make 2+5."]
        for words in ("gets you", "▸ 1. give 6 for 1 and 5"):
            await person.type("hint")
            await person.until(lambda words=words: any(words in text for text, _ in panel.remarks))
        for number in range(1, 5):
            await person.question()
            await person.settled()
            assert (f"▸ {number}. " in person.text, person.text.count("✓ "), panel.pane.max_scroll_y) == (
                True,
                min(number - 1, 2),
                0,
            )
            await person.type(next(text for text, _ in panel.remarks if text.startswith("▸"))[5:])
        await person.sees("You win!")

    start = table([2, 8, 8, 7, 7], [[6]], [2, 5])
    start["players"][0]["pile"] = 0
    assert play(script, "--tutor", "--sims", 300, start=start).now.winners == [1]


def test_a_threat_is_named_once_in_a_turn(play):
    async def script(person):
        warnings = []
        for line in ("hint all", "#1", "hint all"):
            await person.type(line)
            await person.question()
            warnings.append([text for text, tone in person.screen.side_panel.remarks if tone == "bad"])
        assert [len(each) for each in warnings] == [1, 0, 0]

    start = table([2, 8, 8, 7, 3], [[6], [4], [1]], [2, 3, 5], rival=([5], [6], [4]))
    start["players"][1]["pile"] = 0
    play(script, "--sims", 500, start=start)


def test_the_screen_says_how_to_leave_without_a_control_key(play):
    async def script(person):
        await person.sees("Type quit or resign")
        await person.press(*"quit")
        person.app.simulate_key("enter")  # The pilot would wait for a screen that is closing.
        await person.until(lambda: person.app._exit)

    play(script)
