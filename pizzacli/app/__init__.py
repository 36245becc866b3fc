"""The application layer, with a package for each use. It joins `io`, `ai` and `solver`, and never prints."""
