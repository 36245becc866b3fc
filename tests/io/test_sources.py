"""Tests how files and folders are split into the inputs of a batch."""

import json
import tracemalloc

import pytest
from helpers import example

from pizzacli import limits
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.sources import sources

POSITIONS = [{**example(game), "id": f'}}{{"{game}'} for game in ("love", "master", "bellows")]
FLAT = [json.dumps(position) + "\n" for position in POSITIONS]
INDENTED = [jsontext.dump(position) + "\n" for position in POSITIONS]


def read(tmp_path, text, name="in.json"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return sources([str(tmp_path / name)])


@pytest.mark.parametrize("name", ["in.json", "in.jsonl"])
@pytest.mark.parametrize(
    "texts",
    [FLAT, INDENTED, INDENTED + FLAT, FLAT * 20 + INDENTED + FLAT, (FLAT * 20 + INDENTED) * 30],
    ids=["flat", "indented", "indented first", "mixed", "several blocks"],
)
def test_appended_positions_are_found_with_their_lines(tmp_path, name, texts):
    found, line = read(tmp_path, "\n// Deals\n" + "".join(texts), name), 3
    for source, text in zip(found, texts, strict=True):
        assert (source.name, source.data()) == (f"{tmp_path / name}:{line}", json.loads(text))
        line += text.count("\n")


def test_positions_need_no_line_between_them(tmp_path):
    assert [source.data() for source in read(tmp_path, "".join(map(str.strip, INDENTED)))] == POSITIONS


def test_a_long_comment_hides_all_its_lines(tmp_path):
    hidden = FLAT[0] * (3 * disk.BLOCK_LENGTH // len(FLAT[0]))
    assert len(read(tmp_path, f"{FLAT[1]}/*\n{hidden}*/\n{FLAT[2]}", "in.jsonl")) == 2


def test_json_lines_may_pass_the_limit_of_a_file_and_stay_out_of_memory(tmp_path):
    line = json.dumps({"id": "a" * 10_000}) + "\n"
    count = limits.FILE_BYTES // len(line) + 10
    (tmp_path / "in.json").write_text(line * count)
    tracemalloc.start()
    try:
        assert sum(source.text == line.strip() for source in sources([str(tmp_path / "in.json")])) == count
        assert tracemalloc.get_traced_memory()[1] < limits.FILE_BYTES / 8
    finally:
        tracemalloc.stop()


def test_a_folder_gives_its_json_files(tmp_path):
    for name in ("b.json", "a.json", "c.txt"):
        (tmp_path / name).write_text(INDENTED[0])
    found = sources([str(tmp_path)])
    assert [(source.path.name, source.is_part) for source in found] == [("a.json", True), ("b.json", True)]
