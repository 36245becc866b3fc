"""Measures pizzacli, and writes docs/figures.md and docs/checks.md from their templates and results.json.

    scripts/setup --dev
    PIZZACLI_RELEASE=path/to/the/last/release/bin/pizzacli .venv/bin/python benchmarks/figures.py [PATTERN...]

Run it on an otherwise idle machine. With no PATTERN, such as "odds.*", it measures all of docs/figures.md.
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
import reasons
import screen
import speed
import trust
from strength import Pairing

from pizzacli import registry
from pizzacli.cli.terminal.output import ENGINE

HERE = Path(__file__).parent
RESULTS = HERE / "results.json"
DOCS = HERE.parent / "docs"
# The players, the games against OpenSpiel, and those of `normal` against each simpler bot.
TABLES = {
    "party": (2, 60, 150),
    "basso": (2, 60, 100),
    "love": (2, 60, 200),
    "bellows": (2, 120, 400),
    "master": (4, 80, 120),
}
Measures = dict[str, Callable[[float], list[str]]]


def release(game: str, players: int, seconds: float) -> Pairing:
    return Pairing(game, f"mcts:time={seconds:g}", "release", players, 600, seconds)


def first(game: str, players: int, games: int, seconds: float, share: float = 1.0, **options: str) -> Pairing:
    """Against version 1.0. We get this share of its time."""
    return Pairing(game, f"mcts:time={seconds * share:g}", "first", players, games, seconds, options)


FIGURES: Measures = {
    "release.party": release("party", 2, 0.005),
    "release.basso": release("basso", 2, 0.005),
    "release.love": release("love", 2, 0.01),
    "release.bellows": release("bellows", 2, 0.01),
    "release.master": release("master", 4, 0.005),
    "start-up": footprint.start_up,
    "screen.first": screen.first_screen,
    "keys": screen.keys,
    "release.start-up": screen.other_commands,
    "memory": footprint.memory,
}
CHECKS: Measures = {
    "first.party": first("party", 2, 600, 0.005),
    "first.basso": first("basso", 2, 600, 0.005),
    "first.love": first("love", 2, 600, 0.02),
    "first.bellows": first("bellows", 2, 2000, 0.02),
    "first.master": first("master", 4, 1200, 0.01),
    "first.party.adding": first("party", 2, 600, 0.005, operators="+"),
    "first.party.printed": first("party", 2, 600, 0.005, way="printed"),
    "first.basso.adding": first("basso", 4, 600, 0.005, operators="+"),
    "first.basso.printed": first("basso", 2, 600, 0.005, way="printed"),
    "first.love.tenth": first("love", 2, 600, 0.02, 0.1),
    "first.love.four": first("love", 4, 600, 0.005),
    "first.bellows.tenth": first("bellows", 2, 600, 0.02, 0.1),
    "first.bellows.four": first("bellows", 4, 600, 0.005),
    "first.secret": first("bellows", 2, 600, 0.005, variant="secret"),
    "first.secret-race": first("bellows", 2, 600, 0.005, variant="secret-race"),
    "first.master.fifth": first("master", 4, 400, 0.01, 0.2),
    "house.party": functools.partial(speed.house_rules, "party"),
    "house.basso": functools.partial(speed.house_rules, "basso"),
    "blind-spots": trust.blind_spots,
    "hungry": trust.hungry,
    "engine": engine.growth,
}
for game, (players, peer, levels) in TABLES.items():
    FIGURES[f"openspiel.{game}"] = Pairing(game, "mcts:time=0.01", "OpenSpiel", players, peer, 0.01)
    FIGURES[f"speed.{game}"] = functools.partial(speed.against_openspiel, game)
    FIGURES[f"loss.{game}"] = functools.partial(trust.loss_in_a_second, game)
    FIGURES[f"calibration.{game}"] = functools.partial(calibration.against_games, game)
    CHECKS[f"greedy.{game}"] = Pairing(game, "normal", "greedy", min(players, 3), levels)
    CHECKS[f"normal.{game}"] = Pairing(game, "normal", "easy", min(players, 3), levels)
    CHECKS[f"odds.{game}"] = functools.partial(calibration.odds_against_best, game)
    CHECKS[f"reasons.{game}"] = functools.partial(reasons.explained, game)
for game in reasons.READ_GAMES:
    CHECKS[f"reads.{game}"] = functools.partial(reasons.reads_come_true, game)
MEASURES = FIGURES | CHECKS
PAGES = ("figures", "checks")


def results() -> dict[str, list[str]]:
    measured: dict[str, list[str]] = json.loads(RESULTS.read_text(encoding="utf-8"))
    return measured


def page(name: str) -> str:
    template = jinja2.Template(
        (HERE / f"{name}.template.md").read_text(encoding="utf-8"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    measured = results()
    return template.render(
        games=registry.GAMES,
        cells=lambda name: " | ".join(measured[name]) if name in measured else "not measured",
        house_rules=speed.HOUSE_RULES,
    )


@click.command()
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
def main(patterns: tuple[str, ...]) -> None:
    names = [name for pattern in patterns for name in fnmatch.filter(MEASURES, pattern)] if patterns else list(FIGURES)
    if ENGINE != "compiled":
        raise click.ClickException("the engine is interpreted; install it with a C compiler first")
    for rival in ("release", "first"):
        if f"PIZZACLI_{rival.upper()}" not in os.environ and any(name.startswith(rival) for name in names):
            raise click.ClickException(f"set PIZZACLI_{rival.upper()} to that version's pizzacli command")
    for name in names:
        cells = MEASURES[name](1.0)
        click.echo(f"{name}: {'; '.join(cells)}")
        RESULTS.write_text(
            json.dumps({**results(), name: cells}, indent=1, sort_keys=True, ensure_ascii=False) + "\n",
            encoding="utf-8",
        )
    for name in PAGES:
        (DOCS / f"{name}.md").write_text(page(name), encoding="utf-8")


if __name__ == "__main__":
    main()
