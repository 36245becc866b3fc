"""Runs searches and matches on several cores, or on a cluster."""
