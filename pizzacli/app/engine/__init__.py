"""Answers JSON queries, for the `engine` command, the Python API and batches of positions."""
