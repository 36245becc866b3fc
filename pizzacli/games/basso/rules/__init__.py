"""The rules of Pizza Basso."""
