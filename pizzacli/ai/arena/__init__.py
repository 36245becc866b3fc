"""Bots, matches, and the test that ends a match early."""
