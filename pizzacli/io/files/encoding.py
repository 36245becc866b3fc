"""The one place where bytes become text: UTF-8, UTF-16 or UTF-32, with any line ends."""

import codecs
import io
import json
from typing import BinaryIO

from pizzacli import limits
from pizzacli.errors import InputError

_UNREADABLE = "\udcff"  # no valid text decodes to this
codecs.register_error("pizzacli", lambda error: (_UNREADABLE, error.end))


def as_text(source: BinaryIO) -> io.TextIOWrapper:
    """Bytes that are no text become a mark that `checked` refuses, so that the lines after them can still be read."""
    stream = io.BufferedReader(source)  # type: ignore[type-var]
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "pizzacli")


def checked(text: str) -> str:
    """The text, unless it is too long or was not readable."""
    if _UNREADABLE in text:
        line = text.count("\n", 0, text.index(_UNREADABLE)) + 1
        raise InputError(f"line {line} is not valid Unicode text; save the file as UTF-8")
    if len(text.encode()) > limits.FILE_BYTES:
        raise InputError(f"the input is over the limit of {limits.FILE_BYTES // 2**20} MiB")
    return text
