"""The quick parts of the build. `scripts/check_install` tries whole installs."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from helpers import ROOT, unix_only

sys.path.append(str(ROOT / "scripts"))

from building import sources
from building.peephole import Peephole

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"


def function(name, body="return 1;"):
    return f"char {name}(void) {{\n    {body}\n}}\n"


def test_a_unit_gets_copies_of_the_small_functions_that_it_reaches(monkeypatch):
    monkeypatch.setattr(sources, "UNITS", 2)
    padding = " " * sources.LARGEST_INLINED
    caller = function("CPyDef_caller", f"CPyDef_small(); CPyDef_large();{padding}")
    called = function("CPyDef_small", "CPyDef_inner();") + function("CPyDef_inner") + function("CPyDef_unused")
    first, second = sources.engine_units([caller, called + function("CPyDef_large", padding)], "")
    copied = [line for line in first.text.splitlines() if line.startswith("ONLY_INLINED")]
    assert copied == ["ONLY_INLINED char CPyDef_small(void) {", "ONLY_INLINED char CPyDef_inner(void) {"]
    assert "\nONLY_INLINED" not in second.text


def test_only_set_up_and_wrappers_are_left_unoptimised():
    cold = ["CPyPy_m___move", "CPyDef_m_____top_level__"]
    (unit,) = sources.engine_units(["".join(map(function, ["CPyDef_m___move", *cold]))], "")
    marked = [line for line in unit.text.splitlines() if line.startswith("UNOPTIMISED")]
    assert marked == [f"UNOPTIMISED char {name}(void) {{" for name in cold]


@pytest.mark.parametrize(
    ("body", "is_checked"),
    [
        ("return 1;", False),
        ("return CPyDef_plain();", False),
        ("PyErr_SetNone(PyExc_IndexError);", True),
        ("return CPyDef_raising();", True),
        ("return CPY_GET_METHOD(cpy_r_self, 1)(cpy_r_self);", True),
    ],
)
def test_a_result_is_checked_only_if_the_function_can_raise(body, is_checked):
    bodies = {"CPyDef_f": body, "CPyDef_plain": "return 1;", "CPyDef_raising": "CPyInt64_Divide(1, 0);"}
    peephole = Peephole({name: function(name, text) for name, text in bodies.items()})
    caller = function("CPyDef_caller", "cpy_r_r0 = CPyDef_f();\n    cpy_r_r1 = cpy_r_r0 == -113;")
    assert ("-113" in peephole.simplified(caller)) == is_checked


@pytest.mark.parametrize(
    ("setter", "use", "is_borrowed"),
    [
        ("CPyDef_T_____init__", "CPyDef_other(); cpy_r_r0.items", True),
        ("CPyDef_T___grow", "cpy_r_r0.items", True),
        ("CPyDef_T___grow", "CPyDef_other(); cpy_r_r0.items", False),
        ("CPyDef_T___grow", "((T *)cpy_r_self)->_sums = cpy_r_r1; cpy_r_r0.items", False),
        ("CPyDef_T_____init__", "CPyDef_keep(cpy_r_r0)", False),
    ],
)
def test_a_vec_is_borrowed_only_if_it_is_just_indexed_and_cannot_be_replaced(setter, use, is_borrowed):
    peephole = Peephole({setter: function(setter, "((T *)cpy_r_self)->_sums = cpy_r_r0;")})
    load = "VecI64 cpy_r_r0; cpy_r_r0 = ((T *)cpy_r_self)->_sums;"
    code = function("CPyDef_T___add", f"{load} VEC_I64_INCREF(cpy_r_r0); {use}; VEC_I64_DECREF(cpy_r_r0);")
    assert peephole.simplified(code).count("REF(") == (0 if is_borrowed else 2)


def test_modules_with_the_same_last_name_get_different_shims():
    assert sources.shim_groups(["a.state", "a.table", "b.state"]) == [["a.state", "a.table"], ["b.state"]]


def test_the_readme_and_the_setup_name_the_supported_pythons():
    supported = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["requires-python"]
    assert f'uv tool install --python "{supported}"' in (ROOT / "README.md").read_text(encoding="utf-8")
    assert f"supported='{supported}'" in (ROOT / "scripts" / "setup").read_text(encoding="utf-8")


@pytest.fixture
def setup(tmp_path):
    """Runs scripts/setup where `python3` is 3.15, with an installer that only prints its Python's version."""
    for folder in ("bin", "pizzacli", "examples", "scripts/building"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("scripts/setup", "pyproject.toml", "setup.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "scripts" / "install.py").write_text("import sys; print(*sys.version_info[:2], sep='.')")
    for tool in ("bash", "cat", "cksum", "dirname", "find", "grep", "sort"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    (tmp_path / "bin" / "python3").write_text("#!/bin/sh\necho 3.15\n")
    (tmp_path / "bin" / "python3").chmod(0o755)

    def run(**variables):
        environment = {"PATH": str(tmp_path / "bin"), **variables}
        return subprocess.run([tmp_path / "scripts" / "setup"], env=environment, capture_output=True, text=True)

    return run


@unix_only
@pytest.mark.parametrize("variables", [{}, {"PYTHON": "python3"}])
def test_setup_says_which_python_it_needs(setup, tmp_path, variables):
    run = setup(**variables)
    assert (run.returncode, "needs Python 3.11 to 3.14" in run.stderr) == (1, True)
    assert not (tmp_path / ".venv").exists()


@unix_only
def test_setup_picks_a_supported_python_and_remakes_an_unfit_environment_once(setup, tmp_path):
    (tmp_path / "bin" / f"python{VERSION}").symlink_to(os.path.realpath(sys.executable))
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    shutil.copy(tmp_path / "bin" / "python3", tmp_path / ".venv" / "bin" / "python")
    assert setup().stdout == f"{VERSION}\n"
    again = setup()
    assert (again.returncode, again.stdout) == (0, "")
