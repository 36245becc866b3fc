"""Draws the board: each topping has a column, so that towers, pizzas and boxes line up."""

import click

from pizzacli.errors import plural
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, monkeys
from pizzacli.games.bellows.codes import HUNGRY, VARIANT_NAMES
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import ALL, COUNT, FACES, TOTAL, is_waste
from pizzacli.io.game import Names
from pizzacli.io.games.bellows.scene import which_turn
from pizzacli.io.schema import toppings
from pizzacli.io.text import grammar, layout

_LABEL = 12
_CELL = 5
_SHORT_NAMES = ("oliv", "toma", "pine", "blue", "shri", "aube", "rock", "mush", "ham", "fish")


def _row(label: str, values: int, shape: str, note: str = "") -> str:
    cells = [
        toppings.painted(value, shape.format(value).center(_CELL))
        if bits.has(values, value)
        else layout.dim(".".center(_CELL))
        for value in range(1, FACES + 1)
    ]
    return f"{label:{_LABEL}}{''.join(cells)}  {note}".rstrip()


def _pizza_row(state: BellowsState, label: str, pizza: int) -> str:
    notes = [click.style("heart", fg="red")] * pizzas.is_heart(pizza)
    notes += [layout.bold("lined up")] * (not pizzas.MASK[pizza] & ~state.line)
    return _row(label, pizzas.MASK[pizza], "({})", ", ".join(notes))


def draw(state: BellowsState, names: Names) -> str:
    names_row = "".join(toppings.painted(value, name.center(_CELL)) for value, name in enumerate(_SHORT_NAMES, 1))
    board = [
        (" " * _LABEL + names_row).rstrip(),
        _row("line", state.line, "[{}]", f"sum {TOTAL[state.line]}"),
        _row("storage", ALL ^ state.line, "[{}]", f"sum {TOTAL[ALL ^ state.line]}"),
    ]
    menu = [_pizza_row(state, "pizza", pizza) for pizza in bits.members(state.face_up)]
    menu += [_pizza_row(state, "offered", pizza) for pizza in bits.members(state.offered.known)]
    title = layout.bold(f"Pizza Love board game ({VARIANT_NAMES[state.options.variant]}), {which_turn(state)}")
    parts = [[title], board, menu, _boxes(state, names), _status(state, names)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _boxes(state: BellowsState, names: Names) -> list[str]:
    if state.options.variant == HUNGRY:
        return [_row("our box", state.seats[0].box, "<{}>", plural(COUNT[state.seats[0].box], "slice"))]
    lines = []
    for index, seat in enumerate(state.seats):
        label = layout.seat_label(names, index, state.actor(), _LABEL - 2)
        lines.append(_row(label, seat.box, "<{}>", plural(COUNT[seat.box], "slice")))
        lines += [_pizza_row(state, "  hidden", pizza) for pizza in bits.members(seat.secret.known)]
        extras = [plural(seat.secret.unknown, "hidden pizza")] if seat.secret.unknown else []
        extras += [f"skips {plural(seat.skips, 'roll')}"] if seat.skips else []
        extras += [f"card {card}. {monkeys.CARDS[card].text}" for card in bits.members(seat.kept)]
        lines += [layout.dim(layout.wrap(f"  {extra}", "    ")) for extra in extras]
    return lines


def _status(state: BellowsState, names: Names) -> list[str]:
    if state.over:
        return []
    facts = [f"It is {grammar.whose(names[state.turn])} turn."]
    if state.has_die():
        waste = is_waste(state.line, state.die)
        facts.append(f"The die counts {state.die}" + (": waste, so the line must shrink." if waste else "."))
    facts += ["The die is to be rolled."] * (state.step == codes.ROLLING)
    facts += [f"Monkey card {state.monkey}: {monkeys.CARDS[state.monkey].text}"] if state.monkey else []
    facts += ["Play runs anticlockwise."] * (state.direction < 0 and state.players > 2)
    facts += [f"{plural(state.extra_turns, 'extra turn')} to come."] if state.extra_turns else []
    return [layout.wrap(" ".join(facts))]


def unseen(state: BellowsState) -> list[str]:
    cards = [
        layout.flow("Monkey cards in the deck: ", [str(card) for card in bits.members(state.monkeys)] or ["none"], " ")
    ]
    return [toppings.unseen_pizza_line(state.deck.unseen), *cards * state.options.monkey_cards]
