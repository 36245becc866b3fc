"""The full screen. It holds no game logic: it shows what `app` gives it, and hands back the text of a move."""
