"""Matches and tournaments between bots, including users' own classes and programs."""
