"""Writes pizzacli/arithmetic/table.bin. Run it with the compiled package installed, and install again afterwards."""

import itertools
from pathlib import Path

from pizzacli.arithmetic import cardset, table
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.arithmetic.operators import BASIC
from pizzacli.arithmetic.search import Search

TARGET = Path(__file__).parent.parent / "pizzacli" / "arithmetic" / "table.bin"
VALUES = range(1, cardset.HIGHEST + 1)


def main() -> None:
    search = Search(BASIC, listed=4, most_kept=NO_LIMIT)
    entries = [0] * table.ENTRIES
    for size in range(1, table.MOST_CARDS + 1):
        for values in itertools.combinations_with_replacement(VALUES, size):
            cards = cardset.pack(list(values))
            for target, multiplied in itertools.product(VALUES, (False, True)):
                found = search.find(cards, (target, 1), multiplied, NO_LIMIT)
                entries[table.entry_index(cards, target, multiplied)] = table.encode(found) if found else 0
    TARGET.write_bytes(table.file_bytes(entries))


if __name__ == "__main__":
    main()
