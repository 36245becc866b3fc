"""Master of Pizza's files, notation and drawing."""
