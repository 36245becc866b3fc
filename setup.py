"""Compiles the engine with mypyc, on all cores. If any part fails, all of it is installed to run interpreted."""

import os
import runpy
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

OPT_LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "3")
# No fused multiply-add, so that compiled and interpreted floats are equal.
UNIX_FLAGS = ["-ffp-contract=off", "-Wno-error"]
# Each module is a C file of its own, so inlining across modules is left to the linker.
GCC_FLAGS = ["-flto=auto", "-fvisibility=hidden", "-finline-limit=400", "--param=inline-unit-growth=120"]
# Every check of an index leads to this call. Told that it is rare, the compiler keeps it out of the way of the loops.
COLD_ERRORS = """struct _object;
__attribute__((cold, noinline)) void CPy_AddTraceback(const char *, const char *, int, struct _object *);
"""


class BuildWhole(build_ext):
    """Each compiled module is a shim around one shared library, so a part of them is of no use."""

    def build_extensions(self) -> None:
        if not self.extensions:
            return
        try:
            self._tune_compiler()
            super().build_extensions()
        except (CCompilerError, BaseError, OSError) as error:
            self.warn(f"The engine could not be compiled, and will run interpreted: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def _tune_compiler(self) -> None:
        if self.compiler.compiler_type == "msvc":
            self.compiler.initialize()  # before the threads would each do so
        else:
            version = subprocess.run([*self.compiler.compiler_so, "--version"], capture_output=True, check=False).stdout
            linking = GCC_FLAGS if b"Free Software Foundation" in version else ["-flto"] * (sys.platform == "darwin")
            engine = max(self.extensions, key=lambda extension: len(extension.sources))
            hint = Path(self.build_temp, "cold_errors.h")
            hint.parent.mkdir(parents=True, exist_ok=True)
            hint.write_text(COLD_ERRORS, encoding="utf-8")
            engine.extra_compile_args = [*engine.extra_compile_args, *UNIX_FLAGS, *linking, "-include", str(hint)]
            engine.extra_link_args = [*engine.extra_link_args, f"-O{OPT_LEVEL}", "-g0", *UNIX_FLAGS, *linking]
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **settings: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [made[0] for made in pool.map(lambda source: compile_in_turn([source], **settings), sources)]

        self.compiler.compile = compile_at_once
        self.parallel = True


def can_compile() -> bool:
    """Whether there is a C compiler, and it finds Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\n")
        probe = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        probe.build_lib = probe.build_temp = folder
        probe.build_extension = lambda extension: probe.compiler.compile(extension.sources, folder)
        probe.ensure_finalized()
        try:
            probe.run()
        except (CCompilerError, BaseError, OSError) as error:
            probe.warn(f"The engine cannot be compiled, and will run interpreted: {error}")
            return False
    return True


def engine() -> list[Extension]:
    """Translating to C takes a while, so it is skipped with no compiler, or if only the metadata is asked for."""
    if {"egg_info", "dist_info", "sdist"} & set(sys.argv) or not can_compile():
        return []
    from mypyc.build import mypycify

    sources = runpy.run_path("scripts/hot.py")["hot_sources"]()
    extensions: list[Extension] = mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *sources],
        group_name="pizzacli.engine",
        opt_level=OPT_LEVEL,
        debug_level="0",
        multi_file=True,  # as one file, it is too big for MSVC
    )
    for extension in extensions:
        extension.include_dirs.append(
            "build/pizzacli"
        )  # where mypyc puts the headers of a group with a dot in its name
    return extensions


setup(
    ext_modules=engine(),
    cmdclass={"build_ext": BuildWhole},
    packages=[*find_packages(include=["pizzacli*"]), "pizzacli.examples"],
    package_dir={"pizzacli.examples": "examples"},
)
