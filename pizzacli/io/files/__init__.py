"""Reading and saving."""
