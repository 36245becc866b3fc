"""The board game's plans, and what a roll could bring."""

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line, encode, settle_chance
from pizzacli.errors import InputError, plural
from pizzacli.framework.advisor import Extras, Roll, TurnPlan, has_strange_pizzas
from pizzacli.games.bellows.io import explain
from pizzacli.games.bellows.io.explain import REASONS
from pizzacli.games.bellows.io.parts import IO
from pizzacli.games.bellows.rules import codes, phases, turn
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import ALL_CARDS
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.toppings import write_pizza


def plan(state: BellowsState, names: Names, goal: str | None, seconds: float) -> TurnPlan:
    if goal is not None:
        raise InputError("a plan for the board game always gains the most slices; leave the goal out", "goal")
    from pizzacli.solver.bellows import best_harvest, best_trade, can_make_now

    box = state.owner(state.turn).box
    may_trade = state.step == codes.TRADING or (state.step == codes.STARTING and not state.options.secrets)
    notes = []
    if may_trade and turn.can_trade(state):
        traded, proved = best_trade(box, seconds)
        line = [(state, codes.pair(codes.TRADE, traded & box, traded & ~box) if traded else codes.DECLINE)]
        made, slices = 0, COUNT[box ^ traded] - COUNT[box]
        notes.append("Plan again after the roll.")
    elif state.step in (codes.MOVING, codes.MAKING):
        harvest = best_harvest(state, seconds)
        proved = harvest.proved
        line, slices = carry_out(state, harvest.line, harvest.pizzas)
        made = sum(before.step == codes.MAKING for before, _ in line)
        if made:
            notes.append("Each pizza is replaced at once, and the new one may be made too: look again before you stop.")
        elif not can_make_now(state):
            notes.append("No pizza can be made straight after this move.")
    else:
        raise InputError("a plan is for a roll, for making pizzas or for a slice trade; here, use best", "step")
    change = f"lose {plural(-slices, 'slice')}" if slices < 0 else f"gain {plural(slices, 'new slice')}"
    moves = [IO.notation.format(*step) for step in line]
    steps = IO.wording.steps(line, names) if line else []
    return TurnPlan(
        proved, f"make {plural(made, 'pizza')} and {change}", moves, steps, {"pizzas": made, "slices": slices}, notes
    )


def carry_out(start: BellowsState, towers: int, wanted: list[int]) -> tuple[Line, int]:
    """The moves, and the slices that they gain. The pizzas turned on the way are made up, and never used."""
    state = start.copy()
    owner, rng = state.owner(state.turn), stream(0)
    before = COUNT[owner.box]
    line: Line = []

    def play(move: int) -> None:
        line.append((state.copy(), move))
        state.apply(move)

    if state.step == codes.MOVING:
        play(codes.moving(state.line, towers) if towers != state.line else codes.PASS)
    coming = sum(pizzas.MASK[pizza] for pizza in wanted)
    for pizza in wanted:
        settle_chance(state, rng)
        if not state.over:
            play(encode(codes.MAKE, pizza))
        if state.step == codes.PICKING:
            play(encode(codes.SLICE, bits.highest(ALL & ~owner.box & ~coming or ALL & ~owner.box)))
    return line, COUNT[owner.box] - before


def roll(state: BellowsState) -> Roll | None:
    """After each face, the others are taken to decline their cards."""
    if state.step != codes.ROLLING:
        return None
    faces = []
    for face in range(1, FACES + 1):
        rolled = state.copy()
        rolled.apply(encode(codes.ROLL, face))
        rolled.step, rolled.to_move = codes.MOVING, rolled.turn
        rolled.may_play = phases.roll_cards(rolled, rolled.turn) != 0
        faces.append(rolled)
    chances = explain.pizza_chances(state)
    return Roll(faces, [(pizza_name(pizza), write_pizza(pizza), chance) for pizza, chance in chances])


def has_strange_deck(state: BellowsState) -> bool:
    is_changed = has_strange_pizzas(state) or state.options.monkeys not in (0, ALL_CARDS)
    return is_changed and state.options.variant != codes.HUNGRY


def score_means(state: BellowsState) -> str:
    others = {codes.HUNGRY: "slices in the shared box", codes.SECRET_RACE: "hidden pizzas left"}
    return others.get(state.options.variant, "slices")


EXTRAS = Extras(plan, roll=roll, reasons=REASONS, has_strange_deck=has_strange_deck, score_means=score_means)
