"""The search, what it knows of each game, the bots and their matches."""
