"""Finds and copies the example files, which are installed with the package."""

from pathlib import Path

import pizzacli
from pizzacli.errors import InputError, quote, suggest
from pizzacli.io.files import disk


def by_name() -> dict[str, Path]:
    """Returns the path of each example under its name, such as "records/basso.json"."""
    package = Path(pizzacli.__file__).parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".json", ".jsonl", ".md", ".py"))
    return {path.relative_to(folder).as_posix(): path for path in paths}


def text_of(name: str) -> str:
    """Returns the text of an example. The name's `.json` may be left off."""
    known = by_name()
    path = known.get(name) or known.get(f"{name}.json")
    if path is None:
        raise InputError(f"there is no example {quote(name)}; {suggest(name, known)}", "name")
    return disk.read_text(path)


def copy_to(folder: Path) -> list[Path]:
    """Copies all examples into the folder, and returns their paths. It never replaces a file."""
    copies = []
    for name in by_name():
        disk.make_folder((folder / name).parent)
        copies.append(disk.write_new(folder / name, text_of(name)))
    return copies
