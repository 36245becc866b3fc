"""The arithmetic solver: beside plain enumeration, and on huge hands."""

import itertools
import random
import statistics
import sys
import time
from pathlib import Path

from common import BARE_CLICK, markdown, median_seconds, pizzacli

from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.app import make
from pizzacli.app.best import advise
from pizzacli.arithmetic.operators import BASIC
from pizzacli.arithmetic.recipe import ANY, Recipe
from pizzacli.arithmetic.ways import Ways
from pizzacli.games.toppings import DECK
from pizzacli.io.position import Position
from pizzacli.io.schema.toppings import write_cards

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from reference import arithmetic as plain

BIG_HAND = "1,1,1,2,2,2,3,3,4,4,5,5,6,7,8,9,10,x,x,x"


def against_enumeration(seed: int) -> list[str]:
    hand = sorted(random.Random(seed).sample(write_cards(DECK)[:-3], 7))
    question = make.Question.read(hand, [[2, 5]], None, {})
    plain.results.cache_clear()
    started = time.perf_counter()
    expected = len(plain.ways(hand, question.target))
    slow = time.perf_counter() - started
    times = []
    for _ in range(5):
        ways = Ways(Recipe(ANY, BASIC, False), question.hand, question.target, question.toppings)  # with empty caches
        started = time.perf_counter()
        texts = [way.text() for way in ways.with_calculations()]
        times.append(time.perf_counter() - started)
    if len(texts) != expected:
        raise AssertionError(f"{hand}: {len(texts)} ways, but enumeration finds {expected}")
    quick = statistics.median(times)
    return [" ".join(map(str, hand)), str(expected), f"{slow:.1f} s", f"{quick * 1000:.2f} ms", f"{slow / quick:,.0f}"]


def per_answer(answers: int) -> list[str]:
    started = time.perf_counter()
    ways = Ways(Recipe(ANY, BASIC, False), DECK, 7, 2).with_calculations()
    count = sum(bool(way.text()) for way in itertools.islice(ways, answers))
    return [f"{count:,}", f"{(time.perf_counter() - started) / count * 1e6:.1f} µs"]


def forty_cards() -> float:
    players = [{"hand": write_cards(DECK)[-40:]}, {"hand": 5}]
    position = Position.from_json({"game": "basso", "pizza": [1, 2, 3], "players": players})
    return advise(position, Budget(seconds=1.0, jobs=all_cores()), 1).analysis.seconds


def section() -> str:
    flags = ([], ["--json"])
    commands = [pizzacli("make", "--hand", BIG_HAND, "--pizza", "1,2,3,4", "--way", "basso", *more) for more in flags]
    bare, table, as_json = median_seconds([BARE_CLICK, *commands])
    return f"""
## Calculations

Every way to make 7 from a seven-card hand, each with its calculation, in a running process with empty caches.
Plain enumeration is the `Fraction` solver in `tests/reference`.

{markdown([against_enumeration(seed) for seed in range(2)], ["hand", "ways", "plain", "pizzacli", "ratio"])}

Listing the ways in a hand that holds the whole deck:

{markdown([per_answer(answers) for answers in (1_000, 10_000, 100_000)], ["answers", "time for each"])}

`make --hand {BIG_HAND} --pizza 1,2,3,4 --way basso`, from start to finish, takes
{table / bare:.1f} times as long as `python -c "import click"`, and {as_json / bare:.1f} times with `--json`.
`best --time 1` on a 40-card Basso hand searches for {forty_cards():.2f} s.
"""
