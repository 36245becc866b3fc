"""Grades the moves of a saved game, and holds the model behind the analysis board."""
