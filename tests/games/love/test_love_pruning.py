"""Tests the pruned playout policy of Pizza Love against the value network's ranking of every move."""

import pytest
from helpers import evaluator_for, new_table

from pizzacli.ai.search.evaluator import MAX_MOVES, Ranking
from pizzacli.core.seeds import stream
from pizzacli.core.state import deal_game, resolve_chance


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {}), (3, {"max_exchanges": 12}), (5, {}), (4, {"dig": False, "operators": "+"}), (2, {"pizzas": "small"})],
    ids=str,
)
def test_pruning_saves_most_evaluations_and_loses_little(players, options):
    table = new_table("love", players, options)
    pruned, full, ranking, losses = evaluator_for(table), evaluator_for(table), Ranking(), []
    for seed in range(15):
        rng = stream(seed)
        state = deal_game(table, rng)
        resolve_chance(state, rng)
        while not state.over:
            move = pruned.playout_move(state)
            assert not state.why_illegal(move)
            ranking.clear(MAX_MOVES)
            full.rank_all_moves(state, ranking)
            values = {ranking.moves[place]: ranking.values[place] for place in range(ranking.size)}
            losses.append(ranking.values[0] - values[move])
            state.apply(move)
            resolve_chance(state, rng)
    assert pruned.evaluations < 0.45 * full.evaluations
    assert sum(losses) / len(losses) < 0.001
