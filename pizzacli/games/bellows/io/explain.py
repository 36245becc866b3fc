"""Puts the board game's moves, their effects and the rollouts' events into words, and measures what a move achieves."""

from collections.abc import Iterator, Sequence
from typing import Any

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.bellows.io.notation import format_move, pizza_text, values_text
from pizzacli.games.bellows.rules import codes, monkeys, phases, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import COUNT, FACES, TOTAL
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase, at_least
from pizzacli.io.schema.toppings import NAMES
from pizzacli.io.text.grammar import does

_RARE = 5  # A slice is rare if at most so many pizzas show its topping.
_SLICE_MOVES = (codes.SLICE, codes.LOSE, codes.TAKE, codes.GIVE)


def _slice_text(value: int) -> str:
    return f"the {NAMES[value]} slice ({value})"


def as_sum(brought: int, sent: int) -> str:
    """Writes a move of towers as a calculation with the larger side first, such as `1+3+4+6 - 7 = 7`."""
    more, less = (brought, sent) if TOTAL[brought] >= TOTAL[sent] else (sent, brought)
    return " - ".join([values_text(more), *map(str, bits.members(less))]) + f" = {TOTAL[more] - TOTAL[less]}"


def _pizzas_text(chosen: Sequence[int]) -> str:
    return f"the pizza{'s' if len(chosen) > 1 else ''} {listing(map(pizza_name, chosen))}"


def _slices_text(values: int) -> str:
    return f"slice{'s' if COUNT[values] > 1 else ''} {listing(bits.members(values))}"


def _tower_move_effect(state: BellowsState, brought: int, sent: int) -> str:
    line, box = state.line ^ brought ^ sent, state.box_owner(state.turn).box
    ready = [pizza for pizza in bits.members(state.makeable(state.turn)) if not pizzas.MASK[pizza] & ~line]
    lost = box & sent if not state.monkey and towers.is_waste(state.line, state.die) else 0
    parts = [f"lose {_slices_text(lost)} to waste"] if lost else []
    if line == towers.ALL and not state.monkey:
        parts.append("fill the line for another turn")
    if not ready:
        return f"you {listing(parts or ['cannot make a pizza after this move'])}"
    if state.monkey or not turn.makes_after_roll(state):
        return f"you {listing([*parts, f'leave {_pizzas_text(ready)} on the line'])}"
    gain = most_slices(line, box ^ lost, bits.mask_of(ready), 0) - COUNT[box ^ lost]
    worth = plural(gain, "new slice") if gain else "no new slice"
    return f"you {listing([*parts, f'line up {_pizzas_text(ready)}'])}, for {worth}"


def _pizzas_with(value: int) -> int:
    """Returns how many of all the pizzas show this topping."""
    return sum(bits.has(mask, value) for mask in pizzas.MASK)


def _sources(value: int) -> str:
    """Says how many pizzas bring a slice, such as "only 2 of the 42 pizzas can give you"."""
    count = _pizzas_with(value)
    return f"{'only ' if count <= _RARE else ''}{count} of the {pizzas.PIZZAS} pizzas can give you"


def _card_effect(state: BellowsState, card: int) -> str:
    if card in (monkeys.ONE_MORE, monkeys.ONE_LESS):
        return f"makes the die count {state.die + (1 if card == monkeys.ONE_MORE else -1)}"
    if card == monkeys.CANCEL:
        return f"cancels card {state.monkey}"
    return "brings a second roll" if card == monkeys.SECOND_ROLL else "allows pizzas before and after the roll"


def pizza_chances(state: BellowsState) -> list[tuple[int, float]]:
    """Returns each pizza in view with the probability that the next roll allows a move that lines it up."""
    dice = towers.reach(state.line).dice
    return [(pizza, COUNT[dice[pizza] & towers.ALL] / FACES) for pizza in bits.members(state.makeable(state.turn))]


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

    def rolls(topic: str, sign: int, words: str, count: int) -> Measure:
        share = "all" if count == FACES else f"{count or 'none'}"
        return Measure(
            topic,
            count,
            sign,
            f"{name} {words} on {share} of the {FACES} rolls",
            f"on all {FACES}" if count == FACES else f"on {share}",
        )

    can = "can use the other pizzas in view to" if made else "can then"
    return [
        rolls(f"winning {roller}", -1, f"{can} win", gains.count(FACES - held)),
        rolls(f"gaining {roller}", -1, f"{can} get a new slice", sum(gain >= 1 for gain in gains)),
        rolls(f"gaining {roller} two", -1, f"{can} get two slices or more", sum(gain >= 2 for gain in gains)),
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


def _slice_measures(state: BellowsState, move: int) -> list[Measure]:
    """Measures how easily the slice that a move picks could be got from pizzas."""
    value, is_gain = first_of(move), kind_of(move) in (codes.SLICE, codes.TAKE)
    count, sign = _pizzas_with(value), -1 if is_gain else 1
    shown = sum(bits.has(pizzas.MASK[pizza], value) for pizza in bits.members(state.makeable(state.to_move)))
    picked = f"you {'take' if is_gain else 'give up'} {_slice_text(value)}"
    rarity = f"{picked}, which {_sources(value)}"
    in_view = f"{picked}, which is on {shown or 'none'} of the pizzas in view"
    return [
        Measure("rarity", count, sign, rarity),
        Measure("rarity in view", shown, sign, in_view, f"{shown or 'none'}"),
    ]


def _gain_measures(before: BellowsState, move: int, after: BellowsState, made: list[int], total: int) -> list[Measure]:
    """Measures the mover's slices after a move and the pizzas in `made`, which bring its box to `total` slices."""
    seat = before.current_player()
    old, box = before.box_owner(seat).box, after.box_owner(seat).box
    lost, new = old & ~box, (box | sum(pizzas.MASK[pizza] for pizza in made)) & ~old
    if kind_of(move) not in (codes.MOVE, codes.MAKE, codes.STOP):
        return [Measure("slices", total, 1, f"you then have {plural(total, 'slice')}")]
    every = [first_of(move), *made] if kind_of(move) == codes.MAKE else made
    gain = total - COUNT[box & old]
    words = f"you get {plural(gain, 'new slice') if gain else 'no new slice'}"
    words += f" from {_pizzas_text(every)}" if gain and every else ""
    losing = f"you lose {_slices_text(lost)} to waste" if lost else "you lose no slice"
    found = [
        Measure("slices", gain, 1, words, f"{gain or 'none'}"),
        Measure("lost", COUNT[lost], -1, losing, None),
    ]
    for name, values, sign, verb in (("new", new, -1, "get"), ("lost", lost, 1, "lose")):
        if values:
            rarest = min(bits.members(values), key=_pizzas_with)
            words = f"the rarest slice that you {verb} is the {NAMES[rarest]} ({rarest}), which {_sources(rarest)}"
            found.append(Measure(f"rarity {name}", _pizzas_with(rarest), sign, words))
    return found


def _pizza_measures(before: BellowsState, move: int, after: BellowsState, may_make: bool) -> list[Measure]:
    """Measures what making a pizza brings besides its slices: a new pizza, a monkey card, and less for the others."""
    ready = [pizza for pizza in bits.members(after.makeable(before.turn)) if towers.is_lined_up(pizza, after.line)]
    made = [first_of(move)] if kind_of(move) == codes.MAKE else ready[:1] if may_make else []
    brings = "a new pizza" + (" and a monkey card" if before.options.monkey_cards and not before.made else "")
    words = f"making {_pizzas_text(made)} brings {brings}" if made else "you make no pizza"
    words = "you turn no new pizza" if before.made and not made else words
    again = "you fill the line and get another turn" if after.line == towers.ALL else "you get no extra turn"
    found = [Measure("pizza", bool(made), 1, words, None, is_sure=False)]
    if made:
        coming = bits.members(after.deck.unseen)
        lines = [after.line] if kind_of(move) == codes.MAKE else [after.line ^ pizzas.MASK[pizza] for pizza in ready]
        fits = max(sum(towers.is_lined_up(pizza, line) for pizza in coming) for line in lines)
        words = f"the towers left on the line fit {fits or 'none'} of the {len(coming)} pizzas that may be turned next"
        found.append(Measure("pizza next", fits, 1, words, f"{fits or 'none'}"))
    if before.options.monkey_cards and not before.made:
        safe = "you draw a monkey card" if made else "you make no pizza and risk no monkey card"
        found.append(Measure("monkey", bool(made), -1, safe, None, is_sure=False))
    if kind_of(move) == codes.MOVE and not before.monkey:
        found.append(Measure("again", after.line == towers.ALL, 1, again, None))
    return found


def _main_step(line: Line) -> tuple[Any, int]:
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


class BellowsExplainer(Explainer[BellowsState]):
    def instruction(self, state: BellowsState, move: int, names: Names) -> str:
        kind, first, second = kind_of(move), first_of(move), second_of(move)
        if kind == codes.MOVE:
            parts = [f"bring {listing(bits.members(first))} to the line"] if first else []
            parts += [f"send {listing(bits.members(second))} to the storage"] if second else []
            return ", and ".join(parts) + (f": {as_sum(first, second)}" if COUNT[first | second] > 1 else "")
        if kind == codes.MAKE:
            return f"make the {'' if bits.has(state.face_up, first) else 'hidden '}pizza {pizza_name(first)}"
        if kind in (codes.SLICE, codes.LOSE, codes.TAKE):
            source = f" from {names[state.seat_from(state.to_move, -1)]}" if kind == codes.TAKE else ""
            return f"{'give up' if kind == codes.LOSE else 'take'} {_slice_text(first)}{source}"
        if kind == codes.GIVE:
            return f"give {_slice_text(first)} to {names[second]}"
        if kind == codes.SWAP:
            return f"trade boxes with {names[first]}"
        if kind == codes.TRADE:
            return f"trade slices: {values_text(first)} for {values_text(second)}"
        if kind == codes.PLAY:
            return f"play monkey card {first}"
        if kind == codes.CHANGE:
            pizza = "a hidden pizza" if first == codes.UNKNOWN_PIZZA else f"the hidden pizza {pizza_text(first)}"
            return f"change {pizza}" + (f", paying {_slice_text(second)}" if second else "")
        if kind == codes.KEEP:
            return (
                "keep one of the two pizzas" if first == codes.UNKNOWN_PIZZA else f"keep the pizza {pizza_text(first)}"
            )
        if kind == codes.DECLINE:
            return "play no card" if state.step == codes.REACTING else "go on without a card or a trade"
        return "pass, as no tower can move" if kind == codes.PASS else "stop making pizzas"

    def events(self, before: BellowsState, move: int, after: BellowsState, names: Names) -> list[str]:
        kind, detail, name = kind_of(move), first_of(move), names[before.turn]
        told = []
        if kind == codes.ROLL:
            told.append(does(name, f"roll {detail}"))
        elif kind == codes.MONKEY:
            told.append(f"{does(name, f'draw monkey card {detail}')}. {monkeys.CARDS[detail].text}")
        elif kind == codes.TURN and before.step != codes.DEALING:
            told.append(f"the pizza {pizza_name(detail)} is turned")
        elif kind == codes.PLAY:
            told.append(f"that {_card_effect(before, detail)}")
        elif kind == codes.MOVE and before.step == codes.MOVING:
            if lost := before.box_owner(before.turn).box & ~after.box_owner(before.turn).box:
                told.append(f"that is waste, so {does(name, 'lose')} {_slices_text(lost)}")
            if after.line == towers.ALL:
                told.append("the line is full, which earns another turn")
        if kind == codes.MAKE:
            box = after.box_owner(before.turn).box
            new = box & ~before.box_owner(before.turn).box
            getting = does(name, f"get {_slices_text(new) if new else 'no new slice'}")
            told.append(f"{getting}, and the box now holds {COUNT[box]}")
        for seat in range(before.players):
            if after.seats[seat].skips < before.seats[seat].skips:
                told.append(does(names[seat], "skip a roll"))
        return told

    def chance_prompt(self, state: BellowsState, names: Names) -> str:
        if state.step == codes.ROLLING:
            return f"What does the die show for {names[state.turn]}?"
        if state.step == codes.SHUFFLING:
            return f"Which monkey card is drawn by {names[state.turn]}? (its number)"
        return (
            "Which pizza is turned? (like 2+3)" if phases.turns_face_up(state) else "Which hidden pizza did you draw?"
        )

    def move_effect(self, state: BellowsState, move: int, names: Names) -> str:
        kind, first, second = kind_of(move), first_of(move), second_of(move)
        box = state.box_owner(state.to_move).box
        if kind == codes.MOVE:
            return _tower_move_effect(state, first, second)
        if kind == codes.MAKE:
            gains = [_slices_text(new)] if (new := pizzas.MASK[first] & ~box) else []
            if pizzas.is_heart(first):
                gains.append("a slice of your choice")
            earns = " and you draw a monkey card" if state.options.monkey_cards and not state.made else ""
            return f"you get {listing(gains)}" if gains else f"this wins no new slice, but a new pizza is turned{earns}"
        if kind in _SLICE_MOVES:
            return _slice_measures(state, move)[0].words
        if kind == codes.SWAP:
            return f"you get {plural(COUNT[state.seats[first].box], 'slice')} for your {COUNT[box]}"
        if kind == codes.TRADE:
            return f"you then have {plural(COUNT[box ^ first ^ second], 'slice')}"
        if kind == codes.PLAY:
            return f"this {_card_effect(state, first)}"
        if kind in (codes.CHANGE, codes.KEEP):
            mask = pizzas.MASK[first]
            lacking = plural(COUNT[mask & ~state.line], "tower")
            return f"that pizza has {plural(COUNT[mask & ~box], 'new slice')} for you, and lacks {lacking}"
        if kind == codes.STOP:
            draws = state.made and state.options.monkey_cards
            return "you go on to draw your monkey card" if draws else "you leave the line as it is"
        if kind == codes.PASS:
            return "the die allows no move"
        if state.step == codes.REACTING:
            stays = f"card {state.monkey} takes effect" if state.monkey else f"the die stays at {state.die}"
            return f"{stays}, and you save your card for a better moment"
        return "you save the choice for a later turn"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        before, move = _main_step(line)
        if kind_of(move) in _SLICE_MOVES:
            return _slice_measures(before, move)
        seat, kind, state = before.current_player(), kind_of(move), before.copy()
        state.apply(move)
        card = first_of(line[0][1]) if kind_of(line[0][1]) == codes.PLAY else 0
        words = f"you use up monkey card {card}" if card else "you save your monkey card for a better moment"
        kept = Measure("kept", not card, 1, words, None)
        if seat != before.turn and before.step == codes.REACTING and not before.monkey:
            return [*_rivals_roll_measures(state, names), kept]
        making_steps = (codes.MAKING, codes.TURNING, codes.PICKING, codes.DRAWING)
        may_make = state.turns == before.turns and seat == state.turn and state.step in making_steps
        box, hearts = state.box_owner(seat).box, int(state.step == codes.PICKING)

        def slices(made: list[int]) -> int:
            new_hearts = sum(map(pizzas.is_heart, made))
            return min(FACES, COUNT[box | sum(pizzas.MASK[pizza] for pizza in made)] + hearts + new_hearts)

        best_set = max(_pizza_sets(state.line, state.makeable(seat) if may_make else 0), key=slices)
        found = []
        if state.options.variant != SECRET_RACE:
            found += _gain_measures(before, move, state, best_set, slices(best_set))
        if seat == before.turn and kind in (codes.MOVE, codes.MAKE, codes.STOP):
            roller = before.turn if state.extra_turns or state.is_cooperative() else before.seat_from(before.turn, 1)
            if not state.over and turn.rolls_first(state) and roller != seat:
                found[2:2] = _next_roll_measures(state, roller, best_set, names)
            found += _pizza_measures(before, move, state, may_make)
        return [*found, kept]

    def event_phrase(self, state: BellowsState, name: str, step: int, seat: int) -> Phrase:
        is_race, is_own = state.options.variant == codes.SECRET_RACE, seat == state.to_move
        amount = at_least(step, "hidden pizza" if is_race else "slice")
        gain = f"{'make' if is_race else 'get'} {amount}"
        now, later = ("slices", "lost", "again"), ("rarity", "kept")
        overall = (*now, "winning", "gaining", *later, "pizza")
        soon = f"in the next {state.players + 2} turns"
        return {
            "wins_this_turn": Phrase("win this turn", 1, (*now, "pizza") if is_own else ("gaining",), is_threat=True),
            "wins_next_turn": Phrase(
                "win next turn", 1, (*now, *later) if is_own else (f"winning {seat}",), is_threat=True
            ),
            "starves": Phrase("make no pizza by the end of the next turn", -1),
            "gains_this_turn": Phrase(
                f"{gain} this turn", 1, ("slices", "lost", "pizza") if is_own else ("gaining",), is_implied=True
            ),
            "loses_this_turn": Phrase(
                f"lose {amount} this turn", -1, ("lost", "monkey") if is_own else ("pizza",), is_implied=True
            ),
            "goes_again": Phrase("get another turn at once", 1, ("again", "pizza"), is_implied=True),
            "gains_next_turn": Phrase(f"{gain} next turn", 1, later if is_own else (f"gaining {seat}",)),
            "wins_soon": Phrase(f"win {soon}", 1, overall),
            "gains_ground": Phrase(f"gain {amount} on your closest rival {soon}", 1, overall, is_implied=True),
            "loses_ground": Phrase(f"fall back by {amount} {soon}", -1, (*overall, "monkey"), is_implied=True),
        }[name]

    def line_purpose(self, line: Line, names: Names) -> str:
        """Explains a choice about a card by the move after it, and a move that lines up nothing by what it blocks."""
        step = _main_step(line)
        if step is not line[0] and kind_of(line[0][1]) == codes.PLAY:
            return f"{self.move_effect(*line[0], names)}, and {self.move_effect(*step, names)}"
        if step is not line[0] or kind_of(step[1]) != codes.MOVE:
            return ""
        measures = {measure.name.split()[0]: measure for measure in reversed(self.measures(line, names))}
        is_idle = not any(measures[name].value for name in ("pizza", "lost", "again") if name in measures)
        if not is_idle or "gaining" not in measures:
            return ""
        state = step[0]
        lines = list(towers.lines_after(state.line, state.die)) if not state.monkey else []
        choice = bits.members(state.makeable(state.turn))
        is_forced = lines and not any(towers.is_lined_up(pizza, after) for after in lines for pizza in choice)
        idle = "no move with this roll lines up a pizza" if is_forced else "you make no pizza"
        return f"{idle}, and {measures['gaining'].words}" if 2 * measures["gaining"].value <= FACES else idle

    def null_move(self, state: BellowsState) -> int | None:
        return codes.DECLINE if state.step == codes.REACTING else None

    def turn_goes_on(self, state: BellowsState) -> bool:
        return format_move(state, next(iter(state.legal_moves()))).startswith("turn ")
