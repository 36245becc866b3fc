"""The top of the search tree, as GraphML."""

import networkx as nx

from pizzacli.ai.search.ismcts import Branch
from pizzacli.app.advice.report import Advice
from pizzacli.core.state import State

MOST_CHILDREN = 8  # below the root


def graphml(advice: Advice) -> str:
    """Each node has its `move`, the `seat` that made it (0 for chance), its `visits`, and a `win`.

    That is the mover's share of the win, or after a chance event the searching seat's.
    """
    position = advice.position
    graph: nx.DiGraph[int] = nx.DiGraph()
    best = advice.analysis.verdicts[0]
    graph.add_node(0, move="position", seat=position.seat, visits=advice.analysis.sims, win=best.win)

    def add(parent: int, state: State, move: int, visits: int, win: float, children: list[Branch]) -> None:
        node = len(graph)
        text = position.io.notation.format(state, move)
        graph.add_node(node, move=text, seat=max(0, state.actor() + 1), visits=visits, win=win)
        graph.add_edge(parent, node)
        after = state.copy()
        after.apply(move)
        for child in children[:MOST_CHILDREN]:
            if not after.refusal(child.move):
                add(node, after, child.move, child.visits, child.total / child.visits, child.children)

    for verdict in advice.analysis.verdicts:
        children = verdict.branch.children if verdict.branch else []
        add(0, position.state, verdict.move, verdict.visits, verdict.win, children)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + "\n".join(nx.generate_graphml(graph)) + "\n"
