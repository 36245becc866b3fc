"""Tests the lenient JSON reader and the JSON writer."""

import io
import json

import pytest
from helpers import refusal
from hypothesis import given
from hypothesis import strategies as st

from pizzacli.io.files import jsontext
from pizzacli.io.files.disk import as_text, checked


def decode(data):
    return checked(as_text(io.BytesIO(data)).read())


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**20), 10**20) | st.text(' ,]}"\\/*#\n\u00a0é'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab/#,"), inner),
)


@given(VALUES)
def test_plain_json_is_read_and_written_unchanged(value):
    assert jsontext.parse(json.dumps(value, ensure_ascii=False)) == value
    assert json.loads(jsontext.dump(value)) == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_comments_and_trailing_commas(encoding):
    text = '// top\r\n{"name": "Zoë // 1,]", # why\r\n /* a\r\n b */ "hand": [1, 2, /* x */ ],\r\n}\r\n'
    assert jsontext.parse(decode(text.encode(encoding))) == {"name": "Zoë // 1,]", "hand": [1, 2]}


@pytest.mark.parametrize(
    ("text", "field", "words"),
    [
        ('{"a": [{"b": 1, "b": 2}]}', "a[0].b", "twice"),
        ('{"a": NaN}', "a", "NaN"),
        ('{"a": 1e999}', "a", "too large"),
        ('{"a": ' + "9" * 5000 + "}", "a", "too large"),
        ("[" * 100_000, "", "nested"),
        ('/* x\n*/ {"a": olive}', "", "line 2, column 10"),
        ("{'a': 1}", "", "double quotes"),
        ("[,]", "", "line 1"),
        ("[1,,]", "", "line 1"),
        ('{"a": 1', "", "ends too early"),
        ("{} {}", "", "more text"),
        ("{} /* open", "", "more text"),
        (" ", "", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_text_names_its_cause(text, field, words):
    error = refusal(jsontext.parse, text)
    assert error.field == field
    assert words in error.message


def test_a_markdown_fence_is_passed_over():
    assert jsontext.parse('```json\n{"a": "```"}\n```') == {"a": "```"}


def test_another_encoding_is_refused_by_line():
    assert "line 2" in refusal(decode, '{\n"name": "Zoë"}'.encode("cp1252")).message
