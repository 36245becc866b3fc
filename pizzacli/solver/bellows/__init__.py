"""The best turn of the board game."""
