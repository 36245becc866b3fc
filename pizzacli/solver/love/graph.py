"""The graph of possible exchanges: which groups of cards make the same number."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from pizzacli.arithmetic import cardset
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.solver.love.supply import open_tops


class Group(NamedTuple):
    """Top cards of one storage. The mover's groups name no slots, since its cards move during the turn."""

    seat: int
    slots: tuple[int, ...]
    cards: int


class ExchangeGraph:
    """Bipartite: an edge joins a group of the mover's to each group of another seat's that it can be exchanged for.

    It starts with the mover's present tops. A plan that could come to hold other groups adds them.
    """

    def __init__(self, state: LoveState) -> None:
        self._state = state
        tops = open_tops(state)
        self.theirs = [
            Group(seat, slots, cardset.pack([tops[seat, slot] for slot in slots]))
            for seat in range(state.players)
            for size in range(1, SLOTS + 1)
            for slots in itertools.combinations([slot for slot in range(SLOTS) if (seat, slot) in tops], size)
        ]
        self.graph: nx.Graph[Group] = nx.Graph()
        self.graph.add_nodes_from(self.theirs)
        self.add(cardset.parts(state.storage.group(state.turn, state.storage.filled(state.turn)))[1:])

    def add(self, card_sets: Iterable[int]) -> None:
        allows = self._state.options.barter.allows
        for cards in card_sets:
            own = self._own(cards)
            if own not in self.graph:
                self.graph.add_node(own)
                self.graph.add_edges_from((own, group) for group in self.theirs if allows(cards, group.cards))

    def own_card_sets(self) -> list[int]:
        return [group.cards for group in self.graph if not group.slots]

    def refused(self, cards: int) -> list[Group]:
        """The groups that these cards of the mover's cannot be exchanged for."""
        self.add([cards])
        matches = self.graph.adj[self._own(cards)]
        return [group for group in self.theirs if group not in matches]

    def _own(self, cards: int) -> Group:
        return Group(self._state.turn, (), cards)
