"""Master of Pizza, the trick-taker."""
