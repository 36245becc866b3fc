"""What the search knows about Master of Pizza."""
