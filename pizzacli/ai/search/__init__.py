"""Information-set MCTS over any State."""
