"""The build backend. It is that of setuptools, but asks for zig, a large download, where there is no C compiler."""

import platform
import tomllib
from pathlib import Path
from typing import Any

from setuptools import build_meta

from building.compilers import has_headers, system_compiler_works

OLDEST_MACOS = 13  # on which zig runs

build_editable = build_meta.build_editable
build_sdist = build_meta.build_sdist
build_wheel = build_meta.build_wheel
prepare_metadata_for_build_editable = build_meta.prepare_metadata_for_build_editable
prepare_metadata_for_build_wheel = build_meta.prepare_metadata_for_build_wheel


def _zig_runs_here() -> bool:
    macos = platform.mac_ver()[0]
    return not macos or int(macos.split(".")[0]) >= OLDEST_MACOS


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    zig = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["tool"]["building"]["compiler"]
    return [zig] if has_headers() and _zig_runs_here() and not system_compiler_works() else []


get_requires_for_build_editable = get_requires_for_build_wheel
