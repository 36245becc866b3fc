import pytest

from pizzacli.cli import console
from pizzacli.cli.console import PlainUI

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]


@pytest.fixture
def at_terminal(cli, monkeypatch):
    """Types lines into `play` at a terminal with plain lines, and returns the output as one line."""

    def open_ui(plain):
        (ui := PlainUI()).is_terminal = True
        return ui

    def run(*lines, flags=()):
        monkeypatch.setattr(console, "open_ui", open_ui)
        result = cli("play", *QUICK, *flags, stdin="".join(f"{line}\n" for line in lines))
        assert result.status == 0, result.err
        return " ".join(result.out.split())

    return run
