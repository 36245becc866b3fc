"""Provably best plans, by CP-SAT. It takes half a second to import, so import these modules late."""
