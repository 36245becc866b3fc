"""Plans the best turn of Pizza Love with CP-SAT."""
