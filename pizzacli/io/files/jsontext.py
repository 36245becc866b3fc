"""Reads JSON as people type it, with comments, Markdown fences and trailing commas, and writes it readably."""

import itertools
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from pizzacli import limits
from pizzacli.errors import InputError, join_path, quote

WIDTH = 100
_LONGEST_NUMBER = 40
# A string is matched first so that nothing inside it is touched. An unclosed one runs to the line's end.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
# These two first match a whole stretch that is to stay, so that a large file takes few calls of `_blank`.
_NOISE = re.compile(
    rf'(?:{_STRING}|[^"/#`~\u00a0\u200b\ufeff\x1a]++)++'
    r"|(//[^\n]*|#[^\n]*|(?:`{3,}|~{3,})[A-Za-z0-9]*|/\*(?s:.*?)(?:\*/|\Z)|[\u00a0\u200b\ufeff\x1a])"
)
_TRAILING_COMMA = re.compile(rf'(?:[^"\[{{,]++|{_STRING}|[\[{{,]\s*+,|[\[{{]|,(?!\s*+[\]}}]))++|(,)')
_BRACKET = re.compile(r"([\[{])|[\]}]|\Z")
_UP_TO_BRACE = re.compile(rf'(?:[^"{{}}]++|{_STRING})*+([{{}}]|\Z)')
_NEXT_OBJECT = re.compile(r"\s*+(?=\{)")
_LINE_OR_INDENTED_OBJECT = re.compile(r"\{\n(?: .*\n)++\}|.*\n?")


class _Pairs(list[tuple[str, Any]]):
    """A JSON object as a list of keys and values, before it is checked for repeated keys."""


def clean(text: str) -> str:
    """Blanks out comments, Markdown fences and trailing commas, keeping every line and column."""
    return _TRAILING_COMMA.sub(_blank, _NOISE.sub(_blank, text))


def _blank(match: re.Match[str]) -> str:
    if match[1] is None or (match[1].startswith("/*") and not match[1].endswith("*/")):
        return match[0]
    return re.sub(r"[^\n]", " ", match[1])


def parse(text: str) -> Any:
    """Parses one JSON value. A repeated key, NaN or an enormous number raises InputError with its path."""
    return checked(parse_unchecked(text))


def parse_unchecked(text: str) -> Any:
    """Parses JSON, but leaves each object as a list of pairs, for `checked` or `member`."""
    text = clean(text)
    if not text.strip():
        raise InputError("the input is empty; it should be a JSON object")
    _check_size(text)
    try:
        return json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON at line {error.lineno}, column {error.colno}: {_cause(error)}") from None


def _whole_number(digits: str) -> int | float:
    return int(digits) if len(digits) <= _LONGEST_NUMBER else math.inf


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if not error.doc[error.pos :].strip():
        return "the text ends too early; a bracket may be missing"
    if found in "'\u2018\u2019\u201c\u201d\u201e":
        return 'text needs straight double quotes, like "this"'
    if error.msg == "Extra data":
        return "more text follows the end of the first value"
    if error.msg == "Expecting value" and found.isalpha():
        return "a word needs double quotes, unless it is true, false or null"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _check_size(text: str) -> None:
    """Refuses too deep a nesting or too many values, before any is built. Each object in a batch is counted alone."""
    bare = re.sub(_STRING, "", text)
    is_list = bare.lstrip().startswith("[")
    depth = values = before = 0
    for match in _BRACKET.finditer(bare):
        values += bare.count(",", before, match.start()) + bool(match[1])
        depth += 1 if match[1] else -1
        if depth > limits.NESTING or values > limits.VALUES:
            line = bare.count("\n", 0, match.start() if match[1] else before) + 1
            if depth > limits.NESTING:
                raise InputError(f"at line {line}, brackets are nested over the limit of {limits.NESTING} deep")
            raise InputError(f"at line {line}, the lists and objects pass the limit of {limits.VALUES:,} values")
        if depth <= 0:
            return  # The parser reads no further.
        if is_list and depth == 1 and match[0] == "}":
            values = 0
        before = match.start()


def checked(value: Any, path: tuple[str | int, ...] = ()) -> Any:
    """Turns the result of `parse_unchecked` into plain values, and refuses repeated keys and infinite numbers."""
    if isinstance(value, _Pairs):
        members: dict[str, Any] = {}
        for key, member in value:
            if key in members:
                raise InputError(f"the key {quote(key)} is given twice; keep one", join_path(*path, key))
            members[key] = checked(member, (*path, key))
        return members
    if isinstance(value, list):
        return [checked(item, (*path, index)) for index, item in enumerate(value)]
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError("this number is NaN, infinite or far too large", join_path(*path))
    return value


def member(unchecked: Any, key: str) -> Any:
    """Returns one member of an object from `parse_unchecked`, or None unless the key occurs exactly once."""
    found = [value for name, value in unchecked if name.strip().lower() == key] if isinstance(unchecked, _Pairs) else []
    return checked(found[0], (key,)) if len(found) == 1 else None


def is_lines(head: str, is_expected: bool) -> bool:
    """Returns whether a text that starts like this is JSON Lines. `is_expected` says that the file's name says so."""
    lines = [line.strip() for line in clean(head).split("\n") if line.strip()]
    if not lines or lines[0].startswith("["):
        return False
    whole = sum(line.startswith("{") and line.endswith("}") and line.count("{") == line.count("}") for line in lines)
    is_spread = any(line.endswith(("[", "{")) for line in lines[:2])  # One object is spread over many lines.
    is_shaped_so = len(lines) > 1 and 2 * whole >= len(lines)
    return (is_expected and is_shaped_so) if is_spread else (is_expected or is_shaped_so)


def split_lines(blocks: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Yields each line of JSON Lines with its number. An indented object among them, as `dump` writes, stays whole."""
    start = 1
    for block in blocks:
        while _is_unfinished(block) and len(block) < limits.FILE_BYTES and (more := next(blocks, "")):
            block += more
        for match in _LINE_OR_INDENTED_OBJECT.finditer(clean(block)):
            if match[0].strip():
                yield start, match[0].rstrip()
            start += match[0].count("\n")


def _is_unfinished(block: str) -> bool:
    """Returns whether a block of lines may end inside a comment or an indented object."""
    return block.rfind("/*") > block.rfind("*/") or block.rfind("\n{\n") > block.rfind("\n}")


def split_objects(text: str) -> list[tuple[int, str]]:
    """Splits a text wherever an object follows a whole one, and returns each part with the number of its first line."""
    text = clean(text)
    starts, depth = [len(text) - len(text.lstrip())], 0
    for match in _UP_TO_BRACE.finditer(text):
        depth += 1 if match[1] == "{" else -1
        if not 0 <= depth <= limits.NESTING or len(starts) > limits.BATCH:
            break
        if depth == 0:
            if not (following := _NEXT_OBJECT.match(text, match.end())):
                break
            starts.append(following.end())
    parts = [text[start:end] for start, end in itertools.pairwise([0, *starts, len(text)])]
    lines = itertools.accumulate(part.count("\n") for part in parts)
    return [(line + 1, part) for line, part in zip(lines, parts[1:], strict=False)]


def dump(value: Any, indent: int = 0, taken: int = 0) -> str:
    """Writes JSON, keeping on one line each value that fits. `taken` is the width of the key before the value."""
    flat = json.dumps(value)
    if indent + taken + len(flat) < WIDTH or not isinstance(value, list | dict) or not value:
        return flat
    if isinstance(value, dict):
        items = [f"{json.dumps(key)}: {dump(item, indent + 2, len(key) + 4)}" for key, item in value.items()]
    else:
        items = [dump(item, indent + 2) for item in value]
    inner = " " * (indent + 2)
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{' ' * indent}{flat[-1]}"
