"""The manual stays true: its commands run, its links lead somewhere, and it names every field."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from helpers import PIZZACLI, ROOT, example, unix_only

from pizzacli.app.json_schema import json_schema

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


# Each command, and the output shown under it.
COMMANDS = [
    found
    for page in PAGES
    for found in re.findall(r"^(?:\$ |(?=scripts/run))(.*)\n((?:(?!\$ |```|scripts/).*\n)*)", text_of(page), re.M)
]


def without_times(text):
    return " ".join(re.sub(r"in [\d.]+ s\b", "", text).split())


@unix_only
@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_in_the_manual_runs_and_prints_what_is_shown(command, shown, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = f'pizzacli() {{ {shlex.join(PIZZACLI)} "$@"; }}; python() {{ {shlex.quote(sys.executable)} "$@"; }}; '
    script += command.replace("scripts/run", "pizzacli")
    typed = "".join(f"{line}\n" for line in re.findall(r"^you> (.*)", shown, re.M))
    run = subprocess.run(
        ["bash", "-o", "pipefail", "-c", script], cwd=tmp_path, input=typed, capture_output=True, text=True
    )
    assert (run.returncode, bool(run.stdout)) == (0, True), run.stderr
    assert without_times(shown.removesuffix("...\n")) in without_times(run.stdout)


def test_the_answer_in_the_readme_is_one_that_a_tested_command_prints():
    [answer] = re.findall(r"^```text\n(.*?)^```", text_of(ROOT / "README.md"), re.M | re.S)
    assert answer in [shown for _, shown in COMMANDS]


def test_the_python_in_the_manual_runs():
    [code] = re.findall(r"^```python\n(.*?)^```", text_of(ROOT / "docs" / "scripting.md"), re.M | re.S)
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_field_is_in_the_manual():
    manual = "".join(text_of(page) for page in [ROOT / "docs" / "json.md", *ROOT.glob("pizzacli/games/**/*.md")])
    keys = {key for model in json_schema()["$defs"].values() for key in model.get("properties", {})}
    assert {key for key in keys if f"`{key}`" not in manual} == set()


def test_every_key_of_every_answer_is_in_the_manual(cli):
    def keys(value):
        if isinstance(value, dict):
            return set(value).union(*(keys(part) for key, part in value.items() if key != "options"))
        return set().union(*map(keys, value)) if isinstance(value, list) else set()

    rolling = {**example("bellows"), "die": None}
    runs = [("plan", ROOT / "examples" / f"{game}.json") for game in ("basso", "love", "bellows")]
    runs += [("best", "-", "--sims", 50), ("best", ROOT / "examples" / "party.json", "--sims", 50), ("moves", "-")]
    runs += [
        ("review", ROOT / "examples" / "records" / "basso.json", "--sims", 20),
        ("match", "party", "easy", "easy", "--games", 2, "--sprt"),
    ]
    runs += [("make", "--hand", "1,2", "--pizza", 3), ("make", "--hand", "1,2", "--pizza", 1, "--pizza", 2)]
    runs += [("check", "1", "--hand", "1", "--pizza", 1), ("rules", "love"), ("tips", "bellows"), ("show", "nowhere")]
    runs += [("odds", "-", "--sims", 50), ("tournament", "party", "easy", "random", "--games", 2)]
    runs += [(command, "--folder", ROOT / "examples" / "records") for command in ("games", "stats")]
    manual = (ROOT / "docs" / "json.md").read_text("utf-8")
    assert {
        key for run in runs for key in keys(cli(*run, "--json", stdin=rolling).json) if f"`{key}`" not in manual
    } == set()
