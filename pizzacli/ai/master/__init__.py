"""What the search knows about Master of Pizza."""

NORMAL_SLIPS = 0.4
