"""Brings .venv up to date with the checkout, and does no more than that needs. `scripts/setup` calls it."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from hot import hot_sources

VENV = Path(".venv")
INLINED = ["pizzacli/limits.py"]  # its constants are compiled into their users
ONE_CORE_SECONDS, SHARED_SECONDS = 40, 100  # about what the steps of a build take that can and cannot use all cores


def pip(*arguments: object) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"{run.stdout}{run.stderr}Installing failed.")


def is_done(step: str, key: str) -> bool:
    return (VENV / step).exists() and (VENV / step).read_text() == key


def install_libraries(step: str, libraries: list[str]) -> None:
    if not is_done(step, repr(libraries)):
        print(f"Installing the {step}.", file=sys.stderr)
        pip("install", *libraries)
        (VENV / step).write_text(repr(libraries))


def build() -> None:
    shutil.rmtree("build", ignore_errors=True)  # a stale module would hide an edit
    with tempfile.TemporaryDirectory() as folder:
        pip("wheel", "--no-deps", "--wheel-dir", folder, ".")
        pip("install", "--no-deps", "--force-reinstall", *Path(folder).glob("*.whl"))


def copy_the_rest() -> None:
    """All but the compiled modules."""
    package = Path(sysconfig.get_path("platlib")) / "pizzacli"
    for path in list(package.rglob("*")):
        if path.is_file() and path.suffix not in (".so", ".pyd"):
            path.unlink()
    for source, target in (("pizzacli", package), ("examples", package / "examples")):
        shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    engine = hashlib.sha256(
        repr(
            [(name, Path(name).read_bytes()) for name in [*hot_sources(), *INLINED, "setup.py", "pyproject.toml"]]
        ).encode()
    ).hexdigest()
    must_build = not is_done("engine", engine)
    expected = ONE_CORE_SECONDS + SHARED_SECONDS // (os.cpu_count() or 1)
    if must_build:
        print(f"Compiling pizzacli into .venv. Expect about {expected} s, this once.", file=sys.stderr)
    started = time.monotonic()
    with ThreadPoolExecutor() as pool:
        steps = [
            pool.submit(install_libraries, "libraries", project["dependencies"]),
            pool.submit(build if must_build else copy_the_rest),
        ]
        while wait(steps, 1 if sys.stderr.isatty() else 20).not_done:
            print(
                f"  {time.monotonic() - started:.0f} s of about {expected} s",
                end="\r" if sys.stderr.isatty() else "\n",
                file=sys.stderr,
            )
    for step in steps:
        step.result()
    (VENV / "engine").write_text(engine)
    if "--dev" in sys.argv:
        extras = project["optional-dependencies"]
        install_libraries("test-tools", extras["test"] + extras["dev"])


if __name__ == "__main__":
    main()
