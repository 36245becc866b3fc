"""Measures pizzacli, and writes docs/figures.md from figures.template.md and results.json.

    scripts/setup --dev
    PIZZACLI_RELEASE=path/to/the/last/release/bin/pizzacli .venv/bin/python benchmarks/figures.py [PATTERN...]

Run it on an otherwise idle machine. With no PATTERN, such as "release.*", it measures everything.
"""

import fnmatch
import functools
import json
import os
from collections.abc import Callable
from pathlib import Path

import calibration
import click
import engine
import footprint
import jinja2
import speed
import trust
from strength import Pairing

from pizzacli import registry
from pizzacli.cli.terminal.output import ENGINE

HERE = Path(__file__).parent
RESULTS = HERE / "results.json"
PAGE = HERE.parent / "docs" / "figures.md"
SEARCH, EQUAL, TENTH = "mcts:sims=2000", "mcts:time=0.02", "mcts:time=0.002"
# The players, and the games against `greedy`, against OpenSpiel, and between the levels.
TABLES = {
    "party": (2, 400, 60, 150),
    "basso": (2, 200, 60, 100),
    "love": (2, 200, 60, 200),
    "bellows": (2, 600, 120, 400),
    "master": (4, 400, 80, 120),
}

MEASURES: dict[str, Callable[[float], list[str]]] = {
    "release.love": Pairing("love", EQUAL, "release", 2, 600, 0.02),
    "release.bellows": Pairing("bellows", EQUAL, "release", 2, 2000, 0.02),
    "release.love.tenth": Pairing("love", TENTH, "release", 2, 600, 0.02),
    "release.bellows.tenth": Pairing("bellows", TENTH, "release", 2, 600, 0.02),
    "release.love.four": Pairing("love", EQUAL, "release", 4, 600, 0.02),
    "release.bellows.four": Pairing("bellows", EQUAL, "release", 4, 600, 0.02),
    "release.secret": Pairing("bellows", EQUAL, "release", 2, 600, 0.02, {"variant": "secret"}),
    "release.secret-race": Pairing("bellows", EQUAL, "release", 2, 600, 0.02, {"variant": "secret-race"}),
    "margins.love": functools.partial(trust.margins, "love"),
    "margins.bellows": functools.partial(trust.margins, "bellows"),
    "blind-spots": trust.blind_spots,
    "hungry": trust.hungry,
    "start-up": footprint.start_up,
    "memory": footprint.memory,
    "engine": engine.growth,
}
for game, (players, greedy, peer, levels) in TABLES.items():
    MEASURES[f"greedy.{game}"] = Pairing(game, SEARCH, "greedy", players, greedy)
    MEASURES[f"openspiel.{game}"] = Pairing(game, "mcts:time=0.01", "OpenSpiel", players, peer, 0.01)
    MEASURES[f"expert.{game}"] = Pairing(game, "mcts:sims=1000", "normal", min(players, 3), levels)
    MEASURES[f"normal.{game}"] = Pairing(game, "normal", "easy", min(players, 3), levels)
    MEASURES[f"speed.{game}"] = functools.partial(speed.against_openspiel, game)
    MEASURES[f"calibration.{game}"] = functools.partial(calibration.gaps, game)


def results() -> dict[str, list[str]]:
    measured: dict[str, list[str]] = json.loads(RESULTS.read_text(encoding="utf-8"))
    return measured


def page() -> str:
    template = jinja2.Template(
        (HERE / "figures.template.md").read_text(encoding="utf-8"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    measured = results()
    return template.render(
        games=registry.GAMES,
        cells=lambda name: " | ".join(measured[name]) if name in measured else "not measured",
        has=lambda pattern: bool(fnmatch.filter(measured, pattern)),
        missing=sorted(set(MEASURES) - set(measured)),
    )


@click.command()
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
def main(patterns: tuple[str, ...]) -> None:
    names = [name for pattern in patterns or ["*"] for name in fnmatch.filter(MEASURES, pattern)]
    if ENGINE != "compiled":
        raise click.ClickException("the engine is interpreted; install it with a C compiler first")
    if "PIZZACLI_RELEASE" not in os.environ and any(name.startswith("release") for name in names):
        raise click.ClickException("set PIZZACLI_RELEASE to the pizzacli command of the last release")
    for name in names:
        cells = MEASURES[name](1.0)
        click.echo(f"{name}: {'; '.join(cells)}")
        RESULTS.write_text(
            json.dumps({**results(), name: cells}, indent=1, sort_keys=True, ensure_ascii=False) + "\n",
            encoding="utf-8",
        )
    PAGE.write_text(page(), encoding="utf-8")


if __name__ == "__main__":
    main()
