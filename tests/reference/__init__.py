"""Slow, plain versions of the rules and solvers, which share no code with the package."""
