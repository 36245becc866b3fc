"""Exports the top of the search tree as GraphML."""

import networkx as nx

from pizzacli.ai.search.ismcts import Branch
from pizzacli.app.advice.report import Advice
from pizzacli.core.state import State

MAX_CHILDREN = 8  # The limit for each node other than the root.


def graphml(advice: Advice) -> str:
    """Returns a tree whose nodes have a `move`, the `seat` that made it (0 for chance), `visits` and `win`.

    `win` is the mover's mean share of the win or, after a chance event, that of the searching seat.
    """
    position = advice.position
    graph: nx.DiGraph[int] = nx.DiGraph()
    best = advice.analysis.moves[0]
    graph.add_node(0, move="position", seat=position.seat, visits=advice.analysis.sims, win=best.win)

    def add(parent: int, state: State, move: int, visits: int, win: float, children: list[Branch]) -> None:
        node = len(graph)
        text = position.game.notation.format(state, move)
        graph.add_node(node, move=text, seat=max(0, state.current_player() + 1), visits=visits, win=win)
        graph.add_edge(parent, node)
        after = state.copy()
        after.apply(move)
        for child in children[:MAX_CHILDREN]:
            if not after.why_illegal(child.move):
                add(node, after, child.move, child.visits, child.total / child.visits, child.children)

    for info in advice.analysis.moves:
        children = info.branch.children if info.branch else []
        add(0, position.state, info.move, info.visits, info.win, children)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "\n".join(nx.generate_graphml(graph)) + "\n"
