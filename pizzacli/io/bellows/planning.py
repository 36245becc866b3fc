"""Puts a planned turn of the board game into moves and words."""

from pizzacli.ai.seeds import stream
from pizzacli.errors import InputError, plural
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, turn
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import ALL, COUNT
from pizzacli.games.state import encode, settle_chance
from pizzacli.io.game import GameIO, Names
from pizzacli.io.plans import Plan
from pizzacli.solver.bellows.planner import best_harvest, best_trade, can_make_now

Line = list[tuple[BellowsState, int]]


def plan(game_io: GameIO[BellowsState], state: BellowsState, names: Names, seconds: float) -> Plan:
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
        line, slices = _carry_out(state, harvest.line, harvest.pizzas)
        made = sum(before.step == codes.MAKING for before, _ in line)
        if made:
            notes.append("Each pizza is replaced at once, and the new one may be made too: look again before you stop.")
        elif not can_make_now(state):
            notes.append("No pizza can be made straight after this move.")
    else:
        raise InputError("a plan is for a roll, for making pizzas or for a slice trade; here, use best", "step")
    change = f"lose {plural(-slices, 'slice')}" if slices < 0 else f"gain {plural(slices, 'new slice')}"
    moves = [game_io.format_move(*step) for step in line]
    steps = game_io.steps(line, names) if line else []
    return Plan(
        proved, f"make {plural(made, 'pizza')} and {change}", moves, steps, {"pizzas": made, "slices": slices}, notes
    )


def _carry_out(start: BellowsState, towers: int, wanted: list[int]) -> tuple[Line, int]:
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
