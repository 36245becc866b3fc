"""Measures pizzacli and rewrites docs/figures.md.

    .venv/bin/pip install ".[bench]"
    .venv/bin/python benchmarks/figures.py [SECTION...]

Run it on an otherwise idle machine. With no SECTION it measures everything.
"""

import functools
import os
import platform
import re
from collections.abc import Callable
from pathlib import Path

import calculations
import calibration
import click
import engine
import footprint
import planning
import reviewing
import speed
import strength

from pizzacli import registry
from pizzacli.cli.terminal.output import ENGINE

PAGE = Path(__file__).parent.parent / "docs" / "figures.md"

GAME_PARTS = {
    "ladder": strength.ladder,
    "tenfold": strength.tenfold,
    "peers": strength.peers,
    "calibration": calibration.section,
}
SECTIONS: dict[str, Callable[[], str]] = {
    "speed": speed.section,
    "footprint": footprint.section,
    "calculations": calculations.section,
    "planning": planning.section,
    "engine": engine.section,
    "review": reviewing.section,
    **{f"{name}-{game}": functools.partial(part, game) for game in registry.GAMES for name, part in GAME_PARTS.items()},
}


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = model[1] if model else platform.processor()
    return f"{os.cpu_count()} cores ({processor}), {platform.system()}, Python {platform.python_version()}"


@click.command()
@click.argument("names", metavar="[SECTION]...", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(names: tuple[str, ...]) -> None:
    if ENGINE != "compiled":
        raise click.ClickException("the engine is interpreted; install it with a C compiler first")
    for name in names or SECTIONS:
        text = f"{SECTIONS[name]().strip()}\n\nMeasured by `figures.py {name}` on {machine()}."
        click.echo(text + "\n")
        head, *parts = re.split(r"<!-- (\S+) -->\n", PAGE.read_text(encoding="utf-8"))
        sections = {**dict(zip(parts[::2], parts[1::2], strict=True)), name: text}
        body = [f"<!-- {key} -->\n{sections[key].strip()}" for key in SECTIONS if key in sections]
        PAGE.write_text("\n\n".join([head.strip(), *body]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
