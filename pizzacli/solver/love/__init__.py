"""The best turn of Pizza Love."""
