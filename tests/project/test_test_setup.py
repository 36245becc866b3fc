"""Tests the suite's own setup: the check for a stale install, and imports between test files."""

import re
import shutil

import pytest
from conftest import stale_files
from helpers import ROOT


@pytest.mark.parametrize("name", ["a.py", "ai/two.bin", "ai/usual.json", "io/rules.md", "io/templates/page.html"])
def test_any_stale_file_of_an_install_is_noticed(tmp_path, name):
    source, installed = tmp_path / "source", tmp_path / "installed"
    (source / name).parent.mkdir(parents=True)
    (source / name).write_text("new")
    shutil.copytree(source, installed)
    assert stale_files(installed, source) == []
    (installed / name).write_text("old")
    assert len(stale_files(installed, source)) == 1
    (installed / name).unlink()
    assert len(stale_files(installed, source)) == 1


def test_each_folder_of_tests_can_run_alone():
    """Pytest puts a folder on the import path only when it collects a test there."""
    strays = [
        (path.name, module)
        for path in (ROOT / "tests").rglob("*.py")
        for module in re.findall(r"^ *(?:from|import) (test_\w+)", path.read_text(encoding="utf-8"), re.MULTILINE)
        if not any((folder / f"{module}.py").exists() for folder in (path.parent, ROOT / "tests"))
    ]
    assert strays == []
