"""Pizza Basso's files and drawing."""
