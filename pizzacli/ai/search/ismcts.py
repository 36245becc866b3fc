"""The tree below the root moves: single-observer ISMCTS (Cowling, Powley and Whitehouse, 2012).

No tree is kept between moves, since chance leaves about 2 % of it valid in the card games with rounds, and under a
quarter in the Pizza Love games. An answer thus depends only on the position and the seed.
"""

from __future__ import annotations

import math
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Evaluator, Ranking, is_at_horizon, play_out
from pizzacli.core.bits import real
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.state import CHANCE, State

MAX_DEPTH: Final = 64


# Not `mypyc_attr(acyclic=True)`: with it, freeing a long chain of nodes corrupts the heap.
@final
class Node:
    """The statistics of one move as the searching seat observes it. Its children form a linked list."""

    __slots__ = ("available", "child", "move", "seat", "sibling", "total", "visits")

    def __init__(self, move: i64, seat: i64) -> None:
        self.move = move
        self.seat = seat  # the seat whose results `total` sums
        self.visits: i64 = 0
        self.available: i64 = 0  # the availability count: how often the move was a candidate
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
    """An immutable copy of the most visited part of a subtree, which can be sent between processes."""

    move: int
    seat: int
    visits: int
    total: float
    children: list[Branch]  # most visited first


def snapshot(node: Node, min_visits: i64) -> Branch:
    """Copies a subtree, leaving out the descendants with fewer than `min_visits` visits."""
    children: list[Branch] = []
    child = node.child
    while child is not None:
        if child.visits >= min_visits:
            children.append(snapshot(child, min_visits))
        child = child.sibling
    return Branch(node.move, node.seat, node.visits, node.total, merge_branches(children))


def merge_branches(branches: list[Branch]) -> list[Branch]:
    """Sums the branches that have the same move, recursively, and returns them most visited first."""
    by_move: dict[int, Branch] = {}
    for branch in branches:
        same = by_move.get(branch.move)
        by_move[branch.move] = branch if same is None else _sum(same, branch)
    return sorted(by_move.values(), key=lambda branch: (-branch.visits, branch.move))


def _sum(a: Branch, b: Branch) -> Branch:
    return Branch(a.move, a.seat, a.visits + b.visits, a.total + b.total, merge_branches(a.children + b.children))


@final
class Tree:
    """Runs simulations below a root move. Opponents follow the playout policy unless no cards are hidden."""

    def __init__(self, root: State, evaluator: Evaluator, is_open: bool, nodes_left: i64) -> None:
        self.seat = root.to_move
        self.evaluator = evaluator
        self.params = evaluator.params
        self.is_open = is_open  # whether every seat sees every card
        self.nodes_left = nodes_left  # nodes that may still be added
        self.end = evaluator.cutoff_clock(root, evaluator.params.playout_horizon)
        self.result_stdev = 0.5  # scales the exploration term; `RootSelector` keeps it up to date
        self.ranking = Ranking()
        self.path = [Node(0, 0)] * MAX_DEPTH

    def simulate(self, state: State, first: Node, streams: ChanceStreams) -> float:
        """Runs one simulation from a determinized state after the move of `first`. Returns the searcher's result."""
        # Selection and expansion.
        self.path[0] = first
        depth: i64 = 1
        node = first
        while node.visits >= self.params.expansion_threshold and depth < MAX_DEPTH and not self._is_at_horizon(state):
            child = self._step(state, node, streams)
            if child is None:
                break
            node = child
            self.path[depth] = node
            depth += 1

        # Playout, truncated at the horizon.
        results = play_out(self.evaluator, state, self.end, streams)

        # Backpropagation: each node gets the result of the seat that made its move.
        for index in range(depth):
            node = self.path[index]
            node.visits += 1
            node.total += results[node.seat]
        return results[self.seat]

    def _is_at_horizon(self, state: State) -> bool:
        return is_at_horizon(self.evaluator, state, self.end)

    def _step(self, state: State, node: Node, streams: ChanceStreams) -> Node | None:
        """Applies one move, and returns its node, adding it if needed. Returns None if a full tree lacks it."""
        player = state.current_player()
        if player == CHANCE:
            move = streams.sample(state)
        elif player == self.seat or self.is_open or self.params.perfect_information:
            move = self._select(state, node)
        else:
            move = self.evaluator.playout_move(state)
        observed = self._observed(state, move)
        state.apply(move)
        child = node.find(observed)
        if child is None and self.nodes_left:
            self.nodes_left -= 1
            child = node.add(observed, self.seat if player == CHANCE else player)
        return child

    def _observed(self, state: State, move: i64) -> i64:
        """Returns the move as the searcher observes it, so that the tree never branches on hidden information."""
        return move if self.is_open else state.observed_move(move, self.seat)

    def _select(self, state: State, node: Node) -> i64:
        """Selects a move by UCB1 with availability counts, among the best-ranked moves (progressive widening)."""
        ranking = self.ranking
        ranking.clear(1 + i64(math.sqrt(real(node.visits) / self.params.widening_visits)))
        self.evaluator.rank_moves(state, ranking)
        best = ranking.moves[0]
        best_bound = -math.inf
        for index in range(ranking.size):
            child = node.find(self._observed(state, ranking.moves[index]))
            if self.params.prior_visits:
                bound = self._ucb_with_prior(node, child, index, state.current_player())
            elif child is None:
                bound = math.inf if self.nodes_left else -math.inf
            else:
                child.available += 1
                bonus = math.sqrt(math.log(real(child.available)) / real(child.visits))
                bound = child.total / real(child.visits) + self.params.uct_exploration * self.result_stdev * bonus
            if bound > best_bound:
                best_bound = bound
                best = ranking.moves[index]
        return best

    def _ucb_with_prior(self, node: Node, child: Node | None, index: i64, seat: i64) -> float:
        """Returns the UCB of the move at `index` in the ranking, with `prior_visits` virtual visits at its value."""
        visits, value = self.params.prior_visits, self.ranking.values[index]
        if node.seat == seat:  # shift the values so that the best one equals the parent's mean result
            value += node.total / real(node.visits) - self.ranking.values[0]
        total = visits * value
        if child is not None:
            visits += real(child.visits)
            total += child.total
        bonus = math.sqrt(math.log(real(node.visits)) / visits)
        return total / visits + self.params.uct_exploration * self.result_stdev * bonus
