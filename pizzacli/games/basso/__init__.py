"""Pizza Basso."""
