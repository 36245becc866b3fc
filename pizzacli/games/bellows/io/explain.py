"""Puts the board game's moves, their effects and the rollouts' events into words, and measures what a move achieves."""

from collections.abc import Iterator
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

_NO_PIZZA_LINED_UP = "lines up no pizza"
_RARE = 5  # a slice is rare if at most so many pizzas show its topping


def _slice_text(value: int) -> str:
    return f"the {NAMES[value]} slice ({value})"


def as_sum(brought: int, sent: int) -> str:
    """Writes a move of towers as a calculation with the larger side first, such as `1+3+4+6 - 7 = 7`."""
    more, less = (brought, sent) if TOTAL[brought] >= TOTAL[sent] else (sent, brought)
    return " - ".join([values_text(more), *map(str, bits.members(less))]) + f" = {TOTAL[more] - TOTAL[less]}"


def _tower_move_effect(state: BellowsState, brought: int, sent: int) -> str:
    line, box = state.line ^ brought ^ sent, state.box_owner(state.turn).box
    ready = [pizza for pizza in bits.members(state.makeable(state.turn)) if not pizzas.MASK[pizza] & ~line]
    lost = box & sent if not state.monkey and towers.is_waste(state.line, state.die) else 0
    parts = [f"wastes the {listing(bits.members(lost))}"] if lost else []
    parts += ["fills the line for another turn"] if line == towers.ALL and not state.monkey else []
    if not ready:
        return "; ".join([*parts, _NO_PIZZA_LINED_UP])
    pizzas_ready = listing(map(pizza_name, ready))
    if state.monkey or not turn.makes_after_roll(state):
        return "; ".join([*parts, f"leaves {pizzas_ready} on the line"])
    gain = most_slices(line, box ^ lost, bits.mask_of(ready), 0) - COUNT[box ^ lost]
    worth = f"for {plural(gain, 'new slice')}" if gain else "to be made for no new slice, and replaced"
    return "; ".join([*parts, f"lines up {pizzas_ready}, {worth}"])


def _pizzas_with(value: int) -> int:
    """Returns how many of all the pizzas show this topping."""
    return sum(bits.has(mask, value) for mask in pizzas.MASK)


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


def _best_rolls(state: BellowsState, seat: int, line: int, choice: int) -> list[int]:
    """Returns, for each face of the die, the most slices that the seat could hold after moving and making pizzas."""
    box = state.box_owner(seat).box
    return [
        max(
            (
                most_slices(after, box & ~(line & ~after) if towers.is_waste(line, die) else box, choice, 0)
                for after in towers.lines_after(line, die)
            ),
            default=0,
        )
        for die in range(1, FACES + 1)
    ]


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
                told.append(f"waste! {does(name, 'lose')} {listing(bits.members(lost))}")
            if after.line == towers.ALL:
                told.append("party! The line is full, which earns another turn")
        if kind == codes.MAKE:
            told.append(f"the box now holds {plural(COUNT[after.box_owner(before.turn).box], 'slice')}")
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
            new = bits.members(pizzas.MASK[first] & ~box)
            gains = [*map(str, new), "a slice of choice"] if pizzas.is_heart(first) else [*map(str, new)]
            earns = " and earns a monkey card" if state.options.monkey_cards and not state.made else ""
            return f"gains {listing(gains)}" if gains else f"takes its towers off the line{earns}"
        if kind in (codes.SLICE, codes.LOSE, codes.TAKE, codes.GIVE):
            shown = sum(bits.has(pizzas.MASK[pizza], first) for pizza in bits.members(state.makeable(state.to_move)))
            in_all = _pizzas_with(first)
            choices = [_pizzas_with(first_of(each)) for each in state.legal_moves() if kind_of(each) == kind]
            is_rarest = kind in (codes.SLICE, codes.TAKE) and in_all <= min([_RARE, *choices])
            rare = "a slice that is hard to get: " if is_rarest and not shown else ""
            return f"{rare}{NAMES[first]} is on {plural(in_all, 'pizza')}, {shown} in view"
        if kind == codes.SWAP:
            return f"gets {plural(COUNT[state.seats[first].box], 'slice')} for your {COUNT[box]}"
        if kind == codes.TRADE:
            return f"leaves {plural(COUNT[box ^ first ^ second], 'slice')} in the box"
        if kind == codes.PLAY:
            return _card_effect(state, first)
        if kind in (codes.CHANGE, codes.KEEP):
            mask = pizzas.MASK[first]
            lacking = plural(COUNT[mask & ~state.line], "tower")
            return f"it has {plural(COUNT[mask & ~box], 'new slice')}, and lacks {lacking}"
        if kind == codes.STOP:
            return "draws a monkey card" if state.made and state.options.monkey_cards else "leaves the line as it is"
        if kind == codes.PASS:
            return "the die allows no move"
        if state.step == codes.REACTING:
            return f"lets card {state.monkey} take effect" if state.monkey else f"leaves the die at {state.die}"
        return "saves the choice for a later turn"

    def measures(self, line: Line, names: Names) -> list[Measure]:
        before, move = _main_step(line)
        seat, kind, state = before.current_player(), kind_of(move), before.copy()
        state.apply(move)
        kept = bits.size(state.seats[seat].kept)
        found = [Measure("kept", kept, 1, "uses up a kept card", None)]
        if kind in (codes.SLICE, codes.TAKE, codes.LOSE, codes.GIVE):
            shown = _pizzas_with(first_of(move))
            is_gain = kind in (codes.SLICE, codes.TAKE)
            words = f"{'takes' if is_gain else 'gives up'} a slice that is on {plural(shown, 'pizza')}"
            return [Measure("rarity", shown, -1 if is_gain else 1, words)]
        box, hearts = state.box_owner(seat).box, int(state.step == codes.PICKING)
        may_make = (
            state.turns == before.turns
            and seat == state.turn
            and state.step in (codes.MAKING, codes.TURNING, codes.PICKING, codes.DRAWING)
        )

        def slices(made: list[int]) -> int:
            return min(
                FACES, COUNT[box | sum(pizzas.MASK[pizza] for pizza in made)] + hearts + sum(map(pizzas.is_heart, made))
            )

        best_set = max(_pizza_sets(state.line, state.makeable(seat) if may_make else 0), key=slices)
        if state.options.variant != SECRET_RACE:
            gain = slices(best_set) - COUNT[before.box_owner(seat).box]
            lost, gain = max(0, -gain), max(0, gain)
            words = f"gains {plural(gain, 'slice') if gain else 'no slice'} from the pizzas in view"
            found[:0] = [Measure("lost", lost, -1, f"loses {plural(lost, 'slice')}"), Measure("slices", gain, 1, words)]
        roller = before.turn if state.extra_turns or state.is_cooperative() else before.seat_from(before.turn, 1)
        if (
            not state.over
            and turn.rolls_first(state)
            and seat == before.turn != roller
            and kind in (codes.MOVE, codes.MAKE, codes.STOP)
        ):
            rolls = _best_rolls(
                state,
                roller,
                state.line ^ sum(pizzas.MASK[pizza] for pizza in best_set),
                state.face_up & ~bits.mask_of(best_set),
            )
            winning, gaining = rolls.count(FACES), sum(most > COUNT[state.box_owner(roller).box] for most in rolls)
            leaves = f"leaves {names[roller]}"
            found[-1:-1] = [
                Measure(f"winning {roller}", winning, -1, f"{leaves} a win on {winning} of the {FACES} rolls"),
                Measure(f"gaining {roller}", gaining, -1, f"{leaves} a new slice on {gaining} of the {FACES} rolls"),
            ]
        return found

    def event_phrase(self, state: BellowsState, name: str, step: int, seat: int) -> Phrase:
        is_race, is_own = state.options.variant == codes.SECRET_RACE, seat == state.to_move
        amount = at_least(step, "hidden pizza" if is_race else "slice")
        gain = f"{'make' if is_race else 'gain'} {amount}"
        now, later = ("lost", "slices"), ("rarity", "kept")
        causes = later if is_own else (f"gaining {seat}",)
        overall = (*now, *(f"gaining {other}" for other in range(state.players)), *later)
        rival = "your rival" if state.players == 2 else "your best rival"
        soon = f"in the next {state.players + 2} turns"
        return {
            "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
            "wins_next_turn": Phrase(
                "win next turn", 1, (*now, *later) if is_own else (f"winning {seat}",), is_threat=True
            ),
            "starves": Phrase("starve by the end of the next turn", -1),
            "gains_this_turn": Phrase(f"{gain} this turn", 1, now if is_own else (), is_at_once=True),
            "loses_this_turn": Phrase(f"lose {amount} this turn", -1, now if is_own else (), is_at_once=True),
            "goes_again": Phrase("get another turn at once", 1, is_at_once=True),
            "gains_next_turn": Phrase(f"{gain} next turn", 1, causes),
            "wins_soon": Phrase(f"win {soon}", 1, overall),
            "gains_ground": Phrase(f"gain {amount} on {rival} {soon}", 1, overall),
            "loses_ground": Phrase(f"drop {amount} to {rival} {soon}", -1, overall),
        }[name]

    def line_purpose(self, line: Line, names: Names) -> str:
        """Explains a choice about a card by the move after it, and a move that lines up nothing by what it blocks."""
        step = _main_step(line)
        if step is not line[0] and kind_of(line[0][1]) == codes.DECLINE:
            return f"{self.move_effect(*line[0], names)}, and saves your card"
        if step is not line[0]:
            return f"{self.move_effect(*line[0], names)}; then {format_move(*step)} {self.move_effect(*step, names)}"
        if kind_of(step[1]) != codes.MOVE or self.move_effect(*step, names) != _NO_PIZZA_LINED_UP:
            return ""
        rolls = (measure for measure in self.measures(line, names) if measure.name.startswith("gaining"))
        return next((measure.words for measure in rolls if 2 * measure.value <= FACES), "")

    def turn_goes_on(self, state: BellowsState) -> bool:
        return format_move(state, next(iter(state.legal_moves()))).startswith("turn ")
