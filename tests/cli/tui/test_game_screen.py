"""Games, puzzles and the menu on the full screen, through Textual's pilot."""

import asyncio
import json
import re
from concurrent.futures import Future

import pytest
import tui_driver
from helpers import THROWN, example, load

from pizzacli.app.loading import load_record
from pizzacli.app.session import play, realtime
from pizzacli.app.session.ui import Question, View
from pizzacli.cli.tui import dialogs, game_screen
from pizzacli.cli.tui.app import PizzaApp

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]
SHORT = {
    "party": ["--turns", "--preset", "children"],
    "basso": ["--option", "target=10", "--bots", "easy"],
    "love": ["--preset", "children"],
    "bellows": ["--option", "max_turns=10", "--bots", "easy"],
    "master": ["--players", 3, "--option", "hand_size=8", "--option", "rounds=1", "--bots", "easy"],
}
LAST_PIZZA = {
    "game": "party",
    "pizza": [2, 3],
    "pizza_pile": 0,
    "options": {"rounds_to_win": 1},
    "players": [{"hand": [1, 4]}, {"hand": [7, 2]}, {"hand": [10, 5]}],
}
# A calculation takes dozens of arrow keys, so by keys these games start near their end.
LATE = {
    "party": {**LAST_PIZZA, "pizza_pile": 3},
    "basso": {
        "game": "basso",
        "pizza": [2, 3],
        "players": [{"hand": [1, 4, "x"], "score": 99}, {"hand": 2, "score": 99}],
    },
}


@pytest.fixture
def run(cli, monkeypatch, tmp_path):
    """Runs a command with a script on the screen. A game's record is returned; `start` is its position."""

    def with_script(script, command, *arguments, start=None, **settings):
        tui_driver.run_on_screen(monkeypatch, script, **settings)
        path = tmp_path / f"game{len(list(tmp_path.iterdir()))}.json"
        if start:
            (tmp_path / "start.json").write_text(json.dumps(start))
            arguments = (*arguments, "--from", tmp_path / "start.json")
        is_game = command in ("play", "assist") and "--practice" not in arguments
        result = cli(command, *[*QUICK, "--save", path] * is_game, *arguments)
        assert result.status == 0, result.err
        return load_record(path) if is_game else result.out

    return with_script


@pytest.mark.parametrize("by_keys", [False, True], ids=["clicks", "keys"])
@pytest.mark.parametrize("game", SHORT)
def test_each_game_is_finished_without_typing(run, game, by_keys):
    async def script(person):
        notice = await person.play_out(by_keys)
        await person.sees(notice.title)

    start = LATE.get(game) if by_keys else None
    assert run(
        script, "play", game, *(["--turns", "--bots", "easy"] if start else SHORT[game]), start=start
    ).now.is_over


def test_a_round_ends_with_its_cards_counted_and_a_win_is_a_feast(run):
    start = {"game": "basso", "pizza": [5], "players": [{"hand": [5], "score": 80}, {"hand": [3, 7, "x"]}]}

    async def script(person):
        await person.click("Play")
        await person.type("4+1")
        await person.until(lambda: person.screen.prompt.selected_text == "4+1")
        assert "a legal move" not in person.text
        await person.type("5")
        await person.sees("3 + 7 + 20 = 30")
        await person.sees("Round 1 goes to you: 30 points")
        await person.click("Go on")
        await person.sees("You win!")
        assert (await person.question()).notice.celebrates
        await person.click("Review")
        await person.sees("The chance to win during the game")
        await person.press("escape")
        await person.sees("▶Play again")
        await person.click("Play again")
        await person.until(lambda: person.screen.question.is_move)
        assert "0 points" in person.text

    assert run(script, "play", start=start).now.winners == [1]


def test_the_keys_give_rules_hints_and_undo(run):
    start = {"game": "basso", "pizza": [2, 5], "players": [{"hand": [10, 3, 1]}, {}]}

    async def script(person):
        await person.click("Play")
        await person.question()
        await person.press("f1")
        await person.sees("A game of getting rid")
        await person.press("escape")
        for words in ("a way to make 7", "3, 10", "with 10-3"):
            await person.question()
            await person.press("f2")
            await person.sees(words)
        await person.press("p", "a", "tab", "enter")
        await person.sees("You pass")
        await person.question()
        await person.press("f3")
        await person.sees("Taken back")
        await person.question()
        assert "You pass" not in person.text

    assert run(script, "play", "--bots", "easy", start=start).moves == []


def test_a_number_makes_the_move_that_the_hint_lists_under_it(run):
    async def script(person):
        await person.click("Play")
        await person.type("hint all")
        await person.sees("#2 ")
        listed.append(
            re.search(r"^#2 .*?: (.*)", "\n".join(text for text, _ in person.screen.side_panel.remarks), re.M)[1]
        )
        await person.type("#2")
        await person.until(lambda: any(event.is_own for event in person.screen.side_panel.move_log.entries))

    listed = []
    record = run(script, "play", "--bots", "easy", "--sims", 300, start=example("love"))
    assert record.positions[0].spoken(record.moves[0]) == listed[0]


def test_bots_move_one_by_one_until_a_key_skips_ahead(run, monkeypatch):
    monkeypatch.setattr(play, "MOVE_PAUSE", 10_000)

    async def script(person):
        await person.click("Play")
        await person.type("#1")
        await person.sees("Pip A is playing")
        assert len(person.screen.side_panel.move_log.entries) == 2
        await person.skip_ahead()
        await person.question()
        assert len(person.screen.side_panel.move_log.entries) >= 5

    run(script, "play", "master", "--bots", "easy", is_paced=True)


@pytest.mark.parametrize("game", ["basso", "love", "master"])
def test_no_hidden_card_reaches_the_screen(run, cli, game):
    """The screens of seat 1, its hint and its analysis board stay the same when the other two trade their secrets."""
    start = cli("new", game, "--players", 3, "--seed", 1).json
    if game == "love":
        start["players"][1]["hand"], start["players"][2]["hand"], start["draw_pile"] = [1, 3], [2, 4], 49
    seen = []

    async def script(person):
        screens = []
        for key, words in [("enter", "Hand over to A"), ("enter", "A: "), ("f2", "A: ")]:
            await person.question()
            screens.append(await person.settled())
            await person.press(key)
            await person.sees(words)
        await person.question()
        screens.append(await person.settled())
        await person.press("f4")
        await person.until(lambda: person.app.screen is not person.screen and person.app.screen.is_mounted)
        seen.append((screens, person.app.screen.board.current.position.to_json()))

    for _ in range(2):
        run(script, "play", "--humans", 3, "--names", "A,B,C", start=start)
        second, third = start["players"][1:]
        for key in {"hand", "orders"} & set(second):
            second[key], third[key] = third[key], second[key]
    assert seen[0] == seen[1]


def test_a_hand_over_leaves_nothing_of_the_last_hand_in_sight(run):
    screens = []

    async def script(person):
        await person.click("Play")
        await person.click("Show my cards")
        await person.type("hint all")
        await person.sees("#1")
        await person.type("pass")
        await person.sees("Hand over to B")
        await person.question()
        screens.append(await person.settled())
        assert not any(person.screen.table.position.state.knows(seat) for seat in range(2))
        await person.click("Show my cards")
        await person.question()
        screens.append(await person.settled())

    for hand in ([1, 4, 9], [2, 3, 8]):
        start = {"game": "basso", "pizza": [2, 3], "players": [{"hand": hand}, {"hand": [2, 7]}]}
        run(script, "play", "--names", "A,B", start=start)
    assert screens[:2] == screens[2:]


@pytest.mark.parametrize("name", ["[b]Al[/]$x", "A\x1b[31m[@click=quit]"])
def test_names_stay_text(run, name):
    shown = name.replace("\x1b", "\\x1b")
    start = {"game": "basso", "pizza": [5], "players": [{"hand": [5], "score": 99}, {"hand": [3]}]}

    async def script(person):
        await person.click("Play")
        await person.sees(f"Hand over to {shown}")
        await person.press("enter")
        await person.sees(f"{shown}: Make 5")
        await person.type("5")
        await person.sees(f"goes to {shown}")
        await person.press("enter")
        await person.sees(f"{shown} wins!")

    run(script, "play", "--names", f"{name},Bo", start=start)


def test_the_menu_sets_up_a_game_and_later_offers_to_go_on(cli, monkeypatch, data_folder):
    async def set_up(person):
        assert "Go on" not in [option.label for option in (await person.question()).options]
        await person.screen.prompt.action_submit()  # an Enter from just before the question is no answer to it
        await person.click("Master of Pizza")
        await person.sees("Who is playing")
        await person.press("escape")
        for words in ("Pizza Basso", "2 of us"):
            await person.click(words)
        await person.sees("your names")
        await person.type("Ada")
        await person.sees("1 name for 2")
        await person.type("Ada, Bo")
        for words in ("1 bot", "For children", "Play", "Show my cards"):
            await person.click(words)
        await person.type("pass")
        await person.sees("Hand over to Bo")

    async def go_on(person):
        await person.sees("Ada, Bo and Pip")
        await person.press("enter")
        await person.sees("Hand over to Bo")

    for script in (set_up, go_on):
        tui_driver.run_on_screen(monkeypatch, script)
        assert "--resume" in cli("play", "--seed", 2).out  # a deal in which neither person is forced to pass
    (path,) = data_folder.glob("**/basso-*.json")
    record = load_record(path)
    assert (record.bots, record.now.to_json()["options"]["operators"]) == ([None, None, "easy"], "+-")


@pytest.mark.parametrize("game", SHORT)
def test_the_guide_teaches_each_lesson_once_and_its_moves_can_be_made(run, game):
    async def script(person):
        await person.click("Guide me")
        titles = []
        for _ in range(3):
            if not (await person.question()).is_move:
                break
            noted = str(person.screen.side_panel.note_text.content)
            assert person.screen.side_panel.pane.max_scroll_y == 0
            assert re.search(
                "Try this|a way to line up|One tower is enough|uses . towers|exchange|Exchanging|a way to make", noted
            )  # never the sum
            titles.append(noted.splitlines()[0])
            await person.move(person.sensible_move())
        lessons = [title for title in titles if not title.endswith(".")]
        assert lessons and len(set(lessons)) == len(lessons)

    run(script, "play", game, "--bots", "easy", *(["--turns"] if game == "party" else []))


def test_praise_is_gone_when_the_next_question_comes(run, monkeypatch):
    async def script(person):
        await person.click("Play")
        await person.question()
        monkeypatch.setattr(play, "MOVE_PAUSE", 10_000)
        await person.type("2 4")
        await person.until(lambda: any(words in person.text for words in play._PRAISE))
        await person.skip_ahead()
        await person.sees("You may make a pizza")
        assert not any(words in person.text for words in play._PRAISE)

    run(script, "play", "bellows", "--preset", "children", "--seed", 3)


def test_a_bot_takes_the_pizza_when_its_time_has_come(run, monkeypatch):
    monkeypatch.setitem(realtime.SLOWNESS, "greedy", 0.01)

    async def script(person):
        await person.click("Start the clock")
        await person.sees("goes to Greedy")

    record = run(script, "play", "--bots", "greedy", start=LAST_PIZZA)
    assert (record.real_time, record.texts[0], record.now.winners in ([2], [3])) == (True, "pass", True)


def test_a_bot_thinks_once_about_a_pizza_and_before_it_is_shown(run, monkeypatch):
    thoughts, claim = [], realtime.RealTimeSession._claim

    def noted(race, seen, place):
        thoughts.append((place, len(race.record.moves)))
        return claim(race, seen, place)

    async def script(person):
        await person.click("Start the clock")
        await person.type("pass")
        await person.until(lambda: len(thoughts) > 1)
        await person.question()

    monkeypatch.setitem(realtime.SLOWNESS, "greedy", 1000)
    monkeypatch.setattr(realtime.RealTimeSession, "_claim", noted)
    moves = len(run(script, "play", "party", "--bots", "greedy").moves)
    assert thoughts == [(0, 0), (moves, moves - 1)]


def test_the_clock_runs_and_a_pause_stops_it(run, monkeypatch):
    monkeypatch.setitem(realtime.SLOWNESS, "greedy", 1000)

    async def script(person):
        await person.click("Start the clock")
        await person.until(lambda: re.search(r" (0\.[1-9]|[1-9]\d*\.\d) s", person.text))
        clock = (await person.question()).clock
        await person.press("f5")
        await person.sees("Paused")
        used = clock.used
        await person.press("enter")
        assert (await person.question()).clock.used == used > 0
        await person.type("1+4")
        await person.sees("goes to you")

    assert run(script, "play", "--bots", "greedy", start=LAST_PIZZA).now.winners == [1]


def test_people_race_with_buzzers_and_one_who_fails_is_out(run, monkeypatch):
    monkeypatch.setitem(realtime.SLOWNESS, "greedy", 1000)
    monkeypatch.setattr(realtime, "WRITING_SECONDS", 0.05)
    monkeypatch.setattr(game_screen, "LATE_SECONDS", 1000)

    async def script(person):
        await person.click("Start the clock")
        await person.sees("Hit your key")
        await person.sees("N Nobody")
        await person.sees("0 pizzas left")
        faces = [spot.piece.words() for spot in person.screen.table.pieces if spot.piece.shape in ("card", "back")]
        assert sorted(faces) == ["1", "2", "4", "7", "?", "?"]
        await person.press("a")
        await person.sees("Time is up for Ada")
        monkeypatch.setattr(realtime, "WRITING_SECONDS", 1000)
        assert [option.answer for option in (await person.question()).options] == ["l", "n"]
        await person.press("a", "l")
        await person.sees("Bo: Make 5")
        await person.press("l")
        monkeypatch.setattr(game_screen, "LATE_SECONDS", 0)
        await person.type("al7-2")
        await person.sees("goes to Bo")

    record = run(script, "play", "--names", "Ada,Bo", "--bots", "greedy", start=LAST_PIZZA)
    assert record.texts == ["pass", "make 7-2"]


def test_masters_small_table_names_the_orders_and_the_cursor_spares_its_neighbour(run):
    async def script(person):
        await person.click("Play ")
        await person.sees("Lead any card")
        await person.press("up", "right", "right")
        text = await person.settled()
        assert all(word in text for word in ("small", "medium", "large"))
        assert re.search(r"┏\w{3}╔", text)

    run(script, "play", "master", "--bots", "easy")


def test_assist_keeps_the_table_beside_the_advice(run):
    async def script(person):
        for line in ("2", "1", "1 2 2 5 9 7 x", "2+3"):
            await person.type(line)
        await person.sees("#1 ")
        await person.sees("What is your move? (Enter:")
        assert "Pizza Basso" in person.text
        await person.type("7-2")
        await person.type("fix 1 3")
        await person.sees("Corrected")

    record = run(script, "assist", "basso")
    assert (record.texts[0], record.texts[-1]) == ("draw 3", "make 7-2")


def test_a_puzzle_is_solved_by_clicks_or_given_up(run, cli):
    arguments = ["puzzle", "towers", "--level", 1, "--count", 2, "--seed", 1]
    solution = cli(*arguments, "--json").json["puzzles"][0]["solution"]

    async def script(person):
        for move in solution:
            if (await person.question()).is_move:
                await person.move(move)
        await person.sees("Right!")
        await person.click("Next puzzle")
        await person.sees("Puzzle 2 of 2")
        await person.question()
        await person.press("f2")
        await person.sees("hint again for more")
        await person.question()
        await person.press("f4")
        await person.sees("One answer")

    assert "You solved 1 of 2" in run(script, *arguments)


def test_a_click_finds_a_table_that_appears_along_with_its_question(monkeypatch):
    """The table is first arranged before it has a size, and no frame is drawn unless the driver asks for it."""
    monkeypatch.setattr("textual.screen.UPDATE_PERIOD", 10_000)
    position, answer = load(LAST_PIZZA), Future()
    screen = game_screen.GameScreen(lambda: None, lambda: None)
    screen.latest_view = View(position, 0)

    async def script(person):
        screen.show(screen.latest_view)
        screen.ask(answer, Question("", is_move=True))
        await person.move("make 1+4")

    tui_driver.run_on_screen(monkeypatch, script)
    PizzaApp(lambda: screen).show()
    assert position.parse(answer.result(0)) == position.parse("make 1+4")


def test_the_driver_may_stop_while_the_session_still_asks(monkeypatch):
    screen, asked = game_screen.GameScreen(lambda: None, lambda: None), []

    def keep_asking():
        screen.ask(Future(), Question(""))
        asked.append(screen.answer)
        if len(asked) < 50:
            asyncio.get_running_loop().call_soon(app.call_on_ui_thread, keep_asking)

    async def script(person):
        keep_asking()

    tui_driver.run_on_screen(monkeypatch, script)
    (app := PizzaApp(lambda: screen)).show()
    assert asked and app.return_code == 0


def test_a_costly_position_is_played_again(run, tmp_path):
    (tmp_path / "thrown.json").write_text(json.dumps(THROWN))

    async def script(person):
        await person.type("pass")
        await person.sees("That lowers your chance to win")
        await person.type("3+7")
        await person.sees("Right! That is the best move")

    run(script, "review", tmp_path / "thrown.json", "--retry", *QUICK)


def test_practice_ends_with_the_clock(run):
    async def script(person):
        await person.click("Start the clock")
        await person.sees("Time is up!")

    assert "You made 0 pizzas" in run(script, "play", "--practice", "--clock", 0.05, "--seed", 1)


def test_a_resize_keeps_the_question_and_what_is_typed(run):
    async def script(person):
        await person.click("Play")
        await person.question()
        await person.press("p", "a")
        for size in [(120, 40), (30, 8), (80, 24)]:
            await person.pilot.resize_terminal(*size)
        await person.press("s", "s", "enter")
        await person.sees("You pass")

    run(script, "play", "basso")


def test_an_enter_meant_to_skip_ahead_does_not_close_the_result(run, monkeypatch):
    monkeypatch.setattr(dialogs, "IGNORE_ENTER_SECONDS", 1000)

    async def script(person):
        await person.play_out()
        await person.sees("▶Play again")
        result = person.screen.answer
        await person.press("enter")
        await person.settled()
        assert person.screen.answer is result

    run(script, "play", "--turns", "--bots", "easy", start=LAST_PIZZA)


def test_a_long_notice_keeps_its_button_in_the_smallest_window(cli, monkeypatch):
    async def script(person):
        await person.sees("Start the clock")
        assert not person.shows("next pizza.")
        await person.press("pagedown", "pagedown")
        await person.sees("next pizza.")
        await person.click("Start the clock")
        await person.sees("Hit your key!")

    tui_driver.run_on_screen(monkeypatch, script, size=(60, 16))
    assert cli("play", "party", "--names", "Ada,Bo", "--players", 2, "--jobs", 1).status == 0
