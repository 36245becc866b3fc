"""Input and output that all games share: files, their schemas, scenes and text. It imports no game."""
