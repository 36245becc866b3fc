"""Imports run one way, and only the registry knows which games there are."""

import ast

from helpers import ROOT

from pizzacli import registry

LAYERS = ["arithmetic", "games", "solver", "ai", "io", "cli"]


def imports():
    for path in (ROOT / "pizzacli").glob("*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("pizzacli."):
                yield path.relative_to(ROOT / "pizzacli").parts, node.module.split(".")[1:]


def test_imports_run_downwards():
    upwards = [(own, other) for own, other in imports() if other[0] in LAYERS[LAYERS.index(own[0]) + 1 :]]
    assert upwards == []


def test_only_a_games_own_modules_import_it():
    strangers = [(own, other) for own, other in imports() if set(other[1:2]) & (set(registry.GAMES) - {own[1]})]
    assert strangers == []
