"""One simulation of information-set MCTS (Cowling, Powley and Whitehouse, 2012), below the root.

A node of the search tree: one observed move, and how it has done.
"""

from __future__ import annotations

import math
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Evaluator, Ranking, is_at_horizon, play_out
from pizzacli.core.bits import real
from pizzacli.core.chance import Luck
from pizzacli.core.state import CHANCE, State


# Not `mypyc_attr(acyclic=True)`: with it, freeing a long chain of nodes corrupts the heap.
@final
class Node:
    __slots__ = ("available", "child", "move", "seat", "sibling", "total", "visits")

    def __init__(self, move: i64, seat: i64) -> None:
        self.move = move
        self.seat = seat  # whose wins `total` sums
        self.visits: i64 = 0
        self.available: i64 = 0  # how often the move could have been chosen
        self.total = 0.0
        self.child: Node | None = None
        self.sibling: Node | None = None

    def find(self, move: i64) -> Node | None:
        node = self.child
        while node is not None and node.move != move:
            node = node.sibling
        return node

    def most_visited(self) -> Node | None:
        best = node = self.child
        while node is not None and best is not None:
            if node.visits >= best.visits:
                best = node
            node = node.sibling
        return best

    def add(self, move: i64, seat: i64) -> Node:
        node = Node(move, seat)
        node.sibling = self.child
        self.child = node
        return node


class Branch(NamedTuple):
    """A copy of the top of a node's subtree, which can travel between processes."""

    move: int
    seat: int
    visits: int
    total: float
    children: list[Branch]  # most visited first


def snapshot(node: Node, fewest_visits: i64) -> Branch:
    children: list[Branch] = []
    child = node.child
    while child is not None:
        if child.visits >= fewest_visits:
            children.append(snapshot(child, fewest_visits))
        child = child.sibling
    return Branch(node.move, node.seat, node.visits, node.total, merged(children))


def merged(branches: list[Branch]) -> list[Branch]:
    """Adds up the branches that have the same move."""
    by_move: dict[int, Branch] = {}
    for branch in branches:
        twin = by_move.get(branch.move)
        by_move[branch.move] = branch if twin is None else _sum(twin, branch)
    return sorted(by_move.values(), key=lambda branch: (-branch.visits, branch.move))


def _sum(a: Branch, b: Branch) -> Branch:
    return Branch(a.move, a.seat, a.visits + b.visits, a.total + b.total, merged(a.children + b.children))


MAX_DEPTH: Final = 64


@final
class Tree:
    def __init__(self, root: State, evaluator: Evaluator, is_open: bool, room: i64) -> None:
        self.seat = root.to_move
        self.evaluator = evaluator
        self.settings = evaluator.settings
        self.is_open = is_open  # whether every seat sees every card
        self.room = room  # nodes that may still be added
        self.end = evaluator.horizon(root, evaluator.settings.horizon)
        self.spread = 0.5  # the standard deviation of results, kept up by the caller
        self.ranking = Ranking()
        self.path = [Node(0, 0)] * MAX_DEPTH

    def simulate(self, state: State, first: Node, luck: Luck) -> float:
        """Plays on from a full deal in which the move of `first` is made. Returns the searcher's result."""
        # Follow the tree, and add one node where it ends.
        self.path[0] = first
        depth: i64 = 1
        node = first
        while node.visits >= self.settings.growth and depth < MAX_DEPTH and self._goes_on(state):
            child = self._step(state, node, luck)
            if child is None:
                break
            node = child
            self.path[depth] = node
            depth += 1

        # Play on by quick play, only as far as the position can be evaluated.
        play_out(self.evaluator, state, self.end, luck)

        # Credit each move with the result of the seat that made it.
        for index in range(depth):
            node = self.path[index]
            node.visits += 1
            node.total += self.evaluator.wins[node.seat]
        return self.evaluator.wins[self.seat]

    def _goes_on(self, state: State) -> bool:
        return not is_at_horizon(self.evaluator, state, self.end)

    def _step(self, state: State, node: Node, luck: Luck) -> Node | None:
        """Makes one move, and returns its node unless the tree is full."""
        actor = state.actor()
        if actor == CHANCE:
            move = luck.sample(state)
        elif actor == self.seat or self.is_open or self.settings.perfect_information:
            move = self._select(state, node)
        else:
            move = self.evaluator.choose(state)
        seen = self._seen(state, move)
        state.apply(move)
        child = node.find(seen)
        if child is None and self.room:
            self.room -= 1
            child = node.add(seen, self.seat if actor == CHANCE else actor)
        return child

    def _seen(self, state: State, move: i64) -> i64:
        """The tree branches only on what the searcher observes, or its later choices would peek."""
        return move if self.is_open else state.observed(move, self.seat)

    def _select(self, state: State, node: Node) -> i64:
        """UCB among the evaluator's best few, counting only the visits at which each move was available."""
        ranking = self.ranking
        ranking.clear(1 + i64(math.sqrt(real(node.visits) / self.settings.widening)))
        self.evaluator.rank(state, ranking)
        best = ranking.moves[0]
        best_bound = -math.inf
        for place in range(ranking.size):
            child = node.find(self._seen(state, ranking.moves[place]))
            if self.settings.prior_visits:
                bound = self._guided_bound(node, child, ranking.values[place], ranking.values[0], state.actor())
            elif child is None:
                bound = math.inf if self.room else -math.inf
            else:
                child.available += 1
                doubt = math.sqrt(math.log(real(child.available)) / real(child.visits))
                bound = child.total / real(child.visits) + self.settings.exploration * self.spread * doubt
            if bound > best_bound:
                best_bound = bound
                best = ranking.moves[place]
        return best

    def _guided_bound(self, node: Node, child: Node | None, value: float, best_value: float, seat: i64) -> float:
        """For an evaluator whose values are chances: each move starts with some visits that bear its value out."""
        visits = self.settings.prior_visits
        if node.seat == seat:  # its results so far say where the chances really lie
            value += node.total / real(node.visits) - best_value
        total = visits * value
        if child is not None:
            visits += real(child.visits)
            total += child.total
        return total / visits + self.settings.exploration * self.spread * math.sqrt(
            math.log(real(node.visits)) / visits
        )
