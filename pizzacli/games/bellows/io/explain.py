"""Puts the board game's moves, their effects and the rollouts' events into words."""

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.bellows.io.measures import SLICE_MOVES, line_measures, main_step, slice_measures
from pizzacli.games.bellows.io.notation import (
    format_move,
    pizza_text,
    pizzas_text,
    slice_text,
    slices_text,
    values_text,
)
from pizzacli.games.bellows.rules import codes, monkeys, phases, towers, turn
from pizzacli.games.bellows.rules.codes import first_of, second_of
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import COUNT, FACES, TOTAL
from pizzacli.io.interfaces import Explainer, Measure, Names, Phrase, at_least
from pizzacli.io.text.grammar import does


def as_sum(brought: int, sent: int) -> str:
    """Writes a move of towers as a calculation with the larger side first, such as `1+3+4+6 - 7 = 7`."""
    more, less = (brought, sent) if TOTAL[brought] >= TOTAL[sent] else (sent, brought)
    return " - ".join([values_text(more), *map(str, bits.members(less))]) + f" = {TOTAL[more] - TOTAL[less]}"


def _tower_move_effect(state: BellowsState, brought: int, sent: int) -> str:
    line, box = state.line ^ brought ^ sent, state.box_owner(state.turn).box
    ready = [pizza for pizza in bits.members(state.makeable(state.turn)) if not pizzas.MASK[pizza] & ~line]
    lost = box & sent if not state.monkey and towers.is_waste(state.line, state.die) else 0
    parts = [f"lose {slices_text(lost)} to waste"] if lost else []
    if line == towers.ALL and not state.monkey:
        parts.append("fill the line for another turn")
    if state.second_roll and state.rolls == 1:
        parts += [f"leave {pizzas_text(ready)} on the line"] if ready else []
        return f"you {listing([*parts, 'must roll again before you make a pizza'])}"
    if not ready:
        return f"you {listing(parts or ['cannot make a pizza after this move'])}"
    if state.monkey or not turn.makes_after_roll(state):
        return f"you {listing([*parts, f'leave {pizzas_text(ready)} on the line'])}"
    gain = most_slices(line, box ^ lost, bits.mask_of(ready), 0) - COUNT[box ^ lost]
    worth = plural(gain, "new slice") if gain else "no new slice"
    return f"you {listing([*parts, f'line up {pizzas_text(ready)}'])}, for {worth}"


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
            return f"{'give up' if kind == codes.LOSE else 'take'} {slice_text(first)}{source}"
        if kind == codes.GIVE:
            return f"give {slice_text(first)} to {names[second]}"
        if kind == codes.SWAP:
            return f"trade boxes with {names[first]}"
        if kind == codes.TRADE:
            return f"trade slices: {values_text(first)} for {values_text(second)}"
        if kind == codes.PLAY:
            return f"play monkey card {first}"
        if kind == codes.CHANGE:
            pizza = "a hidden pizza" if first == codes.UNKNOWN_PIZZA else f"the hidden pizza {pizza_text(first)}"
            return f"change {pizza}" + (f", paying {slice_text(second)}" if second else "")
        if kind == codes.KEEP:
            return (
                "keep one of the two pizzas" if first == codes.UNKNOWN_PIZZA else f"keep the pizza {pizza_text(first)}"
            )
        if kind == codes.DECLINE:
            return "decline to play a card" if state.step == codes.REACTING else "decline to play a card or to trade"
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
                told.append(f"that is waste, so {does(name, 'lose')} {slices_text(lost)}")
            if after.line == towers.ALL:
                told.append("the line is full, which earns another turn")
        if kind == codes.MAKE:
            box = after.box_owner(before.turn).box
            new = box & ~before.box_owner(before.turn).box
            getting = does(name, f"get {slices_text(new) if new else 'no new slice'}")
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
            gains = [slices_text(new)] if (new := pizzas.MASK[first] & ~box) else []
            if pizzas.is_heart(first):
                gains.append("a slice of your choice")
            earns = " and you draw a monkey card" if state.options.monkey_cards and not state.made else ""
            return f"you get {listing(gains)}" if gains else f"this wins no new slice, but a new pizza is turned{earns}"
        if kind in SLICE_MOVES:
            return slice_measures(state, move)[0].words
        if kind == codes.SWAP:
            return f"you get {plural(COUNT[state.seats[first].box], 'slice')} for your {COUNT[box]}"
        if kind == codes.TRADE:
            return f"you then have {plural(COUNT[box ^ first ^ second], 'slice')}"
        if kind == codes.PLAY:
            return f"this {_card_effect(state, first)}"
        if kind in (codes.CHANGE, codes.KEEP):
            if first == codes.UNKNOWN_PIZZA:
                return "only its owner knows that pizza"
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
        return line_measures(line, names)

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
        step = main_step(line)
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
