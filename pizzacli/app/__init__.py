"""A module for each use. It joins `io`, `ai` and `solver`, and never prints."""
