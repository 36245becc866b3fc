"""The manual stays true: its commands run, its links lead somewhere, and it names every field."""

import re
import shlex

import pytest
from helpers import ROOT

from pizzacli.io.schema import json_schema

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = [line for page in PAGES for line in re.findall(r"^(?:\$ pizzacli|scripts/run) (.*)", page.read_text(), re.M)]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_in_the_manual_runs(cli, command, monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    result = cli(*shlex.split(command, comments=True))
    assert (result.status, bool(result.out)) == (0, True), result.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [link for link in re.findall(r"\]\(([^)#]+)", page.read_text()) if not (page.parent / link).exists()] == []


def test_every_field_is_in_the_manual():
    manual = "".join(page.read_text() for page in [ROOT / "docs" / "json.md", *ROOT.glob("pizzacli/io/**/*.md")])
    keys = {key for model in json_schema()["$defs"].values() for key in model.get("properties", {})}
    assert {key for key in keys if f"`{key}`" not in manual} == set()
