"""Puzzles, made from a seed. Each kind has a module, with a function `attempt(level, rng)`."""
