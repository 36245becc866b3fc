"""Imports run down the layers and in no circle, and shared code knows no game."""

import ast
import functools

import networkx as nx
from helpers import ROOT

from pizzacli import registry

PACKAGE = ROOT / "pizzacli"
# From the bottom up. A package may import only those of lower layers, and none from its own layer.
LAYERS = [
    ["limits"],
    ["errors"],
    ["interrupts"],
    ["arithmetic"],
    ["core"],
    ["ai", "io", "solver"],
    ["framework"],
    ["games", "registry"],
    ["app"],
    ["api", "cli"],
    ["__main__"],
]
HEIGHTS = {package: height for height, layer in enumerate(LAYERS) for package in layer}
SHARED_FOLDERS = {"party": "party_basso", "basso": "party_basso"}


@functools.cache
def modules():
    """Returns each module's path by the parts of its name. A package stands for its `__init__.py`."""
    parts = {path: path.relative_to(PACKAGE).with_suffix("").parts for path in PACKAGE.rglob("*.py")}
    return {name[:-1] if name[-1] == "__init__" else name: path for path, name in parts.items()}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@functools.cache
def imports():
    """Returns every pair of modules of which the first imports the second, also in a function or only for types."""
    pairs = set()
    for own, path in modules().items():
        for package, *name in (each.split(".") for each in imported_names(path)):
            other = tuple(name) if tuple(name) in modules() else tuple(name[:-1])
            if package == "pizzacli" and own and other:
                pairs.add((own, other))
    assert len(pairs) > 1000
    return sorted(pairs)


def test_imports_run_down_the_layers():
    pairs = [(own, other) for own, other in imports() if own[0] != other[0]]
    assert [(own, other) for own, other in pairs if HEIGHTS[own[0]] <= HEIGHTS[other[0]]] == []


def test_no_imports_run_in_a_circle():
    components = nx.strongly_connected_components(nx.DiGraph(imports()))
    assert [component for component in components if len(component) > 1] == []


def test_a_game_is_imported_only_from_its_own_folder():
    def may_import(own, folder):
        return own[0] == "games" and folder in (own[1], SHARED_FOLDERS.get(own[1]))

    assert [(own, other) for own, other in imports() if other[0] == "games" and not may_import(own, other[1])] == []


def test_shared_code_below_the_games_names_no_game():
    """Basso is left out, since its name is also that of a way to make a pizza, which any game's options may choose."""
    names = set(registry.GAMES) - {"basso"}
    found = [
        (path.name, node.value)
        for own, path in modules().items()
        if own and HEIGHTS[own[0]] < HEIGHTS["games"]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in names
    ]
    assert found == []


def test_only_the_cli_prints():
    texts = {name: path.read_text(encoding="utf-8") for name, path in modules().items()}
    printers = {name[0] for name, text in texts.items() if " print(" in text or "echo(" in text}
    assert printers == {"cli"}
