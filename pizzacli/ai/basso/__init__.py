"""What the search knows about Pizza Basso."""

NORMAL_SLIPS = 0.4
