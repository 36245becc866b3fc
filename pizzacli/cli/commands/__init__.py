"""A module for each command: it reads the arguments, calls `app`, and prints."""
