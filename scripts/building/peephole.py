"""Removes from mypyc's C the checks and the reference counting that a correct program does not need.

Indexes, types and divisors are still checked. Only an interpreted run reports that a `Final` constant or a numeric
attribute is read before it is set. The patterns fit the version of mypyc that pyproject.toml pins, and code that they
do not match stays as it is.
"""

import re
from collections.abc import Mapping, Set

# A native number signals an error by the value -113, after which the caller asks Python whether an exception is set.
_ERROR_TEST = r"    cpy_r_r\d+ = (?P<test>(?P=result) == -113(?:\.0)?);\n"
_CHECKED_CALL = re.compile(r"    (?P<result>cpy_r_r\d+) = (?P<callee>CPyDef_\w+)\(.*\n" + _ERROR_TEST)
_CHECKED_ATTRIBUTE = re.compile(
    r"    if \(unlikely\((?P<result>cpy_r_r\d+) == -113.*bitmap.*\n.*PyExc_AttributeError.*\n    \}\n"
    f"(?P<rest>{_ERROR_TEST})"
)
_CHECKED_CONSTANT = re.compile(
    r"    (?P<result>cpy_r_r\d+) = CPyStatic_\w+;\n"
    r"    if \((?P<hint>(?:un)?likely)\((?P<test>(?P=result)(?: .= NULL|\.len \S+ 0))\)\)"
)
_INDEX_IN_RANGE = re.compile(r"(?<== )\(uint64_t\)\w+ < \(uint64_t\)\w+(?=;)")
_CALLED = re.compile(r"\b(?!VEC_\w+REF)\w+(?=\((?!PyExc_NameError))")  # a NameError is about an unset constant
_HARMLESS = {"likely", "unlikely", "PyErr_Occurred", "CPy_AddTraceback", "CPy_Unreachable"}
_RAISE = {"PyErr_SetNone", "CPy_AttributeError"}
_OWN_ATTRIBUTE = re.compile(r"(?P<register>cpy_r_r\d+) = \(\(\w+ \*\)cpy_r_self\)->(?P<attribute>\w+);")
_ASSIGNED_ATTRIBUTE = re.compile(r"->(\w+) = ")


class Peephole:
    """Simplifies functions, given the definitions of all that run after start-up, by name."""

    def __init__(self, functions: Mapping[str, str]) -> None:
        self._infallible = _infallible(functions)
        self._reassigned = {
            attribute
            for name, code in functions.items()
            if not name.endswith("___init__")
            for attribute in _ASSIGNED_ATTRIBUTE.findall(code)
        }

    def simplified(self, code: str) -> str:
        code = _CHECKED_ATTRIBUTE.sub(lambda found: found["rest"].replace(found["test"], "0"), code)
        code = _CHECKED_CONSTANT.sub(lambda found: _with_test(found, found["hint"] == "likely"), code)
        code = _CHECKED_CALL.sub(self._unchecked_if_infallible, code)
        code = _INDEX_IN_RANGE.sub(r"likely(\g<0>)", code)
        is_leaf = _callees(code) <= _RAISE
        reassigned = set(_ASSIGNED_ATTRIBUTE.findall(code)) if is_leaf else self._reassigned
        for found in _OWN_ATTRIBUTE.finditer(code):
            if found["attribute"] not in reassigned and f"_INCREF({found['register']})" in code:
                code = _with_borrowed_vec(code, found["register"])
        return code

    def _unchecked_if_infallible(self, found: re.Match[str]) -> str:
        return _with_test(found, False) if found["callee"] in self._infallible else found[0]


def _with_test(found: re.Match[str], outcome: bool) -> str:
    return found[0].replace(found["test"], str(int(outcome)))


def _callees(definition: str) -> set[str]:
    body = definition.partition("\n")[2]
    return set(_CALLED.findall(_CHECKED_ATTRIBUTE.sub("", body))) - _HARMLESS


def _infallible(functions: Mapping[str, str]) -> Set[str]:
    """Returns the functions that cannot raise an exception, because all that they call is known not to."""
    callees = {name: _callees(code) for name, code in functions.items()}
    found: set[str] = set()
    while more := {name for name, called in callees.items() if name not in found and called <= found}:
        found |= more
    return found


def _with_borrowed_vec(code: str, register: str) -> str:
    """Drops the reference counting of a register that is only indexed. `self` must keep its `vec` alive."""
    borrowed = re.sub(rf"VEC_\w+_(?:IN|DE)CREF\({register}\)", "", code)
    other_uses = re.findall(rf"\b{register}\b(?!\.len|\.items)", borrowed)
    return borrowed if len(other_uses) == 2 else code  # those two are its declaration and its assignment
