"""Measures pizzacli, and writes docs/figures.md and docs/checks.md from their templates and results.json.

    scripts/setup --dev
    .venv/bin/python benchmarks/figures.py [PATTERN...]

Run it on an otherwise idle machine. With no PATTERN, such as "odds.*", it measures all of docs/figures.md.

The measures in AGAINST_RELEASE compare this code with a release. They are for developers, so they are printed and not
stored. They run only if PIZZACLI_RELEASE names that release's pizzacli command. Leave PYTHONPATH unset, or the release
may import this code.

    PIZZACLI_RELEASE=path/to/bin/pizzacli .venv/bin/python benchmarks/figures.py "release.*" "other.*" "*-ratio.*"
"""

import fnmatch
import functools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import batches
import calibration
import click
import commands
import engine
import fit_levels
import footprint
import jinja2
import ratings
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
Measures = dict[str, Callable[[float], list[str]]]


class MatchSizes(NamedTuple):
    """Says how many games are played against each opponent."""

    release: int = 600
    release_seconds: float = 0.005  # The time for each move in the match against the last release.
    openspiel: int = 60
    greedy: int = 150


MATCH_SIZES = {  # A game that is not listed gets the defaults.
    "basso": MatchSizes(greedy=100),
    "love": MatchSizes(release=1000, release_seconds=0.02, greedy=200),
    "bellows": MatchSizes(release=1000, openspiel=120, greedy=400),
    "master": MatchSizes(release=2000, release_seconds=0.01, openspiel=80, greedy=120),
}


def release(game: str, players: int, games: int, seconds: float, **options: str) -> Pairing:
    return Pairing(game, f"mcts:time={seconds:g}", "release", players, games, seconds, options)


FIGURES: Measures = {
    "hungry": trust.hungry,
    "start-up": footprint.start_up,
    "screen.first": screen.first_screen,
    "keys": screen.keys,
    "memory": footprint.memory,
    "batch-cost": batches.cost,
    "batch-memory": batches.memory,
    **{f"commands.{name}": functools.partial(commands.times, name) for name in commands.CASES},
}
AGAINST_RELEASE: Measures = {
    "release.half-time": Pairing("bellows", "mcts:time=0.0025", "release", 2, 1000, 0.005),
    "release.start-up": screen.other_commands,
    "length.basso": functools.partial(length, registry.game_named("basso"), 3),
    "other.party.four": release("party", 4, 200, 0.005),
    "other.party.adding": release("party", 2, 200, 0.005, operators="+"),
    "other.party.printed": release("party", 2, 200, 0.005, way="printed"),
    "other.basso.four": release("basso", 4, 200, 0.005),
    "other.basso.adding": release("basso", 4, 200, 0.005, operators="+"),
    "other.basso.printed": release("basso", 2, 200, 0.005, way="printed"),
    "other.love.four": release("love", 4, 600, 0.02),
    "other.bellows.four": release("bellows", 4, 200, 0.005),
    "other.secret": release("bellows", 2, 200, 0.005, variant="secret"),
    "other.secret-race": release("bellows", 2, 200, 0.005, variant="secret-race"),
}
CHECKS: Measures = {
    "house.party": functools.partial(speed.house_rules, registry.game_named("party")),
    "house.basso": functools.partial(speed.house_rules, registry.game_named("basso")),
    "blind-spots": trust.blind_spots,
    "close": trust.close_moves,
    "engine": engine.growth,
    "saved-games": ratings.many_saved_games,
    **{f"ratings.{name}": functools.partial(ratings.simulated_players, name) for name in ratings.GAMES},
}
for game in registry.all_games():
    name, players, sizes = game.name, game.usual_players, MATCH_SIZES.get(game.name, MatchSizes())
    few_players = max(game.players[0], min(players, 3))
    AGAINST_RELEASE[f"release.{name}"] = release(name, players, sizes.release, sizes.release_seconds)
    AGAINST_RELEASE[f"speed-ratio.{name}"] = functools.partial(speed.against_release, game)
    AGAINST_RELEASE[f"steps-ratio.{name}"] = functools.partial(stepping.against_release, name)
    FIGURES[f"openspiel.{name}"] = Pairing(name, "mcts:time=0.01", "OpenSpiel", players, sizes.openspiel, 0.01)
    FIGURES[f"speed.{name}"] = functools.partial(speed.in_a_second, game)
    FIGURES[f"steps.{name}"] = functools.partial(stepping.against_openspiel, name)
    FIGURES[f"loss.{name}"] = functools.partial(trust.loss_in_a_second, game)
    FIGURES[f"calibration.{name}"] = functools.partial(calibration.against_games, game)
    FIGURES[f"greedy.{name}"] = Pairing(name, "normal", "greedy", few_players, sizes.greedy)
    CHECKS[f"odds.{name}"] = functools.partial(calibration.odds_against_best, game)
    CHECKS[f"reasons.{name}"] = functools.partial(reasons.explained, game)
for name in reasons.READ_GAMES:
    CHECKS[f"reads.{name}"] = functools.partial(reasons.reads_come_true, name)
for deck in calibration.DECKS:
    CHECKS[f"deck.{deck}"] = functools.partial(calibration.with_deck, deck)
MEASURES = FIGURES | CHECKS | AGAINST_RELEASE
PAGES = ("figures", "checks")


def results() -> dict[str, list[str]]:
    measured: dict[str, list[str]] = json.loads(RESULTS.read_text(encoding="utf-8"))
    return measured


def page(name: str) -> str:
    """Renders one page from its template and the stored results."""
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
        decks=calibration.DECKS,
        levels=fit_levels.measured,
        peer_of=stepping.peer_of,
        rated_games=ratings.GAMES,
        read_games=reasons.READ_GAMES,
        tips=lambda game: registry.game_named(game).tips.measures,
        commands=commands.CASES,
        command_sims=commands.SIMS,
        house_rules=speed.HOUSE_RULES,
        table_sizes=lambda game: speed.table_sizes(registry.game_named(game)),
    )


@click.command()
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
def main(patterns: tuple[str, ...]) -> None:
    names = [name for pattern in patterns for name in fnmatch.filter(MEASURES, pattern)] if patterns else list(FIGURES)
    if ENGINE != "compiled":
        raise click.ClickException("the engine is interpreted; install it with a C compiler first")
    if "PIZZACLI_RELEASE" not in os.environ:
        if names and all(name in AGAINST_RELEASE for name in names):
            raise click.ClickException("set PIZZACLI_RELEASE to the last release's pizzacli command")
        names = [name for name in names if name not in AGAINST_RELEASE]
    for name in names:
        cells = MEASURES[name](1.0)
        click.echo(f"{name}: {'; '.join(cells)}")
        if name in AGAINST_RELEASE:
            continue
        RESULTS.write_text(
            json.dumps({**results(), name: cells}, indent=1, sort_keys=True, ensure_ascii=False) + "\n",
            encoding="utf-8",
        )
    for name in PAGES:
        (DOCS / f"{name}.md").write_text(page(name), encoding="utf-8")


if __name__ == "__main__":
    main()
