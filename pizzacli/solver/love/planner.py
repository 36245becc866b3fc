"""Finds the best turn of Pizza Love: most pizzas, then fewest exchanges, fantasy cards and cards moved.

A networkx graph holds the groups of cards that can make the same number. One model is built for each goal and number of
exchanges, fewest first.
"""

from dataclasses import dataclass

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.solver.cpsat import cp_model, solve
from pizzacli.solver.love.model import ExchangeGraph, TurnModel
from pizzacli.solver.love.problem import Goal, Solution, TurnProblem


@dataclass(frozen=True)
class _Candidate:
    goal: Goal
    exchanges: int
    model: TurnModel
    solver: cp_model.CpSolver

    @property
    def cost(self) -> tuple[float, bool]:
        return self.solver.objective_value, not pizzas.is_heart(self.goal[0])


def solve_turn(problem: TurnProblem, deadline: float, effort: float | None = None) -> Solution:
    """Returns the best turn found by the deadline. `effort` limits CP-SAT's deterministic time for each model."""
    planner = _Planner(problem, deadline, effort)
    best = planner.fewest_exchanges([goal for goal in problem.goals if len(goal) == 1], 0)
    if best is not None:
        best = planner.fewest_exchanges([goal for goal in problem.goals if len(goal) == 2], best.exchanges) or best
    if best is None:
        return Solution((), 0, [], planner.proved)
    return Solution(best.goal, best.exchanges, best.model.actions(best.solver), planner.proved)


class _Planner:
    def __init__(self, problem: TurnProblem, deadline: float, effort: float | None) -> None:
        self.problem = problem
        self.deadline = deadline
        self.graph = ExchangeGraph(problem)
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

    def fewest_exchanges(self, choices: list[Goal], fewest: int) -> _Candidate | None:
        """Returns the cheapest way to reach one of the goals with as few exchanges as possible, from `fewest` up."""
        for exchanges in range(fewest, self.problem.most_exchanges + 1):
            possible = [goal for goal in choices if self.problem.may_make(goal, exchanges)]
            if possible and exchanges and interrupts.is_due(self.deadline):
                self.proved = False
                break
            solutions = [found for goal in possible if (found := self._solve(goal, exchanges))]
            if solutions:
                return min(solutions, key=lambda solution: solution.cost)
        return None

    def _solve(self, goal: Goal, exchanges: int) -> _Candidate | None:
        """Solves one model. While a solution has an illegal exchange, it adds that constraint and solves again."""
        model = TurnModel(self.problem, self.graph, goal, exchanges)
        while True:
            solver, proved = solve(model.model, self.deadline, **self.parameters)
            self.proved &= proved
            if solver is None:
                return None
            wrong = False
            for step, stage in enumerate(model.exchange_stages()):
                given = cardset.pack([value for value, _ in model.departures(solver, stage)])
                if model.taken(solver, step) in self.graph.refused(given):
                    model.follow_graph(given)
                    wrong = True
            if not wrong:
                return _Candidate(goal, exchanges, model, solver)
