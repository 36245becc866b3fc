"""The rules of the board game. Start reading at `state.py`."""
