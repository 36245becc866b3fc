"""What the search knows about the board game: its evaluator, features, endgame solver and events."""
