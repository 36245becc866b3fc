"""The board game's plans from the solver, and its preview of a roll.

A plan gains the most new slices, less any that are wasted. Then it makes the most pizzas and moves the fewest towers.
In `secret-race`, hidden pizzas come first. Before a roll with `slice_trade` on, it finds the best trade.
"""

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line, encode, resolve_chance
from pizzacli.errors import InputError, plural
from pizzacli.framework.advisor import Advisor, Roll, TurnPlan, has_custom_pizzas
from pizzacli.games.bellows.io import explain
from pizzacli.games.bellows.io.explain import BellowsExplainer
from pizzacli.games.bellows.io.notation import format_move
from pizzacli.games.bellows.rules import codes, phases, towers, turn
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import ALL_CARDS
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.toppings import write_pizza

_LOOK_AGAIN = "Each pizza is replaced at once, and the new one may be made too: look again before you stop."


def _can_make_now(state: BellowsState) -> bool:
    """Returns whether pizzas can be made now, or straight after this move of the towers."""
    if state.step == codes.MAKING:
        return True
    has_moved = state.moved or len(towers.lines_after(state.line, state.die)) > 0
    return has_moved and turn.makes_after_roll(state) and not (state.second_roll and state.rolls == 1)


def solve_turn(state: BellowsState, seconds: float) -> tuple[Line, int, bool]:
    """Returns the solver's moves of towers and pizzas, the slices that they gain, and whether that is optimal."""
    from pizzacli.solver.bellows import best_harvest

    line, box = state.line, state.box_owner(state.turn).box
    die = state.die if state.step == codes.MOVING else 0
    makeable = state.makeable(state.turn) if _can_make_now(state) else 0
    preferred = makeable & ~state.face_up if state.options.variant == codes.SECRET_RACE else 0
    best = best_harvest(line, die, box, makeable, seconds, is_waste=towers.is_waste(line, die), preferred=preferred)
    if best is None:
        return *carry_out(state, next(iter(towers.lines_after(line, die)), line), []), False
    return *carry_out(state, best.line, best.pizzas), best.proved


def carry_out(start: BellowsState, after: int, wanted: list[int]) -> tuple[Line, int]:
    """Returns the moves that leave the line `after` and make the `wanted` pizzas, and the slices that they gain.

    The replacement pizzas that are turned on the way are random, and are never made.
    """
    state = start.copy()
    owner, rng = state.box_owner(state.turn), stream(0)
    before = COUNT[owner.box]
    line: Line = []

    def play(move: int) -> None:
        line.append((state.copy(), move))
        state.apply(move)

    if state.step == codes.MOVING:
        play(codes.tower_move(state.line, after) if after != state.line else codes.PASS)
    coming = sum(pizzas.MASK[pizza] for pizza in wanted)
    for pizza in wanted:
        resolve_chance(state, rng)
        if not state.over:
            play(encode(codes.MAKE, pizza))
        if state.step == codes.PICKING:
            play(encode(codes.SLICE, bits.highest(ALL & ~owner.box & ~coming or ALL & ~owner.box)))
    return line, COUNT[owner.box] - before


class BellowsAdvisor(Advisor[BellowsState]):
    def plan(self, view: BellowsState, names: Names, goal: str | None, seconds: float) -> TurnPlan | None:
        if goal is not None:
            raise InputError("a plan for the board game always gains the most slices; leave the goal out", "goal")
        from pizzacli.solver.bellows import best_trade

        box = view.box_owner(view.turn).box
        may_trade = view.step == codes.TRADING or (view.step == codes.STARTING and not view.options.secrets)
        notes = []
        if may_trade and turn.can_trade(view):
            traded, proved = best_trade(box, seconds)
            line = [(view, codes.pair(codes.TRADE, traded & box, traded & ~box) if traded else codes.DECLINE)]
            made, slices = 0, COUNT[box ^ traded] - COUNT[box]
            notes.append("Plan again after the roll.")
        elif view.step in (codes.MOVING, codes.MAKING):
            line, slices, proved = solve_turn(view, seconds)
            made = sum(before.step == codes.MAKING for before, _ in line)
            if made:
                notes.append(_LOOK_AGAIN)
            elif not _can_make_now(view):
                notes.append("No pizza can be made straight after this move.")
        else:
            raise InputError("a plan is for a roll, for making pizzas or for a slice trade; here, use best", "step")
        change = f"lose {plural(-slices, 'slice')}" if slices < 0 else f"gain {plural(slices, 'new slice')}"
        moves = [format_move(*step) for step in line]
        steps = BellowsExplainer().instructions(line, names) if line else []
        summary = f"make {plural(made, 'pizza')} and {change}"
        aim = "gaining slices now, whatever that leaves for the others"
        return TurnPlan(proved, summary, moves, steps, {"pizzas": made, "slices": slices}, aim, notes)

    def roll(self, state: BellowsState) -> Roll | None:
        """Previews each face of the die, assuming that the other players play no card on it."""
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

    def score_meaning(self, state: BellowsState) -> str:
        if state.options.variant == codes.SECRET_RACE:
            return "Hidden: about how many you have left in a few turns."
        return "Slices: your average a few turns from now."

    def has_unusual_deck(self, state: BellowsState) -> bool:
        is_changed = has_custom_pizzas(state) or state.options.monkeys not in (0, ALL_CARDS)
        return is_changed and state.options.variant != codes.HUNGRY
