"""What the search needs for Master of Pizza: its networks, playout policy, determinizer and endgame."""
