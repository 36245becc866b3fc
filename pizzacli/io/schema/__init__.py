"""Validates and converts the parts of position files that several games share."""
