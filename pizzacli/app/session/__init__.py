"""Interactive sessions: playing, assisting at a real table, and puzzles. They reach the user only through `UI`."""
