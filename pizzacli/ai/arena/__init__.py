"""The built-in bots, matches between bots, and the statistics of their results."""
