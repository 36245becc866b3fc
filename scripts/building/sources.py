"""Rearranges the C that mypyc generates, so that it compiles quickly without running more slowly.

mypyc writes a file for each module. Those are joined into a few units, so that the headers are parsed only a few times.
Each unit also gets a copy, for inlining only, of the small functions that it calls in other units. That does the work
of link-time optimisation, but with any linker and on all cores. Code that runs once, or only when Python calls it, is
not optimised. The patterns below fit the version of mypyc that pyproject.toml pins.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from building.peephole import Peephole

UNITS = 8
LARGEST_INLINED = 5_000  # characters of C; twice as many double the time that gcc takes, for little gain
COLD_COST = 0.2  # the time to compile a character of cold code, against one of hot code

_FUNCTION = re.compile(
    r"^(?:static [^\n(;=]*\n)?(?:\w[^\n=;(]*[ *])?(?P<name>\w+)(?P<parameters>\([^\n]*\))\s\{\n.*?^\}\n", re.M | re.S
)
# The set-up of a module, and the wrappers through which Python calls a function or a class.
_COLD_NAME = re.compile(r"^CPy(Py|Init|InitOnly|Exec)_|__top_level__$|_vectorcall$")
# The networks' loops, which are compiled both with and without AVX2. The loader picks what the processor can run.
_VECTORISED_NAME = re.compile(r"^CPyDef_network___\w+___(predict|accumulate|move_output)$")
_CALLED = re.compile(r"\bCPy\w+(?=\()")
# The functions of mypyc's run-time library that the search calls in its loops.
_INLINED_RUNTIME = {
    "CPyFloat_FromTagged",
    "CPyInt64_Divide",
    "CPyInt64_Remainder",
    "CPyList_GetItemInt64",
    "CPyList_GetItemInt64Borrow",
    "CPyList_SetItemInt64",
    "CPyTagged_BitLength",
    "CPyTagged_FromFloat",
}
_PRELUDE = """#include <Python.h>
/* Every check leads to these calls. Told that one is rare and that the other changes nothing, the compiler keeps
   them out of the way of the loops. */
__attribute__((cold, noinline)) void CPy_AddTraceback(const char *, const char *, int, PyObject *);
__attribute__((pure)) PyAPI_FUNC(PyObject *) PyErr_Occurred(void);
__attribute__((cold)) PyAPI_FUNC(void) _Py_Dealloc(PyObject *);

/* CPyTagged_BitLength needs these. */
#define CPY_BITS 64
#define CPY_CLZ __builtin_clzll

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

#ifdef __clang__
#define UNOPTIMISED __attribute__((optnone, noinline))
#else
#define UNOPTIMISED __attribute__((optimize("O0")))
#endif
#define ONLY_INLINED extern inline __attribute__((gnu_inline))

#include <CPy.h>
#pragma GCC visibility push(hidden)
#include "__native_internal_engine.h"
#pragma GCC visibility pop
"""


@dataclass(frozen=True)
class Unit:
    """The text of a C file."""

    text: str
    cost: float  # in proportion to the time that it takes to compile


@dataclass(frozen=True)
class _Module:
    text: str
    functions: dict[str, str]  # the definitions of its hot functions that other modules can call
    cost: float


def _is_cold(function: re.Match[str]) -> bool:
    is_accessor = function["parameters"].endswith("void *closure)")
    return is_accessor or bool(_COLD_NAME.search(function["name"]))


def _is_hot(function: re.Match[str]) -> bool:
    """Those that open their brace on a line of its own make objects, and use their module's static variables."""
    is_plain = not function[0].startswith("static") and function.string[function.end("parameters")] == " "
    return function["name"].startswith("CPyDef_") and is_plain and not _is_cold(function)


def _parse(text: str, peephole: Peephole) -> _Module:
    functions = {}

    def marked(found: re.Match[str]) -> str:
        definition, name = found[0], found["name"]
        if not _is_hot(found):
            return f"UNOPTIMISED {definition}" if _is_cold(found) else definition
        functions[name] = peephole.simplified(definition)
        return f"VECTORISED {functions[name]}" if _VECTORISED_NAME.search(name) else functions[name]

    marked_text = _FUNCTION.sub(marked, text)
    hot = sum(map(len, functions.values()))
    return _Module(marked_text, functions, hot + COLD_COST * (len(text) - hot))


def _unit(modules: list[_Module], inlinable: dict[str, str]) -> Unit:
    own = {name: definition for module in modules for name, definition in module.functions.items()}
    copies: dict[str, str] = {}
    callers = list(own.values())
    while callers:
        for name in _CALLED.findall(callers.pop()):
            if name in inlinable and name not in own and name not in copies:
                copies[name] = f"ONLY_INLINED {inlinable[name]}"
                callers.append(inlinable[name])
    text = "".join([_PRELUDE, *copies.values(), *(module.text for module in modules)])
    return Unit(text, sum(module.cost for module in modules))


def engine_units(module_texts: Iterable[str], runtime: str) -> list[Unit]:
    """Joins the modules into units of about equal cost. Neighbours stay together, as they call each other most."""
    texts = list(module_texts)
    hot = {found["name"]: found[0] for text in texts for found in _FUNCTION.finditer(text) if _is_hot(found)}
    peephole = Peephole(hot)
    modules = [_parse(text, peephole) for text in texts]
    inlinable = {found["name"]: found[0] for found in _FUNCTION.finditer(runtime) if found["name"] in _INLINED_RUNTIME}
    for module in modules:
        inlinable |= {name: text for name, text in module.functions.items() if len(text) <= LARGEST_INLINED}
    share = sum(module.cost for module in modules) / UNITS
    groups: dict[int, list[_Module]] = {}
    before = 0.0
    for module in modules:
        groups.setdefault(int((before + module.cost / 2) / share), []).append(module)
        before += module.cost
    return [_unit(group, inlinable) for group in groups.values()]


def shim_groups(modules: Iterable[str]) -> list[list[str]]:
    """Groups the modules whose shims can share a library.

    A shim is a small extension module that loads its module from the engine. Python looks for its entry point by the
    last part of the module's name, so only modules that differ in that part can share.
    """
    groups: dict[int, list[str]] = {}
    seen: Counter[str] = Counter()
    for module in modules:
        last = module.rpartition(".")[2]
        groups.setdefault(seen[last], []).append(module)
        seen[last] += 1
    return list(groups.values())


def joined_shims(texts: Iterable[str]) -> str:
    """Each shim also defines an entry point for a package, which is dropped so that it does not clash."""
    return re.sub(r"^PyMODINIT_FUNC PyInit___init__.*", "", "".join(texts), flags=re.M)
