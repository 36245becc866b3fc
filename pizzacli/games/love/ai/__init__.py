"""The evaluator and the other parts of the search for Pizza Love."""
