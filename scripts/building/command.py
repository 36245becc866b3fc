"""The build_ext command. It builds the whole engine, or else none of it, and pizzacli then runs interpreted."""

import gc
import importlib.util
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from hot import hot_sources
from setuptools import Extension
from setuptools.command.build_ext import build_ext

from building.compilers import FAILURES, Compiler, SystemCompiler, Zig, has_headers, system_compiler_works
from building.progress import Progress, report
from building.sources import COLD_COST, Unit, engine_units, joined_shims, shim_groups

GROUP = "pizzacli.engine"
ENGINE = f"{GROUP}__mypyc"  # the library that holds all compiled code
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def extensions() -> list[Extension]:
    """The engine and a shim for each hot module. They get their sources only when they are built."""
    modules = [source.removesuffix(".py").replace("/", ".") for source in hot_sources()]
    return [Extension(name, []) for name in [ENGINE, *modules]]


def _translate(folder: Path) -> dict[str, Extension]:
    from mypyc.build import mypycify

    translated = mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *hot_sources()],
        group_name=GROUP,
        multi_file=True,
        target_dir=str(folder),
    )
    gc.freeze()  # collecting mypy's millions of objects would take seconds
    return {extension.name: extension for extension in translated}


def _read(path: str) -> str:
    return Path(path).read_text(encoding="utf-8")


def _units(sources: list[str], compiler: Compiler) -> list[Unit]:
    if not compiler.knows_gnu_c:  # MSVC cannot take larger files
        return [Unit(text, len(text)) for text in map(_read, sources)]
    modules = [source for source in sources if Path(source).name.startswith("__native_pizzacli")]
    (shared,) = (source for source in sources if Path(source).name == "__native_engine.c")
    runtime = "".join(_read(source) for source in sources if source not in [*modules, shared])
    rest = [Unit(runtime, len(runtime)), Unit(_read(shared), COLD_COST * len(_read(shared)))]
    return engine_units(map(_read, modules), runtime) + rest


def _compile_all(compiler: Compiler, units: list[Unit], includes: list[str], folder: Path) -> list[Path]:
    """Compiles on all cores, and estimates the end from the pace of the units that are done."""

    def compile_one(number: int) -> tuple[Path, float]:
        source, started = folder / f"unit{number}.c", time.time()
        source.write_text(units[number].text, encoding="utf-8")
        return compiler.compile(source, includes), time.time() - started

    report(Progress("Compiling: 0 %"))
    started, total, done, seconds = time.time(), sum(unit.cost for unit in units), 0.0, 0.0
    with ThreadPoolExecutor(CORES) as pool:
        jobs = {pool.submit(compile_one, number): unit for number, unit in enumerate(units)}
        for job in as_completed(jobs):
            done, seconds = done + jobs[job].cost, seconds + job.result()[1]
            longest_queue = max(total / CORES, *(unit.cost for unit in units))
            report(Progress(f"Compiling: {100 * done / total:.0f} %", started + longest_queue * seconds / done))
    return [job.result()[0] for job in jobs]


class BuildEngine(build_ext):
    extensions: list[Extension]

    def build_extensions(self) -> None:
        folder = Path(self.build_temp)
        folder.mkdir(parents=True, exist_ok=True)
        if not has_headers():
            self._give_up("Install Python's headers (on Debian: apt install python3-dev), and then pizzacli again.")
            return
        try:
            if system_compiler_works():
                self._build(SystemCompiler(self.compiler, folder), folder)
            elif importlib.util.find_spec("ziglang"):
                zig = Zig(folder)
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(zig.warm_up)  # while mypyc keeps only one core busy
                    self._build(zig, folder)
            else:
                self._give_up("Install a C compiler, and then pizzacli again.")
        except FAILURES as error:
            print(error, file=sys.stderr)
            self._give_up("The C compiler failed; `pip install --verbose .` shows why.")

    def _give_up(self, cure: str) -> None:
        report(Progress(f"pizzacli could not be compiled, and will be slow. {cure}", has_failed=True))
        for extension in self.extensions:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        self.extensions = []

    def _build(self, compiler: Compiler, folder: Path) -> None:
        report(Progress("Translating to C"))
        shims = _translate(folder)
        engine = shims.pop(ENGINE)
        includes = [*engine.include_dirs, str(folder / "pizzacli")]  # mypyc puts the group's headers there
        objects = _compile_all(compiler, _units(engine.sources, compiler), includes, folder)

        report(Progress("Linking"))
        self._link(compiler, objects, folder / "engine", [ENGINE])

        def build_shims(number: int, modules: list[str]) -> None:
            source = folder / f"shims{number}.c"
            source.write_text(joined_shims(_read(shims[module].sources[0]) for module in modules), encoding="utf-8")
            self._link(compiler, [compiler.compile(source, [])], source, modules)

        with ThreadPoolExecutor(CORES) as pool:
            for job in [pool.submit(build_shims, *numbered) for numbered in enumerate(shim_groups(shims))]:
                job.result()
        report(Progress("Installing"))

    def _link(self, compiler: Compiler, objects: list[Path], stem: Path, modules: list[str]) -> None:
        """Links one library, and puts a copy of it in the place of each of the modules."""
        library = stem.with_suffix(".pyd" if sys.platform == "win32" else ".so")
        compiler.link(objects, library)
        for module in modules:
            target = Path(self.get_ext_fullpath(module))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, target)
