"""The code that Pizza Party and Pizza Basso share. It is not a game itself."""
