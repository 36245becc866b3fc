"""The board game's tower moves and its best turn, by trying everything."""

import itertools

TOWERS = set(range(1, 11))


def subsets(items):
    return [set(chosen) for size in range(len(items) + 1) for chosen in itertools.combinations(items, size)]


def tower_moves(line, die):
    """Each (towers brought, towers sent)."""
    storage = TOWERS - line
    waste = die > sum(storage)
    source, other = (line, storage) if waste else (storage, line)
    for many in subsets(source)[1:]:
        for one in [set(), *({tower} for tower in other)]:
            if die and sum(many) - sum(one) == die and (die not in many or (many == {die} and not one)):
                yield (one, many) if waste else (many, one)


def most_new_slices(line, die, pizzas, box):
    """For a die of None, the towers have moved already."""
    counts = []
    for brought, sent in [(set(), set())] if die is None else tower_moves(line, die):
        after = (line | brought) - sent
        kept = box - sent if die and die > sum(TOWERS - line) else box
        for chosen in subsets([tuple(pizza) for pizza in pizzas if set(pizza) <= after]):
            toppings = [topping for pizza in chosen for topping in pizza]
            if len(set(toppings)) == len(toppings):
                counts.append(min(10, len(kept | set(toppings)) + sum(sum(pizza) == 10 for pizza in chosen)))
    return max(counts, default=len(box)) - len(box)


def best_trade(box):
    return max(len(b) - len(a) for a in subsets(box) for b in subsets(TOWERS - box) if sum(a) == sum(b))
