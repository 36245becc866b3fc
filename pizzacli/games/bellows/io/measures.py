"""Counts what a move in the board game achieves, and what it leaves for the next player."""

from collections.abc import Iterator
from typing import Any

from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import plural
from pizzacli.games.bellows.io.notation import pizzas_text, slice_text, slices_text
from pizzacli.games.bellows.rules import codes, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET_RACE, first_of
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import COUNT, FACES
from pizzacli.io.interfaces import Measure, Names
from pizzacli.io.schema.toppings import NAMES

_RARE = 5  # A slice is rare if at most so many pizzas show its topping.
SLICE_MOVES = (codes.SLICE, codes.LOSE, codes.TAKE, codes.GIVE)


def line_measures(line: Line, names: Names) -> list[Measure]:
    """Measures the main step of a line, the most important measure first."""
    before, move = main_step(line)
    seat, kind, state = before.current_player(), kind_of(move), before.copy()
    state.apply(move)
    if kind in SLICE_MOVES:
        # If the other slice can be picked next, this choice is only one of order.
        picks_again = state.current_player() == seat and kind in map(kind_of, state.legal_moves())
        return [] if picks_again else slice_measures(before, move)
    card = first_of(line[0][1]) if kind_of(line[0][1]) == codes.PLAY else 0
    words = f"you use up monkey card {card}" if card else "you save your monkey card for a better moment"
    kept = Measure("kept", not card, 1, words, None, is_merit=not card)
    if seat != before.turn and before.step == codes.REACTING and not before.monkey:
        return [*_rivals_roll_measures(state, names), kept]
    if state.second_roll and not line[0][0].second_roll:  # What the card brings shows only after the second roll.
        return [kept]
    making_steps = (codes.MAKING, codes.TURNING, codes.PICKING, codes.DRAWING)
    may_make = state.turns == before.turns and seat == state.turn and state.step in making_steps
    box, hearts = state.box_owner(seat).box, int(state.step == codes.PICKING)

    def slices(made: list[int]) -> int:
        new_hearts = sum(map(pizzas.is_heart, made))
        return min(FACES, COUNT[box | sum(pizzas.MASK[pizza] for pizza in made)] + hearts + new_hearts)

    planned = {first_of(step) for _, step in line if kind_of(step) == codes.MAKE and step != move}
    sets = _pizza_sets(state.line, state.makeable(seat) if may_make else 0)
    best_set = max(sets, key=lambda made: (slices(made), planned <= set(made)))
    is_planned = planned <= set(best_set)  # The line may go on with a pizza that brings fewer slices.
    found = []
    if state.options.variant != SECRET_RACE:
        found += _gain_measures(before, move, state, best_set, slices(best_set))
        if not is_planned:
            possible = found[0]._replace(words=found[0].words.replace("you get", "you can get"))
            found = [possible, *(each for each in found[1:] if each.name != "rarity new")]
    rolls_again = state.second_roll and state.step == codes.ROLLING  # The line will change before anyone can use it.
    if seat == before.turn and kind in (codes.MOVE, codes.MAKE, codes.STOP) and not rolls_again:
        roller = before.turn if state.extra_turns or state.is_cooperative() else before.seat_from(before.turn, 1)
        if not state.over and turn.rolls_first(state) and roller != seat and is_planned:
            found[2:2] = _next_roll_measures(state, roller, best_set, names)
        found += _pizza_measures(before, move, state, may_make)
    return [*found, kept]


def main_step(line: Line) -> tuple[Any, int]:
    """Returns the step by which a line is judged: its first, or the move of towers after a choice about a card."""
    first, move = line[0]
    if kind_of(move) not in (codes.PLAY, codes.DECLINE):
        return line[0]
    return next(
        (
            step
            for step in line
            if kind_of(step[1]) == codes.MOVE and step[0].current_player() == first.current_player()
        ),
        line[0],
    )


def _pizzas_with(value: int) -> int:
    """Returns how many of all the pizzas show this topping."""
    return sum(bits.has(mask, value) for mask in pizzas.MASK)


def _rarity_words(value: int) -> str:
    """Says how many pizzas show a topping, such as "is on only 2 of the 42 pizzas"."""
    count = _pizzas_with(value)
    return f"is on {'only ' if count <= _RARE else ''}{count} of the {pizzas.PIZZAS} pizzas"


def _pizza_sets(line: int, choice: int) -> Iterator[list[int]]:
    """Yields every set of the pizzas in `choice` that can be made together, starting with the empty set."""
    yield []
    for pizza in bits.members(choice):
        choice ^= bits.bit(pizza)
        if towers.is_lined_up(pizza, line):
            yield from ([pizza, *rest] for rest in _pizza_sets(line ^ pizzas.MASK[pizza], choice))


def _best_roll(state: BellowsState, seat: int, line: int, choice: int, die: int) -> int:
    """Returns the most slices that the seat could hold after moving by the die and making pizzas of `choice`."""
    box = state.box_owner(seat).box
    return max(
        (
            most_slices(after, box & ~(line & ~after) if towers.is_waste(line, die) else box, choice, 0)
            for after in towers.lines_after(line, die)
        ),
        default=COUNT[box],
    )


def _next_roll_measures(state: BellowsState, roller: int, made: list[int], names: Names) -> list[Measure]:
    """Measures what each roll would offer the next player, once the pizzas in `made` have left the table."""
    line, choice = state.line ^ sum(pizzas.MASK[pizza] for pizza in made), state.face_up & ~bits.mask_of(made)
    name, held = names[roller], COUNT[state.box_owner(roller).box]
    gains = [_best_roll(state, roller, line, choice, die) - held for die in range(1, FACES + 1)]
    scope = "not counting new pizzas, " if made or state.step in (codes.TURNING, codes.PICKING) else ""

    def rolls(topic: str, sign: int, words: str, count: int) -> Measure:
        share = "all" if count == FACES else f"{count or 'none'}"
        clause = f"{scope}{name} {words} on {share} of the {FACES} rolls"
        return Measure(topic, count, sign, clause, f"on {share} of the {FACES}")

    return [
        rolls(f"winning {roller}", -1, "can then win", gains.count(FACES - held)),
        rolls(f"gaining {roller}", -1, "can then get a new slice", sum(gain >= 1 for gain in gains)),
        rolls(f"gaining {roller} two", -1, "can then get two slices or more", sum(gain >= 2 for gain in gains)),
        rolls(f"gaining {roller} waste", 1, "must then lose a slice to waste", sum(gain < 0 for gain in gains)),
    ]


def _rivals_roll_measures(state: BellowsState, names: Names) -> list[Measure]:
    """Measures what the player whose turn it is can do with the die as it now counts."""
    roller, held = state.turn, COUNT[state.box_owner(state.turn).box]
    gain = _best_roll(state, roller, state.line, state.face_up, state.die) - held
    if held + gain == FACES:
        outcome = "can win at once"
    elif gain < 0:
        outcome = f"must lose {plural(-gain, 'slice')}"
    else:
        outcome = f"can get {plural(gain, 'new slice') if gain else 'no new slice'}"
    words = f"the die counts {state.die}, with which {names[roller]} {outcome}"
    rolls = f"{names[roller]} {'gets a second roll' if state.second_roll else 'rolls only once'}"
    return [
        Measure(f"gaining {roller}", gain, -1, words, None),
        Measure(f"gaining {roller} twice", state.second_roll, -1, rolls, None),
    ]


def slice_measures(state: BellowsState, move: int) -> list[Measure]:
    """Measures how easily the slice that a move picks could be got from pizzas."""
    value, is_gain = first_of(move), kind_of(move) in (codes.SLICE, codes.TAKE)
    count, sign = _pizzas_with(value), -1 if is_gain else 1
    shown = sum(bits.has(pizzas.MASK[pizza], value) for pizza in bits.members(state.makeable(state.to_move)))
    picked = f"you {'take' if is_gain else 'give up'} {slice_text(value)}"
    rarity = f"rare slices are the hardest to get, and {picked}, which {_rarity_words(value)}"
    in_view = f"{picked}, which is on {shown or 'none'} of the pizzas in view"
    return [
        Measure("rarity", count, sign, rarity, f"the {NAMES[value]} (on {plural(count, 'pizza')})"),
        Measure("rarity in view", shown, sign, in_view, f"{shown or 'none'}"),
    ]


def _gain_measures(before: BellowsState, move: int, after: BellowsState, made: list[int], total: int) -> list[Measure]:
    """Measures the mover's slices after a move and the pizzas in `made`, which bring its box to `total` slices."""
    seat = before.current_player()
    old, box = before.box_owner(seat).box, after.box_owner(seat).box
    lost, new = old & ~box, (box | sum(pizzas.MASK[pizza] for pizza in made)) & ~old
    every = [first_of(move), *made] if kind_of(move) == codes.MAKE else made
    gain = total - COUNT[box & old]
    words = f"you get {plural(gain, 'new slice') if gain else 'no new slice'}"
    words += f" from {pizzas_text(every)}" if gain and every else ""
    found = [Measure("slices", gain, 1, words, f"{gain or 'none'}")]
    if kind_of(move) not in (codes.MOVE, codes.MAKE, codes.STOP):
        return [*found, Measure("box", total, 1, f"you then have {plural(total, 'slice')}")]
    losing = f"you lose {slices_text(lost)} to waste" if lost else "you lose no slice"
    found.append(Measure("lost", COUNT[lost], -1, losing, None))
    for name, values, sign, verb in (("new", new, -1, "get"), ("lost", lost, 1, "lose")):
        if values and not (name == "new" and any(map(pizzas.is_heart, every))):  # A heart adds a slice of any kind.
            rarest = min(bits.members(values), key=_pizzas_with)
            words = f"the rarest slice that you {verb} is the {NAMES[rarest]} ({rarest}), which {_rarity_words(rarest)}"
            short = f"the {NAMES[rarest]} (on {plural(_pizzas_with(rarest), 'pizza')})"
            found.append(Measure(f"rarity {name}", _pizzas_with(rarest), sign, words, short))
    return found


def _pizza_measures(before: BellowsState, move: int, after: BellowsState, may_make: bool) -> list[Measure]:
    """Measures what making a pizza brings besides its slices: a new pizza, a monkey card, and less for the others."""
    ready = [pizza for pizza in bits.members(after.makeable(before.turn)) if towers.is_lined_up(pizza, after.line)]
    made = [first_of(move)] if kind_of(move) == codes.MAKE else ready[:1] if may_make else []
    brings = "a new pizza" + (" and a monkey card" if before.options.monkey_cards and not before.made else "")
    words = f"making a pizza brings {brings}" if made else "you make no pizza"
    words = "you turn no new pizza" if before.made and not made else words
    again = "you fill the line and get another turn" if after.line == towers.ALL else "you get no extra turn"
    found = [Measure("pizza", bool(made), 1, words, None, is_sure=False, is_merit=bool(made))]
    if kind_of(move) == codes.MAKE or (made and len(ready) == 1):  # Otherwise, which towers are left is still open.
        coming = bits.members(after.deck.unseen)
        left = after.line if kind_of(move) == codes.MAKE else after.line ^ pizzas.MASK[made[0]]
        fits = sum(towers.is_lined_up(pizza, left) for pizza in coming)
        words = f"the towers left on the line fit {fits or 'none'} of the {len(coming)} pizzas that may be turned next"
        found.append(Measure("pizza next", fits, 1, words, f"{fits or 'none'}", least=2))
    if before.options.monkey_cards and not before.made:
        safe = "you draw a monkey card" if made else "you make no pizza and risk no monkey card"
        found.append(Measure("monkey", bool(made), -1, safe, None, is_sure=False))
    if kind_of(move) == codes.MOVE and not before.monkey:
        found.append(Measure("again", after.line == towers.ALL, 1, again, None))
    return found
