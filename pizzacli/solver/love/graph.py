"""The graph of possible exchanges, which says which groups of cards can make the same number."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from pizzacli.arithmetic import cardset
from pizzacli.solver.love.problem import TurnProblem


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
