"""Which modules are compiled."""

import tomllib
from pathlib import Path


def hot_sources() -> list[str]:
    listed = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["pizzacli"]
    paths = (path for pattern in listed["hot"] for path in Path("pizzacli").glob(pattern))
    return sorted(path.as_posix() for path in paths if path.stem not in listed["cold"])
