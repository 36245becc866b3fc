"""Says what a move of the board game is, and what it does."""

from pizzacli.errors import listing, plural
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import baking, codes, monkeys, towers, turn
from pizzacli.games.bellows.baking import most_slices
from pizzacli.games.bellows.codes import first_of, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import COUNT, FACES, TOTAL
from pizzacli.games.pizzas import pizza_name
from pizzacli.games.state import kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.bellows.notation import pizza_text, values_text
from pizzacli.io.schema.toppings import NAMES
from pizzacli.io.text.grammar import does

NO_PIZZA_LINED_UP = "lines up no pizza"
_RARE = 5  # pizzas that show a topping


def _slice(value: int) -> str:
    return f"the {NAMES[value]} slice ({value})"


def as_sum(brought: int, sent: int) -> str:
    """`1+3+4+6 - 7 = 7`, with the larger side first."""
    more, less = (brought, sent) if TOTAL[brought] >= TOTAL[sent] else (sent, brought)
    return " - ".join([values_text(more), *map(str, bits.members(less))]) + f" = {TOTAL[more] - TOTAL[less]}"


def advise(state: BellowsState, move: int, names: Names) -> str:
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    if kind == codes.MOVE:
        parts = [f"bring {listing(bits.members(first))} to the line"] if first else []
        parts += [f"send {listing(bits.members(second))} to the storage"] if second else []
        return ", and ".join(parts) + (f": {as_sum(first, second)}" if COUNT[first | second] > 1 else "")
    if kind == codes.MAKE:
        return f"make the {'' if bits.has(state.face_up, first) else 'hidden '}pizza {pizza_name(first)}"
    if kind in (codes.SLICE, codes.LOSE, codes.TAKE):
        source = f" from {names[state.onwards(state.to_move, -1)]}" if kind == codes.TAKE else ""
        return f"{'give up' if kind == codes.LOSE else 'take'} {_slice(first)}{source}"
    if kind == codes.GIVE:
        return f"give {_slice(first)} to {names[second]}"
    if kind == codes.SWAP:
        return f"trade boxes with {names[first]}"
    if kind == codes.TRADE:
        return f"trade slices: {values_text(first)} for {values_text(second)}"
    if kind == codes.PLAY:
        return f"play monkey card {first}"
    if kind == codes.CHANGE:
        pizza = "a hidden pizza" if first == codes.UNKNOWN_PIZZA else f"the hidden pizza {pizza_text(first)}"
        return f"change {pizza}" + (f", paying {_slice(second)}" if second else "")
    if kind == codes.KEEP:
        return "keep one of the two pizzas" if first == codes.UNKNOWN_PIZZA else f"keep the pizza {pizza_text(first)}"
    if kind == codes.DECLINE:
        return "play no card" if state.step == codes.REACTING else "go on without a card or a trade"
    return "pass, as no tower can move" if kind == codes.PASS else "stop making pizzas"


def _why_move(state: BellowsState, brought: int, sent: int) -> str:
    line, box = state.line ^ brought ^ sent, state.owner(state.turn).box
    ready = [pizza for pizza in bits.members(state.makeable(state.turn)) if not pizzas.MASK[pizza] & ~line]
    lost = box & sent if not state.monkey and towers.is_waste(state.line, state.die) else 0
    parts = [f"wastes the {listing(bits.members(lost))}"] if lost else []
    parts += ["fills the line for another turn"] if line == towers.ALL and not state.monkey else []
    if not ready:
        return "; ".join([*parts, NO_PIZZA_LINED_UP])
    pizzas_ready = listing(map(pizza_name, ready))
    if state.monkey or not turn.makes_after_roll(state):
        return "; ".join([*parts, f"leaves {pizzas_ready} on the line"])
    gain = most_slices(line, box ^ lost, bits.mask_of(ready), 0) - COUNT[box ^ lost]
    worth = f"for {plural(gain, 'new slice')}" if gain else "to be made for no new slice, and replaced"
    return "; ".join([*parts, f"lines up {pizzas_ready}, {worth}"])


def pizzas_with(value: int) -> int:
    return sum(bits.has(mask, value) for mask in pizzas.MASK)


def why(state: BellowsState, move: int, names: Names) -> str:
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    box = state.owner(state.to_move).box
    if kind == codes.MOVE:
        return _why_move(state, first, second)
    if kind == codes.MAKE:
        new = bits.members(pizzas.MASK[first] & ~box)
        gains = [*map(str, new), *["a slice of choice"] * pizzas.is_heart(first)]
        earns = " and earns a monkey card" * (state.options.monkey_cards and not state.made)
        return f"gains {listing(gains)}" if gains else f"takes its towers off the line{earns}"
    if kind in (codes.SLICE, codes.LOSE, codes.TAKE, codes.GIVE):
        shown = sum(bits.has(pizzas.MASK[pizza], first) for pizza in bits.members(state.makeable(state.to_move)))
        in_all = pizzas_with(first)
        choices = [pizzas_with(first_of(each)) for each in state.moves() if kind_of(each) == kind]
        is_rarest = kind in (codes.SLICE, codes.TAKE) and in_all <= min([_RARE, *choices])
        rare = "a slice that is hard to get: " * (is_rarest and not shown)
        return f"{rare}{NAMES[first]} is on {plural(in_all, 'pizza')}, {shown} in view"
    if kind == codes.SWAP:
        return f"gets {plural(COUNT[state.seats[first].box], 'slice')} for your {COUNT[box]}"
    if kind == codes.TRADE:
        return f"leaves {plural(COUNT[box ^ first ^ second], 'slice')} in the box"
    if kind == codes.PLAY:
        return _why_play(state, first)
    if kind in (codes.CHANGE, codes.KEEP):
        mask = pizzas.MASK[first]
        return (
            f"it has {plural(COUNT[mask & ~box], 'new slice')}, and lacks {plural(COUNT[mask & ~state.line], 'tower')}"
        )
    if kind == codes.STOP:
        return "draws a monkey card" if state.made and state.options.monkey_cards else "leaves the line as it is"
    if kind == codes.PASS:
        return "the die allows no move"
    if state.step == codes.REACTING:
        return f"lets card {state.monkey} take effect" if state.monkey else f"leaves the die at {state.die}"
    return "saves the choice for a later turn"


def _why_play(state: BellowsState, card: int) -> str:
    if card in (monkeys.ONE_MORE, monkeys.ONE_LESS):
        return f"makes the die count {state.die + (1 if card == monkeys.ONE_MORE else -1)}"
    if card == monkeys.CANCEL:
        return f"cancels card {state.monkey}"
    return "brings a second roll" if card == monkeys.SECOND_ROLL else "allows pizzas before and after the roll"


def pizza_chances(state: BellowsState) -> list[tuple[int, float]]:
    """For each pizza in view, the chance that the roll allows a move that lines it up."""
    dice = towers.reach(state.line).dice
    return [(pizza, COUNT[dice[pizza] & towers.ALL] / FACES) for pizza in bits.members(state.makeable(state.turn))]


def events(before: BellowsState, move: int, after: BellowsState, names: Names) -> list[str]:
    kind, detail, name = kind_of(move), first_of(move), names[before.turn]
    told = []
    if kind == codes.ROLL:
        told.append(does(name, f"roll {detail}"))
    elif kind == codes.MONKEY:
        told.append(f"{does(name, f'draw monkey card {detail}')}. {monkeys.CARDS[detail].text}")
    elif kind == codes.TURN and before.step != codes.DEALING:
        told.append(f"the pizza {pizza_name(detail)} is turned")
    elif kind == codes.PLAY:
        told.append(f"that {_why_play(before, detail)}")
    elif kind == codes.MOVE and before.step == codes.MOVING:
        if lost := before.owner(before.turn).box & ~after.owner(before.turn).box:
            told.append(f"waste! {does(name, 'lose')} {listing(bits.members(lost))}")
        told += ["party! The line is full, which earns another turn"] * (after.line == towers.ALL)
    if kind == codes.MAKE:
        told.append(f"the box now holds {plural(COUNT[after.owner(before.turn).box], 'slice')}")
    for seat in range(before.players):
        if after.seats[seat].skips < before.seats[seat].skips:
            told.append(does(names[seat], "skip a roll"))
    return told


def chance_prompt(state: BellowsState, names: Names) -> str:
    if state.step == codes.ROLLING:
        return f"What does the die show for {names[state.turn]}?"
    if state.step == codes.SHUFFLING:
        return f"Which monkey card is drawn by {names[state.turn]}? (its number)"
    return "Which pizza is turned? (like 2+3)" if baking.turns_face_up(state) else "Which hidden pizza did you draw?"


def score_title(state: BellowsState) -> str:
    return "hidden" if state.options.variant == codes.SECRET_RACE else "slices"


def unwon(state: BellowsState) -> str:
    """Only hungry monkeys end so, and their score is the slices in the box."""
    slices = state.score(0)
    return f"the monkeys got {slices} of the {FACES} slices" if slices else "the monkeys got no slice this time"
