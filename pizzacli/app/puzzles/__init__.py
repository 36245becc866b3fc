"""Generates puzzles from a seed or from a person's own mistakes, and lays them out for printing."""
