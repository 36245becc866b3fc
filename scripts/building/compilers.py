"""The two C compilers that can build the engine: the system's own, and the one in the ziglang package.

zig is 400 MB unpacked, and installing with it takes longer on Windows. Its build gives the same advice as any other. It
runs at about 70 % of the usual speed in Master of Pizza, and at 85 % or more in the other games.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
import threading
from pathlib import Path
from typing import Any, Protocol

from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

FAILURES = (CCompilerError, BaseError, OSError, subprocess.CalledProcessError)
OPT_LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "3")

# There is no fused multiply-add, so that compiled and interpreted floats are equal.
_FLAGS = [f"-O{OPT_LEVEL}", "-g0", "-DNDEBUG", "-fwrapv", "-ffp-contract=off", "-fvisibility=hidden"]
_FLAGS += ["-w", "-Wno-all"]  # gcc would spend a tenth of its time on warnings, even without showing them
# mypyc's checks make even a one-line function look large, so the limits of inlining are raised.
_GCC_FLAGS = ["-finline-limit=400", "--param=inline-unit-growth=120"]
_CLANG_FLAGS = ["-mllvm", "-inline-threshold=1000"]
_ZIG_FLAGS = ["-fPIC", "-fomit-frame-pointer", "-fno-sanitize=undefined"]


class Compiler(Protocol):
    @property
    def knows_gnu_c(self) -> bool:
        """Whether it understands the attributes and pragmas of GCC."""

    def compile(self, source: Path, includes: list[str]) -> Path:
        """Compiles a C file, and returns the object file."""

    def link(self, objects: list[Path], library: Path) -> None:
        """Links object files into an extension module."""


class SystemCompiler:
    """The compiler that setuptools finds. MSVC takes its flags from setuptools."""

    def __init__(self, compiler: Any, folder: Path) -> None:
        self._compiler, self._folder = compiler, folder
        self.knows_gnu_c: bool = compiler.compiler_type != "msvc"
        if self.knows_gnu_c:
            version = subprocess.run([*compiler.compiler_so, "--version"], capture_output=True, check=True).stdout
            self._flags = _FLAGS + (_CLANG_FLAGS if b"clang" in version else _GCC_FLAGS)
        else:
            if not compiler.initialized:
                compiler.initialize()  # before the threads would each do so
            self._flags = ["/w", "/GL-"]  # optimising the whole program takes too much memory

    def compile(self, source: Path, includes: list[str]) -> Path:
        (made,) = self._compiler.compile(
            [str(source)], str(self._folder), include_dirs=includes, extra_postargs=self._flags
        )
        return Path(made)

    def link(self, objects: list[Path], library: Path) -> None:
        self._compiler.link_shared_object([str(each) for each in objects], str(library))


class Zig:
    """`zig cc`, which is clang with a linker and the headers of the C library."""

    knows_gnu_c = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._turn = threading.Lock()  # two links at once would contend for the libraries that zig builds and caches
        cache = str(folder.resolve() / "zig")
        self._environment = {"ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache, **os.environ}
        self._compiling = [*_FLAGS, *_CLANG_FLAGS, *_ZIG_FLAGS, "-I", sysconfig.get_path("include")]
        self._linking: list[str] = []
        # Given a target, zig looks for no other compiler's files, and makes code for any processor of that kind.
        processor = platform.machine().replace("arm64", "aarch64")
        if sys.platform == "win32":
            self._target = "x86_64-windows-gnu"
            self._linking = [str(Path(sys.base_prefix, "libs", f"python{sysconfig.get_config_var('VERSION')}.lib"))]
        elif sys.platform == "darwin":
            self._target = f"{processor}-macos"
            self._linking = ["-undefined", "dynamic_lookup"]
        else:
            self._target = f"{processor}-linux-gnu.2.28"
            self._compiling += ["-idirafter", "/usr/include"]  # Debian keeps a part of Python's headers there

    def _run(self, *arguments: str | Path) -> None:
        command = [sys.executable, "-m", "ziglang", "cc", "-target", self._target, *map(str, arguments)]
        subprocess.run(command, env=self._environment, check=True)

    def compile(self, source: Path, includes: list[str]) -> Path:
        made = source.with_suffix(".o")
        self._run(*self._compiling, *(f"-I{folder}" for folder in includes), "-c", source, "-o", made)
        return made

    def link(self, objects: list[Path], library: Path) -> None:
        with self._turn:
            self._run("-shared", "-O2", "-g0", *objects, *self._linking, "-o", library)

    def warm_up(self) -> None:
        """Links a small library, since zig takes seconds to build its own run-time libraries the first time."""
        source = _write_probe(self._folder)
        self.link([self.compile(source, [])], source.with_suffix(".library"))


def _write_probe(folder: Path) -> Path:
    source = folder / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return PyLong_FromLong(0); }\n")
    return source


def has_headers() -> bool:
    return Path(sysconfig.get_path("include"), "Python.h").exists()


def system_compiler_works() -> bool:
    """Whether setuptools can build a small extension module."""
    with tempfile.TemporaryDirectory() as folder:
        source = _write_probe(Path(folder))
        probe = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        probe.build_lib = probe.build_temp = folder
        probe.ensure_finalized()
        try:
            probe.run()
        except FAILURES:
            return False
    return True
