"""Tests the positions that a record replays: their histories and the memory that they take."""

import json
import tracemalloc

from helpers import ROOT

import pizzacli
from pizzacli.app.loading import read_record


def test_the_positions_of_a_record_have_the_histories_that_its_moves_give():
    for line in (ROOT / "tests" / "released" / "1.2" / "records.jsonl").read_text().splitlines():
        record = pizzacli.load_record(json.loads(line)["record"])
        position, *later = record.positions()
        for move, listed in zip(record.moves, later, strict=True):
            position = position.apply(move, chance=False)
            assert (listed.history, listed.to_json()) == (position.history, position.to_json())


def test_the_positions_of_a_long_round_take_memory_in_proportion():
    def peak(moves):
        start = {"game": "bellows", "pizzas": [[1], [2]], "line": [], "history": ["roll 1"] * 100 * moves}
        record = read_record({"start": start | {"players": [{}, {}]}, "moves": []})
        while len(record.moves) < moves:
            record.add(next(iter(record.now.state.legal_moves())))
        tracemalloc.start()
        positions = record.positions_with_history()
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert len(positions[-1].history) > 100 * moves
        return size

    assert peak(80) < 5 * peak(20)
