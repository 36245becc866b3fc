"""Draws the board game's table as text and as a scene. Each topping has a column, so towers and boxes line up."""

from collections.abc import Hashable, Iterable

import click

from pizzacli.core import bits, pizzas
from pizzacli.core.state import kind_of
from pizzacli.errors import plural
from pizzacli.games.bellows.io.schema import DEFAULT_MAX_TURNS
from pizzacli.games.bellows.rules import codes, monkeys
from pizzacli.games.bellows.rules.codes import HUNGRY, first_of, second_of
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES, HIGHEST_DIE, TOTAL, is_lined_up, is_waste, subsets
from pizzacli.io.interfaces import Names, Renderer
from pizzacli.io.pieces import face, pizza_piece
from pizzacli.io.scene import CONFIRM, Area, Button, Choice, Face, Piece, Rank, Row, Scene, Shape, around, by_button
from pizzacli.io.schema import toppings
from pizzacli.io.schema.options import pizza_rules
from pizzacli.io.schema.toppings import NAMES
from pizzacli.io.text import grammar, layout

_KEPT_CARD_LABELS = {
    monkeys.ONE_MORE: "die +1",
    monkeys.ONE_LESS: "die -1",
    monkeys.SECOND_ROLL: "roll twice",
    monkeys.CANCEL: "cancel",
    monkeys.MAKE_EARLY: "make early",
}
_TITLES = ("Pizza Love board game", "Secret Pizzas", "Secret Pizzas race", "Hungry Monkeys")  # indexed by variant
_SLICE_HINTS = {
    codes.SLICE: "Pick a gap in the box to fill.",
    codes.LOSE: "Pick a slice to lose.",
    codes.TAKE: "Pick a slice to take.",
}
_BUTTONS = {codes.PASS: "pass", codes.STOP: "stop", codes.DECLINE: "decline"}


def _numbers(values: int, note: str) -> str:
    """Returns towers or slices as text, with a column for each topping, followed by the note."""
    cells = [toppings.painted(value) if bits.has(values, value) else layout.dim(".") for value in range(1, FACES + 1)]
    return " ".join(cells) + ("   " if bits.has(values, FACES) else "    ") + note


def _pizza_list(state: BellowsState, shown: int) -> str:
    texts = []
    for pizza in bits.members(shown):
        notes = [click.style("heart", fg="red")] if pizzas.is_heart(pizza) else []
        if is_lined_up(pizza, state.line):
            notes.append(layout.bold("on the line"))
        text = "+".join(map(toppings.painted, pizzas.TOPPINGS[pizza]))
        texts.append(f"{text} ({', '.join(notes)})" if notes else text)
    return ",  ".join(texts)


def _box_rows(state: BellowsState, names: Names) -> list[tuple[str, str]]:
    """Returns a labelled row for each box, followed by rows for its owner's hidden pizzas and kept cards."""
    if state.options.variant == HUNGRY:
        return [("Our box", _numbers(state.seats[0].box, plural(COUNT[state.seats[0].box], "slice")))]
    rows = []
    for index, seat in enumerate(state.seats):
        facts = [plural(COUNT[seat.box], "slice")]
        if seat.secret.unknown:
            facts.append(plural(seat.secret.unknown, "hidden pizza"))
        if seat.skips:
            facts.append(f"skips {plural(seat.skips, 'roll')}")
        label = layout.seat_label(names, index, state.current_player())
        rows.append((label, _numbers(seat.box, ", ".join(facts))))
        if seat.secret.known:
            rows.append(("    hidden", _pizza_list(state, seat.secret.known)))
        for card in bits.members(seat.kept):
            rows.append(("    keeps", f"monkey card {card}: {monkeys.CARDS[card].text.removeprefix('Keep: ')}"))
    return rows


def _status(state: BellowsState, names: Names) -> str:
    facts = [f"It is {grammar.whose(names[state.turn])} turn."]
    if state.has_die():
        facts.append(f"The die counts {state.die}.")
        if is_waste(state.line, state.die):
            facts.append("That is waste, so the line must shrink.")
        if state.second_roll and state.rolls == 1:
            facts.append("A second roll follows this move.")
    if state.step == codes.ROLLING:
        facts.append("The roll comes next.")
    if state.monkey:
        facts.append(f"Monkey card {state.monkey}: {monkeys.CARDS[state.monkey].text}")
    if state.direction < 0 and state.players > 2:
        facts.append("Play runs anticlockwise.")
    if state.extra_turns:
        facts.append(f"{plural(state.extra_turns, 'extra turn')} will follow.")
    return layout.wrap(" ".join(facts))


def _house_rules(state: BellowsState) -> list[str]:
    options = state.options
    rules = [] if options.variant == HUNGRY else pizza_rules(options.pizzas)
    if 0 < bits.size(options.monkeys) < len(monkeys.CARDS):
        rules.append(f"The game has only {plural(bits.size(options.monkeys), 'monkey card')}.")
    return [*rules, "Slices may be traded."] if options.slice_trade else rules


def _turn_label(state: BellowsState) -> str:
    last = state.options.max_turns
    return f"turn {min(state.turns + 1, last)}" + (f" of {last}" if last < DEFAULT_MAX_TURNS else "")


def _columns(shape: Shape, values: int, owner: Hashable) -> list[Piece]:
    """Returns a piece for each topping. The gap of a missing slice can be clicked, but that of a tower cannot."""
    return [
        Piece(shape, (face(value),), (owner, value), NAMES[value])
        if bits.has(values, value)
        else Piece(shape, (face(value),), (owner, value) if shape == "slice" else None, is_empty=True)
        for value in range(1, FACES + 1)
    ]


def _pizzas(state: BellowsState, shown: int) -> list[Piece]:
    return [pizza_piece(each)._replace(is_lit=is_lined_up(each, state.line)) for each in bits.members(shown)]


def _board(state: BellowsState) -> Area:
    waste = state.has_die() and is_waste(state.line, state.die)
    shown = str(state.die) if state.has_die() else ""
    die = Piece("die", (Face(shown),), name="die", kind="die ", is_empty=not state.has_die())
    rows = [Row("", _pizzas(state, state.face_up), Rank.NEAR)] if state.face_up else []
    rows += [Row("offered", _pizzas(state, state.offered.known))] if state.offered.known else []
    rows += [
        Row("", [die], Rank.NEAR),
        Row("line", _columns("tower", state.line, "tower"), note=f"= {TOTAL[state.line]}", is_aligned=True),
        Row(
            "storage",
            _columns("tower", ALL ^ state.line, "tower"),
            note=f"= {TOTAL[ALL ^ state.line]}",
            is_aligned=True,
        ),
    ]
    card = f"Monkey card {state.monkey}: {monkeys.CARDS[state.monkey].text}" if state.monkey else ""
    return Area("", (), rows, text=f"Waste! The line must shrink by {state.die}." if waste else card)


def _seat(state: BellowsState, name: str, seat: int, is_near: bool) -> Area:
    own = state.seats[seat]
    rows = [Row("box", _columns("slice", own.box, seat), Rank.FAR, is_aligned=True)]
    if own.secret.known:
        rows.append(Row("hidden", _pizzas(state, own.secret.known), Rank.NEAR if is_near else Rank.FAR))
    facts = [plural(COUNT[own.box], "slice")]
    facts += [f"{own.secret.unknown} hidden"] if own.secret.unknown > 0 else []
    facts += [f"skips {own.skips}"] if own.skips > 0 else []
    if own.kept and (is_near or seat == state.to_move):
        cards = [
            Piece("tag", (Face(f"{card}: {_KEPT_CARD_LABELS[card]}"),), ("kept", card))
            for card in bits.members(own.kept)
        ]
        rows.append(Row("keeps", cards))
    elif own.kept:
        facts.append("keeps " + ", ".join(_KEPT_CARD_LABELS[card] for card in bits.members(own.kept)))
    return Area(name, facts, rows, seat, seat == state.current_player())


def _tower_choice(move: int) -> Choice:
    towers = [("tower", tower) for tower in bits.members(first_of(move) | second_of(move))]
    return Choice(move, [towers, [CONFIRM]], "Pick every tower that changes sides.")


class BellowsRenderer(Renderer[BellowsState]):
    def draw(self, state: BellowsState, names: Names) -> str:
        rows = [
            ("Line", _numbers(state.line, f"sum {TOTAL[state.line]}")),
            ("Storage", _numbers(ALL ^ state.line, f"sum {TOTAL[ALL ^ state.line]}")),
            ("Pizzas", _pizza_list(state, state.face_up) or "none"),
        ]
        if state.offered.known:
            rows.append(("To choose", _pizza_list(state, state.offered.known)))
        lines = layout.heading(f"{_TITLES[state.options.variant]}, {_turn_label(state)}", _house_rules(state))
        lines += layout.labelled(rows + _box_rows(state, names))
        return "\n".join(lines if state.over else [*lines, _status(state, names)])

    def scene(self, state: BellowsState, names: Names, seat: int) -> Scene:
        facts = [_turn_label(state)]
        facts += [plural(state.extra_turns, "extra turn")] if state.extra_turns > 0 else []
        facts += ["anticlockwise"] if state.direction < 0 and state.players > 2 else []
        if state.is_cooperative():
            box = _seat(state, "Our box", 0, True)._replace(seat=None, is_active=False)
            return Scene(_TITLES[state.options.variant], facts, [_board(state), box])
        seats = [_seat(state, names[each], each, each == seat) for each in range(state.players)]
        return Scene(_TITLES[state.options.variant], facts, around(seat, seats, _board(state)))

    def choices(self, state: BellowsState, names: Names) -> Iterable[Choice]:
        box = 0 if state.is_cooperative() else state.to_move
        for move in state.legal_moves():
            kind, first, second = kind_of(move), first_of(move), second_of(move)
            if kind == codes.MOVE:
                yield _tower_choice(move)
            elif kind in (codes.MAKE, codes.KEEP):
                yield Choice(move, [[("pizza", first)]])
            elif kind in (codes.SLICE, codes.LOSE, codes.TAKE):
                yield Choice(
                    move, [[(state.seat_from(box, -1) if kind == codes.TAKE else box, first)]], _SLICE_HINTS[kind]
                )
            elif kind == codes.PLAY:
                yield Choice(move, [[("kept", first)]])
            elif kind == codes.GIVE:
                yield Choice(move, [[(box, first)], [(second, first)]], "Pick a slice, then its gap in another box.")
            elif kind == codes.TRADE:
                slices = [(box, value) for value in bits.members(first | second)]
                yield Choice(move, [[Button("trade slices")], slices, [CONFIRM]], "Pick slices, and gaps of equal sum.")
            elif kind == codes.CHANGE:
                steps: list[list[Hashable]] = [[Button("change a hidden pizza")], [("pizza", first)]]
                hint = "Pick the pizza, then a slice to pay." if second else "Pick the pizza."
                yield Choice(move, [*steps, [(box, second)]] if second else steps, hint)
            else:
                yield by_button(move, f"with {names[first]}" if kind == codes.SWAP else _BUTTONS[kind])

    def wrong_choices(self, state: BellowsState) -> Iterable[Choice]:
        """Yields illegal moves of towers that look plausible: any go the die's way, and at most one goes back."""
        if state.step == codes.MOVING and state.die:
            source = state.line if is_waste(state.line, state.die) else ALL ^ state.line
            forths = [forth for forth in subsets(source) if TOTAL[forth] <= HIGHEST_DIE + FACES]
            backs = [0, *map(bits.bit, bits.members(ALL ^ source))]
            moves = {codes.tower_move(state.line, state.line ^ forth ^ back) for forth in forths for back in backs}
            yield from map(_tower_choice, sorted(moves - set(state.legal_moves())))

    def unseen_cards(self, state: BellowsState) -> list[str]:
        lines = [toppings.unseen_pizza_line(state.deck.unseen)]
        if state.options.monkey_cards:
            cards = [str(card) for card in bits.members(state.monkeys)]
            lines.append(layout.flow("Monkey cards in the deck: ", cards or ["none"], " "))
        return lines

    def score_title(self, state: BellowsState) -> str:
        return "hidden" if state.options.variant == codes.SECRET_RACE else "slices"

    def final_score_unit(self, state: BellowsState) -> str:
        others = {codes.HUNGRY: "slices in the shared box", codes.SECRET_RACE: "hidden pizzas left"}
        return others.get(state.options.variant, "slices")

    def standing(self, state: BellowsState, seat: int) -> str:
        score = state.score(seat)
        return (
            f"{plural(score, 'pizza')} left" if state.options.variant == codes.SECRET_RACE else plural(score, "slice")
        )

    def result_without_winner(self, state: BellowsState) -> str:
        """Says how many slices the shared box holds, since only `hungry` can end without a winner."""
        slices = state.score(0)
        return f"the monkeys got {slices} of the {FACES} slices" if slices else "the monkeys got no slice this time"
