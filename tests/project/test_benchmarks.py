"""Every benchmark runs, at a tiny scale, and the pages of figures are what they wrote."""

import re

import commands
import figures
import fit_levels
import pytest
import trust
from helpers import program

from pizzacli import registry
from pizzacli.cli.main import COMMANDS

KINDS = {name.partition(".")[0]: name for name in figures.MEASURES if name != "hungry" and "master" not in name}
KINDS["release"] = "release.start-up"  # The other "release" benchmarks are matches, which "other" covers.


@pytest.mark.parametrize("name", KINDS.values())
def test_a_benchmark_runs(name, tmp_path, monkeypatch):
    release = program(tmp_path / "release", "from pizzacli.__main__ import start\nif __name__ == '__main__': start()")
    program(tmp_path / "python", "import subprocess, sys\nsubprocess.run([sys.executable, *sys.argv[1:]])")
    monkeypatch.setenv("PIZZACLI_RELEASE", str(release))
    scale = 0.05 if name.startswith(("speed", "reads")) else 0.002  # these need a playout and a read to count
    assert all(re.search("[0-9]", cell) for cell in figures.MEASURES[name](scale))


def test_the_advice_in_late_hungry_monkeys_loses_nothing():
    assert "0.00 ± 0.00 points" in trust.hungry(0.01, most_pizzas=4)[0]


def test_the_fit_of_the_levels_repeats_and_its_ratings_rise():
    game, plan = registry.game_named("bellows"), fit_levels.Plan()
    levels = fit_levels.fit_settings(game, plan, 1, 0.01)
    assert levels == fit_levels.fit_settings(game, plan, 1, 0.01)
    ratings = [level["rating"] for level in fit_levels.measure_ladder(game, plan, levels, 0.01)["levels"]]
    assert (len(ratings), ratings) == (6, sorted(set(ratings)))


def test_the_pages_show_the_results():
    for name in figures.PAGES:
        assert (figures.DOCS / f"{name}.md").read_text(encoding="utf-8") == figures.page(name)
    assert set(figures.results()) <= set(figures.MEASURES)


def test_every_command_is_timed():
    assert sorted(commands.CASES) == sorted(COMMANDS)


@pytest.mark.parametrize("name", sorted(set(commands.CASES) - {"explore"}))  # It needs a terminal.
def test_a_timed_command_accepts_its_input(cli, name, tmp_path):
    ways = commands.CASES[name].ways(commands.USUAL, tmp_path)
    result = cli(*ways.arguments, stdin=ways.typed)
    assert (result.status, bool(result.out)) == (0, True), result.err
