"""Pizza Party's files and drawing."""
