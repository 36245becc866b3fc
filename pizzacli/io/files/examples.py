"""The example files, which an installed copy carries along."""

from pathlib import Path

import pizzacli
from pizzacli.errors import InputError, quote, suggest
from pizzacli.io.files import disk


def by_name() -> dict[str, Path]:
    package = Path(pizzacli.__file__).parent
    folder = package / "examples" if (package / "examples").is_dir() else package.parent / "examples"
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".json", ".jsonl", ".py"))
    return {path.relative_to(folder).as_posix(): path for path in paths}


def text_of(name: str) -> str:
    """The `.json` may be left off."""
    known = by_name()
    path = known.get(name) or known.get(f"{name}.json")
    if path is None:
        raise InputError(f"there is no example {quote(name)}; {suggest(name, known)}", "name")
    return disk.read_text(path)


def copy_to(folder: Path) -> list[Path]:
    """Never over an existing file."""
    copies = []
    for name in by_name():
        disk.make_folder((folder / name).parent)
        copies.append(disk.write_new(folder / name, text_of(name)))
    return copies
