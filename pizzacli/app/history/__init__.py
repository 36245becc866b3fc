"""The user's saved games and typed sums, and statistics about them."""
