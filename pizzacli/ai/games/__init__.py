"""Each game's part in the search and in the simple bots."""
