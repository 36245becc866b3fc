"""The settings that pyproject.toml cannot hold. The build itself is in scripts/building."""

import sys

from setuptools import find_packages, setup

sys.path.insert(0, "scripts")

from building.command import BuildEngine, extensions

setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildEngine},
    packages=[*find_packages(include=["pizzacli*"]), "pizzacli.examples"],
    package_dir={"pizzacli.examples": "examples"},
)
