"""What the search knows about Pizza Party."""

NORMAL_SLIPS = 0.4
