"""Compiles the engine with mypyc. Without a C compiler the same source is installed to run interpreted."""

import os
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import find_packages, setup

ENGINE = ("arithmetic/**/*.py", "games/**/*.py", "ai/*/*.py")
# Inlining across modules; and no fused multiply-add, so that compiled and interpreted floats are equal.
GCC_FLAGS = ["-fno-semantic-interposition", "-finline-limit=400", "-ffp-contract=off", "-Wno-error"]

sources = sorted(
    path.as_posix() for pattern in ENGINE for path in Path("pizzacli").glob(pattern) if path.name != "__init__.py"
)
extensions = mypycify(
    ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *sources],
    group_name="pizzacli.engine",
    opt_level=os.environ.get("MYPYC_OPT_LEVEL", "3"),
    debug_level="0",
)
for extension in extensions:
    extension.optional = True
    if sys.platform != "win32":
        extension.extra_compile_args = [*extension.extra_compile_args, *GCC_FLAGS]

setup(
    ext_modules=extensions,
    packages=[*find_packages(include=["pizzacli*"]), "pizzacli.examples"],
    package_dir={"pizzacli.examples": "examples"},
)
