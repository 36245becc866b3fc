"""The rules of Pizza Party."""
