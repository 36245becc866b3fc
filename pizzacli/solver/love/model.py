"""A CP-SAT model of a turn that makes given pizzas with a given number of exchanges.

The turn is a list of stages. Each exchange is a stage, and so is the last pizza. The first of two pizzas has an
optional stage before and after each exchange. Every card that could be in the player's storage leaves it in at most one
stage, and only when all cards on it have left: those that lay there from the start, and those that came later.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import networkx as nx

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import pizzas
from pizzacli.solver.cpsat import cp_model
from pizzacli.solver.love.problem import Action, Exchange, Goal, Making, Placing, TurnProblem


class Group(NamedTuple):
    """Names some top cards of one rival's storage."""

    seat: int
    slots: tuple[int, ...]
    cards: int


class ExchangeGraph:
    """A bipartite graph that joins each card set of the player's to the rivals' groups that it can be exchanged for.

    The player's nodes are bare card sets, because its cards change slots during the turn. The graph starts with the
    subsets of the present top cards, and the planner adds others when it needs them.
    """

    def __init__(self, problem: TurnProblem) -> None:
        self._rule, tops = problem.exchange_rule, problem.rival_tops
        self.theirs = [
            Group(seat, slots, cardset.pack([tops[seat, slot] for slot in slots]))
            for seat in sorted({seat for seat, _ in tops})
            for size in range(1, len(problem.stacks) + 1)
            for slots in itertools.combinations([slot for owner, slot in tops if owner == seat], size)
        ]
        self.graph: nx.Graph[Group | int] = nx.Graph()
        self.graph.add_nodes_from(self.theirs)
        self.add(cardset.parts(cardset.pack([stack[-1] for stack in problem.stacks if stack]))[1:])

    def add(self, card_sets: Iterable[int]) -> None:
        for cards in card_sets:
            if cards not in self.graph:
                self.graph.add_node(cards)
                self.graph.add_edges_from(
                    (cards, group) for group in self.theirs if self._rule.allows(cards, group.cards)
                )

    def own_card_sets(self) -> list[int]:
        return [node for node in self.graph if isinstance(node, int)]

    def refused(self, cards: int) -> list[Group]:
        """Returns the rivals' groups that a card set of the player's cannot be exchanged for."""
        self.add([cards])
        matches = self.graph.adj[cards]
        return [group for group in self.theirs if group not in matches]


Bool = cp_model.IntVar
Sum = cp_model.LinearExpr.sum
_FANTASY_COST = 200  # A fantasy card costs more than any number of cards moved.


class Stage(NamedTuple):
    exchanges_before: int
    pizza: int | None  # It is None in an exchange.


@dataclass
class Card:
    """Holds the variables of one card that is in the player's storage, or that could come there."""

    value: int
    arrives: dict[int, Bool]  # Keyed by exchange from 1, where 0 is one in progress. It is empty for a stored card.
    slots: dict[int, Bool]
    leaves: dict[tuple[int, int], Bool] = field(default_factory=dict)  # Keyed by stage and slot.


class TurnModel:
    def __init__(self, problem: TurnProblem, graph: ExchangeGraph, goal: Goal, exchanges: int) -> None:
        self.model = cp_model.CpModel()
        self.problem = problem
        self.slots = range(len(problem.stacks))
        self.graph = graph
        self.true = self.model.new_constant(1)
        self.stages: list[Stage] = []
        for done in range(exchanges + 1):
            if len(goal) > 1:
                self.stages.append(Stage(done, goal[0]))
            if done < exchanges:
                self.stages.append(Stage(done, None))
        self.stages.append(Stage(exchanges, goal[-1]))

        self.groups = [{group: self._bool() for group in graph.theirs} for _ in range(exchanges)]
        self.cards: list[Card] = []
        self._add_stored_cards(goal, exchanges)
        self._add_arriving_cards()
        self._keep_stack_order()
        self._at_least: dict[tuple[int, int, int], Bool] = {}
        self._at_most: dict[tuple[int, int], Bool] = {}
        self._add_exchanges()
        self.happens: dict[int, Bool] = {}
        self.from_hand: dict[tuple[int, int], cp_model.IntVar] = {}  # Keyed by stage and value.
        self._add_pizzas(goal)
        self._add_objective()

    def _bool(self) -> Bool:
        return self.model.new_bool_var("")

    def _leaving(self, stage: int, slot: int | None = None, value: int | None = None) -> list[Bool]:
        """Returns the variables for cards that leave the storage in a stage, optionally of one slot or value."""
        return [flag for card, at, flag in self._by_stage[stage] if slot in (None, at) and value in (None, card.value)]

    # Cards and stacks

    def _add_card(self, card: Card) -> None:
        first = min(card.arrives, default=0)
        for number, (before, pizza) in enumerate(self.stages):
            fits = pizza is None or card.value == FANTASY or card.value in pizzas.TOPPINGS[pizza]
            if fits and before >= first:
                card.leaves.update({(number, slot): self._bool() for slot in card.slots})
                if card.arrives:
                    arrived = [flag for step, flag in card.arrives.items() if step <= before]
                    self.model.add(Sum([card.leaves[number, slot] for slot in card.slots]) <= Sum(arrived))
        for slot, is_there in card.slots.items():
            self.model.add_at_most_one([~is_there, *self._gone(card, slot, len(self.stages))])
        self.cards.append(card)

    def _gone(self, card: Card, slot: int, last_stage: int) -> list[Bool]:
        """Returns the variables of which one is true if the card has left the slot by the end of `last_stage`."""
        return [flag for (stage, at), flag in card.leaves.items() if at == slot and stage <= last_stage]

    def _add_stored_cards(self, goal: Goal, exchanges: int) -> None:
        for slot in self.slots:
            above = None
            for value in self.problem.reachable(slot, goal, exchanges):
                card = Card(value, {}, {slot: self.true})
                self._add_card(card)
                if above is not None:
                    for (stage, _), leaves in card.leaves.items():
                        self.model.add_bool_or([~leaves, *self._gone(above, slot, stage)])
                above = card

    def _add_arriving_cards(self) -> None:
        arriving = [(value, {0: self.true}) for value in cardset.unpack(self.problem.to_place)]
        for (seat, slot), value in self.problem.rival_tops.items() if self.groups else ():
            arrives = {step: self._bool() for step in range(1, len(self.groups) + 1)}
            for step, groups in enumerate(self.groups, 1):
                chosen = [flag for group, flag in groups.items() if group.seat == seat and slot in group.slots]
                self.model.add_exactly_one([~arrives[step], *chosen])
            arriving.append((value, arrives))
        for value, arrives in arriving:
            card = Card(value, arrives, {slot: self._bool() for slot in self.slots})
            self.model.add(Sum(list(card.slots.values())) == Sum(list(arrives.values())))
            self.model.add_at_most_one(arrives.values())
            self._add_card(card)
        self._by_stage: dict[int, list[tuple[Card, int, Bool]]] = defaultdict(list)
        for card in self.cards:
            for (stage, slot), flag in card.leaves.items():
                self._by_stage[stage].append((card, slot, flag))

    def _keep_stack_order(self) -> None:
        """Lets a card leave only if no later arrival lies on it. Cards that arrive together may lie in any order."""
        for stage, (before, pizza) in enumerate(self.stages):
            for slot in self.slots:
                if pizza is None or not self.problem.dig:
                    self.model.add_at_most_one(self._leaving(stage, slot))
                # stays[n]: a card that came with exchange n, or a later one, is still here after the stage.
                stays = [self._bool() for _ in range(before + 1)]
                for earlier, later in itertools.pairwise(stays):
                    self.model.add_implication(later, earlier)
                for card in self.cards:
                    leaves = card.leaves.get((stage, slot))
                    if not card.arrives and leaves is not None:
                        self.model.add_implication(leaves, ~stays[0])
                    gone = self._gone(card, slot, stage) if card.arrives else []
                    for step, arrives in card.arrives.items():
                        if step <= before:
                            self.model.add_bool_or([~arrives, ~card.slots[slot], *gone, stays[step]])
                        if step < before and leaves is not None:
                            self.model.add_bool_or([~arrives, ~leaves, ~stays[step + 1]])

    # Exchanges

    def exchange_stages(self) -> list[int]:
        return [number for number, stage in enumerate(self.stages) if stage.pizza is None]

    def _add_exchanges(self) -> None:
        """Adds the exchanges' constraints. Single cards and pairs often fail to match, so they join the graph now."""
        for stage, groups in zip(self.exchange_stages(), self.groups, strict=True):
            self.model.add_exactly_one(groups.values())
            self.model.add_bool_or(self._leaving(stage))
        if len(self.groups) > 1 or len(self.stages) > 2 or self.problem.to_place:
            copies = Counter(card.value for card in self.cards)
            pairs = [[a, b] for a in copies for b in copies if a < b or (a == b and copies[a] > 1)]
            self.graph.add(cardset.pack(values) for values in [*([value] for value in copies), *pairs])
        for cards in self.graph.own_card_sets():
            self.follow_graph(cards)

    def follow_graph(self, cards: int) -> None:
        """Requires that an exchange which gives exactly these cards takes one of their neighbours in the graph."""
        refused = self.graph.refused(cards)
        for stage, groups in zip(self.exchange_stages(), self.groups, strict=True) if refused else ():
            given = [self._gives_at_least(stage, *count) for count in Counter(cardset.unpack(cards)).items()]
            exactly = [*given, self._gives_at_most(stage, cardset.size(cards))]
            self.model.add_bool_and([~groups[group] for group in refused]).only_enforce_if(exactly)

    def _gives_at_least(self, stage: int, value: int, copies: int) -> Bool:
        if (stage, value, copies) not in self._at_least:
            flag = self._at_least[stage, value, copies] = self._bool()
            self.model.add(Sum(self._leaving(stage, value=value)) < copies).only_enforce_if(~flag)
        return self._at_least[stage, value, copies]

    def _gives_at_most(self, stage: int, cards: int) -> Bool:
        if (stage, cards) not in self._at_most:
            flag = self._at_most[stage, cards] = self._bool()
            self.model.add(Sum(self._leaving(stage)) > cards).only_enforce_if(~flag)
        return self._at_most[stage, cards]

    # Pizzas

    def _add_pizzas(self, goal: Goal) -> None:
        hand = self.problem.hand
        for stage, (_, pizza) in enumerate(self.stages):
            if pizza is not None:
                happens = self.happens[stage] = self._bool()
                values = [FANTASY, *pizzas.TOPPINGS[pizza]]
                for value in values:
                    self.from_hand[stage, value] = self.model.new_int_var(0, cardset.count(hand, value), "")
                used = [Sum([self.from_hand[stage, value], *self._leaving(stage, value=value)]) for value in values]
                self.model.add(Sum(used) == pizzas.SIZE[pizza] * happens)
                for copies in used[1:]:
                    self.model.add(copies <= happens)
        for pizza in goal:
            self.model.add_exactly_one(
                flag for stage, flag in self.happens.items() if self.stages[stage].pizza == pizza
            )
        for value in {value for _, value in self.from_hand}:
            taken = [count for (_, card), count in self.from_hand.items() if card == value]
            self.model.add(Sum(taken) <= cardset.count(hand, value))

    def _add_objective(self) -> None:
        costs = [(count, _FANTASY_COST) for (_, value), count in self.from_hand.items() if value == FANTASY]
        costs += [(flag, len(group.slots)) for groups in self.groups for group, flag in groups.items()]
        for card in self.cards:
            for (stage, _), flag in card.leaves.items():
                moving = int(self.stages[stage].pizza is None)
                costs.append((flag, moving + _FANTASY_COST * (card.value == FANTASY)))
        self.model.minimize(cp_model.LinearExpr.weighted_sum(*zip(*costs, strict=True)))

    # Reading a solution

    def actions(self, solver: cp_model.CpSolver) -> list[Action]:
        """Returns what the player does in a solution, in order."""
        actions: list[Action] = [Placing(self._arrivals(solver, 0))]
        for stage, (before, pizza) in enumerate(self.stages):
            slots = [slot for _, slot in self.departures(solver, stage)]
            if pizza is None:
                group = self.taken(solver, before)
                actions += [Exchange(slots, group.seat, list(group.slots)), Placing(self._arrivals(solver, before + 1))]
            elif solver.value(self.happens[stage]):
                held = [top for top in pizzas.TOPPINGS[pizza] if solver.value(self.from_hand[stage, top])]
                actions.append(Making(pizza, held, solver.value(self.from_hand[stage, FANTASY]), slots))
        return actions

    def taken(self, solver: cp_model.CpSolver, step: int) -> Group:
        """Returns the rival's group that a solution takes in an exchange, counted from 0."""
        return next(group for group, flag in self.groups[step].items() if solver.value(flag))

    def departures(self, solver: cp_model.CpSolver, stage: int) -> list[tuple[int, int]]:
        """Returns the value and slot of each card that leaves the storage in a stage of a solution."""
        return [(card.value, slot) for card, slot, flag in self._by_stage[stage] if solver.value(flag)]

    def _arrivals(self, solver: cp_model.CpSolver, step: int) -> list[tuple[int, int]]:
        """Returns the value and slot of each card that an exchange brings. Those that stay longest come first."""
        found = []
        for card in self.cards:
            if step in card.arrives and solver.value(card.arrives[step]):
                slot = next(slot for slot, flag in card.slots.items() if solver.value(flag))
                leaves = next(
                    (stage for (stage, _), flag in card.leaves.items() if solver.value(flag)), len(self.stages)
                )
                found.append((-leaves, card.value, slot))
        return [(value, slot) for _, value, slot in sorted(found)]
