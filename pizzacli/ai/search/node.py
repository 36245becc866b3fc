"""A node of the search tree: one observed move, and how it has done."""

from __future__ import annotations

from typing import NamedTuple, final

from mypy_extensions import i64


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
