"""Pizza Love's turn on a position's JSON: its legal moves, and its best plan by trying everything."""

import functools
import itertools

from reference import arithmetic


def subsets(items):
    return [chosen for size in range(1, len(items) + 1) for chosen in itertools.combinations(items, size)]


@functools.cache
def numbers(cards):
    plain = [card for card in cards if card != "x"]
    namings = itertools.combinations_with_replacement(range(1, 11), len(cards) - len(plain))
    return {
        value for named in namings for value, _ in arithmetic.results(tuple(sorted([*plain, *named], key=str)), "+-*/")
    }


@functools.cache
def match(given, taken):
    return not numbers(tuple(sorted(given, key=str))).isdisjoint(numbers(tuple(sorted(taken, key=str))))


def makings(pizza, hand, stacks, dig):
    """Each (cards from the hand, count from each slot) that makes the pizza."""
    useful = [card for card in hand if card in pizza or card == "x"]
    for depths in itertools.product(*(range(min(len(stack), len(pizza) if dig else 1) + 1) for stack in stacks)):
        stored = [card for stack, depth in zip(stacks, depths, strict=True) for card in stack[len(stack) - depth :]]
        if len(stored) <= len(pizza):
            for held in set(itertools.combinations(useful, len(pizza) - len(stored))):
                real = [card for card in [*held, *stored] if card != "x"]
                if len(set(real)) == len(real) and set(real) <= set(pizza):
                    yield held, depths


def moves(data):
    """At step `act`."""
    me = data["players"][data["to_move"] - 1]
    found = {f"store {card} on {slot}" for card in me["hand"] for slot in (1, 2, 3, 4)} or {"end"}
    found |= set() if data["swapped"] else {"swap"}
    for held, depths in makings(me["pizza"], me["hand"], me["storage"], data["options"]["dig"]):
        slots = [f"s{slot}" for slot, depth in enumerate(depths, 1) for _ in range(depth)]
        found.add(" ".join(["make", *(f"h{card}" for card in held), *slots]))
    for seat, other in enumerate(data["players"], 1):
        if other is not me and data["exchanges"] < data["options"]["max_exchanges"]:
            sides = [
                subsets([(slot, stack[-1]) for slot, stack in enumerate(p["storage"], 1) if stack]) for p in (me, other)
            ]
            for own, theirs in itertools.product(*sides):
                if match(tuple(card for _, card in own), tuple(card for _, card in theirs)):
                    own_text, their_text = (",".join(str(slot) for slot, _ in side) for side in (own, theirs))
                    found.add(f"exchange {own_text} with {seat}:{their_text}")
    return found


def best_plan(data):
    """(pizzas, exchanges) of the best turn. Another seat's slot is out of reach once its top has been taken."""
    me = data["players"][data["to_move"] - 1]
    own, other, dig = tuple(me["pizza"]), tuple(data["exchange_pizza"]), data["options"]["dig"]
    goals = [(own,)] if data["swapped"] else [(own,), (other,)]
    if not data["swapped"] and me["pile"] > (sum(own) == 10):
        goals.append((own, other))

    @functools.cache
    def works(goal, hand, stacks, rivals, exchanges):
        if not goal:
            return True
        cards = [*hand, *itertools.chain(*stacks), *(itertools.chain(*rivals) if exchanges else [])]
        toppings = list(itertools.chain(*goal))
        if sum(max(0, toppings.count(t) - cards.count(t)) for t in set(toppings)) > cards.count("x"):
            return False
        for held, depths in makings(goal[0], hand, stacks, dig):
            rest = list(hand)
            for card in held:
                rest.remove(card)
            dug = tuple(stack[: len(stack) - depth] for stack, depth in zip(stacks, depths, strict=True))
            if works(goal[1:], tuple(rest), dug, rivals, exchanges):
                return True
        return exchanges > 0 and any(works(goal, hand, *after, exchanges - 1) for after in exchanged(stacks, rivals))

    stacks = tuple(map(tuple, me["storage"]))
    rivals = tuple(tuple(stack[-1] for stack in p["storage"] if stack) for p in data["players"] if p is not me)
    for pizzas in (2, 1):
        for exchanges in range(data["options"]["max_exchanges"] - data["exchanges"] + 1):
            if any(works(goal, tuple(me["hand"]), stacks, rivals, exchanges) for goal in goals if len(goal) == pizzas):
                return pizzas, exchanges
    return 0, 0


def exchanged(stacks, rivals):
    """The stacks and the others' tops after every exchange and every placing."""
    for slots in subsets([slot for slot in range(4) if stacks[slot]]):
        lifted = tuple(stack[:-1] if slot in slots else stack for slot, stack in enumerate(stacks))
        for seat, tops in enumerate(rivals):
            for places in subsets(range(len(tops))):
                taken = tuple(tops[place] for place in places)
                if match(tuple(stacks[slot][-1] for slot in slots), taken):
                    left = tuple(card for place, card in enumerate(tops) if place not in places)
                    for placed in placings(lifted, taken):
                        yield placed, (*rivals[:seat], left, *rivals[seat + 1 :])


def placings(stacks, cards):
    found = set()
    for order in set(itertools.permutations(cards)):
        for slots in itertools.combinations_with_replacement(range(4), len(cards)):
            placed = [
                (*stack, *(c for c, at in zip(order, slots, strict=True) if at == slot))
                for slot, stack in enumerate(stacks)
            ]
            found.add(tuple(sorted(placed, key=str)))
    return found
