"""Imports run one way and in no circle, and only the registry knows which games there are."""

import ast

import networkx as nx
from helpers import ROOT

from pizzacli import registry

HEIGHTS = {
    "arithmetic": 1,
    "games": 2,
    "solver": 3,
    "ai": 3,
    "io": 3,
    "app": 4,
    "specs": 5,
    "api": 5,
    "cli": 5,
    "__main__": 6,
}


def modules():
    paths = (ROOT / "pizzacli").rglob("*.py")
    return {
        path.relative_to(ROOT / "pizzacli").with_suffix("").parts: path for path in paths if path.stem != "__init__"
    }


def imports():
    """Every pair of modules of which the first imports the second, be it in a function or only for types."""
    known = modules()
    for own, path in known.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0)
                for alias in node.names:
                    package, *name = (
                        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                    ).split(".")
                    yield from (
                        (own, other) for other in {tuple(name), tuple(name[:-1])} & set(known) if package == "pizzacli"
                    )


def test_imports_run_downwards_and_never_between_io_ai_and_solver():
    pairs = [(own, other) for own, other in imports() if own[0] != other[0] and other[0] in HEIGHTS]
    pairs.remove((("registry",), ("specs", "spec")))
    assert len(pairs) > 100
    assert [(own, other) for own, other in pairs if HEIGHTS.get(own[0], 0) <= HEIGHTS[other[0]]] == []


def test_no_imports_run_in_a_circle():
    """The registry names the type of a game's spec, which has parts from every layer."""
    assert list(nx.simple_cycles(nx.DiGraph([pair for pair in imports() if pair[0] != ("registry",)]))) == []


def test_only_a_games_own_modules_import_it():
    """A kind of puzzle belongs to one game too."""
    pairs = [(own, other) for own, other in imports() if own[:2] != ("app", "puzzles")]
    assert [(own, other) for own, other in pairs if set(other) & set(registry.GAMES) - set(own)] == []


def test_only_the_cli_prints():
    texts = {name: path.read_text(encoding="utf-8") for name, path in modules().items()}
    printers = {name[0] for name, text in texts.items() if " print(" in text or "echo(" in text}
    assert printers == {"cli"}
