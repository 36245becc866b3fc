"""The rules of Master of Pizza."""
