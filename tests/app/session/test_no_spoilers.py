"""Tests that nothing on the screen gives away a calculation before the player asks for the answer or the last hint."""

import itertools
import json
import random
import re
from contextlib import suppress

import pytest
from helpers import load, new_position, refusal, sensible_move

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision, easiest_line
from pizzacli.app.loading import load_record
from pizzacli.app.puzzles.generate import puzzles
from pizzacli.app.review.report import review_text
from pizzacli.app.review.review import review_game
from pizzacli.app.session import puzzles as solving
from pizzacli.app.session import setup
from pizzacli.app.session.practice import practise
from pizzacli.app.session.ui import UI
from pizzacli.errors import InputError
from pizzacli.framework.selection import Selection, choices_of, scene_of

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]
SLIPS = ["what", "make", "move", "give", "99", "10*10+10", "move +1 +2 +3 +4 +5 +6 +7", "10 = 1+1", "x-x-x-x", "help"]


def sums_in(text, seen):
    """The legal sums that some stretch of the text spells. A pizza's name and a number alone are the task itself."""
    state, is_sum = seen.state, seen.game.tutorial.is_calculation
    text = " ".join(re.sub(r"\x1b\[\d+m", "", text).replace(seen.draw(colour=False), "").split())
    found = {
        move
        for move in itertools.islice(state.legal_moves(), 40)
        for spoken in [seen.spoken(move)]
        if any(words in text for words in (seen.game.explainer.instruction(state, move, seen.labels), f'"{spoken}"'))
        or re.search(rf"(Example:|like:?|%) {re.escape(spoken)}(?![-+*/\d])", text)
    }
    words = re.sub(r"(line up|way to make|your pizza|pizza is|the pizza) [\d+]+", "", text).split()
    stretches = {" ".join(words[at : at + size]).strip('.,:;"') for at in range(len(words)) for size in range(1, 8)}
    for stretch in stretches:
        if re.fullmatch(r"((make|move|give|bring) )?[-+(\[]?\d.*\D.*\d[)\]]?", stretch):
            with suppress(InputError):
                found.add(seen.parse_typed(stretch))
    return {move for move in found if is_sum(state, move)}


class Child(UI):
    """Slips and asks for help at each decision, reads all that it is shown, and then moves on."""

    def __init__(self, is_screen, decisions, has_hints=True, choose=None):
        self.is_full_screen, self.left, self.has_hints = is_screen, decisions, has_hints
        self.choose = choose or sensible_move
        self.texts, self.turn, self.told = [], None, 0
        self.planned_turn = None  # The last hint shows a plan for the whole turn, which then stays on the screen.

    def read(self, question):
        if not question.is_move:
            return "g" if any(option.answer == "g" for option in question.options) else ""
        self.texts += [question.task, f"like {question.example}"] if self.is_full_screen else []
        self.turn = self.turn or self._decide()
        if line := next(self.turn, None):
            return line
        self.turn, self.texts, self.left = None, [], self.left - 1
        if not self.left:
            raise EOFError
        return self.seen.format(self.choose(self.seen))

    def _decide(self):
        for slip in SLIPS:
            with suppress(InputError):
                self.seen.parse(slip)
                continue
            yield slip
        if self.is_full_screen and self.seen.game.has_long_turns and self.planned_turn == self.seen.state.clock():
            return
        while True:
            assert sums_in(" ".join(self.texts), self.seen) == set(), self.texts
            if not self.has_hints:
                return
            self.texts = []
            yield "hint"
            if not re.search(r"again\s+for\s+more", " ".join(self.texts)):
                self.planned_turn = self.seen.state.clock()
                self.told += bool(sums_in(" ".join(self.texts), self.seen))
                return

    def show(self, view):
        self.seen = view.position

    def say(self, text, tone="plain"):
        self.texts.append(text)

    def write(self, text):
        rows = re.sub(r"(?m)^[A-Z][a-z ]+: {3,}.*|Make \d+ from .*, or pass: .*", "", text)  # of a puzzle's table
        self.texts += [rows] * (not self.is_full_screen)

    def set_side_panel(self, *remarks):
        self.texts += [remark.text for remark in remarks] * self.is_full_screen

    def show_page(self, title, text):
        self.texts.append(text)

    def log(self, event): ...
    def warn(self, text): ...
    def hide_secrets(self): ...
    def progress(self, items, length, label): ...
    def print_on_exit(self, text, path=None): ...


both_fronts = pytest.mark.parametrize("is_screen", [False, True], ids=["lines", "screen"])


@both_fronts
@pytest.mark.parametrize("game", ["party", "basso", "bellows", "love"])
def test_nothing_in_a_game_solves_a_sum_before_the_last_hint(game, is_screen, tmp_path):
    told = 0
    for seed in range(4):
        child = Child(is_screen, decisions=8 if game == "love" else 4)
        wishes = setup.PlayConfig(
            game,
            bots=["greedy"],
            for_children=seed % 2 == 1,
            race=False,
            budget=Budget(30),
            seed=seed,
            save=str(tmp_path / f"{seed}.json"),
        )
        setup.start_session(child, wishes).run()
        told += child.told
    assert told  # so a sum that is shown would be noticed


@both_fronts
@pytest.mark.parametrize("kind", ["calculation", "towers", "exchange"])
def test_nothing_in_a_puzzle_solves_it_before_the_last_hint(kind, is_screen):
    for level in range(1, 6):
        child = Child(is_screen, decisions=1)
        solving.solve_all(child, itertools.islice(puzzles(kind, level, level + is_screen), 1), 1)
        assert child.told == 1


@both_fronts
def test_nothing_in_a_practice_solves_it(is_screen):
    child = Child(is_screen, decisions=12, has_hints=False)
    practise(child, new_position("party", None, {}, 1), 1000, 1)
    assert child.left == 0


def towers(**keys):
    return load(
        {"game": "bellows", "line": [2, 5], "pizzas": [[8], [1, 6], [3, 4], [2, 7]], "players": [{}, {}], **keys}
    )


def test_the_marks_on_the_towers_are_the_same_for_every_die():
    def marks(die, first):
        position = towers(die=die)
        picking = Selection(choices_of(position, scene_of(position, 0), with_slips=True))
        picking.pick(("tower", first))
        return set(picking.offers)

    assert all(marks(die, first) == marks(1, first) for die in (4, 10) for first in (2, 3, 10))


def start(tmp_path, game="basso", hand=(10, 3), pizza=(2, 5), **record):
    position = {"game": game, "pizza": pizza, "players": [{"name": "you", "hand": hand}, {"hand": [4, 4, 6]}]}
    (tmp_path / "g.json").write_text(json.dumps({"start": position, "moves": [], "bots": [None, "easy"], **record}))
    return ["play", "--resume", tmp_path / "g.json", *QUICK]


@pytest.mark.parametrize("game", ["party", "basso"])
def test_who_cannot_make_the_pizza_sees_the_table_and_passes_themselves(cli, tmp_path, game):
    before, after, *_ = cli(*start(tmp_path, game, hand=[1, 1]), stdin="pass\n").out.split("you>")
    assert ("holds 1 1" in before, "You pass" in before, "You pass" in after) == (True, False, True)


def test_a_hint_leads_to_the_easiest_of_the_moves_that_are_about_as_good():
    position = load({"game": "party", "pizza": [10], "players": [{"hand": [1, 3, 6, 7, 10]}, {}]})
    decision = Decision(position.seen_by(1), Budget(5000), 1, is_child=False)
    assert position.format(decision.advice.analysis.moves[0].move) != "make 10"
    assert position.format(decision.line[0][1]) == "make 10"
    assert position.format(easiest_line(decision.advice, 0.001)[0][1]) != "make 10"


def test_a_childs_right_sum_is_praised_and_never_marked_down(cli, tmp_path):
    """All three cards would have won the round."""
    play = [*start(tmp_path, hand=[7, 1, 1], pizza=[7], children=True), "--tutor"]
    data = json.loads((tmp_path / "g.json").read_text())
    data["start"]["options"] = {"way": "any", "operators": "+-"}
    (tmp_path / "g.json").write_text(json.dumps(data))
    out = cli(*play, stdin="rules\nhelp\nwhat\n7\nn\n").out
    assert re.search("Right!|Well done!|Good sum!|That is right!", out)
    assert not re.search(r"loses|\d[*/]\d", out)
    reviewed = cli("review", tmp_path / "g.json", *QUICK).out
    assert "You got 1 answer right" in reviewed  # A card alone is no sum, here as in `stats`.
    assert ("--retry" in reviewed, "blunder" in reviewed) == (False, False)
    assert 1 not in [each["number"] for each in cli("review", tmp_path / "g.json", *QUICK, "--json").json["decisions"]]


def test_a_child_is_told_the_rules_that_are_played(cli):
    out = cli("play", "bellows", "--preset", "children", "--seed", 3, stdin="rules\nquit\n").out
    assert (out.count("after 30 turns"), "monkey" in out.lower()) == (2, False)


def test_quit_at_the_tutors_question_quits(cli, tmp_path):
    out = cli(*start(tmp_path), "--tutor", "--sims", 300, stdin="pass\nquit\npass\n").out
    asked, rest = out.split("Take it back?")
    assert ("10-3" in asked, "you>" in rest) == (False, False)
    assert json.loads((tmp_path / "g.json").read_text())["moves"] == []


@pytest.mark.parametrize(
    ("text", "move"),
    [("2+3+x", "2+3+[4]"), ("x", "[9]"), ("3 x x", "3*[3]"), ("x+x", "[4]+[5]"), ("joker - 1 = 9", "[10]-1")],
)
def test_an_x_is_the_value_that_makes_the_sum_right(text, move):
    position = load({"game": "party", "pizza": [9], "players": [{"hand": [1, 2, 3, "x", "x"]}, {}]})
    assert position.parse(text) == position.parse(move)
    assert "no number from 1 to 10 in place of x makes it 9" in refusal(position.parse, "x-2").message


def test_an_x_keeps_to_bassos_count_of_different_numbers(cli):
    assert cli("check", "x+x", "--hand", "x,x", "--pizza", "8", "--way", "basso").status == 0
    assert cli("check", "x+x", "--hand", "x,x", "--pizza", "7", "--way", "basso").status == 1


@pytest.mark.parametrize(
    "text", ["ham shrimp", "ham - shrimp", "move ham and shrimp", "9 5", "bring ham, send the shrimp back", "+ham -5"]
)
def test_towers_are_moved_by_their_names(text):
    assert towers(die=4).format(towers(die=4).parse(text)) == "move +9 -5"


def test_the_board_game_reads_back_its_own_words_for_a_move():
    for die in random.Random(1).sample(range(1, 11), 4):
        position = towers(die=die)
        for move in position.state.legal_moves():
            assert position.parse(position.game.explainer.instruction(position.state, move, position.labels)) == move


def test_roll_goes_on_to_the_roll_or_says_what_the_die_shows():
    trading = towers(options={"slice_trade": True}, step="start", players=[{"box": [9]}, {}])
    assert trading.format(trading.parse("roll")) == "decline"
    assert "rolled already, and shows 4" in refusal(towers(die=4).parse, "roll").message


def test_the_review_after_a_childs_game_says_why_nothing_is_graded_and_names_no_flag(cli, tmp_path):
    cli(*start(tmp_path, hand=[7, 1, 1], pizza=[7], children=True), stdin="7\n")
    record = load_record(tmp_path / "g.json")
    graded = review_game(record, Budget(sims=10, jobs=1), 0)
    said = " ".join(review_text(graded, names_flags=False).split())
    assert "no decision to grade. A child's right sums are never graded" in said
    assert "--" not in said.replace("--sims", "").replace("--time", "")
