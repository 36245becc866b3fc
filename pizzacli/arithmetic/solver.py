"""Finds a calculation for a set of any size, without fantasy cards, by the quickest means that applies.

Why `+-*/` is complete for any hand: the table covers up to six cards, and every seven values from 1 to 10
make all of 1 to 10, also with a `*` or `/` (a test tries them all). A larger set shrinks to seven values,
since two different values have a difference from 1 to 9, and two equal ones the quotient 1.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import NO_LIMIT, Calculation, card, combine, simpler, substitute
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import ADD, BASIC, DIVIDE, MULTIPLY, PRODUCTS, SUBTRACT, SUMS
from pizzacli.arithmetic.search import Search
from pizzacli.arithmetic.table import MOST_CARDS, table

ALL_TARGETS: Final = (1 << HIGHEST) - 1  # In a set of targets, bit 0 stands for 1, up to bit 9 for 10.
SEARCHED_CARDS: Final = 5  # The most cards that are searched exhaustively with ^, log, sqrt or !.
QUICK_CARDS: Final = 3  # The most cards for which `quick_targets` lists every value.
_SEARCHED_MERGES: Final = 2
_MOST_FAILURES: Final = 100_000


def sum_targets(cards: int, operators: int) -> int:
    """Returns the set of targets that the cards make by adding, and by subtracting if that is allowed."""
    total = 0
    removable = 1  # Bit 2n is set if some of the cards sum to n.
    for value in cardset.unpack(cards):
        total += value
        removable |= removable << 2 * value if operators & SUBTRACT else 0
    return sum([1 << (t - 1) for t in range(1, min(total, cardset.HIGHEST) + 1) if removable >> (total - t) & 1])


def signed_sum(terms: list[Calculation], target: int, operators: int) -> Calculation | None:
    """Makes the target by adding some of the whole, positive terms and subtracting the rest, or returns None."""
    excess = sum([term.value[0] for term in terms]) - target
    if excess < 0 or excess % 2 or (excess and not operators & SUBTRACT):
        return None
    sums = [1]  # Bit n of sums[i] is set if some of the first i terms sum to n.
    for term in terms:
        sums.append(sums[-1] | sums[-1] << term.value[0])
    rest = excess // 2
    if not sums[-1] >> rest & 1:
        return None
    added: list[Calculation] = []
    subtracted: list[Calculation] = []
    for index in range(len(terms) - 1, -1, -1):
        value = terms[index].value[0]
        if value <= rest and sums[index] >> (rest - value) & 1:
            subtracted.append(terms[index])
            rest -= value
        else:
            added.append(terms[index])
    result = added[0]
    for term in added[1:]:
        result = Calculation((result.value[0] + term.value[0], 1), ADD, result, term)
    for term in subtracted:
        result = Calculation((result.value[0] - term.value[0], 1), SUBTRACT, result, term)
    return result


def sum_with_product(values: list[int], target: int, operators: int) -> Calculation | None:
    """Finds a signed sum in which two cards form a whole product or quotient. `values` must be in rising order."""
    for operator in (MULTIPLY, DIVIDE):
        for high in range(1, len(values) if operator & operators else 0):
            for low in range(high):
                repeated = (low and values[low] == values[low - 1]) or (
                    high > low + 1 and values[high] == values[high - 1]
                )
                pair = None if repeated else combine(operator, card(values[high]), card(values[low]))
                if pair is not None and pair.value[1] == 1:
                    rest = [card(value) for index, value in enumerate(values) if index != low and index != high]
                    found = signed_sum([*rest, pair], target, operators)
                    if found is not None:
                        return found
    return None


@final
class Solver:
    """Finds calculations with a set of operators. If `multiplied` is true, each must have a `*` or a `/`."""

    def __init__(self, operators: int, multiplied: bool) -> None:
        self.operators = operators
        self.multiplied = multiplied
        self.has_basic = operators & BASIC == BASIC
        self.only_sums = operators in (ADD, SUMS)
        self.search = Search(operators)
        self._failures: set[tuple[int, int]] = set()

    def is_tabled(self, target: int) -> bool:
        return self.has_basic and 1 <= target <= HIGHEST

    def is_quick(self, target: int) -> bool:
        """Returns whether `quick_targets` and `quick` can tell for every set whether it makes this target."""
        return self.only_sums or (self.operators == BASIC and self.is_tabled(target))

    def searched_size(self, target: int) -> int:
        return MOST_CARDS if self.is_tabled(target) or not self.operators & ~BASIC else SEARCHED_CARDS

    def is_complete(self, size: int, target: int) -> bool:
        """Returns whether finding no calculation for a set of this size proves that there is none."""
        return self.only_sums or self.is_tabled(target) or size <= self.searched_size(target)

    def quick_targets(self, cards: i64) -> i64:
        """Returns a set of targets that the cards surely make. It is fast, but may miss some; see `is_quick`."""
        size = cardset.size(cards)
        found: i64 = 0
        if self.has_basic:
            found = table().targets(cards, self.multiplied) if size <= MOST_CARDS else i64(ALL_TARGETS)
        elif self.operators & ADD and not self.multiplied:
            found = sum_targets(cards, self.operators)
        if size <= QUICK_CARDS and not self.is_quick(1):
            values = self.search.values(cards, self.multiplied)
            for target in range(1, HIGHEST + 1):
                if (target, 1) in values:
                    found |= 1 << (target - 1)
        return found

    def quick(self, cards: int, target: int) -> Calculation | None:
        """Returns a calculation from the table or a signed sum, or None if neither makes the target."""
        if self.is_tabled(target) and cardset.size(cards) <= MOST_CARDS:
            return table().calculation(cards, target, self.multiplied)
        if self.operators & ADD and not self.multiplied:
            return signed_sum([card(value) for value in cardset.unpack(cards)], target, self.operators)
        return None

    def thorough(self, cards: int, target: int, limit: int) -> Calculation | None:
        """Looks for a calculation that `quick` may miss. An exhaustive search skips those that cost `limit` or more."""
        if self.only_sums:
            return None
        if cardset.size(cards) <= self.searched_size(target):
            return None if self.is_quick(target) else self._search(cards, target, limit)
        values = cardset.unpack(cards)
        found = sum_with_product(values, target, self.operators) if self.operators & ADD else None
        return found if found is not None else self._by_merging([card(value) for value in values], target)

    def _search(self, cards: int, target: int, limit: int) -> Calculation | None:
        if (cards, target) in self._failures:
            return None
        found = self.search.find(cards, (target, 1), self.multiplied, limit)
        if found is None and limit == NO_LIMIT:
            if len(self._failures) >= _MOST_FAILURES:
                self._failures.clear()
            self._failures.add((cards, target))
        return found

    def _by_merging(self, terms: list[Calculation], target: int) -> Calculation | None:
        """Solves a large set by joining pairs of terms into values from 1 to 10, until few enough are left."""
        while len(terms) > self.searched_size(target) + 1:
            merges = self._merges(terms, 1)
            if not merges:
                return None
            terms = merges[0]
        tabled = self.is_tabled(target)
        best: Calculation | None = None
        for merged in self._merges(terms, NO_LIMIT if tabled else _SEARCHED_MERGES):
            cards = cardset.pack([term.value[0] for term in merged])
            if tabled:
                multiplied = self.multiplied and not any(term.operators & PRODUCTS for term in merged)
                pattern = table().calculation(cards, target, multiplied)
            else:
                pattern = self._search(cards, target, NO_LIMIT)
            best = simpler(best, None if pattern is None else substitute(pattern, merged))
        return best

    def _merges(self, terms: list[Calculation], most: int) -> list[list[Calculation]]:
        """Returns up to `most` lists in which two terms are joined. The new term goes last, for a shallow tree."""
        merges: list[list[Calculation]] = []
        tried: set[tuple[int, int, int]] = set()
        for second in range(1, len(terms)):
            for first in range(second):
                a, b = terms[first], terms[second]
                if a.value[0] < b.value[0]:
                    a, b = b, a
                for operator in (SUBTRACT, ADD, DIVIDE, MULTIPLY):
                    if not operator & self.operators or (operator, a.value[0], b.value[0]) in tried:
                        continue
                    tried.add((operator, a.value[0], b.value[0]))
                    term = combine(operator, a, b)
                    if term is not None and term.value[1] == 1 and 1 <= term.value[0] <= HIGHEST:
                        merges.append([*terms[:first], *terms[first + 1 : second], *terms[second + 1 :], term])
                        if len(merges) == most:
                            return merges
        return merges
