"""Pizza Love."""
