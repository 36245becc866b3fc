"""The files, texts and displays of Pizza Basso."""
