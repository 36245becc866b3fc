"""What the search knows about the board game."""
