"""An AI opponent and game analyser for five pizza games."""

__version__ = "1.0.0"
