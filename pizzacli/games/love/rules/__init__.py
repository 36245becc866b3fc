"""The rules of Pizza Love."""
