"""The best turn of Pizza Love: most pizzas, then fewest exchanges, fewest fantasy cards, fewest cards moved.

The other players choose where their new cards go. A plan assumes that they put them on the slots that they gave
from, and it never counts on such a slot again.
"""

from dataclasses import dataclass

from librt.random import Random

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.state import Line, encode, settle_chance
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import DEPTH_BITS, GIFT, GIVING, PLACE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.solver.cpsat import cp_model, solve
from pizzacli.solver.love.graph import ExchangeGraph
from pizzacli.solver.love.model import TurnModel
from pizzacli.solver.love.supply import Goal, closed_slots, goals, may_supply, most_exchanges


@dataclass(frozen=True)
class Turn:
    goal: Goal
    exchanges: int
    line: Line
    proved: bool


@dataclass(frozen=True)
class _Solution:
    goal: Goal
    exchanges: int
    model: TurnModel
    solver: cp_model.CpSolver

    @property
    def cost(self) -> tuple[float, bool]:
        return self.solver.objective_value, not pizzas.is_heart(self.goal[0])


def plan_turn(state: LoveState, deadline: float, effort: float | None = None) -> Turn:
    """Plans for the seat whose turn it is. `effort` limits each model by CP-SAT's deterministic time."""
    planner = _Planner(state, deadline, effort)
    best = planner.fewest_exchanges([goal for goal in goals(state) if len(goal) == 1], 0)
    if best is not None:
        best = planner.fewest_exchanges([goal for goal in goals(state) if len(goal) == 2], best.exchanges) or best
    if best is None:
        return Turn((), 0, [], planner.proved)
    return Turn(best.goal, best.exchanges, _Carrier(state).carry_out(best.model, best.solver), planner.proved)


class _Planner:
    def __init__(self, state: LoveState, deadline: float, effort: float | None) -> None:
        self.state = state
        self.deadline = deadline
        self.graph = ExchangeGraph(state)
        self.proved = True
        # These models are small and purely logical: preparing them costs more than it saves.
        self.parameters: dict[str, object] = {
            "cp_model_presolve": False,
            "cp_model_probing_level": 0,
            "symmetry_level": 0,
            "linearization_level": 0,
        }
        if effort is not None:
            self.parameters["max_deterministic_time"] = effort

    def fewest_exchanges(self, choices: list[Goal], fewest: int) -> _Solution | None:
        for exchanges in range(fewest, most_exchanges(self.state) + 1):
            possible = [goal for goal in choices if may_supply(self.state, goal, exchanges)]
            if possible and exchanges and interrupts.is_due(self.deadline):
                self.proved = False
                break
            solutions = [found for goal in possible if (found := self._solve(goal, exchanges))]
            if solutions:
                return min(solutions, key=lambda solution: solution.cost)
        return None

    def _solve(self, goal: Goal, exchanges: int) -> _Solution | None:
        """Where a solution gives a group that the graph lacks, and wrongly, the group joins it for another try."""
        model = TurnModel(self.state, self.graph, goal, exchanges)
        while True:
            solver, proved = solve(model.model, self.deadline, **self.parameters)
            self.proved &= proved
            if solver is None:
                return None
            wrong = False
            for step, event in enumerate(model.exchange_events()):
                given = cardset.pack([value for value, _ in model.departures(solver, event)])
                if model.taken(solver, step) in self.graph.refused(given):
                    model.follow_graph(given)
                    wrong = True
            if not wrong:
                return _Solution(goal, exchanges, model, solver)


class _Carrier:
    """Turns a solution into moves. The hidden cards turned on the way are made up, and no move depends on them."""

    def __init__(self, state: LoveState) -> None:
        self.state = state.copy()
        self.line: Line = []
        self.rng = Random(0)

    def carry_out(self, model: TurnModel, solver: cp_model.CpSolver) -> Line:
        self._place(model.arrivals(solver, 0), [slot for _, slot in closed_slots(self.state)])
        for event, (before, pizza) in enumerate(model.events):
            slots = [slot for _, slot in model.departures(solver, event)]
            if pizza is None:
                group = model.taken(solver, before)
                self._play(moves.exchange(bits.mask_of(slots), group.seat, bits.mask_of(list(group.slots))))
                self._place(model.arrivals(solver, before + 1), list(group.slots))
            elif solver.value(model.happens[event]):
                held = [top for top in pizzas.TOPPINGS[pizza] if solver.value(model.from_hand[event, top])]
                fantasy = solver.value(model.from_hand[event, FANTASY])
                self._make(pizza, moves.making(bits.mask_of(held), fantasy, sum(1 << s * DEPTH_BITS for s in slots)))
        return self.line

    def _play(self, move: int) -> None:
        self.line.append((self.state.copy(), move))
        self.state.apply(move)
        settle_chance(self.state, self.rng)

    def _place(self, own: list[tuple[int, int]], their_slots: list[int]) -> None:
        theirs = cardset.unpack(self.state.partner_gets)
        for value, slot in own:
            self._play(moves.putting(PLACE, value, slot))
        for index, value in enumerate(theirs):
            self._play(moves.putting(PLACE, value, their_slots[index % len(their_slots)]))

    def _make(self, pizza: int, move: int) -> None:
        state = self.state
        if pizza == state.exchange_pizza:
            self._play(SWAP)
        self._play(move)
        if state.step == GIVING:
            self._play(
                encode(GIFT, min((seat for seat in range(state.players) if seat != state.turn), key=state.score))
            )
