"""What the search knows about Pizza Basso."""
