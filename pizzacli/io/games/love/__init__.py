"""Pizza Love's files, notation and drawing."""
