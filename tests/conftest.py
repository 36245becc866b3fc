"""The tests run against the installed package. They stop if that is older than the checkout."""

import filecmp
import io
import json
import signal
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import ROOT
from hypothesis import settings

import pizzacli
from pizzacli.cli import console
from pizzacli.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def stale_files(installed, source):
    """Returns the source and data files whose installed copy is missing or differs from the checkout."""
    data = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["*"]
    own = [path.relative_to(source) for pattern in ["*.py", *data] for path in source.rglob(pattern)]
    _, changed, missing = filecmp.cmpfiles(source, installed, own, shallow=False)
    return changed + missing


def pytest_sessionstart(session):
    installed = Path(pizzacli.__file__).parent
    for name in stale_files(installed, ROOT / "pizzacli"):
        pytest.exit(f"The installed {installed / name} differs from the checkout. Run scripts/test to reinstall.", 1)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Keeps saved games out of the real home folder."""
    home = tmp_path_factory.mktemp("user") / "home"
    for name in ("XDG_DATA_HOME", "HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    return home


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process. `stdin` is bytes, text or a JSON value."""

    def run(*arguments, stdin=b""):
        if not isinstance(stdin, bytes):
            stdin = (stdin if isinstance(stdin, str) else json.dumps(stdin)).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def at_terminal(cli, monkeypatch):
    """Types lines into `play` at a terminal with plain lines, and returns the output as one line."""

    def open_ui(plain):
        (ui := console.PlainUI()).is_terminal = True
        return ui

    def run(*lines, flags=()):
        monkeypatch.setattr(console, "open_ui", open_ui)
        result = cli(
            "play", "--sims", 30, "--jobs", 1, "--seed", 1, *flags, stdin="".join(f"{line}\n" for line in lines)
        )
        assert result.status == 0, result.err
        return " ".join(result.out.split())

    return run
