"""The files, texts and displays of Pizza Party."""
