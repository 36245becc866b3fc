"""The three kinds of fit that `fit.py` runs."""

CHUNKS = 8  # self-play is split the same way on any machine, so that a seed's numbers repeat
