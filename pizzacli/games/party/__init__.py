"""Pizza Party."""
