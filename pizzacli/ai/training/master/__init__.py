"""Master of Pizza's self-play, which teaches two networks at once."""
