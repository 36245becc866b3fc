"""Runs the solver and the search on a position, and explains the result as text or JSON."""
