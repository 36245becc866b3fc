"""Trains the networks of Master of Pizza."""
