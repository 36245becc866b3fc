"""Last Slice, a small but complete game to copy when you add one of your own."""
