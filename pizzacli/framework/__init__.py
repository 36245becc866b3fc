"""The base class of every game, and what is built on it for all games: positions, records, tips and puzzles."""
