"""Puzzles, made from a seed. Each kind has a module, which names its `Kind` as `KIND`."""
