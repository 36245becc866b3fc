"""Tries every engine query and every command on positions from random games, at tables of every kind.

Most faults lie between two features that each have a test, so this mixes them. A fault is an internal error, a refusal
of what must be answered, a printed move that `apply` refuses, or a puzzle that refuses its own answer. Every built-in
bot, the tips, the hints and the review's lessons are tried at each kind of decision, and whole games are reviewed. No
wording is compared. `test_sweep.py` runs a short sweep; for a long one, run this file.
"""

import contextlib
import io
import itertools
import json
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from dataclasses import replace
from pathlib import Path
from unittest import mock

import click
from helpers import game_of, load, new_match, new_table, random_game
from tables import ALL_TABLES, FEW_PIZZAS, KNOWN_GAMES

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.bots import named_bot
from pizzacli.app.arena.built_in import LEVELS as BOTS
from pizzacli.app.arena.match import record_of
from pizzacli.app.engine.server import answer_line
from pizzacli.app.loading import read_record
from pizzacli.app.puzzles.generate import kinds, puzzles
from pizzacli.app.review.report import review_page, review_text
from pizzacli.app.review.review import Review, judge_move
from pizzacli.cli import main
from pizzacli.core.seeds import stream
from pizzacli.core.state import PUBLIC, only_move
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import LEVELS
from pizzacli.framework.record import Record
from pizzacli.io.schema.table_fields import Scope
from pizzacli.registry import game_named

MOST_STEPS = 1_200  # of a game, since under some house rules it hardly ends
REVIEWED_STEPS = 8
MOST_TIPS_MOVES = 200  # at one decision, since a huge hand has millions
# The values to try, for the options whose schema does not list them.
VALUES = {
    "operators": ["+-", "+*", "*/", "+- ^", "all"],
    "rounds_to_win": [1, 2],
    "target": [1, 30],
    "max_exchanges": [0, 1, 3],
    "pizzas_each": [1, 4],
    "max_turns": [3, 60],
    "pizzas": ["small", FEW_PIZZAS],
    "monkey_cards": [[4, 15, 27]],
    "hand_size": [8, 9, 10],
    "rounds": [1, 7],
    "kinds": ["ham,blue cheese,onion,jalapeño,basil"],
    "order_deck": [[["olive", "pepper", "pineapple", "mushroom", "salami"][:size] for size in (3, 4, 5)] * 5],
}


def choices(game):
    """The table sizes, and each option's values. None leaves an option out."""
    schema = game_named(game).files.model.model_json_schema()
    options = schema["$defs"][schema["properties"]["options"]["$ref"].rpartition("/")[2]]["properties"]
    found = {"players": list(game_named(game).players)}
    for name, option in options.items():
        is_switch = {"type": "boolean"} in option.get("anyOf", [{"type": option.get("type")}])
        found[name] = [None, *option.get("enum", []), *([True, False] if is_switch else [])]
        if game in KNOWN_GAMES:
            found[name] += VALUES.get(name, [])
            assert len(found[name]) > 1, f"add values of the option {name} to VALUES"
        else:
            found[name] += _small_numbers(option)
    return found


def _small_numbers(option):
    """Returns the two least values that an option's schema allows, if it is a number. A large one may never end."""
    forms = [form for form in option.get("anyOf", [option]) if "minimum" in form]
    return [
        value
        for form in forms
        for value in (form["minimum"], form["minimum"] + 1)
        if value <= form.get("maximum", value)
    ]


def tables(game, seed):
    """A few random tables that between them have every size, and every value of every option."""
    rng, values = random.Random(seed), choices(game)
    missing = {name: list(each) for name, each in values.items()}
    for _ in range(10_000):
        if not any(missing.values()):
            return
        chosen = {
            name: rng.choice(missing[name] if missing[name] and rng.random() < 0.8 else values[name]) for name in values
        }
        options = {name: value for name, value in chosen.items() if name != "players" and value is not None}
        with contextlib.suppress(InputError):
            new_table(game, chosen["players"], options)
            if any(value in missing[name] for name, value in chosen.items()):
                missing = {name: [value for value in left if value != chosen[name]] for name, left in missing.items()}
                yield game, chosen["players"], options
    raise AssertionError(f"no table of {game} takes {missing}")


class Sweep:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.faults = []
        self.tried = Counter()  # commands and queries
        self.steps = Counter()  # the kinds of step that were visited
        self.decisions = set()  # the tables and kinds of decision at which the bots and hints were tried

    def fault(self, what, cause, data=None):
        self.faults.append(f"{what}\n{cause}\n{'' if data is None else json.dumps(data)}")

    @contextlib.contextmanager
    def trying(self, what, position):
        """Notes any exception inside as a fault."""
        self.tried[what] += 1
        try:
            yield
        except Exception:
            self.fault(what, traceback.format_exc(), position.to_json())

    def command(self, *arguments, typed="", must=True, about=None):
        """Its output, or None if it refused."""
        arguments = [str(argument) for argument in arguments]
        self.tried[arguments[0]] += 1
        streams = [io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True) for text in (typed, "", "")]
        try:
            with mock.patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]):
                main.main(arguments)
        except SystemExit as stop:
            out, err = (stream.buffer.getvalue().decode() for stream in streams[1:])
            if stop.code in (0, 1):
                return out
            if must or stop.code != 2 or "internal error" in err:
                self.fault(arguments, err, about)
        except Exception:
            self.fault(arguments, traceback.format_exc(), about)
        return None

    def check_moves(self, source, position, moves, **keys):
        query = {"command": "apply", "position": position, "moves": moves, "seed": 1, **keys}
        if error := json.loads(answer_line(json.dumps(query))).get("error"):
            self.fault(f"apply refuses what {source} printed", error, query)

    def advice(self, table, seed, by_size=False):
        """Tries the tips at every decision of two games, and all other help at each kind of decision.

        One game is random, and one is between bots, since random play seldom gets as far as a gift in Pizza Love.
        A kind is tried once for each table, or `by_size` once for each table size, beyond a table's first decision.
        """
        rng = random.Random(seed)
        record = _game_of_bots(table, seed, ["greedy"] * table[1])
        steps = [
            *itertools.islice(random_game(*table, seed), MOST_STEPS),
            *zip(record.positions, record.moves, strict=False),
        ]
        choices = [(position, move) for position, move in steps if position.seat and only_move(position.state) is None]
        for number, (position, move) in enumerate(rng.sample(choices, len(choices))):
            self._tips(position)
            kind = (repr(table[:2] if by_size else table), _kind_of_step(position, move))
            if number == 0 or kind not in self.decisions:
                self.decisions.add(kind)
                self._bots(position, seed)
                self._hints(position, seed)
                self._lesson(position, move, seed)

    def _tips(self, position):
        """Each tip is asked by itself, since an earlier one often settles the choice and hides it."""
        view = position.state.view(position.state.current_player())
        moves = list(itertools.islice(view.legal_moves(), MOST_TIPS_MOVES))
        for tip in game_of(view).tips.candidates:
            with self.trying(f"the tip {tip.name}", position):
                assert set(tip.narrow(view, moves)) <= set(moves)

    def _bots(self, position, seed):
        for name in BOTS:
            with self.trying(f"the bot {name}", position):
                view = position.state.view(position.state.current_player())
                move = named_bot(game_of(view), name, Budget(10)).choose(view, stream(seed))
                assert not position.state.why_illegal(move), position.state.why_illegal(move)

    def _hints(self, position, seed):
        """The person to move asks for hint after hint, and then plays a move before the tutor."""
        path = self.folder / "position.json"
        path.write_text(json.dumps(position.to_json()))
        bots = ",".join(["random"] * (position.state.players - 1))
        arguments = ["--from", path, "--bots", bots, "--tutor", "--sims", 10, "--jobs", 1, "--seed", seed]
        self.tried["hints"] += 1
        self.command("play", *arguments, typed="hint\n" * 5 + "moves\n#1\n", about=position.to_json())

    def _lesson(self, position, move, seed):
        """A review explains only its costliest moves, so this one is made out to be a blunder."""
        with self.trying("a review's lesson", position):
            record = Record([position], [None] * position.state.players)
            record.add(move)
            judged = judge_move(position, move, Budget(10), seed)
            review = Review(record, {0: replace(judged, grade=replace(judged.grade, best_win=1.0, win=0.0, noise=0.0))})
            assert review.costliest() == [0]
            review_text(review, lists_all=True)
            review_page(review)

    def whole_review(self, table, seed):
        """Reviews a game between weak bots from its first move to its last, as text and as a page."""
        names = random.Random(seed).choices(["greedy", "easy", "tips"], k=table[1])
        path, page = self.folder / "whole.json", self.folder / "whole.html"
        with self.trying("a whole review", Position.of(game_named(table[0]), new_table(*table))):
            record = _game_of_bots(table, seed, names)
            path.write_text(record.to_text())
            page.unlink(missing_ok=True)
            quick = ["--sims", 2, "--jobs", 1, "--seed", seed]
            if self.command("review", path, "--all", "--open", "--html", page, *quick, about=record.to_json()):
                assert "</html>" in page.read_text(encoding="utf-8")

    def table(self, table, seed, count, most_views=4):
        """A random game, of which `count` steps are visited: the kinds that were seen least so far."""
        rng = random.Random(seed)
        game = list(itertools.islice(random_game(*table, seed), MOST_STEPS))
        kinds = [(table[0], _kind_of_step(*step)) for step in game]
        places, queries = rng.sample(range(len(game)), len(game)), []
        for _ in range(min(count, len(game))):
            place = min(places, key=lambda place: self.steps[kinds[place]])
            places.remove(place)
            self.steps[kinds[place]] += 1
            views = _views(*game[place], rng)
            views = rng.sample(views, min(most_views, len(views)))
            queries += [query for view in views for query in _position_queries(view, rng)]
            self._position_commands(rng.choice(views), rng)
        first = rng.randrange(len(game))
        record = Record([game[first][0]], [None] * table[1])
        for _, move in game[first : first + REVIEWED_STEPS]:
            if move is not None:
                record.add(move)
        queries += _table_queries(table, record, rng)
        self._engine(rng.sample(queries, len(queries)), seed)
        self._table_commands(table, record, rng)

    def _engine(self, queries, seed):
        """One engine answers them all. Each comes with whether it must be answered."""
        lines = [json.dumps({"id": number, "seed": seed, **query}) for number, (query, _) in enumerate(queries)]
        printed = self.command("engine", "--jobs", 1, typed="\n".join(lines)) or ""
        answers = [json.loads(line) for line in printed.splitlines()]
        if [answer["id"] for answer in answers] != list(range(len(queries))):
            self.fault("engine", "the answers do not match the queries", lines)
        for (query, must), answer in zip(queries, answers, strict=False):
            self.tried[f"query {query['command']}"] += 1
            if "error" not in answer:
                self._check_answer(query, answer)
            elif must or answer["error"].startswith("internal error"):
                self.fault(f"the query {query['command']}", answer["error"], {"seed": seed, **query})

    def _check_answer(self, query, answer):
        command, position = query["command"], query.get("position")
        if command == "best":
            seen = position if query["open"] else load(position).seen_by(answer["seat"]).to_json()
            for move in answer["moves"]:
                self.check_moves("best", position, [move["move"]])
                self.check_moves("best, as a line,", seen, move["line"], no_chance=True)
            for roll in answer.get("rolls", []):
                self.check_moves("best, for a roll,", _rolled(position, roll["die"]), [roll["best"]])
        elif command == "plan":
            self.check_moves("plan", position, answer["moves"])
        elif command == "moves":
            for move in answer["moves"]:
                self.check_moves("moves", position, [move])
        elif command == "review":
            positions = read_record(query["record"]).positions
            for decision in answer["decisions"]:
                self.check_moves("review", positions[decision["number"] - 1].to_json(), [decision["best"]])
        elif command in ("new", "apply"):
            self.check_moves(command, answer.get("position") or {key: answer[key] for key in answer if key != "id"}, [])
        elif command == "make":
            for way in answer["ways"]:
                check = {**query, "command": "check", "calculation": way["calculation"], "limit": None}
                checked = json.loads(answer_line(json.dumps({key: each for key, each in check.items() if each})))
                if not checked.get("ok"):
                    self.fault("check refuses what make printed", checked, check)

    def _position_commands(self, position, rng):
        data, path = position.to_json(), self.folder / "position.json"
        path.write_text(json.dumps(data))
        seed = ["--seed", rng.randrange(1000)]
        quick, game = ["--sims", 20, "--jobs", 1, *seed], data["game"]
        bots = rng.choices(BOTS, k=position.state.players)
        typed = "\n".join(rng.sample(["hint\n#1", "moves\n#1", "undo", "redo", "table", "unseen", "help", "?"], 8))
        for must, *arguments in [
            (True, "show", path),
            (True, "moves", path),
            (True, "apply", path, *itertools.islice(position.moves(), 1), *seed),
            (True, "odds", path, "--sims", 20, *seed),
            (_can_be_advised(position), "best", path, *quick),
            (False, "plan", path, "--time", 0.1),
            (False, "play", "--from", path, "--bots", ",".join(bots[1:]), *quick),
            (False, "assist", "--from", path, *quick),
            (False, "explore", path),
            (False, "match", game, *bots, "--from", path, "--games", 1, "--max-moves", 6, *quick),
        ]:
            self.command(*arguments, typed=typed, must=must, about=data)

    def _table_commands(self, table, record, rng):
        game, players, options = table
        rules = [
            f"--option={key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in options.items()
        ]
        path, page = self.folder / "record.json", self.folder / "page.html"
        path.write_text(record.to_text())
        seed = ["--seed", rng.randrange(1000)]
        quick = ["--sims", 10, "--jobs", 1, *seed]
        described = [game, *rules, *_table_flags(table, rng)]
        for must, *arguments in [
            (True, "new", game, "--players", players, *rules, *seed),
            (True, "review", path, "--all", "--html", page, *quick),
            (True, "review", path, "--retry", *quick),
            (True, "games", "--folder", self.folder),
            (True, "stats", "--folder", self.folder),
            (True, "rules", game),
            (game in KNOWN_GAMES or bool(game_named(game).tips.tips), "tips", game),
            (False, "play", "--resume", path, *quick),
            (False, "best", *described, *quick),
            (False, "odds", *described, "--sims", 10, *seed),
            (False, "plan", *described, "--time", 0.1),
        ]:
            self.command(*arguments, typed="moves\n#1\n", must=must, about=record.to_json())

    def other_commands(self, game, seed):
        """Those that depend on no position."""
        hand = ["--hand", ",".join(map(str, random.Random(seed).sample(range(1, 11), 4))), "--pizza", "2,3"]
        self.command("tournament", game, "greedy", "easy", "--games", 2, "--jobs", 1, "--seed", seed)
        self.command("puzzle", "calculation", "--count", 1, "--seed", seed)
        for arguments in (
            ["make", *hand],
            ["check", "2+3", *hand],
            ["schema"],
            ["examples", game] if game in KNOWN_GAMES else ["examples"],
        ):
            self.command(*arguments)

    def puzzles(self, kind, level, seed, count):
        for number, puzzle in enumerate(itertools.islice(puzzles(kind, level, seed), count), 1):
            data = puzzle.to_json()
            self.tried["a puzzle's answer"] += 1
            self.check_moves("puzzle", data["position"], data["solution"])
            if not _takes_its_answer(puzzle, data["solution"]):
                self.fault(f"puzzle {kind} --level {level} --seed {seed}", f"number {number} refuses its answer", data)


def _game_of_bots(table, seed, names):
    match = new_match(new_table(*table), names, seed, max_moves=MOST_STEPS)
    return record_of(game_named(table[0]), match.play_game(0), names)


def _kind_of_step(position, move):
    """Such as the choice on one monkey card, or a draw."""
    data = position.to_json()
    return data.get("step"), data.get("monkey"), None if move is None else position.format(move).split()[0]


def _views(position, move, rng):
    """Whole, as the mover sees it, and as another seat or an onlooker does, also after the move."""
    mover = position.state.to_move
    other = rng.choice([PUBLIC, *(seat for seat in range(position.state.players) if seat != mover)])
    views = [position, position.seen_by(mover + 1), position.seen_by(None if other == PUBLIC else other + 1)]
    return views if move is None else [*views, views[-1].after(position.state.observed_move(move, other))]


def _rolled(position, die):
    """Advice before a roll takes the others to decline their cards, as a position with a die and no step does."""
    return {**{key: value for key, value in position.items() if key != "step"}, "die": die}


def _table_flags(table, rng):
    """The needed flags and a few others, with their examples. A second seat gets the first item of the example."""
    state = new_table(*table)
    for each in game_named(table[0]).table_fields:
        if each.applies(state) and (each.is_needed or rng.random() < 0.15):
            yield f"--{each.flag}={each.example}" if each.example else f"--{each.flag}"
            if each.scope is Scope.EACH:
                yield f"--{each.flag}={each.example.partition(',')[0]}"


def _can_be_advised(position):
    return position.seat is not None and not position.missing_cards(position.seat - 1)


def _position_queries(position, rng):
    first = list(itertools.islice(position.moves(), 20))
    move = rng.sample(first, min(1, len(first)))
    study = move if position.seat and rng.random() < 0.3 else []
    queries = [
        (
            {"command": "best", "sims": 20, "top": 4, "move": study, "open": rng.random() < 0.2},
            _can_be_advised(position),
        ),
        ({"command": "odds", "sims": 20, "seat": rng.choice([None, 1, position.state.players])}, True),
        ({"command": "plan", "time": 0.1}, False),
        ({"command": "moves", "limit": 6}, True),
        ({"command": "apply", "moves": move, "no_chance": rng.random() < 0.5}, True),
    ]
    return [({**query, "position": position.to_json()}, must) for query, must in queries]


def _table_queries(table, record, rng):
    game, players, options = table
    hand = {"hand": [*rng.sample(range(1, 11), 3), rng.choice([1, "x"])], "pizza": rng.choice([[7], [2, 3], [1, 2, 7]])}
    hand |= {key: options[key] for key in ("way", "operators") if key in options}
    return [
        ({"command": "new", "game": game, "players": players, "options": options}, True),
        ({"command": "review", "record": record.to_json(), "sims": 10}, True),
        ({"command": "make", **hand, "limit": 3, "time": 0.1}, True),
        ({"command": "check", **hand, "calculation": "2+3"}, True),
        ({"command": "cancel", "target": "nothing"}, True),
    ]


def _takes_its_answer(puzzle, solution):
    """The solver's own moves are typed, and the puzzle answers for the rival."""
    now = puzzle.position
    for text, (state, _) in zip(solution, puzzle.line, strict=True):
        if state.current_player() == puzzle.position.state.current_player():
            try:
                move = now.parse(text)
            except InputError:
                return False
            if (verdict := puzzle.judge(now, move)) is not None:
                return verdict
            now = now.after(move)
            while puzzle.reply and now.seat != puzzle.position.seat:
                now = now.after(puzzle.reply(now))
    return False


def _endless_tables(seed):
    """Each with a seed of its own. They are shuffled, so that a short run meets all the games."""
    rng = random.Random(seed)
    while True:
        batch = [*ALL_TABLES, *(table for game in registry.GAMES for table in tables(game, rng.random()))]
        yield from ((rng.randrange(10**6), table) for table in rng.sample(batch, len(batch)))


@click.command()
@click.option("--minutes", default=10.0, help="Of processor time, after which no new table is begun.")
@click.option("--seed", default=100, help="Settles the tables, the games and the order.")
@click.option("--steps", default=12, help="How many steps of each game to visit.")
def long_sweep(minutes, seed, steps):
    """Prints each fault as it is found, with the input that shows it."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HOME"] = os.environ["XDG_DATA_HOME"] = folder
        sweep, told = Sweep(folder), 0
        puzzle_kinds = itertools.cycle(itertools.product(range(1, LEVELS + 1), kinds()))
        for table_seed, table in _endless_tables(seed):
            if time.process_time() > 60 * minutes:
                break
            level, kind = next(puzzle_kinds)
            sweep.table(table, table_seed, steps)
            sweep.advice(table, table_seed)
            sweep.whole_review(table, table_seed)
            sweep.other_commands(table[0], table_seed)
            sweep.puzzles(kind, level, table_seed, 1 if kind == "move" else 10)
            for fault in sweep.faults[told:]:
                click.echo(f"FAULT at {table}, seed {table_seed}: {fault}\n")
            told = len(sweep.faults)
    click.echo(f"Tried: {dict(sweep.tried)}\n{len(sweep.steps)} kinds of step; {told} faults.")
    sys.exit(bool(told))


if __name__ == "__main__":
    long_sweep()
