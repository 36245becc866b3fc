"""What the search knows about Pizza Party."""
