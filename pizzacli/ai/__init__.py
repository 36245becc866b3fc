"""The search, the evaluators, the bots and their training, for any game. `analysis.analyse` is the entry point."""
