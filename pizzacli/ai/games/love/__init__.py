"""What the search knows about Pizza Love."""
