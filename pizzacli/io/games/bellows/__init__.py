"""The board game's files, notation and drawing."""
