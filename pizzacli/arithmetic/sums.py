"""Calculations that only add and subtract their terms, for any number of cards."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import Calculation, card, combine
from pizzacli.arithmetic.operators import ADD, DIVIDE, MULTIPLY, SUBTRACT


def sum_targets(cards: int, operators: int) -> int:
    """What adding, and subtracting if that is allowed, makes: bit 0 for 1, up to bit 9 for 10."""
    total = 0
    removable = 1  # bit 2n is set if some of the cards sum to n
    for value in cardset.unpack(cards):
        total += value
        removable |= removable << 2 * value if operators & SUBTRACT else 0
    return sum([1 << (t - 1) for t in range(1, min(total, cardset.HIGHEST) + 1) if removable >> (total - t) & 1])


def signed_sum(terms: list[Calculation], target: int, operators: int) -> Calculation | None:
    """Adds some of the whole, positive terms and then subtracts the rest, so that no step is negative."""
    excess = sum([term.value[0] for term in terms]) - target
    if excess < 0 or excess % 2 or (excess and not operators & SUBTRACT):
        return None
    sums = [1]  # bit n of sums[i] is set if some of the first i terms sum to n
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
    """A signed sum in which two of the cards, given in rising order, form one whole product or quotient."""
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
