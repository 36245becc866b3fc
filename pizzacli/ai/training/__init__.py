"""Trains the evaluators' weights by self-play. Nothing here is needed to play."""
