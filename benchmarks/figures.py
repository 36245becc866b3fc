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
import stepping
import trust
from strength import Pairing, length

from pizzacli import registry
from pizzacli.cli.output import ENGINE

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


def release(game: str, players: int, games: int, seconds: float, **options: str) -> Pairing:
    return Pairing(game, f"mcts:time={seconds:g}", "release", players, games, seconds, options)


FIGURES: Measures = {
    "release.party": release("party", 2, 600, 0.005),
    "release.basso": release("basso", 2, 600, 0.005),
    "release.love": release("love", 2, 1000, 0.02),
    "release.bellows": release("bellows", 2, 1000, 0.005),
    "release.master": release("master", 4, 2000, 0.01),
    "release.half-time": Pairing("bellows", "mcts:time=0.0025", "release", 2, 1000, 0.005),
    "start-up": footprint.start_up,
    "screen.first": screen.first_screen,
    "keys": screen.keys,
    "release.start-up": screen.other_commands,
    "memory": footprint.memory,
}
OTHER_TABLES = {
    "other.party.four": release("party", 4, 200, 0.005),
    "other.party.adding": release("party", 2, 200, 0.005, operators="+"),
    "other.party.printed": release("party", 2, 200, 0.005, way="printed"),
    "other.basso.four": release("basso", 4, 200, 0.005),
    "other.basso.adding": release("basso", 4, 200, 0.005, operators="+"),
    "other.basso.printed": release("basso", 2, 200, 0.005, way="printed"),
    "other.love.four": release("love", 4, 200, 0.005),
    "other.bellows.four": release("bellows", 4, 200, 0.005),
    "other.secret": release("bellows", 2, 200, 0.005, variant="secret"),
    "other.secret-race": release("bellows", 2, 200, 0.005, variant="secret-race"),
}
CHECKS: Measures = {
    **OTHER_TABLES,
    "length.basso": functools.partial(length, "basso", 3),
    "house.party": functools.partial(speed.house_rules, "party"),
    "house.basso": functools.partial(speed.house_rules, "basso"),
    "blind-spots": trust.blind_spots,
    "close": trust.close_moves,
    "hungry": trust.hungry,
    "engine": engine.growth,
}
for game, (players, peer, levels) in TABLES.items():
    FIGURES[f"openspiel.{game}"] = Pairing(game, "mcts:time=0.01", "OpenSpiel", players, peer, 0.01)
    FIGURES[f"speed.{game}"] = functools.partial(speed.against_others, game)
    FIGURES[f"steps.{game}"] = functools.partial(stepping.beside_others, game)
    FIGURES[f"loss.{game}"] = functools.partial(trust.loss_in_a_second, game)
    FIGURES[f"calibration.{game}"] = functools.partial(calibration.against_games, game)
    CHECKS[f"greedy.{game}"] = Pairing(game, "normal", "greedy", min(players, 3), levels)
    CHECKS[f"normal.{game}"] = Pairing(game, "normal", "easy", min(players, 3), levels)
    CHECKS[f"odds.{game}"] = functools.partial(calibration.odds_against_best, game)
    CHECKS[f"reasons.{game}"] = functools.partial(reasons.explained, game)
for game in reasons.READ_GAMES:
    CHECKS[f"reads.{game}"] = functools.partial(reasons.reads_come_true, game)
for deck in calibration.DECKS:
    CHECKS[f"deck.{deck}"] = functools.partial(calibration.with_deck, deck)
MEASURES = FIGURES | CHECKS
NEED_THE_RELEASE = ("release", "other", "length", "speed", "steps")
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
        pairings=MEASURES,
        other_tables=OTHER_TABLES,
        decks=calibration.DECKS,
        peers=stepping.PEERS,
        tips=lambda game: registry.spec(game).tips().measures,
        house_rules=speed.HOUSE_RULES,
    )


@click.command()
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
def main(patterns: tuple[str, ...]) -> None:
    names = [name for pattern in patterns for name in fnmatch.filter(MEASURES, pattern)] if patterns else list(FIGURES)
    if ENGINE != "compiled":
        raise click.ClickException("the engine is interpreted; install it with a C compiler first")
    if "PIZZACLI_RELEASE" not in os.environ and any(name.startswith(NEED_THE_RELEASE) for name in names):
        raise click.ClickException("set PIZZACLI_RELEASE to the last release's pizzacli command")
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
