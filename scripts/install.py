"""Brings .venv up to date with the checkout, and does no more than that needs. `scripts/setup` calls it."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import tomllib
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from building import progress
from hot import hot_sources

VENV = Path(".venv")
HEADER = Path(sysconfig.get_path("include"), "Python.h")
UV = shutil.which("uv")  # it installs many times faster than pip
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def run(*command: str | Path) -> None:
    # Python compiles a module when it first imports it, which spares pip the thousands that are never imported.
    environment = {**os.environ, "PIP_COMPILE": "0"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"\n{result.stdout}{result.stderr}Installing failed.")


def install(*arguments: str | Path) -> None:
    run(*([UV, "pip", "install", "--python", sys.executable] if UV else [*PIP, "install"]), "--quiet", *arguments)


def ensure_pip() -> None:
    if UV or importlib.util.find_spec("pip"):
        return
    if not importlib.util.find_spec("ensurepip"):
        sys.exit("Installing needs uv, or Python's ensurepip (on Debian: apt install python3-venv).")
    run(sys.executable, "-m", "ensurepip", "--default-pip")


def is_done(step: str, key: str) -> bool:
    return (VENV / step).exists() and (VENV / step).read_text() == key


def install_libraries(step: str, libraries: list[str]) -> None:
    if not is_done(step, repr(libraries)):
        install(*libraries)
        (VENV / step).write_text(repr(libraries))


def build() -> None:
    shutil.rmtree("build", ignore_errors=True)  # a stale module would hide an edit
    with tempfile.TemporaryDirectory() as folder:
        if UV:
            run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", folder)
        else:
            run(*PIP, "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ".")
        install("--no-deps", "--force-reinstall", *Path(folder).glob("*.whl"))
    shutil.rmtree("build")


def copy_the_rest() -> None:
    """All but the compiled modules."""
    package = Path(sysconfig.get_path("platlib")) / "pizzacli"
    for path in list(package.rglob("*")):
        if path.is_file() and path.suffix not in (".so", ".pyd"):
            path.unlink()
    for source, target in (("pizzacli", package), ("examples", package / "examples")):
        shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))


def engine_key() -> str:
    """A digest of all that the compiled engine depends on."""
    paths = {Path("setup.py"), Path("pyproject.toml"), *Path("scripts/building").glob("*.py")}
    paths |= set(map(Path, hot_sources()))
    # mypyc copies the value of a Final constant into the modules that use it.
    paths |= {path for path in Path("pizzacli").rglob("*.py") if b": Final" in path.read_bytes()}
    contents = [(str(path), path.read_bytes()) for path in sorted(paths)]
    return hashlib.sha256(repr([contents, HEADER.exists()]).encode()).hexdigest()


def show_progress(building: Future[None], libraries: Future[None], reports: Path) -> None:
    """Shows each stage until both jobs are done. A terminal gets a single line, which also counts the seconds."""
    started, shown = time.monotonic(), ""
    while wait([building, libraries], 0.5).not_done:
        now = progress.latest(reports) or progress.Progress("Fetching the build tools")
        if building.done():
            now = progress.Progress("Installing the libraries")
        elif now.has_failed:
            continue
        left = f", about {max(1, now.end - time.time()):.0f} s left" if now.end else ""
        line = f"{time.monotonic() - started:4.0f} s  {now.text}{left}"
        if sys.stderr.isatty():
            print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)
        elif now.text != shown:
            print(line, file=sys.stderr)
        shown = now.text
    if sys.stderr.isatty():
        print("\r\033[K", end="", file=sys.stderr, flush=True)
    if (last := progress.latest(reports)) and last.has_failed:
        print(last.text, file=sys.stderr)


def main() -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    key = engine_key()
    must_build = not is_done("engine", key)
    if must_build:
        print("Compiling pizzacli into .venv. This is needed only once.", file=sys.stderr)
    ensure_pip()
    reports = (VENV / "progress").resolve()
    reports.write_text("")
    os.environ[progress.VARIABLE] = str(reports)
    with ThreadPoolExecutor() as pool:
        libraries = pool.submit(install_libraries, "libraries", [*project["dependencies"], "pip"])
        building = pool.submit(build if must_build else copy_the_rest)
        show_progress(building, libraries, reports)
    libraries.result()
    building.result()
    (VENV / "engine").write_text(key)
    (VENV / "missing").write_text("" if HEADER.exists() else str(HEADER))
    if "--dev" in sys.argv:
        extras = project["optional-dependencies"]
        install_libraries("test-tools", extras["test"] + extras["dev"])


if __name__ == "__main__":
    main()
